#pragma once

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/engine/checks.hpp>
#include <clblast/detail/plan/gemm.hpp>
#include <clblast/detail/plan/gemm_problem.hpp>
#include <clblast/detail/plan/target.hpp>
#include <clblast/detail/runtime/stream.hpp>
#include <clblast/detail/runtime/submission.hpp>
#include <clblast/status.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

inline cl::Event enqueue_gemm(const Stream& stream, const GemmProblem& problem) {
  const Matrix& a = problem.a;
  const Matrix& b = problem.b;
  const Matrix& c = problem.c;
  if (a.cols != b.rows) {
    fail(StatusCode::kInvalidDimension,
         {"gemm: A is ", a.rows, "x", a.cols, " but B is ", b.rows, "x", b.cols});
  }
  if (c.rows != a.rows || c.cols != b.cols) {
    fail(StatusCode::kInvalidDimension,
         {"gemm: A B is ", a.rows, "x", b.cols, " but C is ", c.rows, "x", c.cols});
  }

  const Checks checks("gemm", stream);
  checks.element_type(problem.input);
  checks.input(kOperandAlpha, *problem.alpha.memory);
  checks.input(kOperandA, *a.memory);
  checks.input(kOperandB, *b.memory);
  checks.scaled_output(kOperandC, c, problem.beta);
  if (problem.input == problem.output) {  // Else their offsets count different units.
    checks.apart(kOperandC, c, kOperandA, a);
    checks.apart(kOperandC, c, kOperandB, b);
  }

  return run("gemm", stream, [&](const Target& target) { return plan_gemm(problem, target); });
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
