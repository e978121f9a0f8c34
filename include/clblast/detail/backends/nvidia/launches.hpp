#pragma once

#include <algorithm>

#include <clblast/detail/backends/nvidia/resources.hpp>
#include <clblast/detail/backends/split_k.hpp>

namespace clblast::inline v1::detail::nvidia {

// The launches of gemm_mma and gemm_wgmma, for factors that they can read where they lie.

/// For a factor that is rows x k. If it does not, tensor cores need its columns to be contiguous.
constexpr bool runs_along_k(const Matrix& factor) { return factor.col_stride == 1; }

/// Whether each column is contiguous, and starts on a packet.
constexpr bool has_aligned_columns(const Matrix& matrix) {
  const Index packet = kPacketBytes / element_bytes(matrix);
  return matrix.row_stride == 1 && matrix.memory->alignment >= kPacketBytes &&
         starts_at_multiple(matrix, packet) && matrix.col_stride % packet == 0;
}

/// How far into a buffer the items of a tensor map may lie.
inline constexpr Index kMappedBytes = kPacketBytes << 31;

/// Whether one tensor map can reach all items of the matrix, with each column as a row of the map.
constexpr bool can_map(const Matrix& matrix) {
  return has_aligned_columns(matrix) && matrix.col_stride >= matrix.rows &&
         matrix.col_stride < kMappedBytes && matrix.memory->bytes < kMappedBytes;
}

/// A lane holds two neighbours of a column, and four lanes exchange 16-bit ones to store eight.
constexpr Access output_access(const Matrix& c) {
  if (c.structure.is_triangle || is_complex(c.format)) return column_access(c, 0);
  return column_access(c, element_bytes(c) == 2 ? 8 : 2);
}

inline kernels::ProductArguments tensor_product(const GemmProblem& problem, Slices slices) {
  const auto layout = [](Matrix factor) {
    factor.conjugated = false;  // It is real, or packing has conjugated it.
    const bool along_k = runs_along_k(factor);
    const bool is_aligned = has_aligned_columns(along_k ? transpose(factor) : factor);
    return FactorLayout{factor, along_k, is_aligned ? Access::kPackets : Access::kContiguous};
  };
  return product_arguments(problem, slices.depth, layout(problem.a), layout(transpose(problem.b)),
                           output_access(problem.c));
}

constexpr kernels::TensorTile tensor_tile(const GemmProblem& problem, const TensorShape& shape) {
  return {.factor_type = ptx_type_of(problem.a.format),
          .output_type = ptx_type_of(problem.c.format),
          .tile_m = tile_rows(shape, problem.a.format),
          .tile_n = shape.cols,
          .tile_k = tile_depth(shape, problem.a.format),
          .warp_rows = shape.warp_rows,
          .warp_cols = shape.warp_cols,
          .stages = shape.stages,
          .terms = terms(shape)};
}

constexpr Index tiles_per_item(const GemmProblem& problem, const TensorShape& shape) {
  return tile_count(problem.c, tile_rows(shape, problem.a.format), shape.cols);
}

/// A launch in which at most `most_groups` work-groups loop over those tiles.
inline Launch wgmma_launch(const GemmProblem& problem, const TensorShape& shape, Slices slices,
                           const Matrix& maps, Span tiles, Index most_groups) {
  const Matrix& c = problem.c;
  const bool stores_by_tma =
      element_bytes(c) == 2 && output_access(c) == Access::kPackets && can_map(c);
  const Index waves = ceil_div(tiles.count, most_groups);
  return {kernels::kGemmWgmma,
          {group_size(shape), ceil_div(tiles.count, waves), slices.count},
          {.product = tensor_product(problem, slices),
           .tile = tensor_tile(problem, shape),
           .staging_buffers = stores_by_tma ? shape.staging_buffers : 0,
           .maps = maps,
           .first_tile = tiles.first,
           .end_tile = tiles.first + tiles.count,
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

/// It returns false if scratch is too small.
inline bool plan_tensor_product(PlanBuilder plan, const GemmProblem& problem,
                                const TensorShape& shape, Index most_slices) {
  const DeviceFacts& device = plan.device();
  const Format format = problem.a.format;
  const SplitK split(plan, problem, most_slices, tile_depth(shape, format));
  const Slices slices = split.slices;
  if (!split.fits || map_bytes(shape, slices.count, device) > plan.scratch_left()) return false;
  const GemmProblem& product = split.product();
  const Index item_tiles = tiles_per_item(product, shape);
  const Index tiles = item_tiles * item_count(product.c.batch);
  if (is_wgmma(shape)) {
    const Matrix maps = plan.reserve(kTensorMap, map_count(shape, slices.count, device));
    const Index per_unit = std::min(resident_groups(shape, format, device), kMostPersistentGroups);
    const Index groups = std::max<Index>(device.compute_units * per_unit / slices.count, 1);
    const Index steps = ceil_div(slices.depth, tile_depth(shape, format));
    for (const Span some : Spans(tiles, tiles_per_launch(tiles, groups, steps)))
      plan.add(wgmma_launch(product, shape, slices, maps, some, groups));
  } else {
    plan.add({kernels::kGemmMma,
              {group_size(shape), tiles, slices.count},
              {.product = tensor_product(product, slices),
               .tile = tensor_tile(product, shape),
               .has_wide_double_mma = device.compute_capability >= 90,
               .warps_deep = shape.warps_deep,
               .batch = batching_of(product, item_tiles)}});
  }
  split.finish(plan);
  return true;
}

}  // namespace clblast::inline v1::detail::nvidia
