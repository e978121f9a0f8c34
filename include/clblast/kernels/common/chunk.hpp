#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(Chunks,
    Constant lanes;   // How many real numbers a chunk has.
    Constant access;  // The Access of all vectors of the call.
);

/// How chunks are loaded and stored, and their arithmetic.
inline constexpr Piece kChunk{"chunk", {&kViews, &kAccessEnum}, R"cl(
#define VECTOR(x) VECTOR_AT(x##_buffer, given.x)
#define VECTOR_AT(buffer, place) \
  {buffer + place.offset, ACCESS == ACCESS_STRIDED ? (index_t)place.stride : 1}

#if ACCESS == ACCESS_PACKETS
#define LOAD_LANES(from) (*(global const input_lanes*)(from))
#define STORE_LANES(to, value) (*(global output_lanes*)(to) = (value))
#else
#define LOAD_LANES(from) JOIN(vload, LANES)(0, (global const input_part*)(from))
#define STORE_LANES(to, value) JOIN(vstore, LANES)(value, 0, (global output_part*)(to))
#endif

INLINE lanes conjugate_lanes_if(bool wanted, lanes values) {
  chunk signs;
  UNROLL for (int i = 0; i < LANES; ++i) signs.lane[i] = i % 2 ? -1 : 1;
  return wanted ? signs.all * values : values;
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
    stored = LOAD_LANES(x.data + first);
  } else {
    stored = gather(x, first, count);
  }
  return (chunk){conjugate_lanes_if(conjugated, from_input_lanes(stored))};
}

INLINE void store_output(output_vector y, bool conjugated, index_t first, int count, chunk values) {
  const output_chunk stored = {to_output_lanes(conjugate_lanes_if(conjugated, values.all))};
  if (ACCESS != ACCESS_STRIDED && count == CHUNK) {
    STORE_LANES(y.data + first, stored.all);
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
