#pragma once

#include <algorithm>
#include <array>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/ops/solve/solver.hpp>
#include <clblast/transpose.hpp>

namespace clblast::inline v1::detail {

inline constexpr OperandName kOperandPivots{"pivots", StatusCode::kInvalidVectorX};
inline constexpr OperandName kOperandTau{"tau", StatusCode::kInvalidVectorX};
inline constexpr OperandName kOperandInfo = scalar_operand("info");

/// `b_name` is B, or C for unmqr, whose Q stands on the right if `is_right`.
inline void check_solver_sizes(const Checks& checks, const SolverProblem& problem,
                               OperandName b_name, bool is_right) {
  using enum Solver;
  // Kernels count pivots' rows in an int.
  constexpr Index kMostRows = (Index{1} << 31) - (1 << 16);
  const Solver routine = problem.routine;
  const Matrix& a = problem.a;
  const Matrix& b = problem.b;
  const auto require = [&](bool holds, TextPieces why) {
    if (!holds)
      fail(StatusCode::kInvalidDimension,
           {checks.routine(), ": A is ", a.rows, "x", a.cols, concat(why)});
  };
  const Index order = std::min(a.rows, a.cols);
  require(std::max(a.rows, a.cols) <= kMostRows, {", which is too large"});
  if (routine == kGetrs || routine == kGesv || routine == kGetri)
    require(a.rows == a.cols, {", which is not square"});
  if (routine == kGetrf || routine == kGetrs || routine == kGesv || routine == kGetri)
    require(problem.pivots.rows == order,
            {" but there are ", problem.pivots.rows, " pivots, not ", order});
  if (routine == kGeqrf)
    require(problem.tau.rows == order,
            {" but tau has ", problem.tau.rows, " elements, not ", order});
  if (routine == kUnmqr || routine == kUngqr)
    require(problem.tau.rows <= order,
            {", too small for the ", problem.tau.rows, " reflections of tau"});
  if (routine == kUngqr) require(a.rows >= a.cols, {", but Q has no more columns than rows"});
  if (takes_factors(routine) || routine == kPosv || routine == kGesv || routine == kGels) {
    const Index wanted = routine == kGels ? std::max(a.rows, a.cols) : a.rows;
    require((is_right ? b.cols : b.rows) == wanted,
            {" but ", b_name.name, " is ", b.rows, "x", b.cols, "; it needs ", wanted,
             is_right ? " columns" : " rows"});
  }
}

/// What is written must have all of the items, and share no element with any other operand.
inline void check_solver_operands(const Checks& checks, const SolverProblem& problem,
                                  OperandName b_name) {
  struct Operand {
    OperandName name;
    const Matrix& matrix;
    bool is_written;
  };
  const Solver routine = problem.routine;
  const bool factors =
      !takes_factors(routine) && routine != Solver::kGetri && routine != Solver::kUngqr;
  const std::array<Operand, 5> operands{{{kOperandA, problem.a, !takes_factors(routine)},
                                         {kOperandPivots, problem.pivots, factors},
                                         {kOperandTau, problem.tau, factors},
                                         {b_name, problem.b, true},
                                         {kOperandInfo, problem.info, true}}};
  const Operand& main = operands[takes_factors(routine) ? 3 : 0];
  checks.arithmetic(problem.a);
  checks.dense(kOperandA, problem.a);
  if (routine != Solver::kTrtri) checks.stored_diagonal(kOperandA, problem.a);
  for (const Operand& operand : operands) {
    if (operand.matrix.format == kOpaque<1>) continue;  // The routine has no such operand.
    checks.input(operand.name, *operand.matrix.memory);
    checks.same_batch(main.name, main.matrix, operand.name, operand.matrix);
    if (!operand.is_written) continue;
    Matrix counted = operand.matrix;
    counted.batch.levels = 1;
    checks.same_batch(main.name, main.matrix, operand.name, counted);
    checks.output(operand.name, operand.matrix);
    for (const Operand& other : operands) {
      if (&other != &operand) checks.apart(operand.name, operand.matrix, other.name, other.matrix);
    }
  }
}

/// The same problem in the one form that the planners take, by these identities:
///
///     A^T X = B  is  A^H conj(X) = conj(B)        C Q  is  (Q^H C^H)^H
///     U^H U      is  L L^H, with L = U^H          A X = B  is  conj(A) conj(X) = conj(B)
inline SolverProblem in_plain_form(SolverProblem problem, Transpose transposition, bool is_right) {
  const bool has_parts = is_complex(problem.a.format);
  Matrix& a = problem.a;
  Matrix& b = problem.b;
  problem.is_adjoint = (transposition != Transpose::kNo) != is_right;
  b = conjugate_if(has_parts && transposition == Transpose::kYes,
                   is_right ? mirrored(b, has_parts) : b);
  if (a.structure.is_triangle && !a.structure.is_lower) a = mirrored(a, has_parts);
  if (problem.routine == Solver::kGels && a.rows < a.cols) {
    a = mirrored(a, has_parts);
    problem.is_adjoint = !problem.is_adjoint;
  }
  const bool is_conjugated = a.conjugated;
  for (Matrix* operand : {&a, &b, &problem.tau}) *operand = conjugate_if(is_conjugated, *operand);
  return problem;
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_solver(const char* routine, const Stream& stream,
                                              const SolverProblem& problem, Transpose transposition,
                                              Side side) {
  if (transposition < Transpose::kNo || transposition > Transpose::kConjugate)
    fail(StatusCode::kInvalidValue,
         {routine, ": ", static_cast<int>(transposition), " is not a Transpose"});
  const bool on_right = is_right(routine, side);
  const OperandName b_name = problem.routine == Solver::kUnmqr ? kOperandC : kOperandB;
  const Checks checks(routine, stream);
  check_solver_sizes(checks, problem, b_name, on_right);
  check_solver_operands(checks, problem, b_name);
  return run({routine,
              problem.a.format,
              {{"A", problem.a}, {is_empty(problem.b) ? nullptr : b_name.name, problem.b}}},
             stream, plan_solver, in_plain_form(problem, transposition, on_right));
}

}  // namespace clblast::inline v1::detail
