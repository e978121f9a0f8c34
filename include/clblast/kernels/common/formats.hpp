#pragma once

#include <array>

#include <clblast/detail/core/format.hpp>
#include <clblast/kernels/common/arithmetic.hpp>
#include <clblast/kernels/common/half_precision.hpp>

namespace clblast::inline v1::detail::kernels {

// Each operand of a kernel has a format, whose code stands in the program once for each operand
// that has it. There, OPERAND is the operand's name and PART is the row's `loaded_type`. For an
// operand called x, these names are defined:
//
//   In the format's code   In the kernel    What it is
//   STORED                 x_t              What loading one element gives: the row's
//                                           `loaded_type`, or a pair of those if it is complex.
//   DECODE                 from_x           Converts that to a `scalar`.
//   ENCODE                 to_x             Rounds a `scalar` to it.
//   LOAD                   x_load           Loads element i of a buffer.
//   DECODE_LANES           from_x_lanes     DECODE for a whole chunk, if the kernel has LANES.
//   ENCODE_LANES           to_x_lanes       ENCODE, likewise.
//   UNPACK                 x_unpack         Gives some elements of a block, as a `weight_run`.
//   ENCODE_BLOCK           to_x_block       Rounds an array of floats to a block.
//                          X_BITS, X_BLOCK  The row's `bits` and `block`.
//
// A format of single elements must define DECODE and ENCODE. It may define the functions on chunks,
// and then says so with the macro HAS_DECODE_LANES or HAS_ENCODE_LANES. DECODE must give 0 for a
// value whose bits are all zero, since kernels pad tiles and chunks with those.
//
// In a format with blocks, the number of elements in each is a power of two, and at least 16. It
// must define UNPACK, with the help of kBlockFields, and may define ENCODE_BLOCK.

inline constexpr Piece kOperandNames{"operand_names", {&kArithmetic}, R"cl(
#define STORED JOIN(OPERAND, _t)
#define DECODE JOIN(from_, OPERAND)
#define ENCODE JOIN(to_, OPERAND)
#define LOAD JOIN(OPERAND, _load)
#define STORED_LANES JOIN(OPERAND, _lanes)
#define DECODE_LANES JOIN(DECODE, _lanes)
#define ENCODE_LANES JOIN(ENCODE, _lanes)
#define STORED_CHUNK JOIN(OPERAND, _chunk)
#define UNPACK JOIN(OPERAND, _unpack)
#define ENCODE_BLOCK JOIN(ENCODE, _block)

// A chunk is the CHUNK consecutive elements that fill one vector of LANES real numbers.
#ifdef LANES
#define CHUNK (LANES / (1 + COMPLEX))
#define CONVERT(part, values) JOIN(JOIN(convert_, part), LANES)(values)
typedef JOIN(REAL, LANES) lanes;
typedef union { lanes all; real lane[LANES]; scalar at[CHUNK]; } chunk;
#endif
)cl"};

/// It comes before the code of each operand's format.
inline constexpr Piece kOperandPrologue{"operand_prologue", {&kOperandNames}, R"cl(
typedef PART JOIN(OPERAND, _part);
#if COMPLEX
typedef JOIN(PART, 2) STORED;
#else
typedef PART STORED;
#endif
#ifdef LANES
typedef JOIN(PART, LANES) STORED_LANES;
typedef union { STORED_LANES all; STORED at[CHUNK]; } STORED_CHUNK;
#endif
)cl"};

/// It comes after the code of a format of single elements, and defines what that has left out.
inline constexpr Piece kElementDefaults{"element_defaults", {}, R"cl(
INLINE STORED LOAD(global const void* data, long i) { return ((global const STORED*)data)[i]; }

#if defined(LANES) && !defined(HAS_DECODE_LANES)
INLINE lanes DECODE_LANES(STORED_LANES values) {
  const STORED_CHUNK stored = {values};
  chunk elements;
  UNROLL for (int e = 0; e < CHUNK; ++e) elements.at[e] = DECODE(stored.at[e]);
  return elements.all;
}
#endif
#if defined(LANES) && !defined(HAS_ENCODE_LANES)
INLINE STORED_LANES ENCODE_LANES(lanes values) {
  const chunk elements = {values};
  STORED_CHUNK stored;
  UNROLL for (int e = 0; e < CHUNK; ++e) stored.at[e] = ENCODE(elements.at[e]);
  return stored.all;
}
#endif
#undef HAS_DECODE_LANES
#undef HAS_ENCODE_LANES
)cl"};

/// The same for a format with blocks. Loading one element decodes its whole run, so kernels that
/// are meant to be fast take runs.
inline constexpr Piece kBlockDefaults{"block_defaults", {}, R"cl(
#ifdef BLOCKS_ARE_LOCAL
float LOAD(global const void* data, long i);  // Only code that such a kernel never calls names it.
#else
INLINE global const uchar* JOIN(OPERAND, _block_of)(global const void* data, ulong i) {
  return (global const uchar*)data +
         i / JOIN(OPERAND_MACROS, _BLOCK) * (JOIN(OPERAND_MACROS, _BITS) / 8);
}

// The run that has element i.
INLINE unpacked_weights JOIN(LOAD, _run)(global const void* data, ulong i) {
  const int in_block = i % JOIN(OPERAND_MACROS, _BLOCK);
  return weights_of(UNPACK(JOIN(OPERAND, _block_of)(data, i), in_block / 16, i & (16 - UNPACKED)));
}

INLINE float LOAD(global const void* data, long i) {
  const union { unpacked_weights all; float at[UNPACKED]; } run = {JOIN(LOAD, _run)(data, i)};
  return run.at[i & (UNPACKED - 1)];
}
#endif

INLINE scalar DECODE(float x) { return x; }
)cl"};

// The formats convert whole vectors where they can, since compilers do not always rebuild a vector
// operation from its elements.

inline constexpr Piece kNativeCode{"native_format", {}, R"cl(
INLINE scalar DECODE(STORED x) { return x; }
INLINE STORED ENCODE(scalar x) { return x; }
#ifdef LANES
#define HAS_DECODE_LANES
#define HAS_ENCODE_LANES
INLINE lanes DECODE_LANES(STORED_LANES values) { return CONVERT(REAL, values); }
INLINE STORED_LANES ENCODE_LANES(lanes values) { return CONVERT(PART, values); }
#endif
)cl"};

inline constexpr Piece kHalfCode{"half_format", {&kHalfConversions}, R"cl(
INLINE scalar DECODE(ushort bits) { return from_half(bits); }
INLINE ushort ENCODE(scalar x) { return to_half(rounded_to_odd(x)); }
#if defined(LANES) && HAS_HALF_MEMBERS
#define HAS_DECODE_LANES
INLINE lanes DECODE_LANES(STORED_LANES values) {
  const union { STORED_LANES bits; half at[LANES]; } halves = {values};
  return CONVERT(REAL, JOIN(vload_half, LANES)(0, halves.at));
}
#endif
#if defined(LANES) && REAL_BYTES == 4 && HAS_HALF_MEMBERS
#define HAS_ENCODE_LANES
INLINE STORED_LANES ENCODE_LANES(lanes values) {
  union { STORED_LANES bits; half at[LANES]; } halves;
  JOIN(JOIN(vstore_half, LANES), _rte)(values, 0, halves.at);
  return halves.bits;
}
#endif
)cl"};

inline constexpr Piece kBFloat16Code{
    "bfloat16_format", {&kRoundingToOdd, &kBFloat16Conversions}, R"cl(
INLINE scalar DECODE(ushort bits) { return from_bfloat16(bits); }
INLINE ushort ENCODE(scalar x) { return to_bfloat16(rounded_to_odd(x)); }
#ifdef LANES
#define HAS_DECODE_LANES
INLINE lanes DECODE_LANES(STORED_LANES values) {
  return CONVERT(REAL, JOIN(as_float, LANES)(CONVERT(uint, values) << 16));
}
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels

namespace clblast::inline v1::detail {

/// The table of formats.
namespace formats {

inline constexpr FormatRow kFloat{
    .name = "float", .bits = 32, .loaded_type = "float", .code = &kernels::kNativeCode};
inline constexpr FormatRow kDouble{
    .name = "double", .bits = 64, .loaded_type = "double", .code = &kernels::kNativeCode};
inline constexpr FormatRow kComplexFloat{.name = "complex_float",
                                         .bits = 64,
                                         .real = &kFloat,
                                         .loaded_type = "float",
                                         .code = &kernels::kNativeCode};
inline constexpr FormatRow kComplexDouble{.name = "complex_double",
                                          .bits = 128,
                                          .real = &kDouble,
                                          .loaded_type = "double",
                                          .code = &kernels::kNativeCode};
inline constexpr FormatRow kHalf{.name = "half",
                                 .bits = 16,
                                 .accumulator = &kFloat,
                                 .loaded_type = "ushort",
                                 .code = &kernels::kHalfCode};
inline constexpr FormatRow kBFloat16{.name = "bfloat16",
                                     .bits = 16,
                                     .accumulator = &kFloat,
                                     .loaded_type = "ushort",
                                     .code = &kernels::kBFloat16Code};

}  // namespace formats

/// The formats that all routines take, and that a profile can name.
inline constexpr auto kElementFormats =
    std::to_array<Format>({formats::kFloat, formats::kDouble, formats::kComplexFloat,
                           formats::kComplexDouble, formats::kHalf, formats::kBFloat16});

}  // namespace clblast::inline v1::detail
