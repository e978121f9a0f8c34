#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/chunk.hpp>
#include <clblast/kernels/common/division.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/matvec/level2_operands.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(TrsvSerialArguments,
    Level2Layout layout;
    Constant transposed;  // Whether the system is S^T x = b.
    Constant block;       // A multiple of the elements in a chunk.
    Global<"const input_t* restrict", StructurePlace> a;
    Global<"output_t* restrict", VectorPlace> x;
    Long unit_diagonal, is_backward;
);

/// Solves S x = b, or S^T x = b, in place by substitution in one work-item. S is column-major, and
/// its structure leaves out the diagonal. A block of x stays in private memory until it is solved.
inline constexpr Piece kTrsvSerialBody{
    "trsv_serial", {&kChunk, &kDivision, &kLevel2Operands, &kLongSums}, R"cl(
// Elements `rows` of x.
typedef struct {
  union { lanes chunks[BLOCK / CHUNK]; scalar at[BLOCK]; } values;
  span rows;
} block;

INLINE void load_block(block* to, output_vector x, bool conjugated, span rows) {
  to->rows = rows;
  for (index_t i = rows.first; i < rows.end; ++i) {
    to->values.at[i - rows.first] = conjugate_if(conjugated, from_output(x.data[i * x.stride]));
  }
}

// The part of a column of S that lies beside a block, with positions counted in the block. Its
// whole chunks are `middle`.
typedef struct {
  input_vector column;
  span all, middle;
  long ahead;  // Bytes to a later column. Segments are too short for a core to prefetch itself.
} segment;

INLINE segment segment_of(global const input_t* a, structure shape, index_t col, const block* b,
                          int direction) {
  const span rows = intersect(b->rows, rows_met(shape, span_of(col, 1)));
  segment s = {column_of(a, shape, col), {rows.first - b->rows.first, rows.end - b->rows.first}};
  s.column.data += b->rows.first * s.column.stride;
  s.ahead = 4L * direction * (shape.col_stride + shape.col_growth * col) * (long)sizeof(input_t);
  s.all.end = max(s.all.end, s.all.first);
  s.middle.first = min((s.all.first + CHUNK - 1) / CHUNK * CHUNK, s.all.end);
  s.middle.end = max(s.all.end / CHUNK * CHUNK, s.middle.first);
  return s;
}

#define SEGMENT_AT(s, i) from_input(s.column.data[(i) * s.column.stride])

// b = b - s factor
INLINE void subtract_multiple(block* b, segment s, scalar factor) {
  NO_UNROLL for (int i = s.all.first; i < s.middle.first; ++i) {
    b->values.at[i] = multiply_add(SEGMENT_AT(s, i), -factor, b->values.at[i]);
  }
  for (int i = s.middle.first; i < s.middle.end; i += CHUNK) {
    prefetch_ahead(s.column.data + i, s.ahead);
    lanes* own = b->values.chunks + i / CHUNK;
    *own = multiply_add_lanes(load_input(s.column, false, i, CHUNK).all, repeated(-factor), *own);
  }
  NO_UNROLL for (int i = s.middle.end; i < s.all.end; ++i) {
    b->values.at[i] = multiply_add(SEGMENT_AT(s, i), -factor, b->values.at[i]);
  }
}

// s^T b
INLINE scalar dot_with(const block* b, segment s) {
  lanes sums = 0;
  for (int i = s.middle.first; i < s.middle.end; i += CHUNK) {
    prefetch_ahead(s.column.data + i, s.ahead);
    sums = multiply_add_lanes(load_input(s.column, false, i, CHUNK).all,
                              b->values.chunks[i / CHUNK], sums);
  }
  scalar sum = sum_of_lanes(sums);
  NO_UNROLL for (int i = s.all.first; i < s.middle.first; ++i) {
    sum = multiply_add(SEGMENT_AT(s, i), b->values.at[i], sum);
  }
  NO_UNROLL for (int i = s.middle.end; i < s.all.end; ++i) {
    sum = multiply_add(SEGMENT_AT(s, i), b->values.at[i], sum);
  }
  return sum;
}

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void trsv_serial(PARAMETERS) {
  if (IS_IDLE) return;
  global const input_t* a = a_buffer + given.a.offset;
  const structure shape = structure_of(given.a);
  const output_vector x = {x_buffer + given.x.offset, (index_t)given.x.stride};
  const bool conjugated = given.x.conjugated != 0, is_backward = given.is_backward != 0;
  const index_t blocks = (shape.rows + BLOCK - 1) / BLOCK;

  block own, solved;
  scalar totals[BLOCK];
  for (index_t turn = 0; turn < blocks; ++turn) {
    const index_t first = (is_backward ? blocks - 1 - turn : turn) * BLOCK;
    const int count = min((index_t)BLOCK, shape.rows - first);
    load_block(&own, x, conjugated, span_of(first, count));

    const span met = TRANSPOSED ? rows_met(shape, own.rows) : cols_met(shape, own.rows);
    const span earlier = is_backward ? (span){own.rows.end, met.end}
                                     : (span){met.first / CHUNK * CHUNK, first};
    const bool is_long = earlier.end - earlier.first > LONGEST_RUN;
    for (int i = 0; is_long && i < count; ++i) totals[i] = 0;
    for (index_t from = earlier.first; from < earlier.end; from += BLOCK) {
      for (int i = 0; is_long && i < count; ++i) FOLD(scalar, totals[i], own.values.at[i]);
      load_block(&solved, x, conjugated, intersect(span_of(from, BLOCK), earlier));
#if TRANSPOSED
      for (int i = 0; i < count; ++i) {
        own.values.at[i] -= dot_with(&solved, segment_of(a, shape, first + i, &solved, 1));
      }
#else
      for (index_t col = from; col < solved.rows.end; ++col) {
        subtract_multiple(&own, segment_of(a, shape, col, &own, 1), solved.values.at[col - from]);
      }
#endif
    }
    for (int i = 0; is_long && i < count; ++i) own.values.at[i] += totals[i];

    for (int step = 0; step < count; ++step) {
      const int i = is_backward ? count - 1 - step : step;
      const segment s = segment_of(a, shape, first + i, &own, is_backward ? -1 : 1);
      scalar value = own.values.at[i];
      if (TRANSPOSED) value -= dot_with(&own, s);
      if (!given.unit_diagonal) value = divide(value, SEGMENT_AT(s, i));
      own.values.at[i] = value;
      if (!TRANSPOSED) subtract_multiple(&own, s, value);
      x.data[(first + i) * x.stride] = to_output(conjugate_if(conjugated, value));
    }
  }
}
)cl"};

inline constexpr KernelOf<TrsvSerialArguments> kTrsvSerial{{"trsv_serial", {&kTrsvSerialBody}}};

}  // namespace clblast::inline v1::detail::kernels
