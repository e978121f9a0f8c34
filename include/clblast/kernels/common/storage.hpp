#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/arithmetic.hpp>

namespace clblast::inline v1::detail::kernels {

/// How elements lie in memory, and how operands arrive as kernel arguments.
///
/// INPUT_FORMAT, OUTPUT_FORMAT   one of the FORMAT_ values
inline constexpr Piece kStorage{"storage", {&kArithmetic}, R"cl(
#define FORMAT_SCALAR 0
#define FORMAT_HALF 1
#define FORMAT_BFLOAT16 2
#define FORMAT_FLOAT 3  // Where a scalar is a double.
#define IS_16_BIT(format) (format == FORMAT_HALF || format == FORMAT_BFLOAT16)

// What a kernel may assume of an operand's smaller stride.
#define ACCESS_STRIDED 0
#define ACCESS_CONTIGUOUS 1
#define ACCESS_PACKETS 2  // Contiguous, and aligned for wide loads and stores.

// 16-bit elements travel as their bits. vload_half and vstore_half reach the hardware's conversions
// with no cl_khr_fp16, but OpenCL C forbids pointing them at a ushort. So the bits pass through a
// union where the compiler is known to take `half` as a member, and otherwise are converted by hand.
#if defined(cl_khr_fp16) || defined(__NV_CL_C_VERSION) || (IS_CPU_TARGET && !defined(__APPLE__))
#define HAS_HALF_MEMBERS 1
#else
#define HAS_HALF_MEMBERS 0
#endif

#if IS_16_BIT(INPUT_FORMAT) || IS_16_BIT(OUTPUT_FORMAT) || BIAS > 1
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#if HAS_HALF_MEMBERS
typedef union { ushort bits; half value[1]; } half_bits;

INLINE float from_half(ushort bits) {
  const half_bits stored = {bits};
  return vload_half(0, stored.value);
}

INLINE ushort to_half(float value) {
  half_bits stored;
  vstore_half_rte(value, 0, stored.value);
  return stored.bits;
}
#else
// The exponent's bias is 15 in a half and 127 in a float. A subnormal half counts units of 2^-24.
INLINE float from_half(ushort bits) {
  const uint size = bits & 0x7fff, rebias = size >= 0x7c00 ? 255 - 31 : 127 - 15;
  const uint wide = size < 0x400 ? as_uint(size * 0x1p-24f) : (size << 13) + (rebias << 23);
  return as_float((uint)(bits & 0x8000) << 16 | wide);
}

INLINE ushort to_half(float value) {
  const uint size = as_uint(value) & 0x7fffffff, sign = as_uint(value) >> 16 & 0x8000;
  if (isnan(value)) return sign | 0x7e00;
  if (fabs(value) >= 65520.0f) return sign | 0x7c00;
  if (fabs(value) < 0x1p-14f) return sign | (uint)rint(fabs(value) * 0x1p24f);
  return sign | (size - ((127 - 15) << 23) + 0xfff + (size >> 13 & 1)) >> 13;
}
#endif

INLINE float widen(int format, ushort bits) {
  return format == FORMAT_HALF ? from_half(bits) : as_float((uint)bits << 16);
}

// Rounds once to nearest, ties to even.
INLINE ushort narrow(int format, real exact) {
#if REAL_BYTES == 8
  // Truncating, with the last bit set if anything was lost, cannot make or break a tie.
  const float truncated = convert_float_rtz(exact);
  const float value = as_float(as_uint(truncated) | (truncated != exact));
#else
  const float value = exact;
#endif
  if (format == FORMAT_HALF) return to_half(value);
  const uint bits = as_uint(value);
  return (isnan(value) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
#endif

// An element is one part, or two if it is complex.
#if IS_16_BIT(INPUT_FORMAT)
#define INPUT_PART ushort
typedef ushort input_t;
INLINE scalar from_input(input_t x) { return widen(INPUT_FORMAT, x); }
#else
#if INPUT_FORMAT == FORMAT_FLOAT
#define INPUT_PART float
typedef float input_t;
#else
#define INPUT_PART REAL
typedef scalar input_t;
#endif
INLINE scalar from_input(input_t x) { return x; }
#endif

#if IS_16_BIT(OUTPUT_FORMAT)
#define OUTPUT_PART ushort
typedef ushort output_t;
INLINE scalar from_output(output_t x) { return widen(OUTPUT_FORMAT, x); }
INLINE output_t to_output(scalar x) { return narrow(OUTPUT_FORMAT, x); }
#else
#if OUTPUT_FORMAT == FORMAT_FLOAT
#define OUTPUT_PART float
typedef float output_t;
#else
#define OUTPUT_PART REAL
typedef scalar output_t;
#endif
INLINE scalar from_output(output_t x) { return x; }
INLINE output_t to_output(scalar x) { return x; }
#endif

typedef struct { global const input_t* data; index_t stride; } input_vector;
typedef struct { global output_t* data; index_t stride; } output_vector;

// Element (i, j) is data[i * row_stride + j * col_stride].
typedef struct {
  global const input_t* data;
  index_t row_stride, col_stride;
} input_matrix;

typedef struct {
  global output_t* data;
  index_t row_stride, col_stride;
} output_matrix;

// An operand x arrives as a parameter `x_buffer`, and a member `x` of the last parameter, `given`.
#define BUFFER(element, x) global element* x##_buffer
#define UNSHARED_BUFFER(element, x) global element* restrict x##_buffer

typedef struct { long offset, stride, conjugated; } vector_place;
typedef struct { long offset, row_stride, col_stride; } matrix_place;
#define MATRIX(x) \
  {x##_buffer + given.x.offset, (index_t)given.x.row_stride, (index_t)given.x.col_stride}

// alpha or beta: a value from the host, or an element on the device.
#define FROM_HOST 0
#define FROM_DEVICE_REAL 1
#define FROM_DEVICE_COMPLEX 2
#define FROM_DEVICE_CONJUGATE 3

typedef struct {
  real parts[16 / REAL_BYTES];
  long source, offset, stride;
} coefficient;

INLINE scalar load_coefficient(coefficient c, global const real* buffer, long item) {
  c.offset += item * c.stride;
#if COMPLEX
  if (c.source == FROM_HOST) return (scalar)(c.parts[0], c.parts[1]);
  const real second = c.source == FROM_DEVICE_REAL ? 0 : buffer[c.offset + 1];
  return conjugate_if(c.source == FROM_DEVICE_CONJUGATE, (scalar)(buffer[c.offset], second));
#else
  return c.source == FROM_HOST ? c.parts[0] : buffer[c.offset];
#endif
}

#define ITEM_COEFFICIENT(x, item) load_coefficient(given.x, x##_buffer, item)
#define COEFFICIENT(x) ITEM_COEFFICIENT(x, 0)
)cl"};

}  // namespace clblast::inline v1::detail::kernels
