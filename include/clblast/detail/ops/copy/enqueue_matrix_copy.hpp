#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/copy/matrix_copy.hpp>
#include <clblast/detail/ops/copy/transfer.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

inline void check_same_shape(const char* routine, const Matrix& a, const Matrix& b) {
  if (a.rows != b.rows || a.cols != b.cols) {
    fail(StatusCode::kInvalidDimension,
         {routine, ": A is ", a.rows, "x", a.cols, " but B is ", b.rows, "x", b.cols});
  }
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_matrix_copy(const char* routine, const Stream& stream,
                                                   const MatrixCopyProblem& problem) {
  const Matrix& a = problem.a;
  const Matrix& b = problem.b;
  check_same_shape(routine, a, b);
  const Checks checks(routine, stream);
  checks.arithmetic(a);
  checks.arithmetic(b);
  checks.coefficient(kOperandB, b, kOperandAlpha, problem.alpha);
  checks.input(kOperandA, *a.memory);
  checks.output(kOperandB, b);
  if (!transposes_in_place(problem)) checks.same_or_apart(kOperandB, b, kOperandA, a);
  return run({routine, a.format, {{"A", a}, {"B", b}}}, stream, plan_matrix_copy, problem);
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_bit_copy(const Stream& stream, bool of_vectors,
                                                const Matrix& a, const Matrix& b) {
  const OperandName from = of_vectors ? kOperandX : kOperandA;
  const OperandName to = of_vectors ? kOperandY : kOperandB;
  const Checks checks("copy", stream);
  if (of_vectors) checks.same_size(from, a, to, b);
  check_same_shape("copy", a, b);
  checks.input(from, *a.memory);
  checks.output(to, b);
  if (!is_own_transpose(a, b)) checks.same_or_apart(to, b, from, a);
  return run({"copy", a.format, {{from.name, a}, {to.name, b}}}, stream, plan_bit_copy,
             {.a = a, .b = b});
}

}  // namespace clblast::inline v1::detail
