#pragma once

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/copy/swap_rows.hpp>

namespace clblast::inline v1::detail {

inline void pose_swap_rows(KnownProblem& known);

inline void plan_swap_rows(PlanBuilder plan, const SwapRowsProblem& problem) {
  constexpr Index kGroupSize = 256;
  constexpr Index kGroupCols = 32;
  constexpr Index kLocalBytes = 1024;
  const auto& [a, pivots, first, is_backward, skipped] = problem;
  const Index cols = a.cols - skipped.count;
  const Index items = item_count(a.batch);
  if (cols == 0 || items == 0 || is_empty(pivots)) return;
  plan.check_with({pose_swap_rows, a.format});
  const DeviceFacts& device = plan.device();
  const bool permutes = !is_cpu(device) && device.max_group_size >= kGroupSize &&
                        device.local_bytes >= kLocalBytes &&
                        allows(plan.target(), kernels::kPermuteRows, a.format);
  const Index item_work = permutes ? ceil_div(cols, kGroupCols) : cols;
  plan.add({permutes ? kernels::kPermuteRows : kernels::kSwapRows,
            permutes ? Grid{kGroupSize, items * item_work, 1, 2 * pivots.rows}
                     : covering(items * cols, device, pivots.rows),
            {.types = kernels::types_of(a.format, a.format, /*wide_index=*/true),
             .group_size = kGroupSize,
             .group_cols = kGroupCols,
             .rows = a.rows,
             .cols = cols,
             .count = pivots.rows,
             .first = first,
             .is_backward = is_backward,
             .first_skipped = skipped.first,
             .skipped = skipped.count,
             .a = a,
             .pivots = pivots,
             .batch = kernels::batching_of(item_work, pivots, {}, a)}});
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
