#pragma once

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/kernels/copy/swap_rows.hpp>

namespace clblast::inline v1::detail {

inline void plan_swap_rows(PlanBuilder plan, const SwapRowsProblem& problem) {
  const auto& [a, pivots] = problem;
  if (is_batch(a)) return plan_each_item(plan, plan_swap_rows, problem, a);
  if (is_empty(a) || is_empty(pivots)) return;
  plan.add({kernels::kSwapRows,
            covering(a.cols, plan.device(), pivots.rows),
            {.types = kernels::types_of(a.format, a.format, /*wide_index=*/true),
             .rows = a.rows,
             .cols = a.cols,
             .count = pivots.rows,
             .a = a,
             .pivots = pivots}});
}

}  // namespace clblast::inline v1::detail
