#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/gemm_tile_factor.hpp>
#include <clblast/kernels/product/gemm_tile_order.hpp>
#include <clblast/kernels/product/gemm_tile_store.hpp>

namespace clblast::inline v1::detail::kernels {

/// The product for GPUs. A work-group accumulates a tile of C in registers. The factors' tiles are
/// double-buffered in local memory: one stage is multiplied while the next is fetched.
inline constexpr Piece kGemmTiledBody{
    "gemm_tiled",
    {&kGemmTileFactorA, &kGemmTileFactorB, &kGemmTilePlace, &kGemmTileStore, &kCombineSlices},
    R"cl(
INLINE void read_fragment(fragment* to, local const scalar* stage, int2 item, int k) {
  a_read_rows(to->a, stage, item.x, k);
  b_read_rows(to->b, stage, item.y, k);
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void gemm_tiled(PARAMETERS) {
  local lanes stages[2][STAGE_SIZE / PACKET];
  if (GROUP_IS_IDLE) return;

  const tile_share share = TILE_SHARE(GROUP_INDEX);
  const batch_place at = place_in_batch(given.batch, share.tile);
  const product all_k = PRODUCT_SHARE(at.item, share);
  const int2 item = locate_item();
  const tile_corner tile = corner_of_tile(all_k, at.work);
  const product p = for_tile(all_k, tile);

  a_reader a;
  b_reader b;
  a_open(&a, p.a, tile.row, p.m);
  b_open(&b, p.b, tile.col, p.n);

  // The first tile takes the odd part of k, so all others are whole. With k = 0 it is all zeros.
  const index_t later_tiles = max(p.k - 1, (index_t)0) / TILE_K;
  const int first_depth = p.k - later_tiles * TILE_K;
  int current = 0;
  local scalar* stage = (local scalar*)stages[current];
  a_fetch(&a, first_depth);
  b_fetch(&b, first_depth);
  a_deposit(&a, stage);
  b_deposit(&b, stage);
  barrier(CLK_LOCAL_MEM_FENCE);

  scalar accumulators[ITEM_N][ITEM_M];
  GPU_UNROLL for (int j = 0; j < ITEM_N; ++j) {
    GPU_UNROLL for (int i = 0; i < ITEM_M; ++i) accumulators[j][i] = 0;
  }

  // Fragments are read one step ahead of their use, across the barrier too.
  fragment even, odd;
  read_fragment(&even, stage, item, 0);
  NO_UNROLL for (index_t left = later_tiles; left >= 0; --left) {
    if (left > 0) {
      a_fetch(&a, TILE_K);
      b_fetch(&b, TILE_K);
    }
    // If this loop were unrolled, compilers would move the fetch down to save registers, and its
    // latency would show.
    NO_UNROLL for (int k = 1; k < TILE_K - 1; k += 2) {
      read_fragment(&odd, stage, item, k);
      multiply_fragment(accumulators, &even);
      read_fragment(&even, stage, item, k + 1);
      multiply_fragment(accumulators, &odd);
    }
    read_fragment(&odd, stage, item, TILE_K - 1);
    multiply_fragment(accumulators, &even);

    // The last tile is deposited twice, to no effect, so that the barrier is unconditional.
    current = 1 - current;
    stage = (local scalar*)stages[current];
    a_deposit(&a, stage);
    b_deposit(&b, stage);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_fragment(&even, stage, item, 0);
    multiply_fragment(accumulators, &odd);
  }

  const index_t own_row = tile.row + row_at_place(item.x), own_col = tile.col + item.y;
#if COMBINES
  if (share.split_tile >= 0) {
    if (own_row >= p.m || own_col >= p.n) return;
    if (!COMBINE_SLICES((scalar*)accumulators, share)) return;
  }
#endif
  store_tile(accumulators, p, own_row, own_col);
}
)cl"};

inline constexpr KernelOf<TiledArguments> kGemmTiled{{"gemm_tiled", {&kGemmTiledBody}}};

}  // namespace clblast::inline v1::detail::kernels
