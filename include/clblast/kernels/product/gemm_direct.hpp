#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(DirectArguments,
    ProductArguments product;
    Constant item_m, item_n;  // The block of C that a work-item computes.
    Batching batch;
);

/// The product with no local memory, barrier or scratch, for work-groups of any size. A work-item
/// reads its factors straight from global memory.
inline constexpr Piece kGemmDirectBody{"gemm_direct", {&kProduct}, R"cl(
kernel void gemm_direct(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.batch.count * given.batch.item_work) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  const product all_k = PRODUCT_SLICE(at.item, get_global_id(1));
  const index_t blocks_down = (all_k.m + ITEM_M - 1) / ITEM_M;
  const index_t first_row = at.work % blocks_down * ITEM_M;
  const index_t first_col = at.work / blocks_down * ITEM_N;
  const span rows = span_of(first_row, ITEM_M), cols = span_of(first_col, ITEM_N);
  if (!meets_result(all_k.c, rows, cols)) return;
  const product p = within_depth(all_k, depth_met(all_k, rows, cols));

  scalar accumulators[ITEM_N][ITEM_M];
  UNROLL for (int j = 0; j < ITEM_N; ++j) {
    UNROLL for (int i = 0; i < ITEM_M; ++i) accumulators[j][i] = 0;
  }

  // Rows and columns past an edge repeat the last one, and their accumulators are dropped.
  for (index_t k = 0; k < p.k; ++k) {
    scalar a[ITEM_M];
    UNROLL for (int i = 0; i < ITEM_M; ++i) {
      a[i] = load_factor(p.a, min(first_row + i, p.m - 1), k);
    }
    UNROLL for (int j = 0; j < ITEM_N; ++j) {
      const scalar b = load_factor(p.b, min(first_col + j, p.n - 1), k);
      UNROLL for (int i = 0; i < ITEM_M; ++i) {
        accumulators[j][i] = multiply_add(a[i], b, accumulators[j][i]);
      }
    }
  }

  UNROLL for (int j = 0; j < ITEM_N; ++j) {
    UNROLL for (int i = 0; i < ITEM_M; ++i) {
      if (first_row + i < p.m && first_col + j < p.n &&
          is_in_result(p.c, first_row + i, first_col + j)) {
        store_result(p.c, first_row + i, first_col + j, p.alpha, accumulators[j][i], p.beta);
      }
    }
  }
}
)cl"};

inline constexpr KernelOf<DirectArguments> kGemmDirect{{"gemm_direct", {&kGemmDirectBody}}};

}  // namespace clblast::inline v1::detail::kernels
