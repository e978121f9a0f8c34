#pragma once

#include <clblast/kernels/common/formats.hpp>

// The storage formats with one byte for each element.

namespace clblast::inline v1::detail::kernels {

inline constexpr Piece kInt8Code{"int8_format", {}, R"cl(
INLINE scalar DECODE(STORED x) { return x; }
INLINE char ENCODE(scalar x) { return convert_char_sat_rte(x == x ? x : 0); }
#ifdef LANES
#define HAS_DECODE_LANES
INLINE lanes DECODE_LANES(STORED_LANES values) { return CONVERT(REAL, values); }
#endif
)cl"};

/// A float of 8 bits has a sign, 7 - `fraction_bits` bits of exponent, and then the fraction.
inline constexpr Piece kFloat8Conversions{"float8_conversions", {&kRoundingToOdd}, R"cl(
#define FLOAT8_BIAS ((1 << (6 - fraction_bits)) - 1)
#define FLOAT8_UNIT as_float((128 - FLOAT8_BIAS - fraction_bits) << 23)  // Of a subnormal number.

// `size` is a finite number with no sign.
INLINE float from_float8(uint size, int fraction_bits) {
  return size >> fraction_bits == 0
             ? size * FLOAT8_UNIT
             : as_float((size << (23 - fraction_bits)) + ((127 - FLOAT8_BIAS) << 23));
}

// To nearest, with ties to even.
INLINE uint to_float8(float size, int fraction_bits) {
  if (size < FLOAT8_UNIT * (1 << fraction_bits)) return (uint)rint(size / FLOAT8_UNIT);
  const uint bits = as_uint(size) - ((127 - FLOAT8_BIAS) << 23), dropped = 23 - fraction_bits;
  return (bits + (1 << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
}

INLINE float with_sign_of_byte(uint bits, float size) {
  return as_float(as_uint(size) | bits >> 7 << 31);
}
)cl"};

/// It has no infinity, and its NaN has all ones.
inline constexpr Piece kE4M3Code{"e4m3_format", {&kFloat8Conversions}, R"cl(
INLINE scalar DECODE(uchar bits) {
  const uint size = bits & 0x7f;
  return with_sign_of_byte(bits, size == 0x7f ? as_float(0x7fc00000) : from_float8(size, 3));
}

INLINE uchar ENCODE(scalar x) {
  const float rounded = rounded_to_odd(x);
  return as_uint(rounded) >> 31 << 7 |
         (isfinite(x) ? to_float8(fmin(fabs(rounded), 448.0f), 3) : 0x7f);
}
)cl"};

/// It is the upper byte of a half.
inline constexpr Piece kE5M2Code{"e5m2_format", {&kFloat8Conversions, &kHalfConversions}, R"cl(
INLINE scalar DECODE(uchar bits) { return from_half(bits << 8); }

INLINE uchar ENCODE(scalar x) {
  const float rounded = rounded_to_odd(x);
  return as_uint(rounded) >> 31 << 7 |
         (isfinite(x) ? to_float8(fmin(fabs(rounded), 57344.0f), 2) : isnan(x) ? 0x7e : 0x7c);
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels

namespace clblast::inline v1::detail::formats {

inline constexpr FormatRow kInt8{.name = "int8",
                                 .bits = 8,
                                 .accumulator = &kFloat,
                                 .loaded_type = "char",
                                 .code = &kernels::kInt8Code};
inline constexpr FormatRow kE4M3{.name = "e4m3",
                                 .bits = 8,
                                 .accumulator = &kFloat,
                                 .loaded_type = "uchar",
                                 .code = &kernels::kE4M3Code};
inline constexpr FormatRow kE5M2{.name = "e5m2",
                                 .bits = 8,
                                 .accumulator = &kFloat,
                                 .loaded_type = "uchar",
                                 .code = &kernels::kE5M2Code};

}  // namespace clblast::inline v1::detail::formats

namespace clblast::inline v1::detail {

constexpr bool is_float8(Format format) {
  return format == formats::kE4M3 || format == formats::kE5M2;
}

}  // namespace clblast::inline v1::detail
