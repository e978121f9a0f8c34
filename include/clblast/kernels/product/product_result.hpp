#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/storage.hpp>

namespace clblast::inline v1::detail::kernels {

/// The last step of a product, for one element: C = activation(alpha sum + beta C + bias).
///
/// C_CONJUGATED
/// C_TRIANGLE     only one triangle of C is stored
/// BIAS           one of the BIAS_ values
/// ACTIVATION     one of the ACTIVATION_ values
inline constexpr Piece kProductResult{"product_result", {&kStorage}, R"cl(
#define BIAS_NONE 0
#define BIAS_OF_SCALARS 1
#define BIAS_OF_HALVES 2
#define BIAS_OF_BFLOAT16S 3

#define ACTIVATION_NONE 0
#define ACTIVATION_RELU 1
#define ACTIVATION_GELU 2

#define HAS_EPILOGUE (BIAS != BIAS_NONE || ACTIVATION != ACTIVATION_NONE)

#if BIAS <= BIAS_OF_SCALARS
typedef scalar bias_t;
INLINE scalar from_bias(bias_t x) { return x; }
#else
typedef ushort bias_t;
INLINE scalar from_bias(bias_t x) {
  return widen(BIAS == BIAS_OF_HALVES ? FORMAT_HALF : FORMAT_BFLOAT16, x);
}
#endif

// A triangle holds the elements whose row - col is 0 or has the sign of `side`. The bias is a
// matrix with one stride of zero.
typedef struct {
  matrix_place matrix, bias;
  long side, is_hermitian, bias_conjugated;
} result_place;

typedef struct {
  global output_t* data;
  index_t row_stride, col_stride;
  global const bias_t* bias;
  result_place given;
} result;

#if BIAS == BIAS_NONE
#define RESULT_BUFFERS UNSHARED_BUFFER(output_t, c)
#define BIAS_BUFFER 0
#else
#define RESULT_BUFFERS UNSHARED_BUFFER(output_t, c), UNSHARED_BUFFER(const bias_t, bias)
#define BIAS_BUFFER bias_buffer
#endif
#define RESULT(place, batch_offset)                                                       \
  (result){c_buffer + place.matrix.offset + batch_offset, (index_t)place.matrix.row_stride, \
           (index_t)place.matrix.col_stride, BIAS_BUFFER, place}

// An update that changes nothing leaves the diagonal's imaginary parts too.
INLINE result for_coefficients(result c, scalar alpha, scalar beta) {
  if (is_zero(alpha) && is_zero(beta - from_real(1))) c.given.is_hermitian = 0;
  return c;
}

INLINE bool is_in_result(result c, index_t row, index_t col) {
  return !C_TRIANGLE || (c.given.side > 0 ? row >= col : row <= col);
}

INLINE bool meets_result(result c, span rows, span cols) {
  return is_in_result(c, rows.end - 1, cols.first) || is_in_result(c, rows.first, cols.end - 1);
}

// Both keep a NaN. GELU is x times the normal distribution's cumulative function.
INLINE scalar activate(scalar x) {
#if ACTIVATION == ACTIVATION_RELU
  return x < 0 ? 0 : x;
#elif ACTIVATION == ACTIVATION_GELU
#if REAL_BYTES == 8
  const real root_of_half = M_SQRT1_2;
#else
  const real root_of_half = M_SQRT1_2_F;
#endif
  return x < -40 ? 0 : x * (erfc(-root_of_half * x) / 2);
#else
  return x;
#endif
}

INLINE scalar decode_result(output_t stored) {
  return conjugate_if(C_CONJUGATED, from_output(stored));
}

// `value` is alpha sum + beta C(row, col). An element that does not exist has no bias to read.
INLINE scalar finish_result(result c, bool exists, index_t row, index_t col, scalar value) {
#if BIAS != BIAS_NONE
  const matrix_place bias = c.given.bias;
  const bias_t stored = exists ? c.bias[bias.offset + row * bias.row_stride + col * bias.col_stride]
                               : (bias_t)0;
  value += conjugate_if(c.given.bias_conjugated != 0, from_bias(stored));
#endif
#if COMPLEX
  if (C_TRIANGLE && c.given.is_hermitian && row == col) value.y = 0;
#endif
  return conjugate_if(C_CONJUGATED, activate(value));
}

INLINE output_t encode_result(result c, bool exists, index_t row, index_t col, scalar value) {
  return to_output(finish_result(c, exists, row, col, value));
}

// With beta = 0 the old value is not read.
INLINE void store_result(result c, index_t row, index_t col, scalar alpha, scalar sum,
                         scalar beta) {
  global output_t* element = c.data + (row * c.row_stride + col * c.col_stride);
  scalar value = scale(alpha, sum);
  if (!is_zero(beta)) value += scale(beta, decode_result(*element));
  *element = encode_result(c, true, row, col, value);
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
