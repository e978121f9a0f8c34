#pragma once

#include <algorithm>

#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/ops/chunks.hpp>
#include <clblast/kernels/common/structure.hpp>

namespace clblast::inline v1::detail {

// How the kernels of level 2 read a matrix: in chunks of its columns, and in a grid of tiles.

/// The real numbers in a chunk. A CPU keeps several columns going, so each gets one register.
constexpr Index column_lanes(Format format, const DeviceFacts& device) {
  if (!is_cpu(device)) return gpu_lanes(format);
  return std::max<Index>(device.vector_bytes / real_bytes(accumulator_of(format)), 4);
}

/// The elements in a chunk.
constexpr Index column_chunk(Format format, const DeviceFacts& device) {
  return column_lanes(format, device) / (is_complex(format) ? 2 : 1);
}

constexpr kernels::Chunks column_chunks(const Matrix& a, const DeviceFacts& device) {
  const Index chunk = column_chunk(a.format, device);
  const bool aligned = !is_cpu(device) && a.memory->alignment >= kWidestAccess &&
                       starts_at_multiple(a, chunk) && a.col_stride % chunk == 0 &&
                       a.structure.col_growth == 0;
  const Access access = aligned ? Access::kPackets : Access::kContiguous;
  return {.lanes = column_lanes(a.format, device),
          .access = a.row_stride == 1 ? access : Access::kStrided};
}

/// These kernels also add sizes to each other, and to bandwidths.
constexpr bool needs_wide_index(const Matrix& a, const Matrix& x, const Matrix& y) {
  return needs_wide_index(a) || needs_wide_index(x) || needs_wide_index(y) ||
         a.rows + a.cols >= Index{1} << 30;
}

/// The most columns that the elements of `rows` consecutive rows span.
constexpr Index row_reach(const Matrix& a, Index rows) {
  return std::clamp<Index>(diagonal_count(a) + rows - 1, 1, a.cols);
}

constexpr Index column_reach(const Matrix& a, Index cols) { return row_reach(transpose(a), cols); }

/// A grid of tiles of `rows` x `cols`. A row of the grid has at most `row_slots` tiles that hold
/// elements, and a column has at most `col_slots`.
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

constexpr kernels::TileGrid tile_grid(const Tiling& grid) {
  return {.rows = grid.rows,
          .cols = grid.cols,
          .row_slots = grid.row_slots,
          .col_slots = grid.col_slots};
}

}  // namespace clblast::inline v1::detail
