#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail::kernels {

/// Which tile of C a work-group of the tiled product takes, as (row, column) in the grid of tiles.
inline constexpr Piece kGemmTileOrder{"gemm_tile_order", {&kProduct}, R"cl(
// The rasterisation: work-groups walk C in bands of tiles, so that those which run together share
// their factors in the cache. If C is only a few tiles wide, all of B is shared anyway, and it is
// faster for the tiles with the same rows of A to be neighbours.
#define BAND_TILES (TILE_M <= 128 ? 16 : 8)
#define FEW_TILES 4

// Each band has `band` rows of tiles, a power of 2, and is walked column by column.
INLINE uint2 tile_in_bands(uint group, uint tiles_down, uint tiles_across, uint band) {
  const uint band_start = group / tiles_across & -band;
  const uint band_height = min(band, tiles_down - band_start);
  const uint in_band = group - band_start * tiles_across;
  return (uint2)(band_start + in_band % band_height, in_band / band_height);
}

// With a triangular A, each row of tiles sums a different number of k, its depth. The deepest rows
// go first, so that shallow ones fill the last wave. A tall band would leave deep tiles for the
// end, so bands grow only with the width of C, just enough that work-groups which run together
// still share B in the cache. With a triangular B, rows and columns change roles.
#define TILES_ACROSS_PER_BAND_ROW 32

INLINE uint2 tile_deepest_first(uint group, uint tiles_down, uint tiles_across, bool is_lower) {
  const uint band = clamp(tiles_across / TILES_ACROSS_PER_BAND_ROW, 1u, (uint)BAND_TILES);
  const uint2 tile = tile_in_bands(group, tiles_down, tiles_across, 1u << (31 - clz(band)));
  return (uint2)(is_lower ? tiles_down - 1 - tile.x : tile.x, tile.y);
}

INLINE uint2 tile_of_rectangle(product p, uint group, int tile_rows) {
  // An item of a batch is often one tile, and then these divisions are much of its time.
  if (BATCHED && !HAS_TRIANGULAR_FACTOR && group == 0) return (uint2)0;
  const uint tiles_down = (p.m + tile_rows - 1) / tile_rows;
  const uint tiles_across = (p.n + TILE_N - 1) / TILE_N;
#if A_FORM == FORM_TRIANGULAR
  return tile_deepest_first(group, tiles_down, tiles_across, p.a.side > 0);
#elif B_FORM == FORM_TRIANGULAR
  return tile_deepest_first(group, tiles_across, tiles_down, p.b.side > 0).yx;
#else
  return tile_in_bands(group, tiles_down, tiles_across, tiles_across <= FEW_TILES ? 1 : BAND_TILES);
#endif
}

// A strip is a row or a column of tiles, whichever is the thinner. STRIPS_PER_STEP of them make a
// step of the triangle's staircase, and each strip in step s has s + 1 tiles. A staircase that
// shrinks is taken from its end, less the strips that would lie past the edge.
#define LONG_SIDE GREATER(TILE_M, TILE_N)
#define SHORT_SIDE LESSER(TILE_M, TILE_N)
#define STRIPS_PER_STEP (LONG_SIDE / SHORT_SIDE)

INLINE uint2 tile_of_triangle(product p, uint group) {
  const uint steps = (p.n + LONG_SIDE - 1) / LONG_SIDE;
  const uint strips = (p.n + SHORT_SIDE - 1) / SHORT_SIDE;
  const bool strips_are_rows = TILE_M < TILE_N, grows = strips_are_rows == (p.c.given.side > 0);
  if (!grows) group += steps * STRIPS_PER_STEP - strips;

  const ulong twice_before = 2 * (ulong)(group / STRIPS_PER_STEP);
  uint step = sqrt((float)twice_before);
  while ((ulong)step * (step + 1) > twice_before) --step;
  while ((ulong)(step + 1) * (step + 2) <= twice_before) ++step;
  const uint in_step = group - (uint)((ulong)step * (step + 1) / 2) * STRIPS_PER_STEP;
  uint2 tile = (uint2)(step * STRIPS_PER_STEP + in_step / (step + 1), in_step % (step + 1));
  if (!grows) tile = (uint2)(steps * STRIPS_PER_STEP - 1, steps - 1) - tile;
  return strips_are_rows ? tile : tile.yx;
}
)cl"};

/// The same for a kernel whose tiles are all TILE_M x TILE_N, and that takes TILE_K in each step.
inline constexpr Piece kGemmTilePlace{"gemm_tile_place", {&kGemmTileOrder}, R"cl(
typedef struct { index_t row, col; } tile_corner;

INLINE tile_corner corner_of_tile(product p, uint group) {
  const uint2 tile = C_TRIANGLE ? tile_of_triangle(p, group) : tile_of_rectangle(p, group, TILE_M);
  return (tile_corner){(index_t)tile.x * TILE_M, (index_t)tile.y * TILE_N};
}

// Leaves out the k at which a triangular factor has only zeros for this tile. The range is rounded
// to whole steps, so that the other factor's packets stay aligned.
INLINE product for_tile(product p, tile_corner tile) {
  if (!HAS_TRIANGULAR_FACTOR) return p;
  const span met = depth_met(p, span_of(tile.row, TILE_M), span_of(tile.col, TILE_N));
  return within_depth(p, (span){met.first & -TILE_K, min((met.end + TILE_K - 1) & -TILE_K, p.k)});
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
