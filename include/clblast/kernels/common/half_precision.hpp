#pragma once

#include <clblast/kernels/common/arithmetic.hpp>

namespace clblast::inline v1::detail::kernels {

/// The first step of rounding to a 16-bit format. It truncates a double, and sets the last bit if
/// anything was lost. That cannot make or break a tie, so the two steps round as one would.
inline constexpr Piece kRoundingToOdd{"rounding_to_odd", {&kArithmetic}, R"cl(
INLINE float rounded_to_odd(real exact) {
#if REAL_BYTES == 8
  const float truncated = convert_float_rtz(exact);
  return as_float(as_uint(truncated) | (truncated != exact));
#else
  return exact;
#endif
}
)cl"};

/// A bfloat16 is the upper half of a float. Encoding rounds to nearest, with ties to even.
inline constexpr Piece kBFloat16Conversions{"bfloat16_conversions", {}, R"cl(
INLINE float from_bfloat16(ushort bits) { return as_float((uint)bits << 16); }

INLINE ushort to_bfloat16(float value) {
  const uint bits = as_uint(value);
  return (isnan(value) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
)cl"};

/// Conversions between a float and the bits of a half, rounding to nearest with ties to even.
inline constexpr Piece kHalfConversions{"half_conversions", {&kRoundingToOdd}, R"cl(
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// vload_half and vstore_half reach the hardware's conversions with no cl_khr_fp16, but OpenCL C
// forbids pointing them at a ushort. So the bits pass through a union where the compiler is known
// to take `half` as a member, and otherwise are converted by hand.
#if defined(cl_khr_fp16) || defined(__NV_CL_C_VERSION) || (IS_CPU_TARGET && !defined(__APPLE__))
#define HAS_HALF_MEMBERS 1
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
#define HAS_HALF_MEMBERS 0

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
)cl"};

}  // namespace clblast::inline v1::detail::kernels
