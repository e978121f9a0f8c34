#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/chunk.hpp>
#include <clblast/kernels/common/division.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// No buffer is `restrict`, since an output may be the very same view as an input.
CLBLAST_DETAIL_STRUCT(MapArguments,
    Types types;
    Chunks chunks;
    Constant operation;   // A MapOperation.
    Constant item_spans;  // A work-item takes `span` consecutive chunks, as on a CPU, and not one.
    Constant x_conjugated, y_conjugated, u_conjugated, v_conjugated;
    Long size, span;
    Global<"const real*", CoefficientPlace> alpha, beta;
    Global<"const input_t*", VectorPlace> x, y;
    Global<"output_t*", VectorPlace> u, v;
    Global<"const real*", VectorPlace> h;
    Batching batch;
);

/// The elementwise routines:
///
///     COPY    u = x                          AXPBY      u = alpha x + beta u
///     FILL    u = alpha                      HADAMARD   u = alpha x y + beta u
///     SCAL    u = alpha u, also for 0        SWAP       (u, v) = (v, u)
///     RSCL    u = u / alpha                  ROT        (u, v) = (alpha u + beta v,
///     RATIO   u = x / y, or 0 where y is 0                        alpha v - conj(beta) u)
///                                            ROTM       (u, v) = H (u, v), with H given by h
inline constexpr Piece kMapBody{
    "map", {&kBatch, &kCoefficients, &kChunk, &kDivision, &kMapOperationEnum}, R"cl(
#define IS(operation) (OPERATION == MAP_OPERATION_##operation)
#define IS_LINEAR (IS(AXPBY) || IS(HADAMARD))
#define IS_PAIRED (IS(SWAP) || IS(ROT) || IS(ROTM))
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
    if (IS(FILL)) x.at[e] = p.alpha;
    if (IS(RSCL)) x.at[e] = divide(u.at[e], p.alpha);
    if (IS(RATIO)) x.at[e] = is_zero(y.at[e]) ? (scalar)0 : divide(x.at[e], y.at[e]);
    if (IS(HADAMARD)) x.at[e] = multiply_add(x.at[e], y.at[e], 0);
  }
  if (IS(SCAL)) return (chunk){scale_lanes(p.alpha, u.all)};
  if (IS_LINEAR) return (chunk){scale_lanes(p.alpha, x.all) + scale_lanes(p.beta, u.all)};
  if (IS(SWAP)) return v;
  if (IS_PAIRED) return (chunk){scale_lanes(p.alpha, u.all) + scale_lanes(p.beta, v.all)};
  return x;
}

INLINE chunk new_v(operands p, chunk u, chunk v) {
  if (IS(SWAP)) return u;
  return (chunk){scale_lanes(p.gamma, u.all) + scale_lanes(p.delta, v.all)};
}

INLINE void map_chunk(operands p, index_t first, int count) {
  // An operand with a zero coefficient is not read.
  const bool reads_x = IS_LINEAR ? !is_zero(p.alpha) : IS(COPY) || IS(RATIO);
  const bool reads_y = reads_x && (IS(HADAMARD) || IS(RATIO));
  const bool reads_u = IS_LINEAR ? !is_zero(p.beta) : IS_PAIRED || IS(SCAL) || IS(RSCL);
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

kernel void map(PARAMETERS) {
  if (IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  if (BATCHED && at.item >= given.batch.count) return;
  // A buffer that the operation does not use is the number 0.
  global const input_t* y_start = y_buffer;
  global output_t* v_start = v_buffer;
  operands p = {VECTOR(x), VECTOR_AT(y_start, given.y), VECTOR(u), VECTOR_AT(v_start, given.v),
                ITEM_COEFFICIENT(alpha, at.item), ITEM_COEFFICIENT(beta, at.item)};
  p.x.data += BATCH_OFFSET(0, at.item);
  p.u.data += BATCH_OFFSET(2, at.item);
#if IS(AXPBY)
  if (is_zero(p.alpha) && is_zero(p.beta - from_real(1))) return;
#elif IS(ROT)
  p.gamma = -conjugate_if(true, p.beta);
  p.delta = p.alpha;
#elif IS(ROTM)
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

inline constexpr KernelOf<MapArguments> kMap{{"map", {&kMapBody}}};

}  // namespace clblast::inline v1::detail::kernels
