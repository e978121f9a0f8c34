#pragma once

#include <algorithm>
#include <utility>

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/ops/columns.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/matvec/rank_update.hpp>

namespace clblast::inline v1::detail {

/// The same update, of a matrix that is column-major and not conjugated.
constexpr RankUpdateProblem as_stored(RankUpdateProblem problem) {
  if (!runs_down_columns(problem.a)) {
    problem.a = mirrored(problem.a, problem.symmetry == Symmetry::kHermitian);
    if (problem.symmetry == Symmetry::kNone) std::swap(problem.x, problem.y);
  }
  const bool conjugated = std::exchange(problem.a.conjugated, false);
  problem.alpha = conjugate_if(conjugated, problem.alpha);
  problem.x = conjugate_if(conjugated, problem.x);
  problem.y = conjugate_if(conjugated, problem.y);
  return problem;
}

inline void pose_rank_update(KnownProblem& known);

inline void plan_rank_update(PlanBuilder plan, const RankUpdateProblem& given) {
  if (is_batch(given.a)) return plan_each_item(plan, plan_rank_update, given, given.a);
  if (is_empty(given.a) || is_known(given.alpha, 0)) return;
  const auto [rank, symmetry, alpha, x, y, a] = as_stored(given);
  plan.check_with({pose_rank_update, a.format});
  const DeviceFacts& device = plan.device();

  // A core walks far down its columns. On a GPU each work-item has one block.
  constexpr Index kItemCols = 4;
  const Index steps = is_cpu(device) ? 4096 : 1;
  const Index group_size = cooperating_group(device, 256);
  const Index chunk = column_chunk(a.format, device);
  const Index items_down =
      std::min({ceil_power_of_two(ceil_div(a.rows, chunk)), group_size, Index{32}});
  const Tiling grid = tiling_of(a, steps * items_down * chunk, group_size / items_down * kItemCols);

  plan.add({kernels::kRankUpdate,
            {group_size, ceil_div(a.cols, grid.cols) * grid.col_slots, 1,
             is_cpu(device) ? kMaxIndex : 0},
            {.layout = {.types = kernels::types_of(a.format, a.format, needs_wide_index(a, x, y)),
                        .vector_format = x.format,
                        .chunks = column_chunks(a, device),
                        .group_size = group_size},
             .rank = rank,
             .item_cols = kItemCols,
             .alpha = alpha,
             .x = x,
             .y = y,
             .a = a,
             .grid = tile_grid(grid),
             .is_hermitian = symmetry == Symmetry::kHermitian,
             .items_down = items_down}});
}

inline void pose_rank_update(KnownProblem& known) {
  const Matrix x = known.operand(136);
  const Matrix y = known.operand(43);
  const Matrix a = known.operand(x.rows, y.rows);
  if (!known.plan(plan_rank_update, RankUpdateProblem{.alpha = {1.0}, .x = x, .y = y, .a = a}))
    return;
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = 0; i < a.rows; ++i)
      known.expect(a, i, j,
                   KnownProblem::at(a, i, j) + KnownProblem::product(x, transpose(y), i, j));
  }
}

}  // namespace clblast::inline v1::detail
