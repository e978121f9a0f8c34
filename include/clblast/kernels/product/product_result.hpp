#pragma once

#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// A triangle holds the elements whose row - col is 0 or has the sign of `side`. The bias is a
/// matrix with one stride of zero.
CLBLAST_DETAIL_STRUCT(ResultArguments,
    OperandFormat output_format, bias_format;
    Constant c_conjugated;
    Constant c_triangle;  // Only one triangle of C is stored.
    Constant has_bias, applies_relu, applies_gelu;
    Global<"output_t* restrict", MatrixPlace> c;
    Global<"const bias_t* restrict", MatrixPlace> bias;
    Long side, is_hermitian, bias_conjugated;
);

inline ResultArguments result_of(const GemmProblem& problem) {
  const Matrix& c = problem.c;
  const auto& [activation, axis, given_bias] = problem.epilogue;
  const bool has_bias = axis != BiasAxis::kNone;
  Matrix bias = given_bias;
  bias.col_stride = 0;
  return {.output_format = c.format,
          .bias_format = has_bias ? bias.format : c.format,
          .c_conjugated = c.conjugated,
          .c_triangle = c.structure.is_triangle,
          .has_bias = has_bias,
          .applies_relu = activation == Activation::kRelu,
          .applies_gelu = activation == Activation::kGelu,
          .c = c,
          .bias = {axis == BiasAxis::kCols ? transpose(bias) : bias, has_bias},
          .side = c.structure.is_lower ? 1 : -1,
          .is_hermitian = problem.is_hermitian,
          .bias_conjugated = bias.conjugated};
}

/// The epilogue of a product, for one element: C = activation(alpha sum + beta C + bias).
inline constexpr Piece kProductResult{"product_result", {&kArithmetic}, R"cl(
#define HAS_EPILOGUE (HAS_BIAS || APPLIES_RELU || APPLIES_GELU)

typedef struct {
  global output_t* data;
  index_t row_stride, col_stride;
  global const bias_t* bias;
  result_arguments given;
} result;

#define RESULT(place, batch_offset)                                               \
  (result){c_buffer + place.c.offset + batch_offset, (index_t)place.c.row_stride, \
           (index_t)place.c.col_stride, bias_buffer, place}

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
#if APPLIES_RELU
  return x < 0 ? 0 : x;
#elif APPLIES_GELU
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
#if HAS_BIAS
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
