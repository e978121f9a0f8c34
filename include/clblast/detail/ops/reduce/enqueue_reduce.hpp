#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/reduce/reduce.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY CallEvent enqueue_reduce(const char* routine, const Stream& stream,
                                              const ReduceProblem& problem) {
  const Checks checks(routine, stream);
  if (problem.operation == Reduction::kDot)
    checks.same_size(kOperandX, problem.x, kOperandY, problem.y);
  checks.arithmetic(problem.x);
  checks.input(kOperandX, *problem.x.memory);
  checks.input(kOperandY, *problem.y.memory);
  checks.output(kOperandResult, problem.result);
  if (problem.result.batch.levels > 0) {
    checks.same_batch(kOperandResult, problem.result, kOperandX, problem.x);
    checks.same_batch(kOperandResult, problem.result, kOperandY, problem.y);
    checks.apart(kOperandResult, problem.result, kOperandX, problem.x);
    checks.apart(kOperandResult, problem.result, kOperandY, problem.y);
  }
  return run({routine, problem.x.format, {{"x", problem.x}}}, stream, plan_reduce, problem);
}

}  // namespace clblast::inline v1::detail
