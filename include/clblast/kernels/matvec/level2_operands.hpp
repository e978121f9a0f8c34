#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/chunk.hpp>
#include <clblast/kernels/common/structure.hpp>

namespace clblast::inline v1::detail::kernels {

/// How level 2 reads its operands. The Access of `chunks` is about the matrix's columns alone: a
/// vector's stride and conjugation are arguments, so they cost no variant.
CLBLAST_DETAIL_STRUCT(Level2Layout,
    Types types;  // The input is the matrix.
    OperandFormat vector_format;
    Chunks chunks;
    Constant group_size;  // A power of two.
);

inline constexpr Piece kLevel2Operands{"level2_operands", {&kChunk, &kStructure}, R"cl(
typedef struct {
  global const vector_t* data;
  index_t stride;
  bool conjugated;
} any_vector;

INLINE any_vector any_vector_at(global const vector_t* buffer, vector_place place) {
  return (any_vector){buffer + place.offset, (index_t)place.stride, place.conjugated != 0};
}

INLINE any_vector conjugate_vector_if(bool wanted, any_vector x) {
  x.conjugated = x.conjugated != wanted;
  return x;
}

INLINE scalar element_of(any_vector x, index_t i) {
  return conjugate_if(x.conjugated, from_vector(x.data[i * x.stride]));
}

// Loads a whole chunk. On a CPU, an unrolled gather would take the registers of the loop around it.
INLINE lanes chunk_of(any_vector x, index_t first) {
  vector_chunk stored;
  if (GROUP_SIZE > 1) {
    UNROLL for (int e = 0; e < CHUNK; ++e) stored.at[e] = x.data[(first + e) * x.stride];
  } else if (x.stride == 1) {
    stored.all = JOIN(vload, LANES)(0, (global const vector_part*)(x.data + first));
  } else {
    vector_chunk gathered;
    NO_UNROLL for (int e = 0; e < CHUNK; ++e) gathered.at[e] = x.data[(first + e) * x.stride];
    stored.all = gathered.all;
  }
  return conjugate_lanes_if(COMPLEX && x.conjugated, from_vector_lanes(stored.all));
}

// The matrix must not be packed by rows.
INLINE input_vector column_of(global const input_t* data, structure s, index_t col) {
  return (input_vector){data + column_start(s, col), ACCESS == ACCESS_STRIDED ? s.row_stride : 1};
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
