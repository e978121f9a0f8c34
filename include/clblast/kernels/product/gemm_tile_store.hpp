#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/gemm_tile.hpp>
#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail::kernels {

/// The epilogue of the tiled product: a work-item turns its accumulators into elements of C.
inline constexpr Piece kGemmTileStore{"gemm_tile_store", {&kProduct, &kGemmTile}, R"cl(
// How many elements one access to C moves, and how many columns one pass stores.
#define C_WIDTH (C_ACCESS == ACCESS_PACKETS ? PACKET : 1)
#define STORE_COLS GREATER(C_WIDTH, 2)

// C = alpha accumulators + beta C for STORE_COLS of a work-item's columns, the first at (row, col).
// All loads come before the first store, so that they overlap.
INLINE void store_columns(scalar accumulators[ITEM_N][ITEM_M], product p, index_t row,
                          index_t col) {
  global output_t* first = p.c.data + ((long)row * p.c.row_stride + (long)col * p.c.col_stride);
  const index_t rows_left = p.m - row, cols_left = p.n - col;
#define ROW(i) row_at_place(spread(i, ITEMS_DOWN))
#define PLACE(i, j) row + ROW(i), col + spread(j, ITEMS_ACROSS)
#define IN_C(i, j) \
  (ROW(i) < rows_left && spread(j, ITEMS_ACROSS) < cols_left && is_in_result(p.c, PLACE(i, j)))
#define C_AT(i, j) \
  (first + (long)spread(j, ITEMS_ACROSS) * p.c.col_stride + (long)ROW(i) * p.c.row_stride)

  GPU_UNROLL for (int j = 0; j < STORE_COLS; ++j) {
    GPU_UNROLL for (int i = 0; i < ITEM_M; ++i) {
      accumulators[j][i] = scale(p.alpha, accumulators[j][i]);
    }
  }
  if (!is_zero(p.beta)) {
    GPU_UNROLL for (int j = 0; j < STORE_COLS; ++j) {
      GPU_UNROLL for (int i = 0; i < ITEM_M; i += C_WIDTH) {
        output_chunk old = {(output_lanes)0};
#if C_WIDTH > 1
        if (IN_C(i, j)) old.all = *(global const output_lanes*)C_AT(i, j);
#else
        if (IN_C(i, j)) old.at[0] = *C_AT(i, j);
#endif
        UNROLL for (int e = 0; e < C_WIDTH; ++e) {
          accumulators[j][i + e] += scale(p.beta, decode_result(old.at[e]));
        }
      }
    }
  }
  GPU_UNROLL for (int j = 0; j < STORE_COLS; ++j) {
    GPU_UNROLL for (int i = 0; i < ITEM_M; i += C_WIDTH) {
      output_chunk stored;
      UNROLL for (int e = 0; e < C_WIDTH; ++e) {
        stored.at[e] = encode_result(p.c, IN_C(i, j), PLACE(i + e, j), accumulators[j][i + e]);
      }
#if C_WIDTH > 1
      if (IN_C(i, j)) *(global output_lanes*)C_AT(i, j) = stored.all;
#else
      if (IN_C(i, j)) *C_AT(i, j) = stored.at[0];
#endif
    }
  }
}

// Unrolled, this would be most of the time that the kernel takes to compile. Registers cannot be
// indexed by a loop's counter, so the next columns move to the front instead.
INLINE void store_tile(scalar accumulators[ITEM_N][ITEM_M], product p, index_t row, index_t col) {
  NO_UNROLL for (int stored = 0; stored < ITEM_N; stored += STORE_COLS) {
    store_columns(accumulators, p, row, col + spread(stored, ITEMS_ACROSS));
    GPU_UNROLL for (int j = 0; j < ITEM_N - STORE_COLS; ++j) {
      GPU_UNROLL for (int i = 0; i < ITEM_M; ++i) {
        accumulators[j][i] = accumulators[j + STORE_COLS][i];
      }
    }
  }
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
