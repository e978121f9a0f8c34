#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/storage.hpp>
#include <clblast/kernels/product/product_factor.hpp>
#include <clblast/kernels/product/product_result.hpp>

namespace clblast::inline v1::detail::kernels {

/// What all kernels of the product C = alpha A B + beta C share: their arguments, and their part of
/// the sum over k. B arrives transposed, n x k, so that one piece of code loads both factors.
///
/// A_FORM, B_FORM                 one of the FORM_ values; at least one is plain
/// A_CONJUGATED, B_CONJUGATED
/// A_ALONG_K, B_ALONG_K           whether the factor's smaller stride is the one along k
/// A_ACCESS, B_ACCESS, C_ACCESS   one of the ACCESS_ values, for the smaller stride (C: its rows)
inline constexpr Piece kProduct{
    "product", {&kStorage, &kBatch, &kProductFactor, &kProductResult}, R"cl(
#define HAS_TRIANGULAR_FACTOR (A_FORM == FORM_TRIANGULAR || B_FORM == FORM_TRIANGULAR)

// Slice s of a split product sums k in [s, s + 1) * slice_depth, into a C of its own.
typedef struct {
  long rows, cols, depth, slice_depth, c_slice_stride;
  coefficient alpha, beta;
  matrix_place a, b;
  form_arguments form;
  result_place c;
} product_arguments;

#define PRODUCT_BUFFERS                                                                   \
  BUFFER(const real, alpha), BUFFER(const real, beta), UNSHARED_BUFFER(const input_t, a), \
  UNSHARED_BUFFER(const input_t, b), RESULT_BUFFERS

typedef struct {
  index_t m, n, k;
  scalar alpha, beta;
  factor a, b;
  result c;
} product;

// The same product, but summed only over these k.
INLINE product within_depth(product p, span k) {
  const index_t depth = max(k.end - k.first, (index_t)0), first = depth > 0 ? k.first : 0;
  p.a = starting_at(p.a, 0, first);
  p.b = starting_at(p.b, 0, first);
  p.k = depth;
  return p;
}

// The k at which both factors have elements for a block of C.
INLINE span depth_met(product p, span rows, span cols) {
  return depth_of_lines(p.a, rows, depth_of_lines(p.b, cols, span_of(0, p.k)));
}

INLINE product slice_of(product_arguments given, long slice, scalar alpha, scalar beta,
                        global const input_t* a, global const input_t* b, result c) {
  if (C_ACCESS != ACCESS_STRIDED) c.row_stride = 1;
  c.data += slice * given.c_slice_stride;
  // With alpha = 0 the factors must not reach the result.
  const long first_k = slice * given.slice_depth;
  const index_t depth = is_zero(alpha) ? 0 : min(given.slice_depth, given.depth - first_k);
  return (product){
      (index_t)given.rows, (index_t)given.cols, depth, alpha, beta,
      starting_at(factor_of(a, given.a, given.form, A_FORM, A_CONJUGATED, A_ALONG_K, A_ACCESS), 0,
                  first_k),
      starting_at(factor_of(b, given.b, given.form, B_FORM, B_CONJUGATED, B_ALONG_K, B_ACCESS), 0,
                  first_k),
      for_coefficients(c, alpha, beta)};
}

#define PRODUCT_SLICE(item, slice)                                                             \
  slice_of(given.product, slice, load_coefficient(given.product.alpha, alpha_buffer, item),    \
           load_coefficient(given.product.beta, beta_buffer, item),                            \
           a_buffer + BATCH_OFFSET(0, item), b_buffer + BATCH_OFFSET(1, item),                 \
           RESULT(given.product.c, BATCH_OFFSET(2, item)))
)cl"};

}  // namespace clblast::inline v1::detail::kernels
