#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/expression/checks.hpp>
#include <clblast/detail/ops/matvec/matvec.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY CallEvent enqueue_matvec(const char* routine, const Stream& stream,
                                              const MatvecProblem& problem) {
  const Checks checks(routine, stream);
  checks.conforms(problem.a, kOperandX, problem.x, problem.a.cols);
  checks.conforms(problem.a, kOperandY, problem.y, problem.a.rows);
  checks.stored_diagonal(kOperandA, problem.a);
  checks.arithmetic(problem.a);
  checks.coefficient(kOperandY, problem.y, kOperandAlpha, problem.alpha);
  checks.input(kOperandA, *problem.a.memory);
  checks.input(kOperandX, *problem.x.memory);
  checks.scaled_output(kOperandY, problem.y, problem.beta);
  checks.same_batch(kOperandY, problem.y, kOperandA, problem.a);
  checks.same_batch(kOperandY, problem.y, kOperandX, problem.x);
  checks.apart(kOperandY, problem.y, kOperandA, problem.a);
  checks.apart(kOperandY, problem.y, kOperandX, problem.x);
  check_epilogue(checks, problem.epilogue, kOperandY, problem.y);
  return run({routine, problem.a.format, {{"A", problem.a}, {"x", problem.x}, {"y", problem.y}}},
             stream, plan_matvec, problem);
}

}  // namespace clblast::inline v1::detail
