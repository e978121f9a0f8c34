#pragma once

#include <algorithm>

#include <clblast/detail/backends/nvidia/instructions.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/kernels/nvidia/gemm_mma.hpp>
#include <clblast/kernels/nvidia/gemm_wgmma.hpp>

namespace clblast::inline v1::detail::nvidia {

// What a shape takes of the chip and of scratch, and whether it can run.

inline constexpr Index kWarpSize = 32;

/// The rows of C in a tile.
constexpr Index tile_rows(const TensorShape& shape, Format format) {
  return is_complex(format) ? shape.rows / 2 : shape.rows - shape.unused_rows;
}

/// Whether a launch may lower the tiles, to any multiple of kHeightStep above half of their rows.
constexpr bool varies_height(const TensorShape& shape, const GemmProblem& problem) {
  return is_wgmma(shape) && element_bytes(problem.a) == 2 && terms(shape) == 1 &&
         !problem.c.structure.is_triangle;
}

inline constexpr int kHeightStep = 16;

/// Whether one program serves all heights. For a tall tile, that would take twice as long to
/// compile.
constexpr bool shares_program_among_heights(const TensorShape& shape, const GemmProblem& problem) {
  return varies_height(shape, problem) && shape.rows <= 128;
}

/// The elements of k in a stage.
constexpr Index tile_depth(const TensorShape& shape, Format format) {
  return shape.depth_bytes / element_bytes(factor_format(shape, format));
}

/// The number of consumer warps, which run the MMA instructions.
constexpr Index consumer_warps(const TensorShape& shape) {
  return Index{shape.rows / shape.warp_rows} * (shape.cols / shape.warp_cols) * shape.warps_deep;
}

/// Only gemm_wgmma has any. A ninth warp leaves each work-item 168 registers, which is too few to
/// promote or scale a tall tile. A whole warpgroup can hand its registers over.
constexpr Index producer_warps(const TensorShape& shape) {
  if (!is_wgmma(shape)) return 0;
  return shape.instruction->shapes.data() == kWgmma8BitShapes.data() && shape.rows > 128 ? 4 : 1;
}

constexpr Index group_size(const TensorShape& shape) {
  return kWarpSize * (consumer_warps(shape) + producer_warps(shape));
}

constexpr Index local_bytes(const TensorShape& shape) {
  constexpr Index kStagingBufferBytes = 2048;
  constexpr Index kAlignmentAndBarriers = 2048;
  return Index{shape.stages} * (shape.rows + shape.cols) * shape.depth_bytes * terms(shape) +
         consumer_warps(shape) * shape.staging_buffers * kStagingBufferBytes +
         (is_wgmma(shape) ? kAlignmentAndBarriers : 0);
}

/// The shape with no more stages than the chip has room for.
constexpr TensorShape fitted(TensorShape shape, const DeviceFacts& device) {
  while (shape.stages > 2 && local_bytes(shape) > true_local_bytes(device)) --shape.stages;
  return shape;
}

/// The most work-groups of the persistent kernel on each compute unit.
inline constexpr Index kMostPersistentGroups = 3;

/// The occupancy: how many work-groups share a compute unit.
constexpr Index resident_groups(const TensorShape& shape, Format format,
                                const DeviceFacts& device) {
  constexpr Index kReservedBytes = 1024;  // The driver's local memory, for each work-group.
  constexpr Index kRegisters = 65536;     // Per compute unit.
  const Index accumulators =
      Index{shape.warp_rows} * shape.warp_cols / kWarpSize * (needs_fp64(format) ? 2 : 1);
  const Index registers = accumulators + (shape.warp_rows > 16 && !is_wgmma(shape) ? 96 : 48);
  const Index by_memory =
      (true_local_bytes(device) + kReservedBytes) / (local_bytes(shape) + kReservedBytes);
  return std::clamp<Index>(std::min(by_memory, kRegisters / (group_size(shape) * registers)), 1,
                           is_wgmma(shape) ? kMostPersistentGroups : 32);
}

/// A tensor map, which describes a matrix to TMA.
inline constexpr Format kTensorMap = kOpaque<128>;

inline constexpr auto kMapsPerGroup = static_cast<Index>(kernels::MapOf::kCount);

/// The most tensor maps that a launch keeps in scratch.
constexpr Index map_count(const TensorShape& shape, const DeviceFacts& device) {
  return is_wgmma(shape) ? kMapsPerGroup * kMostPersistentGroups * device.compute_units : 0;
}

constexpr Index map_bytes(const TensorShape& shape, const DeviceFacts& device) {
  return map_count(shape, device) * element_bytes(kTensorMap);
}

inline bool can_run(const TensorShape& shape, const PlanBuilder& plan, const GemmProblem& problem) {
  constexpr Index kLargestSize = Index{1} << 28;  // TMA's coordinates have 32 bits.
  const Target& target = plan.target();
  const DeviceFacts& device = target.device;
  const bool allows_wgmma =
      device.compute_capability == 90 && target.vendor_kernels == VendorKernels::kAll &&
      round_up(map_bytes(shape, device), kScratchAlignment) <= plan.scratch_left() &&
      std::max({problem.c.rows, problem.c.cols, problem.a.cols, item_count(problem.c.batch)}) <=
          kLargestSize;
  const kernels::KernelText& wgmma = kernels::kGemmWgmma;
  // A triangle's tiles are numbered in steps of a staircase, which takes one side to divide the
  // other.
  const bool tiles_c = !problem.c.structure.is_triangle ||
                       std::max(shape.rows, shape.cols) % std::min(shape.rows, shape.cols) == 0;
  return (allows_wgmma || !is_wgmma(shape)) && tiles_c &&
         allows(target, is_wgmma(shape) ? wgmma : kernels::kGemmMma,
                factor_format(shape, problem.a.format)) &&
         local_bytes(shape) <= true_local_bytes(device) &&
         device.max_group_size >= std::max<Index>(group_size(shape), 256);
}

}  // namespace clblast::inline v1::detail::nvidia
