#pragma once

#include <array>
#include <span>

#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/gemm_variant.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

// Tile shapes by the size of a scalar, from large and square to small and skinny. Each one is a
// program to compile, so a shape is here only if some kind of problem runs clearly faster on it.

inline constexpr std::array<TileShape, 8> kTilesOf4Bytes{{
    {128, 128, 16, 8, 16},
    {128, 64, 16, 8, 8},
    {64, 64, 16, 8, 4},
    {64, 32, 16, 4, 4},
    {32, 32, 16, 4, 4},
    {16, 16, 16, 4, 4},
    {128, 16, 32, 4, 4},
    {16, 64, 32, 4, 4},
}};

inline constexpr std::array<TileShape, 6> kTilesOf8Bytes{{
    {64, 128, 8, 8, 8},
    {64, 64, 8, 4, 8},
    {32, 32, 16, 4, 4},
    {16, 16, 16, 2, 2},
    {64, 16, 16, 4, 2},
    {16, 64, 16, 2, 4},
}};

inline constexpr std::array<TileShape, 3> kTilesOf16Bytes{{
    {64, 32, 8, 4, 4},
    {16, 16, 16, 2, 2},
    {64, 8, 16, 2, 2},
}};

constexpr std::span<const TileShape> tile_shapes(ElementType input) {
  if (compute_bytes(input) == 4) return kTilesOf4Bytes;
  if (compute_bytes(input) == 8) return kTilesOf8Bytes;
  return kTilesOf16Bytes;
}

/// The sums fill three quarters of the vector registers: 16 of them, or AVX-512's 32. A panel of B
/// stays in the first-level cache, and the 192 KiB of packed A in the second.
constexpr PanelShape panel_shape(Index vector_bytes, ElementType input) {
  const int scalar_bytes = static_cast<int>(compute_bytes(input));
  return {.vector_bytes = static_cast<int>(vector_bytes),
          .panel_cols = vector_bytes == 64 ? 12 : 6,
          .pack_rows = 768 / scalar_bytes,
          .step_depth = 256,
          .largest_block = 1536};
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
