#pragma once

#include <algorithm>
#include <initializer_list>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/ops/chunks.hpp>

namespace clblast::inline v1::detail {

// The host's half of kernels/matvec/level2_operands.hpp, and of the tiles in
// kernels/common/structure.hpp.

/// Reals in a chunk of a column. A CPU keeps several columns going, so each gets one register.
constexpr Index column_lanes(ElementType type, const DeviceFacts& device) {
  if (device.type != DeviceType::kCpu) return gpu_lanes(type);
  return std::max<Index>(device.vector_bytes / real_bytes(compute_type(type)), 4);
}

constexpr Index column_chunk(ElementType type, const DeviceFacts& device) {
  return column_lanes(type, device) / (is_complex(type) ? 2 : 1);
}

/// Kernels add sizes to each other, and to bandwidths.
constexpr bool needs_wide_index(const Matrix& a, std::initializer_list<Matrix> vectors) {
  bool wide = needs_wide_index(a) || a.rows + a.cols >= Index{1} << 30;
  for (const Matrix& vector : vectors) wide = wide || needs_wide_index(vector);
  return wide;
}

/// For a kernel that reads the columns of `a` in chunks.
inline void define_columns(Launch& launch, ElementType type, const Matrix& a,
                           const DeviceFacts& device) {
  const Index chunk = column_chunk(type, device);
  const bool aligned = device.type != DeviceType::kCpu && a.memory->alignment >= kWidestAccess &&
                       starts_at_multiple(a, chunk) && a.col_stride % chunk == 0 &&
                       a.structure.col_growth == 0;
  Access access = aligned ? Access::kPackets : Access::kContiguous;
  if (a.row_stride != 1) access = Access::kStrided;
  define(launch, {{"LANES", static_cast<int>(column_lanes(type, device))},
                  {"ACCESS", static_cast<int>(access)},
                  {"GROUP_SIZE", static_cast<int>(launch.group_size)}});
}

/// How many columns the elements of `rows` consecutive rows span, at most.
constexpr Index row_reach(const Matrix& a, Index rows) {
  return std::clamp<Index>(diagonal_count(a) + rows - 1, 1, a.cols);
}

constexpr Index column_reach(const Matrix& a, Index cols) { return row_reach(transpose(a), cols); }

/// A grid of tiles. A row of it has at most `row_slots` that hold elements, a column `col_slots`.
struct Tiling {
  Index rows = 1;
  Index cols = 1;
  Index row_slots = 1;
  Index col_slots = 1;
};

constexpr Tiling tiling_of(const Matrix& a, Index tile_rows, Index tile_cols) {
  const auto slots = [](Index reach, Index size, Index tile) {
    return std::min(ceil_div(reach - 1, tile) + 1, ceil_div(size, tile));
  };
  return {tile_rows, tile_cols, slots(row_reach(a, tile_rows), a.cols, tile_cols),
          slots(column_reach(a, tile_cols), a.rows, tile_rows)};
}

/// A `tiling`.
inline void pass(Launch& launch, const Tiling& grid) {
  pass(launch, {grid.rows, grid.cols, grid.row_slots, grid.col_slots});
}

}  // namespace clblast::inline v1::detail
