#pragma once

#include <cstdint>

#include <clblast/detail/api/solver_operands.hpp>

namespace clblast::inline v1 {

// The solvers take float, double and their complex forms, with any strides, and batches. They store
// what LAPACK's routines of the same names do, and never wait for the device.
//
// `info` is 0, or the order, from 1, at which the routine failed. It is returned as a Result, or
// goes to a last argument on the device: one std::int64_t, or for a batch a vector with one for
// each item. After a failure, that item's other outputs are of no use, except where a routine says
// so.

/// Cholesky's factorisation of the Hermitian positive definite matrix that has the dense triangle
/// A: L L^H for a lower one, and U^H U for an upper. The factor replaces A. `info` is the order of
/// the first leading block that is not positive definite.
template <detail::FactoredTriangle A, detail::Info Info>
Event potrf(const Queue& queue, const A& a, Info&& info) {
  return detail::solve("potrf", queue,
                       {.routine = detail::Solver::kPotrf,
                        .a = detail::describe(a),
                        .info = detail::describe(info)});
}

template <detail::FactoredTriangle A>
  requires detail::NoBatch<A>
Result<std::int64_t> potrf(const Queue& queue, const A& a) {
  return detail::as_result<std::int64_t>(queue,
                                         [&](const auto& info) { return potrf(queue, a, info); });
}

/// B = A^-1 B, from the factor that `potrf` left. All items of a batch share a factor that is no
/// batch.
template <detail::SolverTriangle A, detail::RightHandSides<A> B>
Event potrs(const Queue& queue, const A& a, B&& b) {
  return detail::solve(
      "potrs", queue,
      {.routine = detail::Solver::kPotrs, .a = detail::describe(a), .b = detail::describe(b)});
}

/// `potrf`, and then `potrs`.
template <detail::FactoredTriangle A, detail::RightHandSides<A> B, detail::Info Info>
Event posv(const Queue& queue, const A& a, B&& b, Info&& info) {
  return detail::solve("posv", queue,
                       {.routine = detail::Solver::kPosv,
                        .a = detail::describe(a),
                        .b = detail::describe(b),
                        .info = detail::describe(info)});
}

template <detail::FactoredTriangle A, detail::RightHandSides<A> B>
  requires detail::NoBatch<A>
Result<std::int64_t> posv(const Queue& queue, const A& a, B&& b) {
  return detail::as_result<std::int64_t>(queue,
                                         [&](const auto& info) { return posv(queue, a, b, info); });
}

}  // namespace clblast::inline v1
