#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/ops/triangular/trmm.hpp>
#include <clblast/detail/ops/triangular/trsm.hpp>
#include <clblast/detail/ops/triangular/trsv.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/side.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY CallEvent enqueue_triangular(const char* routine, const Stream& stream,
                                                  TriangularOperation operation, const Matrix& a,
                                                  const Matrix& x) {
  const Checks checks(routine, stream);
  checks.conforms(a, kOperandX, x, a.cols);
  checks.arithmetic(a);
  checks.input(kOperandA, *a.memory);
  checks.updated(kOperandX, x);
  checks.apart(kOperandX, x, kOperandA, a);
  const auto planner = operation == TriangularOperation::kSolve ? plan_trsv : plan_trmv;
  return run({routine, a.format, {{"A", a}, {"x", x}}}, stream, planner, {.a = a, .b = x});
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_triangular(const char* routine, const Stream& stream,
                                                  TriangularOperation operation, Side side,
                                                  const TriangularProblem& problem) {
  const Matrix& a = problem.a;
  const Matrix& b = problem.b;
  const bool on_right = is_right(routine, side);
  if (a.rows != (on_right ? b.cols : b.rows)) {
    fail(StatusCode::kInvalidDimension,
         {routine, ": A, on the ", on_right ? "right" : "left", ", is ", a.rows, "x", a.cols,
          " but B is ", b.rows, "x", b.cols});
  }
  const Checks checks(routine, stream);
  checks.arithmetic(a);
  checks.dense(kOperandA, a);
  checks.coefficient(kOperandB, b, kOperandAlpha, problem.alpha);
  checks.input(kOperandA, *a.memory);
  checks.updated(kOperandB, b);
  checks.same_batch(kOperandB, b, kOperandA, a);
  checks.apart(kOperandB, b, kOperandA, a);
  TriangularProblem on_left = problem;
  if (on_right) {
    on_left.a = transpose(a);
    on_left.b = transpose(b);
  }
  const auto planner = operation == TriangularOperation::kSolve ? plan_trsm : plan_trmm;
  return run({routine, a.format, {{"A", a}, {"B", b}}}, stream, planner, on_left);
}

}  // namespace clblast::inline v1::detail
