#pragma once

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/engine/checks.hpp>
#include <clblast/detail/plan/matvec.hpp>
#include <clblast/detail/plan/matvec_problem.hpp>
#include <clblast/detail/plan/target.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/run.hpp>
#include <clblast/detail/runtime/stream.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

inline CallEvent enqueue_matvec(const char* routine, const Stream& stream,
                                const MatvecProblem& problem) {
  const Checks checks(routine, stream);
  checks.conforms(problem.a, kOperandX, problem.x, problem.a.cols);
  checks.conforms(problem.a, kOperandY, problem.y, problem.a.rows);
  checks.stored_diagonal(kOperandA, problem.a);
  checks.element_type(problem.input);
  checks.coefficient(kOperandY, problem.y, problem.output, kOperandAlpha, problem.alpha);
  checks.input(kOperandA, *problem.a.memory);
  checks.input(kOperandX, *problem.x.memory);
  checks.scaled_output(kOperandY, problem.y, problem.output, problem.beta);
  checks.same_batch(kOperandY, problem.y, kOperandA, problem.a);
  checks.same_batch(kOperandY, problem.y, kOperandX, problem.x);
  checks.apart(kOperandY, problem.y, kOperandA, problem.a);
  checks.apart(kOperandY, problem.y, kOperandX, problem.x);
  return run({routine, problem.input, {{"A", problem.a}, {"x", problem.x}, {"y", problem.y}}},
             stream, [&](const Target& target) { return plan_matvec(problem, target); });
}

/// `planner` is `plan_trmv` or `plan_trsv`.
template <class Planner>
CallEvent enqueue_triangular(const char* routine, const Stream& stream, ElementType type,
                             const Matrix& a, const Matrix& x, Planner planner) {
  const Checks checks(routine, stream);
  checks.conforms(a, kOperandX, x, a.cols);
  checks.element_type(type);
  checks.input(kOperandA, *a.memory);
  checks.updated(kOperandX, x);
  checks.apart(kOperandX, x, kOperandA, a);
  return run({routine, type, {{"A", a}, {"x", x}}}, stream,
             [&](const Target& target) { return planner(type, a, x, target); });
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
