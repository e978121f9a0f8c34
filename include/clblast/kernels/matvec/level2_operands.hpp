#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/chunk.hpp>
#include <clblast/kernels/common/structure.hpp>

namespace clblast::inline v1::detail::kernels {

/// How level 2 reads its operands. ACCESS is about the matrix's columns alone: a vector's stride
/// and conjugation are arguments, so they cost no variant.
inline constexpr Piece kLevel2Operands{"level2_operands", {&kChunk, &kStructure}, R"cl(
typedef struct {
  global const input_t* data;
  index_t stride;
  bool conjugated;
} any_vector;

INLINE any_vector any_vector_at(global const input_t* buffer, vector_place place) {
  return (any_vector){buffer + place.offset, (index_t)place.stride, place.conjugated != 0};
}

INLINE any_vector conjugate_vector_if(bool wanted, any_vector x) {
  x.conjugated = x.conjugated != wanted;
  return x;
}

INLINE scalar element_of(any_vector x, index_t i) {
  return conjugate_if(x.conjugated, from_input(x.data[i * x.stride]));
}

// A whole chunk. On a core, an unrolled gather would take the registers of the loop around it.
INLINE lanes chunk_of(any_vector x, index_t first) {
  input_lanes stored;
  if (GROUP_SIZE > 1) {
    stored = gather((input_vector){x.data, x.stride}, first, CHUNK);
  } else if (x.stride == 1) {
    stored = JOIN(vload, LANES)(0, (global const INPUT_PART*)(x.data + first));
  } else {
    input_chunk gathered;
    NO_UNROLL for (int e = 0; e < CHUNK; ++e) gathered.at[e] = x.data[(first + e) * x.stride];
    stored = gathered.all;
  }
  return conjugate_lanes_if(COMPLEX && x.conjugated, widen_lanes(stored));
}

// Of a matrix whose rows do not grow.
INLINE input_vector column_of(global const input_t* data, structure s, index_t col) {
  return (input_vector){data + column_start(s, col), ACCESS == ACCESS_STRIDED ? s.row_stride : 1};
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
