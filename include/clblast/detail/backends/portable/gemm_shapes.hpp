#pragma once

#include <array>
#include <span>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_variant.hpp>

namespace clblast::inline v1::detail {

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

/// The sums fill 12 of 16 vector registers, and packed A takes 192 KiB of the second-level cache.
/// Cores with AVX-512 have room for twice that, so they take deeper steps, and make fewer passes
/// over the kept sums. Their sums fill 16 of 32 registers: wider tiles are no faster, and waste
/// more at an edge.
constexpr PanelShape panel_shape(Index vector_bytes, ElementType input) {
  const int scalar_bytes = static_cast<int>(compute_bytes(input));
  const bool is_avx512 = vector_bytes == 64;
  const int packed_a_bytes = (is_avx512 ? 384 : 192) << 10;
  const int deep_step = scalar_bytes == 4 ? 768 : 512;
  const int step_depth = is_avx512 ? deep_step : 256;
  return {.vector_bytes = static_cast<int>(vector_bytes),
          .panel_cols = is_avx512 ? 8 : 6,
          .pack_rows = packed_a_bytes / (step_depth * scalar_bytes),
          .step_depth = step_depth,
          .largest_block = 1536};
}

}  // namespace clblast::inline v1::detail
