#pragma once

#include <string_view>

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// What all kernels of the product C = alpha A B + beta C share: their arguments, their slice of
/// the sum over k, and the way a result is stored. B arrives transposed, n x k, so that one piece
/// of code loads both factors.
///
/// A_CONJUGATED, B_CONJUGATED, C_CONJUGATED
/// A_ALONG_K, B_ALONG_K           whether the factor's smaller stride is the one along k
/// A_ACCESS, B_ACCESS, C_ACCESS   one of the ACCESS_ values, for the smaller stride (C: its rows)
inline constexpr std::string_view kProduct = R"cl(
// Slice s of a split product sums k in [s, s + 1) * slice_depth, into a C of its own.
#define PRODUCT_ARGUMENTS                              \
  long rows, cols, depth, slice_depth, c_slice_stride; \
  coefficient alpha, beta;                             \
  matrix_place a, b, c
#define PRODUCT_BUFFERS                                                             \
  BUFFER(const real, alpha), BUFFER(const real, beta), UNSHARED_BUFFER(const input_t, a), \
  UNSHARED_BUFFER(const input_t, b), UNSHARED_BUFFER(output_t, c)

typedef struct {
  index_t m, n, k;
  scalar alpha, beta;
  input_matrix a, b;
  output_matrix c;
} product;

// Makes a unit stride a constant that the compiler can see.
INLINE input_matrix with_known_stride(input_matrix factor, bool along_k, int access) {
  if (access != ACCESS_STRIDED && along_k) factor.col_stride = 1;
  if (access != ACCESS_STRIDED && !along_k) factor.row_stride = 1;
  return factor;
}

INLINE product slice_of(product p, long slice, long slice_depth, long c_slice_stride) {
  const long first_k = slice * slice_depth;
  p.a = with_known_stride(p.a, A_ALONG_K, A_ACCESS);
  p.b = with_known_stride(p.b, B_ALONG_K, B_ACCESS);
  if (C_ACCESS != ACCESS_STRIDED) p.c.row_stride = 1;
  p.a.data += first_k * p.a.col_stride;
  p.b.data += first_k * p.b.col_stride;
  p.c.data += slice * c_slice_stride;
  // With alpha = 0 the factors must not reach the result.
  p.k = is_zero(p.alpha) ? 0 : min(slice_depth, p.k - first_k);
  return p;
}

#define PRODUCT_SLICE(slice)                                                                   \
  slice_of((product){(index_t)given.rows, (index_t)given.cols, (index_t)given.depth,           \
                     COEFFICIENT(alpha), COEFFICIENT(beta), MATRIX(a), MATRIX(b), MATRIX(c)},  \
           slice, given.slice_depth, given.c_slice_stride)

INLINE scalar load_factor(input_matrix factor, bool conjugated, index_t line, index_t k) {
  const input_t stored = factor.data[line * factor.row_stride + k * factor.col_stride];
  return conjugate_if(conjugated, from_input(stored));
}
)cl";

/// The last step of a product, for one element of C.
inline constexpr std::string_view kProductResult = R"cl(
INLINE scalar decode_result(output_t stored) {
  return conjugate_if(C_CONJUGATED, from_output(stored));
}

INLINE output_t encode_result(scalar value) { return to_output(conjugate_if(C_CONJUGATED, value)); }

// C(row, col) = alpha sum + beta C(row, col). With beta = 0 the old value is not read.
INLINE void store_result(output_matrix c, index_t row, index_t col, scalar alpha, scalar sum,
                         scalar beta) {
  global output_t* element = c.data + (row * c.row_stride + col * c.col_stride);
  scalar value = scale(alpha, sum);
  if (!is_zero(beta)) value += scale(beta, decode_result(*element));
  *element = encode_result(value);
}
)cl";

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
