#pragma once

#include <clblast/kernels/nvidia/mma_codes.hpp>
#include <clblast/kernels/nvidia/mma_pipeline.hpp>
#include <clblast/kernels/nvidia/tensor_result.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(MmaDecodingArguments,
    ProductArguments product;
    TensorTile tile;
    Constant warps_deep;
    Constant blocks_are_local;  // It is 1, for kBlockFields.
    Constant staged_rows;       // The rows of A that a stage has room for.
    Constant block_pitch;       // The bytes of a stage for each column of B.
    TileSchedule schedule;
    Batching batch;
);

/// A few rows of 16-bit activations times quantised weights, at the speed of reading those. The
/// blocks pass through the ring of stages as they are stored.
inline constexpr Piece kGemmMmaDecodingBody{
    "gemm_mma_decoding", {&kMmaCodes, &kMmaPipeline, &kTensorResult}, R"cl(
#define A_PITCH (2 * TILE_K + 32)  // The padding spreads four rows over the banks.
#define A_BYTES (STAGED_ROWS * A_PITCH)
#define STAGE_BYTES (A_BYTES + TILE_N * BLOCK_PITCH)
#define REDUCED_BYTES (WARPS_DEEP > 1 ? 16 * ACCUMULATOR_BLOCKS * GROUP_SIZE : 0)

// All work-groups read the same activations, so those stay in the compute unit's own cache. Weights
// are read once, and should be the first to leave the chip's. Otherwise they push out the
// activations, and the code of the short kernels that come between a model's products.
INLINE void copy_packet_of(bool is_weights, uint to, global const void* from, uint bytes) {
  if (!is_weights) {
    PTX("cp.async.ca.shared.global [%0], [%1], 16, %2;"
        :: "r"(to), "l"(from), "r"(bytes) : "memory");
    return;
  }
  ulong policy;
  __asm__("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(policy));
  PTX("cp.async.cg.shared.global.L2::cache_hint.L2::128B [%0], [%1], 16, %2, %3;"
      :: "r"(to), "l"(from), "r"(bytes), "l"(policy) : "memory");
}

// Starts to copy `count` packets of one row, a share of which falls to each of its `items`
// work-items. Only `left` bytes exist, so k past the end is zeros, and so are the scales there.
INLINE void copy_row(bool is_weights, uint to, global const uchar* from, int left, int count,
                     int items) {
  // The shares of weights are counted from the start of a cache line, so that the work-items of one
  // instruction meet as few lines as they can.
  const int most_before = is_weights ? 128 - 16 : 0;
  const int own = get_local_id(0) % items * 16 - ((size_t)from & most_before);
#define FOR_EACH_PACKET(at)                                                \
  UNROLL for (int at = 0; at < 16 * count + most_before; at += 16 * items) \
    if ((at >= most_before || at + own >= 0) &&                            \
        (at + 16 * items <= 16 * count || at + own < 16 * count))
  if (left >= 16 * count) {  // A copy of a known size takes far fewer instructions.
    FOR_EACH_PACKET(at) copy_packet_of(is_weights, to + own + at, from + own + at, 16);
  } else {
    FOR_EACH_PACKET(at) {
      copy_packet_of(is_weights, to + own + at, from + own + at, clamp(left - own - at, 0, 16));
    }
  }
}

// Columns past the edge repeat the last one.
INLINE global const uchar* blocks_of_column(product p, index_t col) {
  const long first = p.b.first + (long)min(col, p.n - 1) * p.b.row_stride;
  return (global const uchar*)p.b.data + BYTES_OF_K((ulong)first);
}

// Blocks are not aligned, so a column's copy starts at the packet that has its first byte.
INLINE void copy_stage(uint stage, global const uchar* activations, bool has_row,
                       global const uchar* blocks, int first_k, int depth) {
  const int a_items = GROUP_SIZE / STAGED_ROWS, b_items = GROUP_SIZE / TILE_N;
  if (first_k < depth) {
    if (has_row) {
      copy_row(false, stage + get_local_id(0) / a_items * A_PITCH, activations + 2 * first_k,
               2 * (depth - first_k), TILE_K / 8, a_items);
    }
    blocks += BYTES_OF_K((uint)first_k);
    const int skipped = (size_t)blocks % 16;
    copy_row(true, stage + A_BYTES + get_local_id(0) / b_items * BLOCK_PITCH, blocks - skipped,
             skipped + BYTES_OF_K((uint)(depth - first_k)), (BYTES_OF_K(TILE_K) + 30) / 16,
             b_items);
  }
  end_copies_of_stage();
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void gemm_mma_decoding(PARAMETERS) {
  local uchar ring[GREATER(STAGES * STAGE_BYTES, REDUCED_BYTES)] __attribute__((aligned(128)));
  if (GROUP_IS_IDLE) return;
  const tile_share share = TILE_SHARE(GROUP_INDEX);
  const batch_place at = place_in_batch(given.batch, share.tile);
  const product p = PRODUCT_SHARE(at.item, share);
  const uint tiles_down = (p.m + TILE_M - 1) / TILE_M, item = get_local_id(0);
  const index_t row = (uint)at.work % tiles_down * TILE_M;
  const index_t tile_col = (uint)at.work / tiles_down * TILE_N;
  const int warp_col = item / 32 % TILE_WARPS * WARP_COLS, warp_k = warp_depth() * WARP_K;

  // What this work-item copies.
  const index_t own_row = row + item / (GROUP_SIZE / STAGED_ROWS);
  global const uchar* activations = starting_at(p.a, min(own_row, p.m - 1), 0).data;
  global const uchar* blocks = blocks_of_column(p, tile_col + item / (GROUP_SIZE / TILE_N));
  UNROLL for (int stage = 0; stage < STAGES; ++stage) {
    copy_stage(local_address(ring) + stage * STAGE_BYTES, activations, own_row < p.m, blocks,
               stage * TILE_K, p.k);
  }

  uint addresses[2];  // Their low bits tell where a column starts in a stage.
  UNROLL for (int h = 0; h < 2; ++h) {
    addresses[h] = (size_t)blocks_of_column(p, tile_col + warp_col + 8 * h + lane() / 4);
  }
  accumulator_block accumulators[ACCUMULATOR_BLOCKS];
  clear_accumulators(accumulators);
  uint reading = 0;
  NO_UNROLL for (uint k = 0; k < p.k; k += TILE_K) {
    AWAIT_STAGES_BUT(STAGES - 1);
    staged rows[ROW_BLOCKS], columns[2];
    UNROLL for (int i = 0; i < ROW_BLOCKS; ++i) {
      rows[i] = ring + reading + (8 * i + lane() / 4) % STAGED_ROWS * A_PITCH + 2 * warp_k +
                lane() % 4 * 8;
    }
    UNROLL for (int h = 0; h < 2; ++h) {
      columns[h] = ring + reading + A_BYTES + (warp_col + 8 * h + lane() / 4) * BLOCK_PITCH +
                   (addresses[h] + BYTES_OF_K(k)) % 16 + BYTES_OF_K(warp_k);
    }
    if (k + warp_k < p.k) multiply_stage(accumulators, rows, columns);
    // A stage is refilled at once, so that copies are in flight while the next one is awaited.
    const uint next_k = k + STAGES * TILE_K;
    if (next_k < p.k) barrier(CLK_LOCAL_MEM_FENCE);
    copy_stage(local_address(ring) + reading, activations, own_row < p.m, blocks, next_k, p.k);
    reading = reading == (STAGES - 1) * STAGE_BYTES ? 0 : reading + STAGE_BYTES;
  }
#if STAGED_ROWS == 1
  add_rows(accumulators[0]);
#endif
#if WARPS_DEEP > 1
  reduce_across_warps(accumulators, (local real*)ring);
#endif
  const index_t col = tile_col + warp_col;
  if (warp_depth() > 0 || !COMPLETE_SUMS(accumulators, p, row, col, share)) return;
  store_sums_in_c(accumulators, p, row, col);
}
)cl"};

inline constexpr KernelOf<MmaDecodingArguments> kGemmMmaDecoding{
    {"gemm_mma_decoding", {&kGemmMmaDecodingBody}, /*is_vendor_specific=*/true}};

}  // namespace clblast::inline v1::detail::kernels
