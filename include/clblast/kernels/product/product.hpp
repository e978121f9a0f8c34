#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/product/groups.hpp>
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
    GroupArguments groups;
    ResultArguments result;
);

/// A kernel's share of the product: one item of the batch, and one slice of k.
inline constexpr Piece kProduct{
    "product", {&kBatch, &kCoefficients, &kGroups, &kProductFactor, &kProductResult}, R"cl(
#define HAS_TRIANGULAR_FACTOR (A_FORM == FORM_TRIANGULAR || B_FORM == FORM_TRIANGULAR)

typedef struct {
  index_t m, n, k;
  scalar alpha, beta;
  factor a, b;
  result c;
#if GROUPING != GROUPING_NONE
  long a_shift, b_shift;  // How many elements `in_strip` has moved each factor.
#endif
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

#if GROUPING != GROUPING_NONE
// `p` is the product of the first rows with the first group's factor.
INLINE product in_strip(product p, group_arguments given, global const long* bounds, long item) {
  const bool of_rows = GROUPING == GROUPING_ROWS;
  const strip s = strip_of(given, bounds, item, of_rows ? p.m : p.n);
  p.a_shift = of_rows ? s.first * p.a.row_stride : s.group * given.factor_stride * A_BLOCK;
  p.b_shift = of_rows ? s.group * given.factor_stride * B_BLOCK : s.first * p.b.row_stride;
  p.a = moved_by_elements(p.a, p.a_shift);
  p.b = moved_by_elements(p.b, p.b_shift);
  p.c.data += s.first * (of_rows ? p.c.row_stride : p.c.col_stride);
  p.c.kept = s.kept;
  if (s.kept.end == 0) p.k = 0;
  return p;
}

#define PRODUCT_PART(item, slice, depth) \
  in_strip(PRODUCT_ITEM(0, slice, depth), given.product.groups, bounds_buffer, item)
#define FACTOR_OFFSET(p, x, operand, item) (given.product.x.offset + p.x##_shift)
#else
#define PRODUCT_PART PRODUCT_ITEM
#define FACTOR_OFFSET(p, x, operand, item) (given.product.x.offset + BATCH_OFFSET(operand, item))
#endif

#define PRODUCT_SLICE(item, slice) PRODUCT_PART(item, slice, given.product.slice_depth)
#define PRODUCT_ITEM(item, slice, slice_depth)                                                    \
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
