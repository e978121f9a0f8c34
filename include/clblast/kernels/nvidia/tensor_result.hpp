#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/tensor_tile.hpp>

namespace clblast::inline v1::detail::kernels {

/// A warp's accumulators, as kCombineSlices sees them. The epilogue needs all of a warp's lanes, so
/// they arrive together.
inline constexpr Piece kWarpSums{"warp_sums", {&kTensorTile, &kLastArrival}, R"cl(
#define SUM_TYPE real
#define SUM_COUNT (4 * ACCUMULATOR_BLOCKS)
#if REAL_BYTES == 8
#define SUM_VECTOR double2
#else
#define SUM_VECTOR JOIN(REAL, 4)
#endif
#define SUMMING_ITEMS (32 * (A_ROWS / WARP_ROWS) * (TILE_N / WARP_COLS))
#define TEAM_SIZE 32

INLINE bool team_is_last(global uint* counter, uint count) {
  synchronize_warp();
  uint is_last = lane() == 0 && is_last_to_arrive(counter, count);
  synchronize_warp();
  PTX("shfl.sync.idx.b32 %0, %0, 0, 31, -1;" : "+r"(is_last));
  return is_last;
}
)cl"};

/// The epilogue on tensor cores: a warp turns its accumulators into elements of C, a few blocks in
/// each pass.
inline constexpr Piece kTensorResult{"tensor_result", {&kWarpSums, &kCombineSlices}, R"cl(
// Whether the warp, whose accumulators start at (row, col), is the one to store them in C.
#define COMPLETE_SUMS(sums, p, row, col, share) \
  (row < p.m && col < p.n && (share.split_tile < 0 || COMBINE_SLICES((real*)sums, share)))

#define PASS_BLOCKS LESSER(ROW_BLOCKS, 32 / REAL_BYTES)
#define PASSES (ACCUMULATOR_BLOCKS / PASS_BLOCKS)

// Only the common case is worth the time that unrolling takes to compile.
#if C_ACCESS == ACCESS_PACKETS && !HAS_EPILOGUE
#define PASS_UNROLL UNROLL
#else
#define PASS_UNROLL NO_UNROLL
#endif

// A lane's two neighbouring accumulators make this many elements of C.
#define PAIR (2 / PARTS)
#if OUTPUT_BITS == 16
typedef uint pair_bits;
#else
typedef JOIN(REAL, 2) pair_bits;
#endif
typedef union { pair_bits bits; output_t at[PAIR]; } output_pair;
typedef union { real parts[2]; scalar at[PAIR]; } pair;

INLINE output_pair to_output_pair(pair values) {
  output_pair rounded;
#if OUTPUT_TYPE == PTX_TYPE_F16
  __asm__("cvt.rn.f16x2.f32 %0, %2, %1;"
          : "=r"(rounded.bits) : "f"(values.at[0]), "f"(values.at[1]));
#elif OUTPUT_TYPE == PTX_TYPE_BF16
  __asm__("cvt.rn.bf16x2.f32 %0, %2, %1;"
          : "=r"(rounded.bits) : "f"(values.at[0]), "f"(values.at[1]));
#else
  UNROLL for (int e = 0; e < PAIR; ++e) rounded.at[e] = values.at[e];
#endif
  return rounded;
}

// Where a pass starts in C, for a warp whose accumulators start at (row, col).
typedef struct { index_t row, col; } corner;

INLINE corner corner_of_pass(int pass, index_t row, index_t col) {
  const int block = pass * PASS_BLOCKS;
  return (corner){row + block % ROW_BLOCKS * 8 / PARTS, col + block / ROW_BLOCKS * 16};
}

// Element e of this lane's pair in block i and half h of its columns.
#define FOR_EACH_PAIR(i, h) \
  UNROLL for (int i = 0; i < PASS_BLOCKS; ++i) UNROLL for (int h = 0; h < 2; ++h)
#define PAIR_ROW(i, e) (at.row + (index_t)(lane() % 4 * PAIR) + (i * 4 * PAIR + e))
#define PAIR_COL(h) (at.col + (index_t)(lane() / 4) + 8 * h)
#define PAIR_IN_C(i, h, e) \
  (PAIR_ROW(i, e) < p.m && PAIR_COL(h) < p.n && is_in_result(p.c, PAIR_ROW(i, e), PAIR_COL(h)))
#define PAIR_AT(i, h, e)                                                                       \
  (p.c.data + (long)PAIR_COL(h) * p.c.col_stride + (long)PAIR_ROW(0, 0) * p.c.row_stride + \
   (long)(i * 4 * PAIR + e) * p.c.row_stride)

// Registers cannot be indexed by a loop's counter, so the later blocks move to the front instead.
#define DROP_FIRST_BLOCKS(sums, count)                                             \
  UNROLL for (int i = 0; i < ACCUMULATOR_BLOCKS - count; ++i) {                            \
    UNROLL for (int e = 0; e < 4; ++e) sums[i][e] = sums[i + count][e];    \
  }

// Takes the first blocks off `sums`, and gives C's new elements for them.
INLINE void finish_pass(output_pair finished[PASS_BLOCKS][2], sum_block* sums,
                        product p, corner at) {
  pair values[PASS_BLOCKS][2];
  FOR_EACH_PAIR(i, h) {
    const pair sum = {{sums[i][2 * h], sums[i][2 * h + 1]}};
    UNROLL for (int e = 0; e < PAIR; ++e) values[i][h].at[e] = scale(p.alpha, sum.at[e]);
  }
  if (!is_zero(p.beta)) {
    FOR_EACH_PAIR(i, h) {
      output_pair old = {(pair_bits)0};
#if C_ACCESS == ACCESS_PACKETS
      if (PAIR_IN_C(i, h, 0)) old.bits = *(global const pair_bits*)PAIR_AT(i, h, 0);
#endif
      UNROLL for (int e = 0; e < PAIR; ++e) {
        if (C_ACCESS != ACCESS_PACKETS && PAIR_IN_C(i, h, e)) old.at[e] = *PAIR_AT(i, h, e);
        values[i][h].at[e] += scale(p.beta, decode_result(old.at[e]));
      }
    }
  }
  FOR_EACH_PAIR(i, h) {
    UNROLL for (int e = 0; e < PAIR; ++e) {
      values[i][h].at[e] =
          finish_result(p.c, PAIR_IN_C(i, h, e), PAIR_ROW(i, e), PAIR_COL(h), values[i][h].at[e]);
    }
    finished[i][h] = to_output_pair(values[i][h]);
  }
  DROP_FIRST_BLOCKS(sums, PASS_BLOCKS);
}

#if C_ACCESS == ACCESS_PACKETS && OUTPUT_BITS == 16 && PASS_BLOCKS >= 4
// Pairs would fill only half of each sector, so four lanes swap theirs until each has one block's.
INLINE void store_pass(output_pair finished[PASS_BLOCKS][2], product p, corner at) {
  FOR_EACH_PAIR(i, h) {
    if (i % 4 != 0) continue;
    uint x[4];
    UNROLL for (int j = 0; j < 4; ++j) x[j] = finished[i + j][h].bits;
    UNROLL for (int swap = 0; swap < 4; ++swap) {
      const int bit = 1 + swap / 2, low = swap % 2 * (3 - bit), high = low + bit;
      const bool is_high = (lane() & bit) != 0;
      uint other = is_high ? x[low] : x[high];
      PTX("shfl.sync.bfly.b32 %0, %0, %1, 31, -1;" : "+r"(other) : "r"(bit));
      x[low] = is_high ? other : x[low];
      x[high] = is_high ? x[high] : other;
    }
    const index_t row = at.row + 8 * (i + (index_t)(lane() % 4));
    if (row < p.m && PAIR_COL(h) < p.n && is_in_result(p.c, row, PAIR_COL(h))) {
      *(global uint4*)(p.c.data + (long)PAIR_COL(h) * p.c.col_stride + row) =
          (uint4)(x[0], x[1], x[2], x[3]);
    }
  }
}
#else
INLINE void store_pass(output_pair finished[PASS_BLOCKS][2], product p, corner at) {
  FOR_EACH_PAIR(i, h) {
#if C_ACCESS == ACCESS_PACKETS
    if (PAIR_IN_C(i, h, 0)) *(global pair_bits*)PAIR_AT(i, h, 0) = finished[i][h].bits;
#else
    UNROLL for (int e = 0; e < PAIR; ++e) {
      if (PAIR_IN_C(i, h, e)) *PAIR_AT(i, h, e) = finished[i][h].at[e];
    }
#endif
  }
}
#endif

INLINE void store_sums_in_c(sum_block* sums, product p, index_t row,
                               index_t col) {
  PASS_UNROLL for (int pass = 0; pass < PASSES; ++pass) {
    const corner at = corner_of_pass(pass, row, col);
    output_pair finished[PASS_BLOCKS][2];
    finish_pass(finished, sums, p, at);
    store_pass(finished, p, at);
  }
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
