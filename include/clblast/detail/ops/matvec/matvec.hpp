#pragma once

#include <algorithm>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/core/tuning.hpp>
#include <clblast/detail/ops/columns.hpp>
#include <clblast/detail/ops/matvec/matvec_choice.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/matvec/matvec_combine.hpp>
#include <clblast/kernels/matvec/matvec_direct.hpp>
#include <clblast/kernels/matvec/matvec_tiled.hpp>

namespace clblast::inline v1::detail {

constexpr MatvecSums sums_of(const MatvecProblem& problem) {
  const Matrix& a = problem.a;
  const bool by_columns = runs_down_columns(a);
  if (problem.symmetry == Symmetry::kNone)
    return {problem.input, by_columns ? a : transpose(a), by_columns, !by_columns,
            item_count(problem.y.batch)};
  // The other triangle stands for the same matrix.
  const Matrix other = conjugate_if(problem.symmetry == Symmetry::kHermitian, transpose(a));
  return {problem.input, off_diagonal(by_columns ? a : other), true, true};
}

/// A kernel with the types and arguments of kernels/matvec/matvec.hpp.
inline Launch matvec_launch(const kernels::KernelText& text, const MatvecProblem& problem,
                            const MatvecSums& sums, const Tiling& grid, bool is_split,
                            Index items_down, Index item_work) {
  Launch launch;
  launch.kernel.text = &text;
  define_types(launch, problem.input, problem.output,
               needs_wide_index(sums.stored, {problem.x, problem.y}));
  pass(launch, problem.alpha, needs_fp64(problem.input));
  pass(launch, problem.beta, needs_fp64(problem.input));
  pass_structured(launch, sums.stored);
  pass_vector(launch, problem.x);
  pass_vector(launch, problem.y);
  pass(launch, kScratch);
  pass(launch, grid);
  pass(launch, {problem.y.rows, static_cast<Index>(problem.symmetry), flag(sums.of_rows),
                flag(sums.of_columns), flag(is_split), items_down});
  pass_batch(launch, sums.count, item_work, sums.stored, problem.x, problem.y);
  return launch;
}

/// For a kernel that reads no chunks, so that it has one variant for each type.
inline void define_no_columns(Launch& launch, Index group_size) {
  define(launch, {{"LANES", 4}, {"ACCESS", 0}, {"GROUP_SIZE", static_cast<int>(group_size)}});
}

/// Folding takes registers that the inner loop would miss, so it is a variant for long sums alone.
/// Only a core's row sums, which are in memory, always fold. A tile that gives both kinds of sum is
/// never long.
constexpr bool folds_sums(const MatvecSums& sums, const MatvecVariant& variant,
                          const DeviceFacts& device) {
  if (sums.of_rows && sums.of_columns) return false;
  if (sums.of_rows && variant.kernel == MatvecKernel::kDown) return true;
  // The accumulators that share one sum. A group of one keeps a column's sum in each lane.
  Index accumulators = variant.group_size / variant.items_down;
  if (sums.of_columns)
    accumulators = variant.group_size == 1 ? column_chunk(sums.type, device) : variant.items_down;
  const Index length =
      std::min(sums.of_rows ? variant.grid.cols : variant.grid.rows, diagonal_count(sums.stored));
  return length > accumulators * kernels::kLongestRun;
}

inline Launch tiled_matvec_launch(const MatvecProblem& problem, const MatvecSums& sums,
                                  const MatvecVariant& variant, bool is_split,
                                  const DeviceFacts& device) {
  const bool walks_across = variant.kernel == MatvecKernel::kAcross;
  const Tiling& grid = variant.grid;
  const Index tiles = sums.of_columns ? ceil_div(sums.stored.cols, grid.cols) * grid.col_slots
                                      : ceil_div(sums.stored.rows, grid.rows) * grid.row_slots;
  Launch launch = matvec_launch(walks_across ? kernels::kMatvecAcross : kernels::kMatvecDown,
                                problem, sums, grid, is_split, variant.items_down, tiles);
  launch.group_size = variant.group_size;
  launch.groups[0] = sums.count * tiles;
  if (variant.is_tuned) launch.reason = kTunedReason;
  define_columns(launch, problem.input, sums.stored, device);
  const Index item_sums = walks_across ? column_chunk(problem.input, device) : variant.item_cols;
  define(launch, {{"ROW_SUMS", flag(sums.of_rows)},
                  {"COLUMN_SUMS", flag(sums.of_columns)},
                  {"FOLDS", flag(folds_sums(sums, variant, device))},
                  {"ITEM_COLS", static_cast<int>(variant.item_cols)},
                  {"ITEM_SUMS", static_cast<int>(item_sums)},
                  {"TILE_CHUNKS", static_cast<int>(variant.tile_chunks)}});
  return launch;
}

inline Launch matvec_combine_launch(const MatvecProblem& problem, const MatvecSums& sums,
                                    const Tiling& grid, const DeviceFacts& device) {
  constexpr Index kSlotsPerItem = 8;
  constexpr Index kElementsPerCore = 256;
  const bool on_cpu = device.type == DeviceType::kCpu;
  const Index group_size =
      on_cpu ? 1 : group_size_within(256, compute_bytes(problem.input), device);
  const Index items_across =
      std::min(floor_power_of_two(slot_count(sums, grid) / kSlotsPerItem), ceil_div(group_size, 8));
  const Index items_down = on_cpu ? kElementsPerCore : group_size / items_across;
  const Index groups = ceil_div(problem.y.rows, items_down);
  Launch launch =
      matvec_launch(kernels::kMatvecCombine, problem, sums, grid, true, items_down, groups);
  define_no_columns(launch, group_size);
  define(launch, {{"ITEM_SUMS", 1}});
  launch.group_size = group_size;
  launch.groups[0] = sums.count * groups;
  if (!on_cpu) launch.loop_iterations = slot_count(sums, grid);
  return launch;
}

/// If the problem overwrites x, the target must have scratch for y.
inline void add_matvec(Plan& plan, MatvecProblem problem, const Target& target) {
  const Index size = problem.y.rows;
  if (problem.a.cols == 0 || is_known(problem.alpha, 0)) {
    if (is_known(problem.beta, 1)) return;
    problem.alpha = {};
    problem.a = {.rows = size};
    problem.symmetry = Symmetry::kNone;
  }
  const Index outputs = size * item_count(problem.y.batch);
  if (outputs == 0) return;

  const Index slot_bytes = saturated_product(outputs, compute_bytes(problem.input));
  MatvecSums sums = sums_of(problem);
  MatvecVariant variant = choose_matvec(sums, target, target.scratch_bytes / slot_bytes);
  const bool is_direct = variant.kernel == MatvecKernel::kDirect;
  if (is_direct) {
    // It takes any layout, and leaves one sum for each row.
    if (!sums.of_rows) sums.stored = problem.a;
    sums.of_rows = true;
    sums.of_columns = false;
    variant.grid = {.rows = size, .cols = std::max<Index>(problem.a.cols, 1)};
  }
  const Index slots = slot_count(sums, variant.grid);
  const bool is_split = slots > 1 || problem.overwrites_x;

  if (is_direct) {
    Launch launch =
        matvec_launch(kernels::kMatvecDirect, problem, sums, variant.grid, is_split, 1, size);
    define_no_columns(launch, 0);
    cover_items(launch, outputs, target.device);
    const Index terms = std::min(2 * diagonal_count(problem.a), problem.a.cols);
    launch.loop_iterations = saturated_product(problem.symmetry == Symmetry::kNone ? 1 : 2, terms);
    plan.launches.push_back(launch);
  } else {
    plan.launches.push_back(tiled_matvec_launch(problem, sums, variant, is_split, target.device));
  }
  if (!is_split) return;
  plan.launches.push_back(matvec_combine_launch(problem, sums, variant.grid, target.device));
  plan.scratch_bytes = std::max(plan.scratch_bytes, slots * slot_bytes);
}

inline Plan plan_matvec(const MatvecProblem& problem, const Target& target) {
  Plan plan;
  add_matvec(plan, problem, target);
  return plan;
}

/// x = A x, for a triangle. It goes in panels of as many rows as scratch holds, from the end at
/// which no other row needs the panel's elements of x.
inline Plan plan_trmv(ElementType type, const Matrix& a, const Matrix& x, const Target& given) {
  const Target target = with_least_scratch(given);
  const bool is_unit = a.structure.unit_diagonal;
  const Index panel = target.scratch_bytes / compute_bytes(type);
  Plan plan;
  for (Index done = 0; done < x.rows; done += panel) {
    const Index count = std::min(panel, x.rows - done);
    const Span rows{a.structure.is_lower ? x.rows - done - count : done, count};
    add_matvec(plan,
               {.input = type,
                .output = type,
                .alpha = {1.0},
                .a = rows_of(is_unit ? off_diagonal(a) : a, rows),
                .x = x,
                .beta = {is_unit ? 1.0 : 0.0},
                .y = rows_of(x, rows),
                .overwrites_x = true},
               target);
  }
  return plan;
}

}  // namespace clblast::inline v1::detail
