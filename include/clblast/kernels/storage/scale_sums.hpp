#pragma once

#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/product/product_result.hpp>
#include <clblast/kernels/storage/scales.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(ScaleSumsArguments,
    Arithmetic arithmetic;
    Constant has_integer_sums, has_integer_output;
    Long rows, cols, slices;
    Long integer_alpha, integer_beta;  // For an integer output.
    Global<"const real*", CoefficientPlace> alpha, beta;
    Global<"const float* restrict", Long> partial_sums;
    Global<"const float*", ScalesPlace> a_scales, b_scales;
    ResultArguments result;
    Batching batch;
);

/// The end of a product whose scales do not change along k, or whose factors are integers:
/// C = alpha (A's scale) (B's scale) (S0 + S1 + ...) + beta C. Integer slices are added exactly.
inline constexpr Piece kScaleSumsBody{
    "scale_sums", {&kBatch, &kCoefficients, &kScales, &kProductResult}, R"cl(
#if HAS_INTEGER_SUMS
typedef int total;
#else
typedef float total;
#endif

kernel void scale_sums(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.batch.count * given.batch.item_work) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  const long size = given.rows * given.cols;
  const long col = quotient_of(at.work, given.rows), row = at.work - col * given.rows;
  global const float* slices =
      partial_sums_buffer + given.partial_sums + at.item * given.slices * size + at.work;
  total sum = 0;
  for (int slice = 0; slice < given.slices; ++slice) sum += (total)slices[slice * size];

  const result c = RESULT(given.result, at.item);
#if HAS_INTEGER_OUTPUT
  // Unsigned numbers wrap around.
  global int* element = c.data + (row * c.row_stride + col * c.col_stride);
  const uint kept = given.integer_beta != 0 ? (uint)given.integer_beta * *element : 0;
  *element = (uint)given.integer_alpha * sum + kept;
#else
  const float alpha = ITEM_COEFFICIENT(alpha, at.item);
  const float scaled = sum *
                       scale_at(a_scales_buffer, given.a_scales, BATCH_OFFSET(0, at.item), row, 0) *
                       scale_at(b_scales_buffer, given.b_scales, BATCH_OFFSET(1, at.item), 0, col);
  store_result(c, row, col, alpha, alpha != 0 ? scaled : 0, ITEM_COEFFICIENT(beta, at.item));
#endif
}
)cl"};

inline constexpr KernelOf<ScaleSumsArguments> kScaleSums{{"scale_sums", {&kScaleSumsBody}}};

}  // namespace clblast::inline v1::detail::kernels
