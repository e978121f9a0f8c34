#pragma once

#include <clblast/kernels/common/formats.hpp>

// GGUF's quantised formats. Each comment lists a block's fields by their offsets in bytes. Group g
// is weights 16 g to 16 g + 15 of a block.

namespace clblast::inline v1::detail::kernels {

/// Blocks that hold a half lie at even addresses.
inline constexpr Piece kBlockFields{"block_fields", {&kHalfConversions}, R"cl(
INLINE float half_at(global const uchar* field) { return from_half(*(global const ushort*)field); }
INLINE void set_half_at(global uchar* field, float x) { *(global ushort*)field = to_half(x); }

INLINE char16 bytes_at(global const uchar* field) {
  return as_char16(vload8(0, (global const ushort*)field));
}

// `count` bits of each byte, from bit `first` up. Bytes are shifted in whole words, since most
// chips cannot shift single ones.
INLINE char16 bits_of_bytes(char16 bytes, int first, int count) {
  return as_char16(as_uint4(bytes) >> first & 0x01010101 * ((1 << count) - 1));
}

// The weight of the largest magnitude, with its sign. It is the first of equals, or else a NaN.
INLINE float extreme_of(const float weights[32]) {
  float extreme = weights[0];
  UNROLL for (int i = 1; i < 32; ++i) {
    if (fabs(weights[i]) > fabs(extreme) || isnan(weights[i])) extreme = weights[i];
  }
  return extreme;
}

// It gives 0 where 1 / d is not finite.
INLINE float in_units_of(float d, float weight) {
  const float count = weight * (1 / d);
  return isfinite(count) ? count : 0;
}
)cl"};

/// 0: the half d. 2: 32 signed bytes q. A weight is d q.
inline constexpr Piece kQ8Code{"q8_0_format", {&kBlockFields}, R"cl(
INLINE float16 DECODE_GROUP(global const uchar* block, int g) {
  return half_at(block) * convert_float16(bytes_at(block + 2 + 16 * g));
}

INLINE void ENCODE_BLOCK(global uchar* block, const float weights[32]) {
  const float d = fabs(extreme_of(weights)) / 127;
  set_half_at(block, d);
  UNROLL for (int i = 0; i < 32; ++i) {
    block[2 + i] = convert_char_sat(round(in_units_of(d, weights[i])));
  }
}
)cl"};

/// 0: the half d. 2: 16 bytes, whose low nibbles are group 0. A weight is d (nibble - 8).
inline constexpr Piece kQ4Code{"q4_0_format", {&kBlockFields}, R"cl(
INLINE float16 DECODE_GROUP(global const uchar* block, int g) {
  return half_at(block) * convert_float16(bits_of_bytes(bytes_at(block + 2), 4 * g, 4) - (char)8);
}

INLINE void ENCODE_BLOCK(global uchar* block, const float weights[32]) {
  const float d = extreme_of(weights) / -8;
  set_half_at(block, d);
  UNROLL for (int i = 0; i < 16; ++i) {
    const float2 counts = (float2)(in_units_of(d, weights[i]), in_units_of(d, weights[i + 16]));
    const int2 nibbles = clamp(convert_int2(counts + 8.5f), (int2)0, (int2)15);
    block[2 + i] = nibbles.x | nibbles.y << 4;
  }
}
)cl"};

/// 0: an exponent e. 1: nibbles as in Q4_0. A nibble is a sign and the index of 0, 1, 2, 3, 4, 6, 8
/// or 12, and a weight is that times 2^(e - 128).
inline constexpr Piece kMxfp4Code{"mxfp4_format", {&kBlockFields}, R"cl(
INLINE float16 DECODE_GROUP(global const uchar* block, int g) {
  const uint e = block[0];
  const char16 nibbles = bits_of_bytes(as_char16(vload16(0, block + 1)), 4 * g, 4);
  const char16 index = nibbles & (char)7;
  const char16 size = max(index, index + index - (char)4) + (index == (char)7 & (char)2);
  return as_float(e < 2 ? 0x200000 << e : (e - 1) << 23) *
         convert_float16(nibbles > (char)7 ? -size : size);
}
)cl"};

/// 0: the half d. 2: the half dmin. 4: a scale and a minimum of 6 bits for each run of 32 weights.
/// 16: nibbles, of which each 32 bytes have one run low and the next high. A weight is
/// d scale nibble - dmin minimum.
inline constexpr Piece kQ4KCode{"q4_k_format", {&kBlockFields}, R"cl(
INLINE float16 DECODE_GROUP(global const uchar* block, int g) {
  // The first four runs have the low 6 bits of bytes 0 to 3, and of 4 to 7. The others have the
  // nibbles of bytes 8 to 11, under the top 2 bits of those eight.
  const int run = g / 2;
  global const uchar* six_bits = block + 4 + run % 4;
  const int scale = run < 4 ? six_bits[0] & 63 : (six_bits[8] & 15) | six_bits[0] >> 6 << 4;
  const int minimum = run < 4 ? six_bits[4] & 63 : six_bits[8] >> 4 | six_bits[4] >> 6 << 4;
  const char16 bytes = bytes_at(block + 16 + run / 2 * 32 + g % 2 * 16);
  return half_at(block) * scale * convert_float16(bits_of_bytes(bytes, run % 2 * 4, 4)) -
         half_at(block + 2) * minimum;
}
)cl"};

/// 0: the low 4 bits of each q. 128: the top 2 bits. 192: a signed scale for each group. 208: the
/// half d. A weight is d scale (q - 32).
inline constexpr Piece kQ6KCode{"q6_k_format", {&kBlockFields}, R"cl(
INLINE float16 DECODE_GROUP(global const uchar* block, int g) {
  // Each half of the block has 64 bytes of nibbles and 32 of pairs, for its four runs of 32.
  const int first = g / 8, run = g / 2 % 4;
  const char16 low = bits_of_bytes(bytes_at(block + 64 * first + g % 4 * 16), run / 2 * 4, 4);
  const char16 high = bits_of_bytes(bytes_at(block + 128 + 32 * first + g % 2 * 16), 2 * run, 2);
  const char16 q = low | as_char16(as_uint4(high) << 4);
  return half_at(block + 208) * (char)block[192 + g] * convert_float16(q - (char)32);
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels

namespace clblast::inline v1::detail::formats {

template <Index Bytes>
constexpr FormatRow block_format(std::string_view name, Index weights, const kernels::Piece& code) {
  return {.name = name,
          .bits = 8 * Bytes,
          .block = weights,
          .accumulator = &kFloat,
          .opaque = &kOpaque<Bytes>,
          .loaded_type = "float",
          .code = &code};
}

inline constexpr FormatRow kQ8 = block_format<34>("q8_0", 32, kernels::kQ8Code);
inline constexpr FormatRow kQ4 = block_format<18>("q4_0", 32, kernels::kQ4Code);
inline constexpr FormatRow kMxfp4 = block_format<17>("mxfp4", 32, kernels::kMxfp4Code);
inline constexpr FormatRow kQ4K = block_format<144>("q4_k", 256, kernels::kQ4KCode);
inline constexpr FormatRow kQ6K = block_format<210>("q6_k", 256, kernels::kQ6KCode);

}  // namespace clblast::inline v1::detail::formats
