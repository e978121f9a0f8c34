#pragma once

#include <algorithm>
#include <optional>

#include <clblast/detail/backends/gemm_slices.hpp>
#include <clblast/detail/backends/nvidia/tensor_shapes.hpp>
#include <clblast/detail/backends/product_launch.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/kernels/nvidia/gemm_mma.hpp>
#include <clblast/kernels/nvidia/gemm_wgmma.hpp>

namespace clblast::inline v1::detail {

// The host's half of kernels/nvidia/gemm_mma.hpp and kernels/nvidia/gemm_wgmma.hpp.

/// The type in which the factors reach the tensor cores.
constexpr ElementType factor_type(const TensorShape& shape, ElementType input) {
  return shape.terms > 1 ? ElementType::kBFloat16 : input;
}

constexpr Index tile_rows(const TensorShape& shape, ElementType input) {
  return is_complex(input) ? shape.lines / 2 : shape.lines;
}

constexpr Index tile_depth(const TensorShape& shape, ElementType input) {
  return shape.depth_bytes / element_bytes(factor_type(shape, input));
}

/// Those that sum.
constexpr Index warp_count(const TensorShape& shape) {
  return Index{shape.lines / shape.warp_lines} * (shape.cols / shape.warp_cols) * shape.warps_deep;
}

constexpr Index group_size(const TensorShape& shape) {
  return 32 * (warp_count(shape) + flag(shape.is_wgmma));
}

constexpr Index local_bytes(const TensorShape& shape) {
  constexpr Index kOutboxBytes = 2048;
  constexpr Index kAlignmentAndBarriers = 2048;
  return Index{shape.stages} * (shape.lines + shape.cols) * shape.depth_bytes * shape.terms +
         warp_count(shape) * shape.outboxes * kOutboxBytes +
         (shape.is_wgmma ? kAlignmentAndBarriers : 0);
}

/// The shape with no more stages than the chip has room for.
constexpr TensorShape fitted(TensorShape shape, const DeviceFacts& device) {
  while (shape.stages > 2 && local_bytes(shape) > tensor_local_bytes(device)) --shape.stages;
  return shape;
}

/// How many groups share a compute unit.
constexpr Index resident_groups(const TensorShape& shape, ElementType input,
                                const DeviceFacts& device) {
  constexpr Index kReservedBytes = 1024;  // For each group.
  constexpr Index kRegisters = 65536;
  const Index sums = Index{shape.warp_lines} * shape.warp_cols / 32 * (needs_fp64(input) ? 2 : 1);
  const Index registers = sums + (shape.warp_lines > 16 ? 96 : 48);
  return std::clamp<Index>(std::min((tensor_local_bytes(device) + kReservedBytes) /
                                        (local_bytes(shape) + kReservedBytes),
                                    kRegisters / (group_size(shape) * registers)),
                           1, 32);
}

inline constexpr Index kMostStayingGroups = 2;  ///< Of gemm_wgmma, on each compute unit.

/// The most scratch that the groups of gemm_wgmma take for their maps.
constexpr Index map_bytes(const TensorShape& shape, Index slices, const DeviceFacts& device) {
  constexpr Index kGroupBytes = Index{3} * 128;
  return shape.is_wgmma ? kGroupBytes * std::max(kMostStayingGroups * device.compute_units, slices)
                        : 0;
}

constexpr bool can_run(const TensorShape& shape, const GemmProblem& problem, const Target& target) {
  constexpr Index kLargestSize = Index{1} << 28;  // The copy engine's coordinates have 32 bits.
  const DeviceFacts& device = target.device;
  const bool has_instructions =
      shape.is_wgmma
          ? device.compute_capability == 90 && target.vendor_kernels == VendorKernels::kAll &&
                round_up(map_bytes(shape, 1, device), kScratchAlignment) <= target.scratch_bytes &&
                std::max({problem.c.rows, problem.c.cols, problem.a.cols,
                          item_count(problem.c.batch)}) <= kLargestSize
          : device.compute_capability >= 80 && target.vendor_kernels != VendorKernels::kNone;
  return has_instructions && local_bytes(shape) <= tensor_local_bytes(device) &&
         device.max_group_size >= std::max<Index>(group_size(shape), 256);
}

/// Of a factor that is lines x k. If not, tensor cores need its lines to be neighbours.
constexpr bool runs_along_k(const Matrix& factor) { return factor.col_stride == 1; }

/// Whether each column starts on a packet, and its elements are neighbours.
constexpr bool has_aligned_columns(const Matrix& matrix, ElementType type) {
  const Index packet = kPacketBytes / element_bytes(type);
  return matrix.row_stride == 1 && matrix.memory->alignment >= kPacketBytes &&
         starts_at_multiple(matrix, packet) && matrix.col_stride % packet == 0;
}

/// How far into a buffer the items of a map may lie.
inline constexpr Index kMappedBytes = kPacketBytes << 31;

/// Whether the copy engine can reach all items of the matrix, a column as its row.
constexpr bool can_map(const Matrix& matrix, ElementType type) {
  return has_aligned_columns(matrix, type) && matrix.col_stride >= matrix.rows &&
         matrix.col_stride < kMappedBytes && matrix.memory->bytes < kMappedBytes;
}

/// How many of wgmma's groups run at once in each slice.
constexpr Index staying_groups(const TensorShape& shape, ElementType type, Index slices,
                               const DeviceFacts& device) {
  const Index places =
      device.compute_units * std::min(resident_groups(shape, type, device), kMostStayingGroups);
  return std::max<Index>(places / slices, 1);
}

/// The factors need no packing, and `problem.input` is their `factor_type`. It has a group for
/// each tile. With wgmma the maps start `map_offset` bytes into the scratch buffer, and the launch
/// still needs `over_tiles`.
inline Launch tensor_launch(const GemmProblem& problem, const TensorShape& shape, Index slice_depth,
                            Index map_offset, const DeviceFacts& device) {
  const ElementType type = problem.input;
  const auto layout = [&](Matrix factor) {
    factor.conjugated = false;  // It is real, or packing has seen to it.
    const bool along_k = runs_along_k(factor);
    const bool is_aligned = has_aligned_columns(along_k ? transpose(factor) : factor, type);
    return FactorLayout{factor, along_k, is_aligned ? Access::kPackets : Access::kContiguous};
  };
  const Matrix& c = problem.c;
  const Index c_packet = is_16_bit(problem.output) ? 8 : 2;
  const Access c_access =
      column_access(c, c.structure.is_triangle || is_complex(type) ? 0 : c_packet);
  const Index tile_m = tile_rows(shape, type);

  Launch launch =
      product_launch(shape.is_wgmma ? kernels::kGemmWgmma : kernels::kGemmMma, problem, slice_depth,
                     layout(problem.a), layout(transpose(problem.b)), c_access);
  define(launch, {{"TILE_M", static_cast<int>(tile_m)},
                  {"TILE_N", shape.cols},
                  {"TILE_K", static_cast<int>(tile_depth(shape, type))},
                  {"WARP_LINES", shape.warp_lines},
                  {"WARP_COLS", shape.warp_cols},
                  {"STAGES", shape.stages},
                  {"TERMS", shape.terms}});
  if (shape.is_wgmma) {
    const bool sends =
        is_16_bit(problem.output) && c_access == Access::kPackets && can_map(c, problem.output);
    define(launch, {{"OUTBOXES", sends ? shape.outboxes : 0}});
    pass(launch, kScratch);
    pass(launch, {map_offset / 128});
  } else {
    define(launch, {{"HAS_WIDE_DOUBLE_MMA", flag(device.compute_capability >= 90)},
                    {"WARPS_DEEP", shape.warps_deep}});
  }
  launch.group_size = group_size(shape);
  launch.groups[0] = pass_batch(launch, problem, tile_count(c, tile_m, shape.cols));
  return launch;
}

/// A launch of wgmma in which at most that many groups go through those tiles.
inline Launch over_tiles(Launch launch, Span tiles, Index groups) {
  pass(launch, {tiles.first, tiles.first + tiles.count});
  const Index turns = ceil_div(tiles.count, groups);
  launch.groups[0] = ceil_div(tiles.count, turns);
  return launch;
}

/// wgmma's groups drift apart as they go from tile to tile, until they no longer find each other's
/// factors in the cache. A new launch lines them up again.
constexpr Index tiles_per_launch(Index tiles, Index groups, Index steps_per_tile) {
  constexpr Index kStepsPerLaunch = 2048;  // About a millisecond.
  const Index turns = ceil_div(tiles, groups);
  const Index launches = ceil_div(turns, ceil_div(kStepsPerLaunch, steps_per_tile));
  return ceil_div(turns, launches) * groups;
}

/// For factors that need no packing. Nothing if the target has too little scratch.
inline std::optional<Plan> plan_tensor_product(const GemmProblem& problem,
                                               const GemmVariant& variant, const Target& target) {
  const auto planner = [&](const GemmProblem& product, Index slice_depth, Index slices,
                           const Target& rest) -> std::optional<Plan> {
    const TensorShape& shape = variant.tensor;
    const Index bytes = map_bytes(shape, slices, rest.device);
    if (bytes > rest.scratch_bytes) return std::nullopt;
    const Launch whole =
        tensor_launch(product, shape, slice_depth, rest.scratch_offset, rest.device);
    if (!shape.is_wgmma) return Plan{{whole}};

    const Index tiles = whole.groups[0];
    const Index groups = staying_groups(shape, product.input, slices, rest.device);
    const Index run =
        tiles_per_launch(tiles, groups, ceil_div(slice_depth, tile_depth(shape, product.input)));
    Plan plan{.launches = {}, .scratch_bytes = rest.scratch_offset + bytes};
    for (Index first = 0; first < tiles; first += run)
      plan.launches.push_back(over_tiles(whole, {first, std::min(run, tiles - first)}, groups));
    return plan;
  };
  return plan_slices(problem, variant, tile_depth(variant.tensor, problem.input), target, planner);
}

}  // namespace clblast::inline v1::detail
