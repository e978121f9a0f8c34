#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/copy/swap_rows.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY CallEvent enqueue_swap_rows(const Stream& stream,
                                                 const SwapRowsProblem& problem) {
  const Matrix& a = problem.a;
  const Matrix& pivots = problem.pivots;
  if (pivots.rows > a.rows) {
    fail(StatusCode::kInvalidDimension,
         {"laswp: there are ", pivots.rows, " pivots but A is ", a.rows, "x", a.cols});
  }
  const Checks checks("laswp", stream);
  checks.arithmetic(a);
  constexpr OperandName kPivots{"pivots", StatusCode::kInvalidVectorX};
  checks.input(kPivots, *pivots.memory);
  checks.updated(kOperandA, a);
  checks.apart(kOperandA, a, kPivots, pivots);
  return run({"laswp", a.format, {{"A", a}, {"pivots", pivots}}}, stream, plan_swap_rows, problem);
}

}  // namespace clblast::inline v1::detail
