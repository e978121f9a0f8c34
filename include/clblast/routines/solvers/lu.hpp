#pragma once

#include <cstdint>

#include <clblast/detail/api/solver_operands.hpp>

namespace clblast::inline v1 {

// cholesky.hpp says what all solvers share. `pivots` is a vector of std::int64_t, with one for each
// row or each column of A, whichever are fewer. For a batch, it is a batch of those.

/// P A = L U with partial pivoting, for any m x n. U and L, without its unit diagonal, replace A.
/// Row i was exchanged with row pivots[i], counted from 0, as `laswp` takes them. `info` is the
/// order of U's first zero pivot, and the factors are complete even so.
template <detail::FactoredMatrix A, detail::WritableVectorsOf<std::int64_t> Pivots,
          detail::Info Info>
Event getrf(const Queue& queue, const A& a, Pivots&& pivots, Info&& info) {
  return detail::solve("getrf", queue,
                       {.routine = detail::Solver::kGetrf,
                        .a = detail::describe(a),
                        .pivots = detail::describe(pivots),
                        .info = detail::describe(info)});
}

template <detail::FactoredMatrix A, detail::WritableVectorsOf<std::int64_t> Pivots>
  requires detail::NoBatch<A>
Result<std::int64_t> getrf(const Queue& queue, const A& a, Pivots&& pivots) {
  return detail::as_result<std::int64_t>(
      queue, [&](const auto& info) { return getrf(queue, a, pivots, info); });
}

/// B = A^-1 B, A^-T B or A^-H B, from what `getrf` left. `a` must be the view that getrf had: a
/// `transposed` one would stand for other factors, and not for the transposed system.
template <detail::SolverMatrix A, detail::VectorsOf<std::int64_t> Pivots,
          detail::RightHandSides<A> B>
Event getrs(const Queue& queue, Transpose transposition, const A& a, const Pivots& pivots, B&& b) {
  return detail::solve("getrs", queue,
                       {.routine = detail::Solver::kGetrs,
                        .a = detail::describe(a),
                        .pivots = detail::describe(pivots),
                        .b = detail::describe(b)},
                       transposition);
}

template <detail::SolverMatrix A, detail::VectorsOf<std::int64_t> Pivots,
          detail::RightHandSides<A> B>
Event getrs(const Queue& queue, const A& a, const Pivots& pivots, B&& b) {
  return getrs(queue, Transpose::kNo, a, pivots, b);
}

/// `getrf`, and then `getrs`.
template <detail::FactoredMatrix A, detail::WritableVectorsOf<std::int64_t> Pivots,
          detail::RightHandSides<A> B, detail::Info Info>
Event gesv(const Queue& queue, const A& a, Pivots&& pivots, B&& b, Info&& info) {
  return detail::solve("gesv", queue,
                       {.routine = detail::Solver::kGesv,
                        .a = detail::describe(a),
                        .pivots = detail::describe(pivots),
                        .b = detail::describe(b),
                        .info = detail::describe(info)});
}

template <detail::FactoredMatrix A, detail::WritableVectorsOf<std::int64_t> Pivots,
          detail::RightHandSides<A> B>
  requires detail::NoBatch<A>
Result<std::int64_t> gesv(const Queue& queue, const A& a, Pivots&& pivots, B&& b) {
  return detail::as_result<std::int64_t>(
      queue, [&](const auto& info) { return gesv(queue, a, pivots, b, info); });
}

/// Replaces what `getrf` left with the inverse. `info` is the order of U's first zero pivot.
template <detail::FactoredMatrix A, detail::VectorsOf<std::int64_t> Pivots, detail::Info Info>
Event getri(const Queue& queue, const A& a, const Pivots& pivots, Info&& info) {
  return detail::solve("getri", queue,
                       {.routine = detail::Solver::kGetri,
                        .a = detail::describe(a),
                        .pivots = detail::describe(pivots),
                        .info = detail::describe(info)});
}

template <detail::FactoredMatrix A, detail::VectorsOf<std::int64_t> Pivots>
  requires detail::NoBatch<A>
Result<std::int64_t> getri(const Queue& queue, const A& a, const Pivots& pivots) {
  return detail::as_result<std::int64_t>(
      queue, [&](const auto& info) { return getri(queue, a, pivots, info); });
}

/// Replaces a dense triangle, which may have a unit diagonal, with its inverse. `info` is the order
/// of the diagonal's first zero.
template <detail::FactoredTriangle A, detail::Info Info>
Event trtri(const Queue& queue, const A& a, Info&& info) {
  return detail::solve("trtri", queue,
                       {.routine = detail::Solver::kTrtri,
                        .a = detail::describe(a),
                        .info = detail::describe(info)});
}

template <detail::FactoredTriangle A>
  requires detail::NoBatch<A>
Result<std::int64_t> trtri(const Queue& queue, const A& a) {
  return detail::as_result<std::int64_t>(queue,
                                         [&](const auto& info) { return trtri(queue, a, info); });
}

}  // namespace clblast::inline v1
