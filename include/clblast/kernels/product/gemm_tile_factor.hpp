#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/factor_reader.hpp>
#include <clblast/kernels/product/gemm_tile.hpp>

namespace clblast::inline v1::detail::kernels {

/// The layout of gemm_tiled's local memory.
inline constexpr Piece kGemmTileStage{"gemm_tile_stage", {&kGemmTile}, R"cl(
// A factor's tile is `rows` x TILE_K, since B arrives transposed. In local memory it is [k][row],
// however the factor is stored. Padding keeps a transposing copy free of bank conflicts.
#define TILE_PITCH(rows) ((rows) + PACKET)
#define TILE_SIZE(rows) (TILE_K * TILE_PITCH(rows))
#define STAGE_SIZE (TILE_SIZE(TILE_M) + TILE_SIZE(TILE_N))
#define PLACE_IN_STAGE(row, k) (OF_FACTOR(0, TILE_SIZE(TILE_M)) + (k) * TILE_PITCH(ROWS) + (row))
)cl"};

/// Moves a fetched tile of a factor through such a stage to the registers that multiply it. It
/// stands in a program twice, after kForFactorA and kForFactorB.
inline constexpr const char* kGemmTileFactor = R"cl(
#define ITEM_ROWS OF_FACTOR(ITEM_M, ITEM_N)

// Puts what was fetched in a stage.
INLINE void FACTOR(deposit)(const FACTOR(reader)* reader, local scalar* stage) {
  GPU_UNROLL for (int i = 0; i < ROW_LOADS; ++i) {
    GPU_UNROLL for (int j = 0; j < K_LOADS; ++j) {
      local scalar* to =
          stage + reader->first_place + (j * K_STEP * TILE_PITCH(ROWS) + i * ROW_STEP);
      chunk widened;
      UNROLL for (int e = 0; e < WIDTH; ++e) widened.at[e] = FACTOR(fetched)(reader, i, j, e);
#if WIDTH > 1 && !ALONG_K
      *(local lanes*)to = widened.all;
#else
      UNROLL for (int e = 0; e < WIDTH; ++e) to[e * TILE_PITCH(ROWS)] = widened.at[e];
#endif
    }
  }
}

// The rows of the work-item whose first is `row`, at one k.
INLINE void FACTOR(read_rows)(scalar* to, local const scalar* stage, int row, int k) {
  local const scalar* first = stage + row + PLACE_IN_STAGE(0, k);
  GPU_UNROLL for (int i = 0; i < ITEM_ROWS; i += PACKET) {
    const chunk loaded = {*(local const lanes*)(first + spread(i, ROWS / ITEM_ROWS))};
    UNROLL for (int e = 0; e < PACKET; ++e) {
      to[i + e] = conjugate_if(OF_FACTOR(A_CONJUGATED, B_CONJUGATED), loaded.at[e]);
    }
  }
}
)cl";

inline constexpr Piece kGemmTileFactorA{
    "gemm_tile_factor_a", {&kGemmTileStage, &kFactorReaderA}, kGemmTileFactor};
inline constexpr Piece kGemmTileFactorB{
    "gemm_tile_factor_b", {&kGemmTileFactorA, &kFactorReaderB}, kGemmTileFactor};

}  // namespace clblast::inline v1::detail::kernels
