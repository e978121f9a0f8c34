#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/matvec/rank_update.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY CallEvent enqueue_rank_update(const char* routine, const Stream& stream,
                                                   const RankUpdateProblem& problem) {
  const Checks checks(routine, stream);
  checks.conforms(problem.a, kOperandX, problem.x, problem.a.rows);
  checks.conforms(problem.a, kOperandY, problem.y, problem.a.cols);
  checks.stored_diagonal(kOperandA, problem.a);
  checks.not_band(kOperandA, problem.a);
  checks.arithmetic(problem.a);
  checks.coefficient(kOperandA, problem.a, kOperandAlpha, problem.alpha);
  checks.input(kOperandX, *problem.x.memory);
  checks.input(kOperandY, *problem.y.memory);
  checks.updated(kOperandA, problem.a);
  checks.apart(kOperandA, problem.a, kOperandX, problem.x);
  checks.apart(kOperandA, problem.a, kOperandY, problem.y);
  return run({routine, problem.a.format, {{"A", problem.a}}}, stream, plan_rank_update, problem);
}

}  // namespace clblast::inline v1::detail
