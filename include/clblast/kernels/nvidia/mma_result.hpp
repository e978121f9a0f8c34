#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/mma_factor.hpp>
#include <clblast/kernels/nvidia/tensor_result.hpp>

namespace clblast::inline v1::detail::kernels {

/// What gemm_mma adds to the epilogue. It decides the time of a product with a short k.
inline constexpr Piece kMmaResult{"mma_result", {&kTensorResult, &kMmaStage}, R"cl(
// Starts the old elements of a tile on their way to the cache, while the tile is multiplied.
INLINE void prefetch_old_result(product p, index_t row, index_t col) {
  if (is_zero(p.beta) || C_ACCESS == ACCESS_STRIDED || C_TRIANGLE) return;
  const int line = 128 / sizeof(output_t), lines = (TILE_M + line - 1) / line + 1;
  const index_t last_row = min(row + TILE_M, p.m) - 1;
  NO_UNROLL for (int i = get_local_id(0); i < lines * TILE_N; i += GROUP_SIZE) {
    global const output_t* column = p.c.data + (long)min(col + i / lines, p.n - 1) * p.c.col_stride;
    PTX("prefetch.global.L2 [%0];" :: "l"(column + min(row + i % lines * line, last_row)));
  }
}

// If C takes no packets, a lane would store its two rows one at a time, and each access of the warp
// would touch a part of many sectors. So the accumulators pass through local memory, 16 columns at
// a time, and the warp then runs down the columns.
#define STAGES_RESULT (C_ACCESS != ACCESS_PACKETS && !COMPLEX)
#if STAGES_RESULT
#define STAGED_PITCH (WARP_ROWS + 8)  // The padding spreads a warp's pairs over the banks.
#define STAGED_REALS (16 * STAGED_PITCH)
#define LANE_ELEMENTS (16 * WARP_ROWS / 32)
#define ELEMENTS_IN_FLIGHT LESSER(LANE_ELEMENTS, 16)
#if TILE_WARPS * STAGED_REALS * REAL_BYTES > STAGES * STAGE_BYTES
#error "The stages have no room for the accumulators."
#endif

// C = alpha staged + beta C, for the 16 columns from (row, col).
INLINE void store_staged(local const real* staged, product p, index_t row, index_t col) {
  const int lanes_down = LESSER(WARP_ROWS, 32);
  staged += lane() / lanes_down * STAGED_PITCH + lane() % lanes_down;
  row += lane() % lanes_down;
  col += lane() / lanes_down;
#define ROW(i) (32 * (i) % WARP_ROWS)
#define COL(i) (32 * (i) / WARP_ROWS)
#define IN_C(i) \
  (row + ROW(i) < p.m && col + COL(i) < p.n && is_in_result(p.c, row + ROW(i), col + COL(i)))
#define C_AT(i) first[(long)COL(i) * p.c.col_stride + (long)ROW(i) * p.c.row_stride]
  NO_UNROLL for (int done = 0; done < LANE_ELEMENTS; done += ELEMENTS_IN_FLIGHT) {
    global output_t* first = p.c.data + ((long)col * p.c.col_stride + (long)row * p.c.row_stride);
    output_t old[ELEMENTS_IN_FLIGHT];
    UNROLL for (int i = 0; i < ELEMENTS_IN_FLIGHT; ++i) {
      old[i] = !is_zero(p.beta) && IN_C(i) ? C_AT(i) : (output_t)0;
    }
    UNROLL for (int i = 0; i < ELEMENTS_IN_FLIGHT; ++i) {
      real value = p.alpha * staged[COL(i) * STAGED_PITCH + ROW(i)];
      if (!is_zero(p.beta)) value += p.beta * decode_result(old[i]);
      const output_t stored = encode_result(p.c, IN_C(i), row + ROW(i), col + COL(i), value);
      if (IN_C(i)) C_AT(i) = stored;
    }
    col += COL(ELEMENTS_IN_FLIGHT);
    staged += COL(ELEMENTS_IN_FLIGHT) * STAGED_PITCH;
  }
#undef ROW
#undef COL
}

// No warp may still be reading the stages.
INLINE void store_through_stages(sum_block* sums, product p, index_t row,
                                 index_t col, local real* stages) {
  local real* staged = stages + get_local_id(0) / 32 * STAGED_REALS;
  local JOIN(REAL, 2)* own =
      (local JOIN(REAL, 2)*)(staged + lane() / 4 * STAGED_PITCH) + lane() % 4;
  NO_UNROLL for (int done = 0; done < WARP_COLS && col + done < p.n; done += 16) {
    synchronize_warp();
    UNROLL for (int i = 0; i < ROW_BLOCKS; ++i) {
      own[4 * i] = (JOIN(REAL, 2))(sums[i][0], sums[i][1]);
      own[4 * i + 4 * STAGED_PITCH] = (JOIN(REAL, 2))(sums[i][2], sums[i][3]);
    }
    DROP_FIRST_BLOCKS(sums, ROW_BLOCKS);
    synchronize_warp();
    store_staged(staged, p, row, col + done);
  }
}
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
