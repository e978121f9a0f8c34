#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/tile_schedule.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(TiledArguments,
    ProductArguments product;
    Constant uses_byte_dots;
    Constant lanes;                   // A chunk of scalars is one packet of 16 bytes.
    Constant tile_m, tile_n, tile_k;  // These five are a TileShape.
    Constant item_m, item_n;
    TileSchedule schedule;
    Batching batch;
);

/// What gemm_tiled and gemm_registers share: the layout of a work-group, and a work-item's sums.
inline constexpr Piece kGemmTile{"gemm_tile", {&kProduct, &kLastArrival}, R"cl(
#define ITEMS_DOWN (TILE_M / ITEM_M)
#define ITEMS_ACROSS (TILE_N / ITEM_N)
#define GROUP_SIZE (ITEMS_DOWN * ITEMS_ACROSS)

#define PACKET CHUNK

// A packet of a work-item is neighbouring places in the tile. If C takes no packets, neighbouring
// work-items should store neighbouring rows instead, so A's rows are interleaved as they are
// loaded. This gives the row of the tile that stands at a place.
#define INTERLEAVED_ITEMS LESSER(ITEMS_DOWN, 8)
INLINE int row_at_place(int place) {
  if (C_ACCESS != ACCESS_CONTIGUOUS || (A_ACCESS == ACCESS_PACKETS && !A_ALONG_K)) return place;
  const uint run = INTERLEAVED_ITEMS * PACKET, in_run = place % run;
  return place - in_run + in_run / PACKET + in_run % PACKET * INTERLEAVED_ITEMS;
}

// For combine_slices.
#define SUM_TYPE scalar
#define SUM_COUNT (ITEM_M * ITEM_N)
#define SUM_VECTOR lanes
#define SUMMING_ITEMS GROUP_SIZE
#define TEAM_SIZE 1
#define team_is_last is_last_to_arrive

// How far a work-item's row `i` is from its first: its packets are spread evenly over the tile.
INLINE int spread(int i, int items) { return i / PACKET * (items * PACKET) + i % PACKET; }

// This work-item's first row and column in the tile. 32 neighbours cover 8 x 4 packets in 2 x 2
// squares, the order in which memory broadcasts to them fastest.
INLINE int2 locate_item(void) {
  const uint item = get_local_id(0);
  if (ITEMS_DOWN < 8 || ITEMS_ACROSS < 4) {
    return (int2)(item % ITEMS_DOWN, item / ITEMS_DOWN) * PACKET;
  }
  const uint patch = item / (8 * 4), patches_down = GREATER(ITEMS_DOWN / 8, 1);
  return (int2)(patch % patches_down * 8 + (item >> 1 & 7),
                patch / patches_down * 4 + (item >> 3 & 2) + (item & 1)) * PACKET;
}

// A work-item's elements of A and B for one k.
typedef struct { scalar a[ITEM_M], b[ITEM_N]; } fragment;

// accumulators += a b^T, in serpentine order, so that each product reuses a register of the last.
INLINE void multiply_fragment(scalar accumulators[ITEM_N][ITEM_M], const fragment* f) {
  GPU_UNROLL for (int j = 0; j < ITEM_N; ++j) {
    GPU_UNROLL for (int step = 0; step < ITEM_M; ++step) {
      const int i = j % 2 ? ITEM_M - 1 - step : step;
      accumulators[j][i] = multiply_add(f->a[i], f->b[j], accumulators[j][i]);
    }
  }
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
