#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/matrix_unit/fragments.hpp>
#include <clblast/kernels/product/gemm_tile_order.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(MatrixUnitArguments,
    ProductArguments product;
    Constant lanes;        // A chunk of a factor is one packet of 16 bytes.
    Constant instruction;  // An enumerator of the vendor's piece.
    InstructionLayout layout;
    Constant tile_m, tile_n, tile_k;
    Constant subgroup_m, subgroup_n;  // A subgroup's share of the tile.
    Batching batch;
);

/// The product on a matrix unit whose instructions take their operands from registers. A vendor's
/// piece comes first. It defines the types `a_registers`, `b_registers` and `c_registers`,
/// MULTIPLY_BLOCKS(a, b, c), which gives a b + c, and SUBGROUP_ATTRIBUTE.
///
/// There is one stage in local memory, with the next tile in registers. A second stage would save
/// a barrier, but leave room for only one work-group on AMD's compute units.
inline constexpr Piece kGemmMatrixUnitBody{
    "gemm_matrix_unit", {&kFragmentsB, &kGemmTilePlace}, R"cl(
#define BLOCKS_DOWN (SUBGROUP_M / BLOCK_M)
#define BLOCKS_ACROSS (SUBGROUP_N / BLOCK_N)
#define BLOCKS (BLOCKS_DOWN * BLOCKS_ACROSS)
#define C_ELEMENTS (BLOCK_M * BLOCK_N / SUBGROUP_SIZE)

// C = alpha sums + beta C for this lane's elements of the block at (row, col). All loads come
// before the first store, so that they overlap.
INLINE void store_block(c_registers sums, product p, index_t row, index_t col) {
  const uint lane = get_local_id(0) % SUBGROUP_SIZE;
  row += lane % BLOCK_M;
  col += lane / BLOCK_M * C_LANE_STEP;
#define COL(e) (col + e * C_ELEMENT_STEP)
#define IN_C(e) (row < p.m && COL(e) < p.n && is_in_result(p.c, row, COL(e)))
#define C_AT(e) p.c.data[row * p.c.row_stride + COL(e) * p.c.col_stride]

  union { c_registers all; scalar at[C_ELEMENTS]; } values = {p.alpha * sums};
  if (!is_zero(p.beta)) {
    GPU_UNROLL for (int e = 0; e < C_ELEMENTS; ++e) {
      values.at[e] += p.beta * decode_result(IN_C(e) ? C_AT(e) : (output_t)0);
    }
  }
  GPU_UNROLL for (int e = 0; e < C_ELEMENTS; ++e) {
    if (IN_C(e)) C_AT(e) = encode_result(p.c, true, row, COL(e), values.at[e]);
  }
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) SUBGROUP_ATTRIBUTE
void KERNEL_NAME(PARAMETERS) {
  local a_lanes packets[STAGE_SIZE / PACKET];
  if (GROUP_IS_IDLE) return;
  local a_t* stage = (local a_t*)packets;

  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const product all_k = PRODUCT_SLICE(at.item, get_group_id(1));
  const tile_corner tile = corner_of_tile(all_k, at.work);
  const product p = for_tile(all_k, tile);
  const uint subgroup = get_local_id(0) / SUBGROUP_SIZE;
  const int row = subgroup % (TILE_M / SUBGROUP_M) * SUBGROUP_M;
  const int col = subgroup / (TILE_M / SUBGROUP_M) * SUBGROUP_N;

  a_reader a;
  b_reader b;
  a_open(&a, p.a, tile.row, p.m);
  b_open(&b, p.b, tile.col, p.n);

  // The first tile takes the odd part of k, so all others are whole. With k = 0 it is all zeros.
  const index_t later_tiles = max(p.k - 1, (index_t)0) / TILE_K;
  a_fetch(&a, p.k - later_tiles * TILE_K);
  b_fetch(&b, p.k - later_tiles * TILE_K);

  c_registers sums[BLOCKS];
  GPU_UNROLL for (int block = 0; block < BLOCKS; ++block) sums[block] = 0;

  NO_UNROLL for (index_t left = later_tiles; left >= 0; --left) {
    a_deposit(&a, stage);
    b_deposit(&b, stage);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (left > 0) {
      a_fetch(&a, TILE_K);
      b_fetch(&b, TILE_K);
    }
    GPU_UNROLL for (int k = 0; k < TILE_K; k += BLOCK_K) {
      // Compilers read each fragment once.
      GPU_UNROLL for (int block = 0; block < BLOCKS; ++block) {
        sums[block] = MULTIPLY_BLOCKS(
            a_read_fragment(stage, row + block % BLOCKS_DOWN * BLOCK_M, k),
            b_read_fragment(stage, col + block / BLOCKS_DOWN * BLOCK_N, k), sums[block]);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  // As in gemm_tile_store, the next block moves to the front, so that the loop need not unroll.
  NO_UNROLL for (int block = 0; block < BLOCKS; ++block) {
    store_block(sums[0], p, tile.row + row + block % BLOCKS_DOWN * BLOCK_M,
                tile.col + col + block / BLOCKS_DOWN * BLOCK_N);
    GPU_UNROLL for (int later = 1; later < BLOCKS; ++later) sums[later - 1] = sums[later];
  }
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
