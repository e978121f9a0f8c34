#pragma once

#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail {

/// LAPACK's routines. kFindZero is a step of some: it gives the `info` of A's diagonal.
CLBLAST_DETAIL_ENUM(Solver, kPotrf, kPotrs, kPosv, kGetrf, kGetrs, kGesv, kGetri, kTrtri, kGeqrf,
                    kUnmqr, kUngqr, kGels, kFindZero);

/// Operands that a routine does not have stay empty. By the time that it is planned, A is not
/// conjugated, a triangle is a lower one, Q stands on the left, and gels's A is not wide.
struct SolverProblem {
  Solver routine = Solver::kPotrf;
  Matrix a{};
  Matrix pivots{};
  Matrix tau{};
  Matrix b{};
  Matrix info{};            ///< One integer, in a batch with all of the items.
  bool is_adjoint = false;  ///< getrs and gels solve with A^H, and unmqr applies Q^H.
  /// In a panel, where A lies on the diagonal of the whole matrix, from which pivots and info
  /// count.
  Index first = 0;

  void edit_operands(auto edit) { edit(a, pivots, tau, b, info); }

  bool operator==(const SolverProblem&) const = default;
  void view_operands(auto view) const { view(a, pivots, tau, b, info); }
};

/// Whether the routine only reads A, its pivots and its tau.
constexpr bool takes_factors(Solver routine) {
  return routine == Solver::kPotrs || routine == Solver::kGetrs || routine == Solver::kUnmqr;
}

/// The operand that has all of the items.
constexpr const Matrix& main_output(const SolverProblem& problem) {
  return takes_factors(problem.routine) ? problem.b : problem.a;
}

constexpr Index item_count(const SolverProblem& problem) {
  return item_count(main_output(problem).batch);
}

constexpr SolverProblem as(Solver routine, SolverProblem problem) {
  problem.routine = routine;
  return problem;
}

}  // namespace clblast::inline v1::detail
