#pragma once

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/engine/checks.hpp>
#include <clblast/detail/plan/matrix_copy.hpp>
#include <clblast/detail/plan/target.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/run.hpp>
#include <clblast/detail/runtime/stream.hpp>
#include <clblast/status.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

inline CallEvent enqueue_matrix_copy(const char* routine, const Stream& stream,
                                     const MatrixCopyProblem& problem) {
  const Matrix& a = problem.a;
  const Matrix& b = problem.b;
  if (a.rows != b.rows || a.cols != b.cols) {
    fail(StatusCode::kInvalidDimension,
         {routine, ": A is ", a.rows, "x", a.cols, " but B is ", b.rows, "x", b.cols});
  }
  const Checks checks(routine, stream);
  checks.element_type(problem.input);
  checks.element_type(problem.output);
  checks.coefficient(kOperandB, b, problem.output, kOperandAlpha, problem.alpha);
  checks.input(kOperandA, *a.memory);
  checks.output(kOperandB, b);
  if (problem.input == problem.output && !is_same_view(a, b))
    checks.apart(kOperandB, b, kOperandA, a);
  return run({routine, problem.input, {{"A", a}, {"B", b}}}, stream,
             [&](const Target& target) { return plan_matrix_copy(problem, target); });
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
