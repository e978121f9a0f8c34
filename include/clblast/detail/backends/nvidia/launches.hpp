#pragma once

#include <algorithm>

#include <clblast/detail/backends/nvidia/resources.hpp>
#include <clblast/detail/backends/tile_schedule.hpp>

namespace clblast::inline v1::detail::nvidia {

// The launches of gemm_mma and gemm_wgmma, for factors that they can read where they lie.

/// For a factor that is rows x k. If it does not, tensor cores need its columns to be contiguous.
constexpr bool runs_along_k(const Matrix& factor) { return factor.col_stride == 1; }

/// The factor as it lies in memory: with contiguous columns, if either side is contiguous.
constexpr Matrix memory_columns(const Matrix& factor) {
  return runs_along_k(factor) ? transpose(factor) : factor;
}

/// Whether each column is contiguous, and starts at a multiple of that many bytes.
constexpr bool has_aligned_columns(const Matrix& matrix, Index bytes = kPacketBytes) {
  const Index elements = bytes / element_bytes(matrix);
  return matrix.row_stride == 1 && matrix.memory->alignment >= bytes &&
         starts_at_multiple(matrix, elements) && matrix.col_stride % elements == 0;
}

/// The size of the smallest cp.async.
inline constexpr Index kLeastAsyncBytes = 4;

/// How much of those columns gemm_mma moves in one copy: a packet, or else one element, or two
/// narrow ones where that lets the copy be asynchronous.
constexpr Index copy_bytes(const Matrix& columns) {
  if (has_aligned_columns(columns)) return kPacketBytes;
  const Index element = element_bytes(columns);
  return element < kLeastAsyncBytes && has_aligned_columns(columns, kLeastAsyncBytes)
             ? kLeastAsyncBytes
             : element;
}

constexpr bool ends_within_copy(const Matrix& columns) {
  return columns.rows * element_bytes(columns) % copy_bytes(columns) != 0;
}

/// How far into a buffer the items of a tensor map may lie.
inline constexpr Index kMappedBytes = kPacketBytes << 31;

/// Whether one tensor map can reach all items of the matrix, with each column as a row of the map.
constexpr bool can_map(const Matrix& matrix) {
  return has_aligned_columns(matrix) && matrix.col_stride >= matrix.rows &&
         matrix.col_stride < kMappedBytes && matrix.memory->bytes < kMappedBytes;
}

/// A lane holds two neighbours of a column, and four lanes exchange 16-bit ones to store eight.
/// Doubles are faster through local memory, even where they are aligned.
constexpr Access output_access(const Matrix& c) {
  if (c.structure.is_triangle || is_complex(c.format) || needs_fp64(c.format))
    return column_access(c, 0);
  return column_access(c, element_bytes(c) == 2 ? 8 : 2);
}

inline kernels::ProductArguments tensor_product(const GemmProblem& problem, Slices slices) {
  const auto layout = [](Matrix factor) {
    factor.conjugated = false;  // It is real, or packing has conjugated it.
    const bool is_aligned = has_aligned_columns(memory_columns(factor));
    return FactorLayout{factor, runs_along_k(factor),
                        is_aligned ? Access::kPackets : Access::kContiguous};
  };
  return product_arguments(problem, slices, layout(problem.a), layout(transpose(problem.b)),
                           output_access(problem.c));
}

constexpr kernels::TensorTile tensor_tile(const GemmProblem& problem, const TensorShape& shape) {
  return {.a_type = ptx_type_of(problem.a.format),
          .b_type = ptx_type_of(problem.b.format),
          .output_type = ptx_type_of(problem.c.format),
          .tile_m = tile_rows(shape, problem.a.format) + shape.unused_rows,
          .tile_n = shape.cols,
          .tile_k = tile_depth(shape, problem.a.format),
          .warp_rows = shape.warp_rows,
          .warp_cols = shape.warp_cols,
          .stages = shape.stages,
          .terms = terms(shape)};
}

/// `scaled` is null for a product with no scales.
inline kernels::TensorScales tensor_scales(const StorageProduct* scaled) {
  using enum kernels::Scaling;
  const Scales a = scaled != nullptr ? scaled->a_scales : Scales{};
  const Scales b = scaled != nullptr ? transpose(scaled->b_scales) : Scales{};
  const auto scaling = [](const Scales& scales) {
    return is_empty(scales) ? kNone : is_same_along_k(scales) ? kOfSums : kOfStages;
  };
  return {.a_scaling = scaling(a),
          .b_scaling = scaling(b),
          .a_scales = {a, !is_empty(a)},
          .b_scales = {b, !is_empty(b)}};
}

constexpr Index tiles_per_item(const GemmProblem& problem, const TensorShape& shape) {
  return tile_count(problem.c, tile_rows(shape, problem.a.format), shape.cols);
}

constexpr TileGeometry geometry_of(const GemmProblem& problem, const TensorShape& shape) {
  return {.tiles = tiles_per_item(problem, shape) * item_count(problem.c.batch),
          .step = tile_depth(shape, problem.a.format),
          .sum_bytes = real_bytes(accumulator_of(problem)) * shape.rows * shape.cols,
          .teams = consumer_warps(shape) / shape.warps_deep};
}

/// A launch in which `groups` work-groups loop over that part of the schedule's work.
inline Launch wgmma_launch(const TileSchedule& schedule, const TensorShape& shape,
                           const Matrix& maps, Span work, Index groups,
                           const StorageProduct* scaled = nullptr) {
  const GemmProblem& problem = schedule.product();
  const Matrix& c = problem.c;
  const bool stores_by_tma = element_bytes(c) == 2 && output_access(c) == Access::kPackets &&
                             can_map(c) && !is_grouped(problem);
  return {kernels::kGemmWgmma,
          {group_size(shape), groups},
          {.product = tensor_product(problem, schedule.slices),
           .tile = tensor_tile(problem, shape),
           .scales = tensor_scales(scaled),
           .producer_warps = producer_warps(shape),
           .staging_buffers = stores_by_tma ? shape.staging_buffers : 0,
           .tile_rows = tile_rows(shape, problem.a.format),
           .fixed_height =
               shares_program_among_heights(shape, problem) ? 0 : shape.rows - shape.unused_rows,
           .reads_c = !is_known(problem.beta, 0),
           .maps = maps,
           .schedule = schedule.arguments(),
           .first_work = work.first,
           .end_work = work.first + work.count,
           .batch = batching_of(problem, tiles_per_item(problem, shape))}};
}

/// The persistent work-groups drift apart as they go from tile to tile, until they no longer find
/// each other's factors in the cache. A new launch lines them up again.
constexpr Index tiles_per_launch(Index tiles, Index groups, Index steps_per_tile) {
  constexpr Index kStepsPerLaunch = 2048;  // About a millisecond.
  const Index waves = ceil_div(tiles, groups);
  const Index launches = ceil_div(waves, ceil_div(kStepsPerLaunch, steps_per_tile));
  return ceil_div(waves, launches) * groups;
}

/// Counters must be back at zero when a launch ends, so the last launch takes all the slices.
inline void plan_wgmma(PlanBuilder plan, const TileSchedule& schedule, const TensorShape& shape,
                       const StorageProduct* scaled) {
  const GemmProblem& problem = schedule.product();
  const Matrix maps = plan.reserve(kTensorMap, map_count(shape, plan.device()));
  const Index most_groups =
      plan.device().compute_units * resident_groups(shape, problem.a.format, plan.device());
  const Index whole = schedule.whole_tiles();
  const Index steps = ceil_div(problem.a.cols, tile_depth(shape, problem.a.format));
  const Index per_launch =
      whole > most_groups ? tiles_per_launch(whole, most_groups, steps) : whole;
  Span work{0, per_launch};
  for (; work.first + per_launch < whole; work.first += per_launch)
    plan.add(wgmma_launch(schedule, shape, maps, work, most_groups, scaled));
  work.count = schedule.work() - work.first;
  // Work-groups that a wave does not need would only compete for memory.
  const Index waves = ceil_div(work.count, most_groups);
  const bool is_split = schedule.work() > whole;
  plan.add(wgmma_launch(schedule, shape, maps, work,
                        is_split ? std::min(work.count, most_groups) : ceil_div(work.count, waves),
                        scaled));
}

/// It takes the candidate's split of k, and returns false if scratch is too small.
inline bool plan_tensor_product(PlanBuilder plan, const GemmProblem& problem,
                                const TensorShape& shape, const Candidate& candidate,
                                const StorageProduct* scaled = nullptr) {
  const TileSchedule schedule(plan, problem, geometry_of(problem, shape), candidate);
  if (!schedule.fits || map_bytes(shape, plan.device()) > plan.scratch_left()) return false;
  if (is_wgmma(shape)) {
    plan_wgmma(plan, schedule, shape, scaled);
    return true;
  }
  const Matrix a = memory_columns(problem.a);
  const Matrix b = memory_columns(transpose(problem.b));
  plan.add(
      {kernels::kGemmMma,
       schedule.grid(group_size(shape)),
       {.product = tensor_product(problem, schedule.slices),
        .tile = tensor_tile(problem, shape),
        .scales = tensor_scales(scaled),
        .has_wide_double_mma = plan.device().compute_capability >= 90,
        .warps_deep = shape.warps_deep,
        .a_copy_bytes = copy_bytes(a),
        .b_copy_bytes = copy_bytes(b),
        .has_partial_copies = ends_within_copy(a) || ends_within_copy(b) || is_grouped(problem),
        .schedule = schedule.arguments(),
        .batch = batching_of(problem, tiles_per_item(problem, shape))}});
  return true;
}

}  // namespace clblast::inline v1::detail::nvidia
