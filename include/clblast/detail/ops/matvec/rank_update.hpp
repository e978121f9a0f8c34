#pragma once

#include <algorithm>
#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/columns.hpp>
#include <clblast/kernels/matvec/rank_update.hpp>

namespace clblast::inline v1::detail {

/// The same update, of a matrix that is column-major and not conjugated.
constexpr RankUpdateProblem as_stored(RankUpdateProblem problem) {
  if (!runs_down_columns(problem.a)) {
    problem.a = conjugate_if(problem.symmetry == Symmetry::kHermitian, transpose(problem.a));
    if (problem.symmetry == Symmetry::kNone) std::swap(problem.x, problem.y);
  }
  const bool conjugated = std::exchange(problem.a.conjugated, false);
  problem.alpha = conjugate_if(conjugated, problem.alpha);
  problem.x = conjugate_if(conjugated, problem.x);
  problem.y = conjugate_if(conjugated, problem.y);
  return problem;
}

inline Plan plan_rank_update(const RankUpdateProblem& given, const Target& target) {
  if (is_empty(given.a) || is_known(given.alpha, 0)) return {};
  const RankUpdateProblem problem = as_stored(given);
  const Matrix& a = problem.a;
  const DeviceFacts& device = target.device;
  const bool on_cpu = device.type == DeviceType::kCpu;

  Plan plan;
  Launch& launch = plan.launches.emplace_back();
  launch.kernel.text = &kernels::kRankUpdate;
  launch.group_size = on_cpu ? 1 : floor_power_of_two(std::min<Index>(256, device.max_group_size));

  // A core walks far down its columns. On a GPU each work-item has one block.
  constexpr int kItemCols = 4;
  const Index steps = on_cpu ? 4096 : 1;
  const Index chunk = column_chunk(problem.type, device);
  const Index items_down =
      std::min({ceil_power_of_two(ceil_div(a.rows, chunk)), launch.group_size, Index{32}});
  const Tiling grid =
      tiling_of(a, steps * items_down * chunk, launch.group_size / items_down * kItemCols);
  launch.groups[0] = ceil_div(a.cols, grid.cols) * grid.col_slots;
  if (!on_cpu) launch.loop_iterations = 0;

  define_types(launch, problem.type, problem.type, needs_wide_index(a, {problem.x, problem.y}));
  define_columns(launch, problem.type, a, device);
  define(launch, {{"RANK", problem.rank}, {"ITEM_COLS", kItemCols}});
  pass(launch, problem.alpha, needs_fp64(problem.type));
  pass_vector(launch, problem.x);
  pass_vector(launch, problem.y);
  pass_structured(launch, a);
  pass(launch, grid);
  pass(launch, {flag(problem.symmetry == Symmetry::kHermitian), items_down});
  return plan;
}

}  // namespace clblast::inline v1::detail
