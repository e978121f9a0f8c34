#pragma once

#include <string_view>

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// How elements lie in memory, and how operands arrive as kernel arguments.
///
/// INPUT_FORMAT, OUTPUT_FORMAT   one of the FORMAT_ values
inline constexpr std::string_view kStorage = R"cl(
#define FORMAT_SCALAR 0
#define FORMAT_HALF 1
#define FORMAT_BFLOAT16 2

// 16-bit elements travel as their bits. vload_half and vstore_half need no cl_khr_fp16.
#if INPUT_FORMAT != FORMAT_SCALAR || OUTPUT_FORMAT != FORMAT_SCALAR
INLINE float widen(int format, ushort bits) {
  return format == FORMAT_HALF ? vload_half(0, (const half*)&bits) : as_float((uint)bits << 16);
}

// Rounds to nearest, ties to even.
INLINE ushort narrow(int format, float value) {
  if (format == FORMAT_HALF) {
    ushort bits;
    vstore_half_rte(value, 0, (half*)&bits);
    return bits;
  }
  const uint bits = as_uint(value);
  return (isnan(value) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
#endif

#if INPUT_FORMAT == FORMAT_SCALAR
typedef scalar input_t;
INLINE scalar from_input(input_t x) { return x; }
#else
typedef ushort input_t;
INLINE scalar from_input(input_t x) { return widen(INPUT_FORMAT, x); }
#endif

#if OUTPUT_FORMAT == FORMAT_SCALAR
typedef scalar output_t;
INLINE scalar from_output(output_t x) { return x; }
INLINE output_t to_output(scalar x) { return x; }
#else
typedef ushort output_t;
INLINE scalar from_output(output_t x) { return widen(OUTPUT_FORMAT, x); }
INLINE output_t to_output(scalar x) { return narrow(OUTPUT_FORMAT, x); }
#endif

// Element (i, j) is data[i * row_stride + j * col_stride].
typedef struct {
  global const input_t* data;
  index_t row_stride, col_stride;
} input_matrix;

typedef struct {
  global output_t* data;
  index_t row_stride, col_stride;
} output_matrix;

#define MATRIX_PARAMETERS(element, x) \
  global element* restrict x##_buffer, long x##_offset, long x##_row_stride, long x##_col_stride
#define MATRIX(x) {x##_buffer + x##_offset, (index_t)x##_row_stride, (index_t)x##_col_stride}

// alpha or beta: a value from the host, or one element on the device.
#define FROM_HOST 0
#define FROM_DEVICE_REAL 1
#define FROM_DEVICE_COMPLEX 2
#define FROM_DEVICE_CONJUGATE 3

INLINE scalar load_coefficient(scalar value, int source, global const real* buffer, long offset) {
  if (source == FROM_HOST) return value;
#if COMPLEX
  const real second = source == FROM_DEVICE_REAL ? 0 : buffer[offset + 1];
  return conjugate_if(source == FROM_DEVICE_CONJUGATE, (scalar)(buffer[offset], second));
#else
  return buffer[offset];
#endif
}

#define COEFFICIENT_PARAMETERS(x) \
  scalar x##_value, int x##_source, global const real* x##_buffer, long x##_offset
#define COEFFICIENT(x) load_coefficient(x##_value, x##_source, x##_buffer, x##_offset)
)cl";

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
