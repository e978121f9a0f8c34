#pragma once

#include <cstdint>

#include <clblast/detail/api/solver_operands.hpp>

namespace clblast::inline v1 {

// cholesky.hpp says what all solvers share. Q is the product of the reflections I - tau[j] v v^H,
// where v is 1 in row j, and column j of A below that. For a batch, `tau` is a batch of vectors.

/// A = Q R, for any m x n. R replaces A's upper triangle, and the reflections go below it and to
/// `tau`, which has min(m, n) elements.
template <detail::FactoredMatrix A, detail::WritableVectorsOf<ElementOf<A>> Tau>
Event geqrf(const Queue& queue, const A& a, Tau&& tau) {
  return detail::solve(
      "geqrf", queue,
      {.routine = detail::Solver::kGeqrf, .a = detail::describe(a), .tau = detail::describe(tau)});
}

/// C = Q C on the left, or C Q on the right, with Q, Q^T or Q^H. Q is the square one of tau's
/// reflections.
template <detail::SolverMatrix A, detail::VectorsOf<ElementOf<A>> Tau, detail::RightHandSides<A> C>
Event unmqr(const Queue& queue, Side side, Transpose transposition, const A& a, const Tau& tau,
            C&& c) {
  return detail::solve("unmqr", queue,
                       {.routine = detail::Solver::kUnmqr,
                        .a = detail::describe(a),
                        .tau = detail::describe(tau),
                        .b = detail::describe(c)},
                       transposition, side);
}

/// LAPACK's name for `unmqr` in a real type.
template <detail::SolverMatrix A, detail::VectorsOf<ElementOf<A>> Tau, detail::RightHandSides<A> C>
  requires RealElement<ElementOf<A>>
Event ormqr(const Queue& queue, Side side, Transpose transposition, const A& a, const Tau& tau,
            C&& c) {
  return unmqr(queue, side, transposition, a, tau, c);
}

/// Replaces A, which is not wide, with as many columns of the Q of tau's reflections.
template <detail::FactoredMatrix A, detail::VectorsOf<ElementOf<A>> Tau>
Event ungqr(const Queue& queue, const A& a, const Tau& tau) {
  return detail::solve(
      "ungqr", queue,
      {.routine = detail::Solver::kUngqr, .a = detail::describe(a), .tau = detail::describe(tau)});
}

/// LAPACK's name for `ungqr` in a real type.
template <detail::FactoredMatrix A, detail::VectorsOf<ElementOf<A>> Tau>
  requires RealElement<ElementOf<A>>
Event orgqr(const Queue& queue, const A& a, const Tau& tau) {
  return ungqr(queue, a, tau);
}

/// Solves A X = B for an m x n matrix of full rank: by least squares if it is tall, and for the
/// least X if it is wide. B has max(m, n) rows. It comes in the first m, and X replaces the first
/// n. A's QR or LQ factors replace it. `info` is the order of the first zero on their triangle's
/// diagonal.
template <detail::FactoredMatrix A, detail::RightHandSides<A> B, detail::Info Info>
Event gels(const Queue& queue, const A& a, B&& b, Info&& info) {
  return detail::solve("gels", queue,
                       {.routine = detail::Solver::kGels,
                        .a = detail::describe(a),
                        .b = detail::describe(b),
                        .info = detail::describe(info)});
}

template <detail::FactoredMatrix A, detail::RightHandSides<A> B>
  requires detail::NoBatch<A>
Result<std::int64_t> gels(const Queue& queue, const A& a, B&& b) {
  return detail::as_result<std::int64_t>(queue,
                                         [&](const auto& info) { return gels(queue, a, b, info); });
}

}  // namespace clblast::inline v1
