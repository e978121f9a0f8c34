#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/matvec/matvec.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/stream.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY CallEvent enqueue_matvec(const char* routine, const Stream& stream,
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

}  // namespace clblast::inline v1::detail
