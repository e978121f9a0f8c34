#pragma once

#include <algorithm>
#include <complex>

#include <clblast/detail/ops/solve/cholesky.hpp>
#include <clblast/detail/ops/solve/inverse.hpp>
#include <clblast/detail/ops/solve/lu.hpp>
#include <clblast/detail/ops/solve/qr.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>

namespace clblast::inline v1::detail {

inline void pose_solvers(KnownProblem& known);

/// Any of the routines. Small items take one launch, and large ones the blocked algorithms.
inline void plan_solver(PlanBuilder plan, const SolverProblem& problem) {
  using enum Solver;
  if (item_count(problem) == 0 || (takes_factors(problem.routine) && is_empty(problem.b))) return;
  plan.check_with({pose_solvers, problem.a.format});
  SolverProblem factoring = problem;
  factoring.b = {};
  if (is_empty(problem.a) && problem.routine != kGels) {
    if (!is_empty(problem.info))
      plan_unblocked(plan, as(kFindZero, {.a = cols_of(problem.a, {}), .info = problem.info}));
    return;
  }
  const bool has_own_kernels = problem.routine == kPotrf || problem.routine == kGetrf ||
                               problem.routine == kGeqrf || problem.routine == kGels;
  if (is_small(problem) && !has_own_kernels) return plan_unblocked(plan, problem);
  if (problem.routine == kPotrf || problem.routine == kPosv)
    plan_potrf(plan, as(kPotrf, factoring));
  if (problem.routine == kPotrs || problem.routine == kPosv) plan_potrs(plan, problem);
  if (problem.routine == kGetrf || problem.routine == kGesv)
    plan_getrf(plan, as(kGetrf, factoring));
  if (problem.routine == kGetrs || problem.routine == kGesv) plan_getrs(plan, problem);
  if (problem.routine == kGetri) plan_getri(plan, problem);
  if (problem.routine == kTrtri) plan_trtri(plan, problem);
  if (problem.routine == kGeqrf) plan_geqrf(plan, problem);
  if (problem.routine == kUnmqr) plan_unmqr(plan, problem);
  if (problem.routine == kUngqr) plan_ungqr(plan, problem);
  if (problem.routine == kGels) plan_gels(plan, problem);
}

// The factors of these problems are made of small multiples of a quarter, so no step rounds.

/// A = L L^H, with ones on the diagonal of L.
inline bool pose_cholesky(KnownProblem& known) {
  const Matrix a = known.operand(8, 8);
  const Matrix info = known.operand(1, 1, kOpaque<8>);
  const auto l = [&](Index i, Index j) { return i == j ? 1 : KnownProblem::at(a, i, j); };
  if (!known.plan(plan_solver,
                  {.routine = Solver::kPotrf, .a = triangle(a, Triangle::kLower), .info = info}))
    return false;
  for (Index i = 0; i < a.rows; ++i) {
    for (Index j = 0; j <= i; ++j) {
      KnownProblem::Number sum = 0;
      for (Index k = 0; k <= j; ++k) sum += l(i, k) * std::conj(l(j, k));
      known.set(a, i, j, sum);
      known.expect(a, i, j, l(i, j));
    }
  }
  known.set(info, 0, 0, 7);
  known.expect(info, 0, 0, 0);
  return true;
}

/// A is L U with its first rows and its last exchanged, and the pivots undo that, since L's
/// elements are less than 1.
inline bool pose_lu(KnownProblem& known) {
  const Matrix a = known.operand(44, 8);
  const Matrix pivots = known.operand(a.cols, 1, kOpaque<8>);
  const Matrix info = known.operand(1, 1, kOpaque<8>);
  if (!known.plan(plan_solver, {.routine = Solver::kGetrf, .a = a, .pivots = pivots, .info = info}))
    return false;
  const auto factor = [&](Index i, Index j) {
    return i == j ? 1 : KnownProblem::at(a, i, j) / (i > j ? 4.0 : 1.0);
  };
  for (Index i = 0; i < a.rows; ++i) {
    const bool moves = i < a.cols || i >= a.rows - a.cols;
    for (Index j = 0; j < a.cols; ++j) {
      KnownProblem::Number sum = 0;
      for (Index k = 0; k <= std::min(i, j); ++k) sum += factor(i, k) * factor(k, j);
      known.set(a, moves ? a.rows - 1 - i : i, j, sum);
    }
  }
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = 0; i < a.rows; ++i) known.expect(a, i, j, factor(i, j));
    known.expect(pivots, j, 0, as_double(a.rows - 1 - j));
  }
  known.expect(info, 0, 0, 0);
  return true;
}

/// A has a unit upper triangle in its last rows, and else zeros. Each reflection exchanges two
/// rows.
inline bool pose_qr(KnownProblem& known) {
  const Matrix a = known.operand(44, 8);
  const Matrix tau = known.operand(a.cols);
  if (!known.plan(plan_solver, {.routine = Solver::kGeqrf, .a = a, .tau = tau})) return false;
  const Index last = a.rows - a.cols;
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = 0; i < a.rows; ++i) known.set(a, i, j, i == last + j ? 1 : 0);
    for (Index i = 0; i <= j; ++i) {
      const KnownProblem::Number element = i == j ? 1 : KnownProblem::at(a, i, j);
      known.set(a, last + i, j, element);
      known.expect(a, last + i, j, i == j ? 1 : 0);
      known.expect(a, i, j, -element);
    }
    known.expect(tau, j, 0, 1);
  }
  return true;
}

inline void pose_solvers(KnownProblem& known) {
  if (!pose_lu(known) && !pose_qr(known)) pose_cholesky(known);
}

}  // namespace clblast::inline v1::detail
