#pragma once

#include <clblast/kernels/common/formats.hpp>

// GGUF's quantised formats. Each comment lists a block's fields by their offsets in bytes. Group g
// is weights 16 g to 16 g + 15 of a block.

namespace clblast::inline v1::detail::kernels {

/// What the formats' code is written with. A weight is scale (code - bias) - minimum, where a code
/// is one unsigned byte, and below 128 unless that is the bias. A format unpacks a run of UNPACKED
/// weights at a time, from weight `first` of group g. It takes them apart in whole words, so one
/// text serves CPUs and GPUs. Blocks that have a half lie at even addresses.
inline constexpr Piece kBlockFields{"block_fields", {&kBasics, &kHalfConversions}, R"cl(
#ifdef BLOCKS_ARE_LOCAL
#define BLOCK_SPACE local
#define BLOCKS_ARE_ALIGNED 1
#else
#define BLOCK_SPACE global
#define BLOCKS_ARE_ALIGNED 0  // A buffer over the user's own array need not be.
#endif
typedef BLOCK_SPACE const uchar* block_bytes;

INLINE ushort two_bytes_at(block_bytes field) { return *(BLOCK_SPACE const ushort*)field; }

INLINE uint word_at(block_bytes field, int block_size) {
  if (block_size % 4 == 0 && BLOCKS_ARE_ALIGNED) return *(BLOCK_SPACE const uint*)field;
  if (block_size % 2 == 0) return two_bytes_at(field) | (uint)two_bytes_at(field + 2) << 16;
  return field[0] | field[1] << 8 | field[2] << 16 | (uint)field[3] << 24;
}

#define EACH_CODE 0x01010101u

// Each code less the bias, as a vector of signed bytes.
#define AS_SIGNED(codes, bias) \
  JOIN(as_char, UNPACKED)(JOIN(as_uchar, UNPACKED)(codes) - (uchar)(bias))

#if IS_CPU_TARGET
#define UNPACKED 16
typedef uint4 code_words;
typedef uchar16 __attribute__((aligned(1))) unaligned_bytes;  // vload16 may be taken apart.

INLINE code_words load_codes(block_bytes field, int block_size) {
  return as_uint4(*(BLOCK_SPACE const unaligned_bytes*)field);
}

// PoCL's convert_float16 would widen the bytes in several parts.
INLINE float16 unbiased(code_words codes, int bias) {
  return __builtin_convertvector(AS_SIGNED(codes, bias), float16);
}

// `factor` times byte i. The compiler keeps all eight products for the runs that follow.
INLINE float times_byte(float factor, uint2 bytes, int i) {
  const float8 products = factor * convert_float8(as_uchar8(bytes));
  return ((union { float8 all; float at[8]; }){products}).at[i];
}
#else
// Four neighbouring work-items share a group, so that together they read consecutive bytes.
#define UNPACKED 4
typedef uint code_words;

INLINE code_words load_codes(block_bytes field, int block_size) {
  return word_at(field, block_size);
}

INLINE float times_byte(float factor, uint2 bytes, int i) {
  return factor * ((i < 4 ? bytes.x : bytes.y) >> i % 4 * 8 & 0xff);
}

// A GPU is slow to convert integers, so each code is set into the low bits of 2^23 instead.
INLINE float4 unbiased(code_words codes, int bias) {
  return as_float4((uint4)codes >> (uint4)(0, 8, 16, 24) & 0xff | 0x4b000000) - (0x1p23f + bias);
}
#endif

// Signed bytes, with a bias of 128.
INLINE code_words load_signed_codes(block_bytes field, int block_size) {
  return load_codes(field, block_size) ^ 128 * EACH_CODE;
}

// `count` bits of each code, from bit `first` up.
INLINE code_words bits_of(code_words codes, int first, int count) {
  return codes >> first & EACH_CODE * ((1 << count) - 1);
}

// PoCL converts a vector of halves with one instruction, but a single one in software.
INLINE float half_at(block_bytes field) {
#if IS_CPU_TARGET && HAS_HALF_MEMBERS
  const union { ushort8 bits; half at[8]; } copies = {(ushort8)two_bytes_at(field)};
  return vload_half8(0, copies.at).s0;
#else
  return from_half(two_bytes_at(field));
#endif
}

// The last three members are constants of the format.
typedef struct {
  code_words codes;
  float scale, minimum;
  int bias, groups_per_scale, has_minimum;
} weight_run;

typedef JOIN(float, UNPACKED) unpacked_weights;

INLINE unpacked_weights weights_of(weight_run run) {
  return run.scale * unbiased(run.codes, run.bias) - run.minimum;
}

#define BLOCK_SIZE (JOIN(OPERAND_MACROS, _BITS) / 8)
#define CODES_AT(field) load_codes(field, BLOCK_SIZE)

INLINE void set_half_at(global uchar* field, float x) { *(global ushort*)field = to_half(x); }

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
INLINE weight_run UNPACK(block_bytes block, int g, int first) {
  const code_words codes = load_signed_codes(block + 2 + 16 * g + first, BLOCK_SIZE);
  return (weight_run){codes, half_at(block), 0, 128, 2, false};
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
INLINE weight_run UNPACK(block_bytes block, int g, int first) {
  const code_words codes = bits_of(CODES_AT(block + 2 + first), 4 * g, 4);
  return (weight_run){codes, half_at(block), 0, 8, 2, false};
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
INLINE weight_run UNPACK(block_bytes block, int g, int first) {
  const uint e = block[0];
  const code_words nibbles = CODES_AT(block + 1 + first) >> 4 * g;
#if IS_CPU_TARGET
  // The compiler makes this one shuffle.
  const uchar16 table = {16, 17, 18, 19, 20, 22, 24, 28, 16, 15, 14, 13, 12, 10, 8, 4};
  uchar16 bytes = as_uchar16(bits_of(nibbles, 0, 4));
  UNROLL for (int i = 0; i < 16; ++i) bytes[i] = table[bytes[i]];
  const code_words codes = as_uint4(bytes);
#else
  const code_words index = bits_of(nibbles, 0, 3);
  const code_words sign = bits_of(nibbles, 3, 1), is_large = bits_of(nibbles, 2, 1);
  const code_words size = index + (index & 3 * is_large) + 2 * (is_large & index & index >> 1);
  // 16 - size is 1 more than size with its four bits inverted.
  const code_words codes = (size ^ 15 * sign) + (16 * EACH_CODE - 15 * sign);
#endif
  return (weight_run){codes, as_float(e < 2 ? 0x200000 << e : (e - 1) << 23), 0, 16, 2, false};
}
)cl"};

/// 0: the half d. 2: the half dmin. 4: a scale and a minimum of 6 bits for each run of 32 weights.
/// 16: nibbles, of which each 32 bytes have one run low and the next high. A weight is
/// d scale nibble - dmin minimum.
inline constexpr Piece kQ4KCode{"q4_k_format", {&kBlockFields}, R"cl(
INLINE weight_run UNPACK(block_bytes block, int g, int first) {
  // The first four runs have the low 6 bits of bytes 0 to 3, and of 4 to 7. The others have the
  // nibbles of bytes 8 to 11, under the top 2 bits of those eight.
  const int run = g / 2;
  const uint of_scales = word_at(block + 4, BLOCK_SIZE), of_minima = word_at(block + 8, BLOCK_SIZE);
  const uint nibbles = word_at(block + 12, BLOCK_SIZE), six = 0x3f3f3f3f, four = 0x0f0f0f0f;
  const uint2 scales = {of_scales & six, (nibbles & four) | (of_scales & ~six) >> 2};
  const uint2 minima = {of_minima & six, (nibbles >> 4 & four) | (of_minima & ~six) >> 2};
  const code_words bytes = CODES_AT(block + 16 + run / 2 * 32 + g % 2 * 16 + first);
  return (weight_run){bits_of(bytes, run % 2 * 4, 4), times_byte(half_at(block), scales, run),
                      times_byte(half_at(block + 2), minima, run), 0, 2, true};
}
)cl"};

/// 0: the low 4 bits of each q. 128: the top 2 bits. 192: a signed scale for each group. 208: the
/// half d. A weight is d scale (q - 32).
inline constexpr Piece kQ6KCode{"q6_k_format", {&kBlockFields}, R"cl(
INLINE weight_run UNPACK(block_bytes block, int g, int first) {
  // Each half of the block has 64 bytes of nibbles and 32 of pairs, for its four runs of 32.
  const int upper = g / 8, run = g / 2 % 4;
  const block_bytes own = block + first;
  const code_words low = bits_of(CODES_AT(own + 64 * upper + g % 4 * 16), run / 2 * 4, 4);
  const code_words high = bits_of(CODES_AT(own + 128 + 32 * upper + g % 2 * 16), 2 * run, 2);
  const float scale = half_at(block + 208) * (char)block[192 + g];
  return (weight_run){low | high << 4, scale, 0, 32, 1, false};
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
