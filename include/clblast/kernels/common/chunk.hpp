#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/storage.hpp>

namespace clblast::inline v1::detail::kernels {

/// Chunks of consecutive elements, which fill one vector of reals: how they move, and their
/// arithmetic.
///
/// LANES    reals in a chunk
/// ACCESS   one of the ACCESS_ values, for all vectors of the call
inline constexpr Piece kChunk{"chunk", {&kStorage}, R"cl(
#define CHUNK (LANES / (1 + COMPLEX))
#define CONVERT(part, values) JOIN(JOIN(convert_, part), LANES)(values)
typedef JOIN(REAL, LANES) lanes;
typedef JOIN(INPUT_PART, LANES) input_lanes;
typedef JOIN(OUTPUT_PART, LANES) output_lanes;
typedef union { lanes all; real lane[LANES]; scalar at[CHUNK]; } chunk;
typedef union { input_lanes all; input_t at[CHUNK]; } input_chunk;
typedef union { output_lanes all; output_t at[CHUNK]; } output_chunk;

#define VECTOR(x) \
  {x##_buffer + given.x.offset, ACCESS == ACCESS_STRIDED ? (index_t)given.x.stride : 1}

#if ACCESS == ACCESS_PACKETS
#define LOAD_LANES(part, from) (*(global const JOIN(part, LANES)*)(from))
#define STORE_LANES(part, to, value) (*(global JOIN(part, LANES)*)(to) = (value))
#else
#define LOAD_LANES(part, from) JOIN(vload, LANES)(0, (global const part*)(from))
#define STORE_LANES(part, to, value) JOIN(vstore, LANES)(value, 0, (global part*)(to))
#endif

// Conversions take whole vectors: compilers do not always rebuild them from elements.

INLINE lanes widen_lanes(input_lanes stored) {
#if INPUT_FORMAT == FORMAT_HALF && HAS_HALF_MEMBERS
  const union { input_lanes bits; half at[LANES]; } halves = {stored};
  return CONVERT(REAL, JOIN(vload_half, LANES)(0, halves.at));
#elif INPUT_FORMAT == FORMAT_HALF
  const input_chunk halves = {stored};
  chunk elements;
  UNROLL for (int e = 0; e < CHUNK; ++e) elements.at[e] = from_input(halves.at[e]);
  return elements.all;
#elif INPUT_FORMAT == FORMAT_BFLOAT16
  return CONVERT(REAL, JOIN(as_float, LANES)(CONVERT(uint, stored) << 16));
#else
  return CONVERT(REAL, stored);
#endif
}

INLINE output_lanes narrow_lanes(lanes values) {
#if OUTPUT_FORMAT == FORMAT_HALF && REAL_BYTES == 4 && HAS_HALF_MEMBERS
  union { output_lanes bits; half at[LANES]; } halves;
  JOIN(JOIN(vstore_half, LANES), _rte)(values, 0, halves.at);
  return halves.bits;
#elif IS_16_BIT(OUTPUT_FORMAT)
  const chunk elements = {values};
  output_chunk stored;
  UNROLL for (int e = 0; e < CHUNK; ++e) stored.at[e] = to_output(elements.at[e]);
  return stored.all;
#else
  return CONVERT(OUTPUT_PART, values);
#endif
}

INLINE lanes conjugate_lanes_if(bool wanted, lanes values) {
  chunk signs;
  UNROLL for (int i = 0; i < LANES; ++i) signs.lane[i] = i % 2 ? -1 : 1;
  return wanted ? signs.all * values : values;
}

// A core's own prefetcher stops at the end of each page. OpenCL's prefetch() does nothing on PoCL.
INLINE void prefetch_ahead(global const void* address, long bytes) {
#if defined(__clang__) && IS_CPU_TARGET
  __builtin_prefetch((global const char*)address + bytes);
#endif
}

// Each of these moves `count` elements from position `first`. Loads fill the chunk with zeros.

INLINE input_lanes gather(input_vector x, index_t first, int count) {
  input_chunk stored = {(input_lanes)0};
  UNROLL for (int e = 0; e < CHUNK; ++e) {
    if (e < count) stored.at[e] = x.data[(first + e) * x.stride];
  }
  return stored.all;
}

INLINE chunk load_input(input_vector x, bool conjugated, index_t first, int count) {
  input_lanes stored;
  if (ACCESS != ACCESS_STRIDED && count == CHUNK) {
    stored = LOAD_LANES(INPUT_PART, x.data + first);
  } else {
    stored = gather(x, first, count);
  }
  return (chunk){conjugate_lanes_if(conjugated, widen_lanes(stored))};
}

INLINE void store_output(output_vector y, bool conjugated, index_t first, int count, chunk values) {
  const output_chunk stored = {narrow_lanes(conjugate_lanes_if(conjugated, values.all))};
  if (ACCESS != ACCESS_STRIDED && count == CHUNK) {
    STORE_LANES(OUTPUT_PART, y.data + first, stored.all);
  } else {
    UNROLL for (int e = 0; e < CHUNK; ++e) {
      if (e < count) y.data[(first + e) * y.stride] = stored.at[e];
    }
  }
}

// Exchanges the real and the imaginary part of each element.
#if LANES == 4
INLINE lanes swap_parts(lanes v) { return v.s1032; }
#elif LANES == 8
INLINE lanes swap_parts(lanes v) { return v.s10325476; }
#else
INLINE lanes swap_parts(lanes v) { return v.s1032547698badcfe; }
#endif

// `scale`, for each element of a chunk.
INLINE lanes scale_lanes(scalar factor, lanes v) {
#if COMPLEX
  chunk turn;
  UNROLL for (int e = 0; e < CHUNK; ++e) turn.at[e] = (scalar)(-factor.y, factor.y);
  return factor.y == 0 ? factor.x * v : factor.x * v + turn.all * swap_parts(v);
#else
  return factor * v;
#endif
}

INLINE lanes repeated(scalar x) {
  chunk copies;
  UNROLL for (int e = 0; e < CHUNK; ++e) copies.at[e] = x;
  return copies.all;
}

// `multiply_add`, for each element of a chunk.
INLINE lanes multiply_add_lanes(lanes a, lanes b, lanes sum) {
#if COMPLEX
  lanes real_parts, turn;
  real_parts.even = real_parts.odd = b.even;
  turn.even = -b.odd;
  turn.odd = b.odd;
  return swap_parts(a) * turn + (a * real_parts + sum);
#else
  return a * b + sum;
#endif
}

INLINE scalar sum_of_lanes(lanes values) {
  const chunk elements = {values};
  scalar sum = elements.at[0];
  UNROLL for (int e = 1; e < CHUNK; ++e) sum += elements.at[e];
  return sum;
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
