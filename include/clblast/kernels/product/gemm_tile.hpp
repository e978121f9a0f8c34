#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(TiledArguments,
    ProductArguments product;
    Constant lanes;                   // A chunk is one packet: the 16 bytes that an instruction moves.
    Constant tile_m, tile_n, tile_k;  // These five are a TileShape.
    Constant item_m, item_n;
    Batching batch;
);

/// The layout of the tiled product's work-group, and of its local memory.
inline constexpr Piece kGemmTile{"gemm_tile", {&kArithmetic}, R"cl(
#define ITEMS_DOWN (TILE_M / ITEM_M)
#define ITEMS_ACROSS (TILE_N / ITEM_N)
#define GROUP_SIZE (ITEMS_DOWN * ITEMS_ACROSS)

#define PACKET CHUNK

// A factor's tile is `lines` rows of A, or columns of B, by TILE_K. In local memory it is
// [k][line], however the factor is stored. Padding spreads a transposing copy over the banks.
#define TILE_PITCH(lines) ((lines) + PACKET)
#define TILE_SIZE(lines) (TILE_K * TILE_PITCH(lines))
#define STAGE_SIZE (TILE_SIZE(TILE_M) + TILE_SIZE(TILE_N))

// How far a work-item's line `i` is from its first: its packets are spread evenly over the tile.
INLINE int spread(int i, int items) { return i / PACKET * (items * PACKET) + i % PACKET; }
)cl"};

}  // namespace clblast::inline v1::detail::kernels
