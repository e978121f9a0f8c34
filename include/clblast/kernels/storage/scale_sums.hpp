#pragma once

#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/product/product_result.hpp>
#include <clblast/kernels/storage/scales.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(ScaleSumsArguments,
    Arithmetic arithmetic;
    Constant has_integer_sums;
    Long rows;
    Global<"const real*", CoefficientPlace> alpha, beta;
    Global<"const int* restrict", Long> sums;  // Otherwise they are the bits of floats.
    Global<"const float*", ScalesPlace> a_scales, b_scales;
    ResultArguments result;
    Batching batch;
);

/// The end of a product whose scales do not change along k, or whose factors are integers:
/// C = alpha (A's scale) (B's scale) sum + beta C.
inline constexpr Piece kScaleSumsBody{
    "scale_sums", {&kBatch, &kCoefficients, &kScales, &kProductResult}, R"cl(
kernel void scale_sums(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.batch.count * given.batch.item_work) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  const long col = quotient_of(at.work, given.rows), row = at.work - col * given.rows;
  const int bits = sums_buffer[given.sums + ITEM_INDEX];
  const float sum = HAS_INTEGER_SUMS ? (float)bits : as_float(bits);
  const result c = RESULT(given.result, at.item);
  const float alpha = ITEM_COEFFICIENT(alpha, at.item);
  const float scaled = sum *
                       scale_at(a_scales_buffer, given.a_scales, BATCH_OFFSET(0, at.item), row, 0) *
                       scale_at(b_scales_buffer, given.b_scales, BATCH_OFFSET(1, at.item), 0, col);
  store_result(c, row, col, alpha, alpha != 0 ? scaled : 0, ITEM_COEFFICIENT(beta, at.item));
}
)cl"};

inline constexpr KernelOf<ScaleSumsArguments> kScaleSums{{"scale_sums", {&kScaleSumsBody}}};

}  // namespace clblast::inline v1::detail::kernels
