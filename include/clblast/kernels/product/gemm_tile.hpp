#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/tile_schedule.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(TiledArguments,
    ProductArguments product;
    Constant lanes;                   // A chunk of scalars is one packet of 16 bytes.
    Constant tile_m, tile_n, tile_k;  // These five are a TileShape.
    Constant item_m, item_n;
    TileSchedule schedule;
    Batching batch;
);

/// The layout of the tiled product's work-group, and of its local memory.
inline constexpr Piece kGemmTile{"gemm_tile", {&kProduct, &kLastArrival}, R"cl(
#define ITEMS_DOWN (TILE_M / ITEM_M)
#define ITEMS_ACROSS (TILE_N / ITEM_N)
#define GROUP_SIZE (ITEMS_DOWN * ITEMS_ACROSS)

#define PACKET CHUNK

// A factor's tile is `rows` x TILE_K, since B arrives transposed. In local memory it is [k][row],
// however the factor is stored. Padding keeps a transposing copy free of bank conflicts.
#define TILE_PITCH(rows) ((rows) + PACKET)
#define TILE_SIZE(rows) (TILE_K * TILE_PITCH(rows))
#define STAGE_SIZE (TILE_SIZE(TILE_M) + TILE_SIZE(TILE_N))

// A packet of a work-item is neighbouring rows in local memory. If C takes no packets, neighbouring
// work-items should store neighbouring rows instead, so A's rows are interleaved as they are
// loaded. This gives the row of the tile that stands at a place in local memory.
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
)cl"};

}  // namespace clblast::inline v1::detail::kernels
