#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/product/product_result.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(CombineArguments,
    Arithmetic arithmetic;
    Long rows, cols, slices;
    Global<"const real*", CoefficientPlace> alpha, beta;
    Global<"const scalar* restrict", Long> partial_sums;
    ResultArguments result;
    Batching batch;
);

/// C = alpha (S0 + S1 + ...) + beta C, where the S are the slices of a split product. They are
/// added in order, so the result has the same bits on every run. With no slices, C = beta C.
inline constexpr Piece kGemmCombineBody{
    "gemm_combine", {&kBatch, &kCoefficients, &kProductResult}, R"cl(
#define LOADS_IN_FLIGHT 16

kernel void gemm_combine(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.batch.count * given.batch.item_work) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  const index_t position = at.work, rows = given.rows, size = rows * given.cols;
  const index_t row = position % rows, col = position / rows;
  const result c = RESULT(given.result, at.item);
  if (!is_in_result(c, row, col)) return;

  global const scalar* partial_sums =
      partial_sums_buffer + given.partial_sums + at.item * given.slices * size;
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

inline constexpr KernelOf<CombineArguments> kGemmCombine{{"gemm_combine", {&kGemmCombineBody}}};

}  // namespace clblast::inline v1::detail::kernels
