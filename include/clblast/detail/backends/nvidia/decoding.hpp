#pragma once

#include <algorithm>

#include <clblast/detail/backends/nvidia/launches.hpp>
#include <clblast/detail/runtime/checks/known_blocks.hpp>
#include <clblast/kernels/nvidia/gemm_mma_decoding.hpp>

namespace clblast::inline v1::detail::nvidia {

// The planner of gemm_mma_decoding, whose A is a few rows of activations and whose B has blocks.

/// Each warp takes 16 columns of B, over 256 values of k in each stage.
struct DecodingShape {
  static constexpr Index kWarpCols = 16;
  static constexpr Index kWarpDepth = 256;
  static constexpr Index kStages = 2;

  Index staged_rows;  ///< The rows of A in a tile.
  Index cols;
  Index warps_deep;
};

constexpr Index stage_depth(const DecodingShape& shape) {
  return shape.warps_deep * DecodingShape::kWarpDepth;
}

/// A column's share of a stage starts anywhere in its first packet. An odd number of packets keeps
/// eight columns in different banks.
constexpr Index block_pitch(const DecodingShape& shape, Format blocks) {
  const Index bytes = stage_depth(shape) / blocks->block * blocks->bits / 8;
  return (ceil_div(bytes + kPacketBytes - 1, kPacketBytes) | 1) * kPacketBytes;
}

constexpr Index local_bytes(const DecodingShape& shape, Format blocks) {
  return DecodingShape::kStages * (shape.staged_rows * (2 * stage_depth(shape) + 32) +
                                   shape.cols * block_pitch(shape, blocks));
}

/// One row takes narrow tiles, which fill the chip with no split of k, and deeper ones if a compute
/// unit would have only one. More rows take wider tiles, since each reads all of the activations.
constexpr DecodingShape decoding_shape(const Matrix& c, Format blocks, const DeviceFacts& device) {
  DecodingShape shape{std::clamp<Index>(ceil_power_of_two(c.rows), 8, 32), 64, 2};
  if (c.rows == 1) {
    const Index tiles = ceil_div(c.cols, DecodingShape::kWarpCols) * item_count(c.batch);
    shape = {1, DecodingShape::kWarpCols, tiles > device.compute_units ? 4 : 8};
  }
  if (local_bytes(shape, blocks) > true_local_bytes(device)) shape.warps_deep /= 2;
  return shape;
}

/// The split of k that leaves the busiest compute unit the least to do. The unit of these costs is
/// the time that it takes for one weight.
constexpr Index best_slices(Index tiles, Index steps, Index weights_per_step,
                            const DeviceFacts& device) {
  constexpr Index kGroupCost = 25'000;
  constexpr Index kSplitCost = 60'000;
  const auto cost = [&](Index slices) {
    const Index groups = ceil_div(tiles * slices, device.compute_units);
    // A work-group that is alone on its compute unit cannot hide its waits.
    return groups * (ceil_div(steps, slices) * weights_per_step * (groups == 1 ? 5 : 4) / 4 +
                     kGroupCost) +
           (slices > 1 ? kSplitCost : 0);
  };
  Index best = 1;
  for (Index slices = 2; slices <= std::min<Index>(steps / 2, 16); ++slices) {
    if (cost(slices) < cost(best)) best = slices;
  }
  return best;
}

inline void pose_mma_decoding(KnownProblem& known);

/// It returns false unless the product has few rows of 16-bit activations, or few such columns, and
/// both factors run along k.
inline bool plan_mma_decoding(PlanBuilder plan, const GemmProblem& given) {
  constexpr Index kMostRows = 128;       // With more, it is faster to decode each weight only once.
  constexpr Index kMostDepth = 1 << 17;  // No accumulator then takes more than 8,192 terms.
  const GemmProblem problem = given.b.format->block > 1 ? given : transpose(given);
  const Matrix& a = problem.a;
  const Matrix& b = problem.b;
  const Matrix& c = problem.c;
  if ((a.format != formats::kHalf && a.format != formats::kBFloat16) || c.rows > kMostRows ||
      a.cols > kMostDepth || column_access(transpose(a), 8) != Access::kPackets ||
      b.row_stride != 1 || b.memory->alignment < kPacketBytes ||
      !allows(plan.target(), kernels::kGemmMmaDecoding, b.format)) {
    return false;
  }
  const DeviceFacts& device = plan.device();
  const DecodingShape shape = decoding_shape(c, b.format, device);
  const Index tile_m = std::max<Index>(shape.staged_rows, 8);
  const Index tile_warps = shape.cols / DecodingShape::kWarpCols;
  const Index tiles = tile_count(c, tile_m, shape.cols);
  const TileGeometry geometry{.tiles = tiles * item_count(c.batch),
                              .step = stage_depth(shape),
                              .sum_bytes = 4 * tile_m * shape.cols,
                              .teams = tile_warps};
  Index slices = c.rows > 1 || geometry.tiles < device.compute_units / 2
                     ? best_slices(geometry.tiles, ceil_div(a.cols, geometry.step),
                                   geometry.step * shape.cols, device)
                     : 1;
  if (split_bytes(plan, problem, geometry, slices, 0) > plan.scratch_left()) slices = 1;
  const TileSchedule schedule(plan, problem, geometry, {.slices = slices});

  plan.check_with({pose_mma_decoding, b.format});
  Launch launch(
      kernels::kGemmMmaDecoding, schedule.grid(kWarpSize * tile_warps * shape.warps_deep),
      {.product = product_arguments(problem, schedule.slices, {a, true, Access::kPackets},
                                    {transpose(b), true, Access::kContiguous}, Access::kStrided),
       .tile = {.a_type = ptx_type_of(a.format),
                .b_type = ptx_type_of(a.format),
                .output_type = ptx_type_of(c.format),
                .tile_m = tile_m,
                .tile_n = shape.cols,
                .tile_k = stage_depth(shape),
                .warp_rows = tile_m,
                .warp_cols = DecodingShape::kWarpCols,
                .stages = DecodingShape::kStages,
                .terms = 1},
       .warps_deep = shape.warps_deep,
       .blocks_are_local = true,
       .staged_rows = shape.staged_rows,
       .block_pitch = block_pitch(shape, b.format),
       .schedule = schedule.arguments(),
       .batch = batching_of(problem, tiles)});
  launch.reason = "tensor cores multiply the weights' codes as they are read";
  plan.add(std::move(launch));
  return true;
}

inline void pose_mma_decoding(KnownProblem& known) {
  pose_blocks_times(known, formats::kHalf, [](PlanBuilder plan, const GemmProblem& problem) {
    plan_mma_decoding(plan, problem);
  });
}

}  // namespace clblast::inline v1::detail::nvidia
