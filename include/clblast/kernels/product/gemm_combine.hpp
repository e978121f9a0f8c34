#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/storage.hpp>
#include <clblast/kernels/product/product_result.hpp>

namespace clblast::inline v1::detail::kernels {

/// C = alpha (S0 + S1 + ...) + beta C, where the S are the slices of a split product. They are
/// added in order, so the result has the same bits on every run. With no slices, C = beta C.
inline constexpr Piece kGemmCombineBody{"gemm_combine", {&kStorage, &kBatch, &kProductResult}, R"cl(
#define LOADS_IN_FLIGHT 16

typedef struct {
  grid_part part;
  long rows, cols, slices, partial_offset;
  coefficient alpha, beta;
  result_place c;
  batching batch;
} arguments;

kernel void gemm_combine(BUFFER(const real, alpha), global const scalar* restrict scratch,
                         BUFFER(const real, beta), RESULT_BUFFERS, BATCH_TABLES arguments given) {
  if (IS_IDLE || ITEM_INDEX >= given.batch.count * given.batch.item_work) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  const index_t position = at.work, rows = given.rows, size = rows * given.cols;
  const index_t row = position % rows, col = position / rows;
  const result c = RESULT(given.c, BATCH_OFFSET(2, at.item));
  if (!is_in_result(c, row, col)) return;

  global const scalar* partial_sums =
      scratch + given.partial_offset + at.item * given.slices * size;
  const scalar alpha = ITEM_COEFFICIENT(alpha, at.item);
  const int count = is_zero(alpha) ? 0 : given.slices;
  scalar sum = 0;
  int slice = 0;
  for (; slice + LOADS_IN_FLIGHT <= count; slice += LOADS_IN_FLIGHT) {
    scalar terms[LOADS_IN_FLIGHT];
    UNROLL for (int i = 0; i < LOADS_IN_FLIGHT; ++i) {
      terms[i] = partial_sums[(slice + i) * size + position];
    }
    UNROLL for (int i = 0; i < LOADS_IN_FLIGHT; ++i) sum += terms[i];
  }
  for (; slice < count; ++slice) sum += partial_sums[slice * size + position];

  const scalar beta = ITEM_COEFFICIENT(beta, at.item);
  store_result(for_coefficients(c, alpha, beta), row, col, alpha, sum, beta);
}
)cl"};

inline constexpr KernelText kGemmCombine{"gemm_combine", {&kGemmCombineBody}};

}  // namespace clblast::inline v1::detail::kernels
