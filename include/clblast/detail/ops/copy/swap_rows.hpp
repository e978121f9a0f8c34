#pragma once

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/copy/swap_rows.hpp>

namespace clblast::inline v1::detail {

inline void pose_swap_rows(KnownProblem& known);

inline void plan_swap_rows(PlanBuilder plan, const SwapRowsProblem& problem) {
  const auto& [a, pivots] = problem;
  if (is_batch(a)) return plan_each_item(plan, plan_swap_rows, problem, a);
  if (is_empty(a) || is_empty(pivots)) return;
  plan.check_with({pose_swap_rows, a.format});
  plan.add({kernels::kSwapRows,
            covering(a.cols, plan.device(), pivots.rows),
            {.types = kernels::types_of(a.format, a.format, /*wide_index=*/true),
             .rows = a.rows,
             .cols = a.cols,
             .count = pivots.rows,
             .a = a,
             .pivots = pivots}});
}

/// The rows are turned upside down.
inline void pose_swap_rows(KnownProblem& known) {
  const Matrix a = known.operand(20, 131);
  const Matrix pivots = known.operand(a.rows / 2, 1, kOpaque<8>);
  for (Index i = 0; i < pivots.rows; ++i) known.set(pivots, i, 0, as_double(a.rows - 1 - i));
  if (!known.plan(plan_swap_rows, SwapRowsProblem{a, pivots})) return;
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = 0; i < a.rows; ++i)
      known.expect(a, i, j, KnownProblem::at(a, a.rows - 1 - i, j));
  }
}

}  // namespace clblast::inline v1::detail
