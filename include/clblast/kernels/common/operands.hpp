#pragma once

#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/kernels/common/arithmetic.hpp>

namespace clblast::inline v1::detail::kernels {

// How operands reach a kernel. An operand x arrives as the parameter `x_buffer`, and as its place
// in that buffer, `given.x`.

/// For a kernel whose inputs share one format, and whose outputs share another.
CLBLAST_DETAIL_STRUCT(Types,
    Arithmetic arithmetic;
    OperandFormat input_format, output_format;
);

constexpr Types types_of(Format input, Format output, bool wide_index) {
  return {.arithmetic = arithmetic_in(accumulator_of(input, output), wide_index),
          .input_format = input,
          .output_format = output};
}

CLBLAST_DETAIL_STRUCT(VectorPlace, Long offset, stride, conjugated;);
CLBLAST_DETAIL_STRUCT(MatrixPlace, Long offset, row_stride, col_stride;);

/// alpha or beta. A value from the host comes as the bits of two doubles, and also as those of two
/// floats in one word. Otherwise `offset` and `stride` locate each item's value on the device.
CLBLAST_DETAIL_STRUCT(CoefficientPlace,
    Long real_double, imaginary_double, floats, source, offset, stride;
);

constexpr VectorPlace place_of(As<VectorPlace>, const Matrix& vector) {
  return {.offset = vector.offset, .stride = vector.row_stride, .conjugated = vector.conjugated};
}

constexpr MatrixPlace place_of(As<MatrixPlace>, const Matrix& matrix) {
  return {
      .offset = matrix.offset, .row_stride = matrix.row_stride, .col_stride = matrix.col_stride};
}

inline CoefficientPlace place_of(As<CoefficientPlace>, const Coefficient& coefficient) {
  const HostNumber& value = coefficient.value;
  return {.real_double = value.double_bits(0),
          .imaginary_double = value.double_bits(1),
          .floats = value.float_bits(0) | value.float_bits(1) << 32,
          .source = coefficient.source,
          .offset = coefficient.offset,
          .stride = coefficient.stride};
}

inline constexpr Piece kCoefficients{"coefficients", {&kArithmetic, &kCoefficientSourceEnum}, R"cl(
INLINE real host_part(coefficient_place c, bool is_imaginary) {
#if REAL_BYTES == 8
  return as_double(is_imaginary ? c.imaginary_double : c.real_double);
#elif INTEGER  // The double is a whole number, and the device need not have that type.
  const int exponent = (c.real_double >> 52 & 0x7ff) - 1023;
  const uint size = exponent < 0 ? 0 : ((ulong)c.real_double << 11 | 1UL << 63) >> (63 - exponent);
  return c.real_double < 0 ? -size : size;
#else
  return as_float((uint)(is_imaginary ? c.floats >> 32 : c.floats));
#endif
}

INLINE scalar load_coefficient(coefficient_place c, global const real* buffer, long item) {
  c.offset += item * c.stride;
#if COMPLEX
  if (c.source == COEFFICIENT_SOURCE_HOST) return (scalar)(host_part(c, false), host_part(c, true));
  const real second = c.source == COEFFICIENT_SOURCE_DEVICE_REAL ? 0 : buffer[c.offset + 1];
  const bool conjugates = c.source == COEFFICIENT_SOURCE_DEVICE_CONJUGATE;
  return conjugate_if(conjugates, (scalar)(buffer[c.offset], second));
#else
  return c.source == COEFFICIENT_SOURCE_HOST ? host_part(c, false) : buffer[c.offset];
#endif
}

#define ITEM_COEFFICIENT(x, item) load_coefficient(given.x, x##_buffer, item)
#define COEFFICIENT(x) ITEM_COEFFICIENT(x, 0)
)cl"};

/// Vectors and matrices in the formats of `Types`. Element (i, j) of a matrix is
/// data[i * row_stride + j * col_stride].
inline constexpr Piece kViews{"views", {&kArithmetic}, R"cl(
typedef struct { global const input_t* data; index_t stride; } input_vector;
typedef struct { global output_t* data; index_t stride; } output_vector;
typedef struct { global const input_t* data; index_t row_stride, col_stride; } input_matrix;
typedef struct { global output_t* data; index_t row_stride, col_stride; } output_matrix;

#define MATRIX(x) \
  {x##_buffer + given.x.offset, (index_t)given.x.row_stride, (index_t)given.x.col_stride}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
