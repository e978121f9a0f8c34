#pragma once

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/format.hpp>

namespace clblast::inline v1::detail {

// The shapes of the two portable product kernels that a profile can tune. Each has the members of
// its profile line, in the same order.

/// The shape of gemm_tiled. Sizes are powers of two.
struct TileShape {
  int tile_m = 0;  ///< The tile of C that a work-group computes is tile_m x tile_n.
  int tile_n = 0;
  int tile_k = 0;  ///< The depth of one stage of the factors in local memory.
  int item_m = 0;  ///< A work-item's share of the tile is item_m x item_n.
  int item_n = 0;
};

constexpr Index group_size(const TileShape& shape) {
  return Index{shape.tile_m / shape.item_m} * (shape.tile_n / shape.item_n);
}

/// The shape of gemm_packed.
struct PanelShape {
  int vector_bytes = 0;
  int panel_cols = 0;     ///< The columns of the register tile.
  int pack_rows = 0;      ///< How many rows of A are packed at once: whole register tiles.
  int step_depth = 0;     ///< How much of k is packed at once.
  int largest_block = 0;  ///< The most rows or columns of C that a core works on at once.
};

/// The rows of the register tile, which is two vectors high.
constexpr Index panel_rows(const PanelShape& shape, Format format) {
  return Index{2} * shape.vector_bytes / accumulator_bytes(format);
}

}  // namespace clblast::inline v1::detail
