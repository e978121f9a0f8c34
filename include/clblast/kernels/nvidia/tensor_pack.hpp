#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/product/product_factor.hpp>

namespace clblast::inline v1::detail::kernels {

/// The factor is called A here, whichever it is.
CLBLAST_DETAIL_STRUCT(PackArguments,
    Arithmetic arithmetic;
    OperandFormat a_format, b_format, output_format;
    Constant a_form, b_form, a_conjugated, a_along_k, a_access;
    // Each complex x + iy becomes (x, -y) in one row and (y, x) in the next. Their real products
    // with (u, v) are the parts of its product with u + iv.
    Constant expands;
    // If it is not 0, each float becomes three bfloat16s that add up to it. A row then has this
    // many largest terms, followed by their middle terms and by their smallest, and so on.
    Constant split_depth;
    Constant tile;  // The side of the square that a work-group packs.
    Long first_row, rows, first_k, depth, padded_depth;
    Global<"const a_t* restrict", MatrixPlace> source;
    Global<"output_t* restrict", MatrixPlace> packed;
    FormArguments form;
    Batching batch;
);

/// Writes a block of any factor the way that tensor cores read it: plain, contiguous along k, and
/// padded with zeros to a multiple of 128 bytes. A tile is transposed in local memory if it must
/// be.
inline constexpr Piece kTensorPackBody{
    "tensor_pack", {&kArithmetic, &kBatch, &kProductFactor}, R"cl(
#define GROUP_SIZE 256
#define PACKET (16 / (int)sizeof(output_t))

INLINE uint4 packet_of(const output_t* x) {
#if OUTPUT_BITS == 16
  return (uint4)(x[0], x[2], x[4], x[6]) | (uint4)(x[1], x[3], x[5], x[7]) << 16;
#else
  union { uint4 bits; output_t at[PACKET]; } packet;
  UNROLL for (int e = 0; e < PACKET; ++e) packet.at[e] = x[e];
  return packet.bits;
#endif
}

#if SPLIT_DEPTH > 0
// Takes term 0, 1 or 2 off `rest`. The smallest term meets only the other factor's largest, which
// has its sign, so an infinity goes there and multiplies as it should.
INLINE ushort take_term(float* rest, int term) {
  const float largest = 0x1.fep127f;
  if (isinf(*rest)) return to_output(term == 0 ? copysign(1.0f, *rest) : term == 1 ? 0 : *rest);
  const ushort taken = to_output(fabs(*rest) > largest ? copysign(largest, *rest) : *rest);
  *rest -= from_output(taken);
  return taken;
}
#endif

INLINE void store_packet(global output_t* packed, long pitch, index_t row, index_t k,
                         scalar* values) {
  output_t stored[PACKET];
#if SPLIT_DEPTH > 0
  packed += row * pitch + (long)(k - k % SPLIT_DEPTH) * 3 + k % SPLIT_DEPTH;
  UNROLL for (int term = 0; term < 3; ++term) {
    UNROLL for (int e = 0; e < PACKET; ++e) stored[e] = take_term(values + e, term);
    *(global uint4*)(packed + term * SPLIT_DEPTH) = packet_of(stored);
  }
#elif EXPANDS
  packed += 2 * pitch * row + k;
  UNROLL for (int e = 0; e < PACKET; ++e) stored[e] = conjugate_if(true, values[e]);
  *(global uint4*)packed = packet_of(stored);
  UNROLL for (int e = 0; e < PACKET; ++e) stored[e] = values[e].yx;
  *(global uint4*)(packed + pitch) = packet_of(stored);
#else
  UNROLL for (int e = 0; e < PACKET; ++e) stored[e] = to_output(values[e]);
  *(global uint4*)(packed + row * pitch + k) = packet_of(stored);
#endif
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void tensor_pack(PARAMETERS) {
  local scalar tile[TILE][TILE + 1];
  if (GROUP_IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const index_t tiles_along_k = (given.padded_depth + TILE - 1) / TILE;
  const index_t tile_row = at.work / tiles_along_k * TILE, tile_k = at.work % tiles_along_k * TILE;
  const index_t rows = given.rows - tile_row, depth = given.depth - tile_k;
  const factor source = starting_at(
      factor_of(true, source_buffer, BATCH_OFFSET(0, at.item), given.source, given.form, A_FORM,
                A_CONJUGATED, A_ALONG_K, A_ACCESS),
      given.first_row + tile_row, given.first_k + tile_k);

  const uint item = get_local_id(0);
  GPU_UNROLL for (uint step = 0; step < TILE * TILE; step += GROUP_SIZE) {
    const int near = (step + item) % TILE, far = (step + item) / TILE;
    const int row = A_ALONG_K ? far : near, k = A_ALONG_K ? near : far;
    const bool exists = row < rows && k < depth;
    bool is_stored = exists;
    const long position = locate_in_factor(source, &is_stored, row, k);
    const scalar stored = from_a(is_stored ? a_load(source.data, position) : (a_t)0);
    tile[row][k] =
        exists ? conjugate_if(A_CONJUGATED, resolve_factor(source, row, k, stored)) : (scalar)0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  global output_t* packed = packed_buffer + given.packed.offset + BATCH_OFFSET(2, at.item);
  GPU_UNROLL for (uint step = 0; step < TILE * TILE; step += GROUP_SIZE * PACKET) {
    const int row = (step + item * PACKET) / TILE, k = (step + item * PACKET) % TILE;
    scalar values[PACKET];
    UNROLL for (int e = 0; e < PACKET; ++e) values[e] = tile[row][k + e];
    if (row < rows && tile_k + k < given.padded_depth) {
      store_packet(packed, given.packed.row_stride, tile_row + row, tile_k + k, values);
    }
  }
}
)cl"};

inline constexpr KernelOf<PackArguments> kTensorPack{{"tensor_pack", {&kTensorPackBody}}};

}  // namespace clblast::inline v1::detail::kernels
