#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/chunk.hpp>
#include <clblast/kernels/common/division.hpp>
#include <clblast/kernels/common/storage.hpp>

namespace clblast::inline v1::detail::kernels {

/// Elementwise routines: u, and for some v, from x, y and their own old values.
///
/// OPERATION                                                one of the MAP_ values
/// X_CONJUGATED, Y_CONJUGATED, U_CONJUGATED, V_CONJUGATED
/// ITEM_SPANS   a work-item takes `span` consecutive chunks, as a core likes; else one
inline constexpr Piece kMapBody{"map", {&kStorage, &kBatch, &kChunk, &kDivision}, R"cl(
#define MAP_COPY 0       // u = x
#define MAP_FILL 1       // u = alpha
#define MAP_SCAL 2       // u = alpha u, also for alpha = 0
#define MAP_RSCL 3       // u = u / alpha
#define MAP_RATIO 4      // u = x / y, or 0 where y is 0
#define MAP_AXPBY 5      // u = alpha x + beta u
#define MAP_HADAMARD 6   // u = alpha x y + beta u
#define MAP_SWAP 7       // (u, v) = (v, u)
#define MAP_ROT 8        // (u, v) = (alpha u + beta v, alpha v - conj(beta) u)
#define MAP_ROTM 9       // (u, v) = H (u, v), with H given by five parameters

#define IS_LINEAR (OPERATION == MAP_AXPBY || OPERATION == MAP_HADAMARD)
#define IS_PAIRED (OPERATION >= MAP_SWAP)
#define PREFETCHES (ITEM_SPANS && ACCESS != ACCESS_STRIDED)

typedef struct {
  input_vector x, y;
  output_vector u, v;
  scalar alpha, beta, gamma, delta;  // A rotation's matrix, by rows.
} operands;

// Only copies change the format, and they do not read their output.
INLINE chunk load_output(output_vector from, bool conjugated, index_t first, int count) {
  const input_vector same = {(global const input_t*)from.data, from.stride};
  return load_input(same, conjugated, first, count);
}

INLINE chunk new_u(operands p, chunk x, chunk y, chunk u, chunk v) {
  UNROLL for (int e = 0; e < CHUNK; ++e) {
    if (OPERATION == MAP_FILL) x.at[e] = p.alpha;
    if (OPERATION == MAP_RSCL) x.at[e] = divide(u.at[e], p.alpha);
    if (OPERATION == MAP_RATIO) x.at[e] = is_zero(y.at[e]) ? (scalar)0 : divide(x.at[e], y.at[e]);
    if (OPERATION == MAP_HADAMARD) x.at[e] = multiply_add(x.at[e], y.at[e], 0);
  }
  if (OPERATION == MAP_SCAL) return (chunk){scale_lanes(p.alpha, u.all)};
  if (IS_LINEAR) return (chunk){scale_lanes(p.alpha, x.all) + scale_lanes(p.beta, u.all)};
  if (OPERATION == MAP_SWAP) return v;
  if (IS_PAIRED) return (chunk){scale_lanes(p.alpha, u.all) + scale_lanes(p.beta, v.all)};
  return x;
}

INLINE chunk new_v(operands p, chunk u, chunk v) {
  if (OPERATION == MAP_SWAP) return u;
  return (chunk){scale_lanes(p.gamma, u.all) + scale_lanes(p.delta, v.all)};
}

INLINE void map_chunk(operands p, index_t first, int count) {
  // An operand with a zero coefficient is not read.
  const bool reads_x = IS_LINEAR ? !is_zero(p.alpha)
                                 : OPERATION == MAP_COPY || OPERATION == MAP_RATIO;
  const bool reads_y = reads_x && (OPERATION == MAP_HADAMARD || OPERATION == MAP_RATIO);
  const bool reads_u = IS_LINEAR ? !is_zero(p.beta)
                                 : IS_PAIRED || OPERATION == MAP_SCAL || OPERATION == MAP_RSCL;
  if (PREFETCHES && reads_x) prefetch_ahead(p.x.data + first, 1024);
  if (PREFETCHES && reads_u) prefetch_ahead(p.u.data + first, 1024);
  const lanes zero = 0;
  const chunk x = {reads_x ? load_input(p.x, X_CONJUGATED, first, count).all : zero};
  const chunk y = {reads_y ? load_input(p.y, Y_CONJUGATED, first, count).all : zero};
  const chunk u = {reads_u ? load_output(p.u, U_CONJUGATED, first, count).all : zero};
  const chunk v = {IS_PAIRED ? load_output(p.v, V_CONJUGATED, first, count).all : zero};

  store_output(p.u, U_CONJUGATED, first, count, new_u(p, x, y, u, v));
  if (IS_PAIRED) store_output(p.v, V_CONJUGATED, first, count, new_v(p, u, v));
}

typedef struct {
  grid_part part;
  long size, span;
  coefficient alpha, beta;
  vector_place x, y, u, v, h;
  batching batch;
} arguments;

// Not `restrict`: an output may be the very same view as an input.
kernel void map(BUFFER(const real, alpha), BUFFER(const real, beta), BUFFER(const input_t, x),
                BUFFER(const input_t, y), BUFFER(output_t, u), BUFFER(output_t, v),
                BUFFER(const real, h), BATCH_TABLES arguments given) {
  if (IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  if (BATCHED && at.item >= given.batch.count) return;
  operands p = {VECTOR(x), VECTOR(y), VECTOR(u), VECTOR(v),
                ITEM_COEFFICIENT(alpha, at.item), ITEM_COEFFICIENT(beta, at.item)};
  p.x.data += BATCH_OFFSET(0, at.item);
  p.u.data += BATCH_OFFSET(1, at.item);
#if OPERATION == MAP_AXPBY
  if (is_zero(p.alpha) && is_zero(p.beta - from_real(1))) return;
#elif OPERATION == MAP_ROT
  p.gamma = -conjugate_if(true, p.beta);
  p.delta = p.alpha;
#elif OPERATION == MAP_ROTM
  // (flag, h11, h21, h12, h22). The flag says which are implied, and those may hold anything.
  global const real* h = h_buffer + given.h.offset;
  const real flag = h[0];
  if (flag == -2) return;
  p.alpha = flag == 0 ? 1 : h[given.h.stride];
  p.gamma = flag > 0 ? -1 : h[2 * given.h.stride];
  p.beta = flag > 0 ? 1 : h[3 * given.h.stride];
  p.delta = flag == 0 ? 1 : h[4 * given.h.stride];
#endif

  const index_t size = given.size, whole_chunks = size / CHUNK;
  const index_t chunks_per_item = ITEM_SPANS ? given.span : 1;
  const index_t first = at.work * chunks_per_item;
  const index_t end = first + min(chunks_per_item, whole_chunks - first);
#if ITEM_SPANS && ACCESS != ACCESS_STRIDED
#pragma unroll 4
#endif
  for (index_t i = first; i < end; ++i) map_chunk(p, i * CHUNK, CHUNK);
  if (first == 0 && size % CHUNK != 0) map_chunk(p, whole_chunks * CHUNK, size % CHUNK);
}
)cl"};

inline constexpr KernelText kMap{"map", {&kMapBody}};

}  // namespace clblast::inline v1::detail::kernels
