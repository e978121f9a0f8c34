#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/factor_sides.hpp>
#include <clblast/kernels/product/gemm_tile_order.hpp>
#include <clblast/kernels/product/gemm_tile_store.hpp>

namespace clblast::inline v1::detail::kernels {

/// Loads a work-item's rows of a factor straight into its fragments. It stands in a program twice,
/// after kForFactorA and kForFactorB.
inline constexpr const char* kRegisterFactor = R"cl(
#define WIDTH \
  (OF_FACTOR(A_ACCESS, B_ACCESS) == ACCESS_PACKETS && (!ALONG_K || TILE_K >= PACKET) ? PACKET : 1)

// The rows and the values of k that one load covers.
#define LOAD_ROWS (ALONG_K ? 1 : WIDTH)
#define LOAD_DEPTH (ALONG_K ? WIDTH : 1)

// Fills `to[k]` and the fragments after it that the same loads cover, with zeros if the factor has
// no such k. Rows past the edge repeat the last ones, whose results are dropped.
INLINE void FACTOR(load_fragments)(fragment to[TILE_K], int k, bool exists, factor source,
                                   index_t own_row, index_t row_count) {
  if (k % LOAD_DEPTH != 0) return;
  const factor f = starting_at(source, 0, k);
  GPU_UNROLL for (int i = 0; i < OF_FACTOR(ITEM_M, ITEM_N); i += LOAD_ROWS) {
    const int below = OF_FACTOR(row_at_place(spread(i, ITEMS_DOWN)), spread(i, ITEMS_ACROSS));
    const index_t row = min(own_row + below, row_count - LOAD_ROWS);
#if WIDTH > 1
    global const FACTOR(t)* from = (global const FACTOR(t)*)f.data + row * f.row_stride;
    FACTOR(chunk) loaded = {(FACTOR(lanes))0};
    if (exists) loaded.all = *(global const FACTOR(lanes)*)from;
    UNROLL for (int e = 0; e < WIDTH; ++e) {
      to[k + e % LOAD_DEPTH].FACTOR_NAME[i + e % LOAD_ROWS] =
          conjugate_if(f.conjugated, JOIN(from_, FACTOR_NAME)(loaded.at[e]));
    }
#else
    to[k].FACTOR_NAME[i] = exists ? load_factor(f, row, 0) : (scalar)0;
#endif
  }
}
)cl";

inline constexpr Piece kRegisterFactorA{
    "register_factor_a", {&kGemmTile, &kForFactorA}, kRegisterFactor};
inline constexpr Piece kRegisterFactorB{
    "register_factor_b", {&kRegisterFactorA, &kForFactorB}, kRegisterFactor};

/// The product for GPUs whose local memory is no faster than their cache. It has gemm_tiled's
/// tiles, but no local memory and no barrier: the work-items of a tile share factors in the cache.
inline constexpr Piece kGemmRegistersBody{
    "gemm_registers",
    {&kRegisterFactorB, &kGemmTilePlace, &kGemmTileStore, &kCombineSlices},
    R"cl(
// Adds the products of the first `depth` values of k, which is at most TILE_K.
INLINE void multiply_step(scalar accumulators[ITEM_N][ITEM_M], product p, index_t own_row,
                          index_t own_col, int depth) {
  fragment fragments[TILE_K];
  GPU_UNROLL for (int k = 0; k < TILE_K; ++k) {
    a_load_fragments(fragments, k, k < depth, p.a, own_row, p.m);
    b_load_fragments(fragments, k, k < depth, p.b, own_col, p.n);
    multiply_fragment(accumulators, &fragments[k]);
  }
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void gemm_registers(PARAMETERS) {
  if (IS_IDLE) return;
  const tile_share share = TILE_SHARE(GROUP_INDEX);
  const batch_place at = place_in_batch(given.batch, share.tile);
  product p = PRODUCT_SHARE(at.item, share);
  const tile_corner tile = corner_of_tile(p, at.work);
  const int2 item = locate_item();
  const index_t own_row = tile.row + row_at_place(item.x), own_col = tile.col + item.y;
  if (own_row >= p.m || own_col >= p.n) return;

  scalar accumulators[ITEM_N][ITEM_M];
  GPU_UNROLL for (int j = 0; j < ITEM_N; ++j) {
    GPU_UNROLL for (int i = 0; i < ITEM_M; ++i) accumulators[j][i] = 0;
  }
  product rest = for_tile(p, tile);
  NO_UNROLL for (; rest.k >= TILE_K; rest.k -= TILE_K) {
    multiply_step(accumulators, rest, own_row, own_col, TILE_K);
    rest.a = starting_at(rest.a, 0, TILE_K);
    rest.b = starting_at(rest.b, 0, TILE_K);
  }
  if (TILE_K > 1 && rest.k > 0) multiply_step(accumulators, rest, own_row, own_col, rest.k);

#if COMBINES
  if (share.split_tile >= 0 && !COMBINE_SLICES((scalar*)accumulators, share)) return;
#endif
  store_tile(accumulators, p, own_row, own_col);
}
)cl"};

inline constexpr KernelOf<TiledArguments> kGemmRegisters{{"gemm_registers", {&kGemmRegistersBody}}};

}  // namespace clblast::inline v1::detail::kernels
