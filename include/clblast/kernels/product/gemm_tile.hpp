#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/storage.hpp>

namespace clblast::inline v1::detail::kernels {

/// The shape of the tiled product, and the units that it moves data in.
///
/// TILE_M, TILE_N   the tile of C that a work-group sums
/// TILE_K           the depth of one stage of the factors in local memory
/// ITEM_M, ITEM_N   a work-item's share of the tile
inline constexpr Piece kGemmTile{"gemm_tile", {&kStorage}, R"cl(
#define ITEMS_DOWN (TILE_M / ITEM_M)
#define ITEMS_ACROSS (TILE_N / ITEM_N)
#define GROUP_SIZE (ITEMS_DOWN * ITEMS_ACROSS)

// A packet is the 16 bytes of scalars that one instruction moves.
#define SCALAR_BYTES (REAL_BYTES * (1 + COMPLEX))
#define PACKET (16 / SCALAR_BYTES)
#if REAL_BYTES == 4
typedef float4 packet_bits;
#else
typedef double2 packet_bits;
#endif
#if INPUT_FORMAT == FORMAT_SCALAR
typedef packet_bits input_packet_bits;
#else
typedef ushort4 input_packet_bits;
#endif
#if OUTPUT_FORMAT == FORMAT_SCALAR
typedef packet_bits output_packet_bits;
#else
typedef ushort4 output_packet_bits;
#endif
typedef union { packet_bits bits; scalar at[PACKET]; } packet;
typedef union { input_packet_bits bits; input_t at[PACKET]; } input_packet;
typedef union { output_packet_bits bits; output_t at[PACKET]; } output_packet;

// A factor's tile is `lines` rows of A, or columns of B, by TILE_K. In local memory it is
// [k][line], however the factor is stored. Padding spreads a transposing copy over the banks.
#define TILE_PITCH(lines) ((lines) + PACKET)
#define TILE_SIZE(lines) (TILE_K * TILE_PITCH(lines))
#define STAGE_SIZE (TILE_SIZE(TILE_M) + TILE_SIZE(TILE_N))

// How far a work-item's line `i` is from its first: its packets are spread evenly over the tile.
INLINE int spread(int i, int items) { return i / PACKET * (items * PACKET) + i % PACKET; }
)cl"};

}  // namespace clblast::inline v1::detail::kernels
