#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/product/product_factor.hpp>
#include <clblast/kernels/product/product_result.hpp>

namespace clblast::inline v1::detail::kernels {

/// The arguments that all kernels of C = alpha A B + beta C share. B arrives transposed, n x k.
/// Slice s of a split product sums the k in [s, s + 1) * slice_depth. If a second launch adds the
/// slices, each has a C of its own, and those are `c_slice_stride` apart.
CLBLAST_DETAIL_STRUCT(ProductArguments,
    Arithmetic arithmetic;
    OperandFormat a_format, b_format;
    Constant a_form, b_form;  // At least one Form is plain.
    Constant a_conjugated, b_conjugated;
    Constant a_along_k, b_along_k;          // Whether the factor's smaller stride is along k.
    Constant a_access, b_access, c_access;  // Each an Access: is that stride 1, and is it aligned?
    Long rows, cols, depth, slice_depth, c_slice_stride;
    Global<"const real*", CoefficientPlace> alpha, beta;
    Global<"const a_t* restrict", MatrixPlace> a;
    Global<"const b_t* restrict", MatrixPlace> b;
    FormArguments form;
    ResultArguments result;
);

/// A kernel's share of the product: one item of the batch, and one slice of k.
inline constexpr Piece kProduct{
    "product", {&kBatch, &kCoefficients, &kProductFactor, &kProductResult}, R"cl(
#define HAS_TRIANGULAR_FACTOR (A_FORM == FORM_TRIANGULAR || B_FORM == FORM_TRIANGULAR)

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
  return depth_of_rows(p.a, rows, depth_of_rows(p.b, cols, span_of(0, p.k)));
}

INLINE product slice_of(product_arguments given, long slice, long slice_depth, scalar alpha,
                        scalar beta, factor a, factor b, result c) {
  if (C_ACCESS != ACCESS_STRIDED) c.row_stride = 1;
  c.data += slice * given.c_slice_stride;
  // With alpha = 0 the factors must not reach the result.
  const long first_k = slice * slice_depth;
  const index_t depth = is_zero(alpha) ? 0 : min(slice_depth, given.depth - first_k);
  return (product){(index_t)given.rows, (index_t)given.cols, depth, alpha, beta,
                   starting_at(a, 0, first_k), starting_at(b, 0, first_k),
                   for_coefficients(c, alpha, beta)};
}

#define PRODUCT_SLICE(item, slice) PRODUCT_PART(item, slice, given.product.slice_depth)
#define PRODUCT_PART(item, slice, slice_depth)                                                    \
  slice_of(given.product, slice, slice_depth,                                                     \
           load_coefficient(given.product.alpha, alpha_buffer, item),                             \
           load_coefficient(given.product.beta, beta_buffer, item),                               \
           factor_of(true, a_buffer, BATCH_OFFSET(0, item), given.product.a, given.product.form,  \
                     A_FORM, A_CONJUGATED, A_ALONG_K, A_ACCESS),                                  \
           factor_of(false, b_buffer, BATCH_OFFSET(1, item), given.product.b, given.product.form, \
                     B_FORM, B_CONJUGATED, B_ALONG_K, B_ACCESS),                                  \
           RESULT(given.product.result, item))
)cl"};

}  // namespace clblast::inline v1::detail::kernels
