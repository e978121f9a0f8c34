#pragma once

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/element_type.hpp>

namespace clblast::inline v1::detail {

/// The parameters of kernels/product/gemm_tiled.hpp. Sizes are powers of two.
struct TileShape {
  int tile_m = 0;
  int tile_n = 0;
  int tile_k = 0;
  int item_m = 0;
  int item_n = 0;
};

constexpr Index group_size(const TileShape& shape) {
  return Index{shape.tile_m / shape.item_m} * (shape.tile_n / shape.item_n);
}

constexpr Index local_bytes(const TileShape& shape, ElementType type) {
  constexpr Index kStages = 2;
  constexpr Index kPaddingBytes = 32;
  return kStages * shape.tile_k *
         ((shape.tile_m + shape.tile_n) * compute_bytes(type) + kPaddingBytes);
}

/// The parameters of kernels/product/gemm_packed.hpp.
struct PanelShape {
  int vector_bytes = 0;
  int panel_cols = 0;
  int pack_rows = 0;  ///< A multiple of the register tile's rows.
  int step_depth = 0;
  int largest_block = 0;  ///< The most rows or columns of C that a core works on at once.
};

/// Of the register tile.
constexpr Index panel_rows(const PanelShape& shape, ElementType input) {
  return Index{2} * shape.vector_bytes / compute_bytes(input);
}

/// The parameters of kernels/nvidia/gemm_mma.hpp or kernels/nvidia/gemm_wgmma.hpp. Sizes are powers
/// of two.
struct TensorShape {
  int lines = 0;  ///< Of A, which has two for each row if it is complex.
  int cols = 0;
  int depth_bytes = 0;  ///< Of a stage, in each term.
  int warp_lines = 0;
  int warp_cols = 0;
  int stages = 0;
  int terms = 1;
  int warps_deep = 1;
  int outboxes = 0;
  bool is_wgmma = false;
};

constexpr TensorShape wgmma_shape(int lines, int cols, int stages, int outboxes, int terms = 1) {
  return {lines, cols, 128, lines, 16, stages, terms, 1, outboxes, true};
}

/// More than any estimate of a cost. It is finite, since -ffast-math makes infinity undefined.
inline constexpr double kProhibitiveCost = 1e100;

enum class GemmKernel { kDirect, kTiled, kPacked, kTensor };

/// A way to compute a product.
struct GemmVariant {
  GemmKernel kernel = GemmKernel::kDirect;
  TileShape tile{};
  PanelShape panel{};
  Index slices = 1;  ///< Into how many sums k is split, at most.
  TensorShape tensor{};
  const char* reason = "";
};

}  // namespace clblast::inline v1::detail
