#pragma once

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/format.hpp>

namespace clblast::inline v1::detail {

/// The shape of gemm_packed, with the members of its profile line in the same order.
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
