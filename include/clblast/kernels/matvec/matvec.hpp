#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/common/structure.hpp>
#include <clblast/kernels/expression/epilogue.hpp>
#include <clblast/kernels/matvec/level2_operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// The variant of a tiled kernel.
CLBLAST_DETAIL_STRUCT(MatvecBlocking,
    Constant row_sums, column_sums;  // Which kinds of sum it takes.
    Constant folds;        // Whether a work-item's sums may have more than LONGEST_RUN terms.
    Constant item_cols;    // A work-item's step is a block of one chunk by this many columns.
    Constant item_sums;    // How many sums each work-item has.
    Constant tile_chunks;  // The most chunks of rows in a tile, if matvec_down takes row sums.
);

/// x and y are not `restrict`, since in trmv they are one vector. If the product is split, scratch
/// holds `row_slots` vectors of row sums and then `col_slots` of column sums, for the kinds of sum
/// that it has.
CLBLAST_DETAIL_STRUCT(MatvecArguments,
    Level2Layout layout;
    MatvecBlocking blocking;
    UserExpression has_epilogue;
    Global<"const real*", CoefficientPlace> alpha, beta;
    Global<"const input_t* restrict", StructurePlace> a;
    Global<"const vector_t*", VectorPlace> x;
    Global<"output_t*", VectorPlace> y;
    Global<"scalar*", Long> partial_sums;
    TileGrid grid;
    Long size, symmetry, has_row_sums, has_column_sums, is_split, items_down;
    Batching batch;
);

/// What all kernels of y = alpha A x + beta y share: the way that a sum reaches y. The matrix that
/// they get, S, gives row sums S x or column sums S^T x. As half of a symmetric matrix without its
/// diagonal, it gives both.
inline constexpr Piece kMatvec{
    "matvec",
    {&kBatch, &kCoefficients, &kStructureTiles, &kLevel2Operands, &kSymmetryEnum, &kEpilogue},
    R"cl(
typedef struct {
  scalar alpha, beta;
  global const input_t* a;
  structure shape;
  any_vector x;
  output_vector y;
  global scalar* partial_sums;
  epilogue then;
  arguments given;
} matvec;

INLINE long partial_sums_per_item(arguments given) {
  return given.size * (given.has_row_sums * given.grid.row_slots +
                       given.has_column_sums * given.grid.col_slots);
}

#define MATVEC(item)                                                                            \
  (matvec){ITEM_COEFFICIENT(alpha, item), ITEM_COEFFICIENT(beta, item),                         \
           a_buffer + given.a.offset + BATCH_OFFSET(0, item), structure_of(given.a),            \
           any_vector_at(x_buffer + BATCH_OFFSET(1, item), given.x),                            \
           {y_buffer + given.y.offset + BATCH_OFFSET(2, item), (index_t)given.y.stride},        \
           partial_sums_buffer + given.partial_sums + item * partial_sums_per_item(given),      \
           EPILOGUE(item), given}

// Sums take S as it is stored, since conj(S) x = conj(S conj(x)).
INLINE bool rows_conjugated(matvec p) { return p.given.a.conjugated != 0; }

INLINE bool columns_conjugated(matvec p) {
  return rows_conjugated(p) != (p.given.symmetry == SYMMETRY_HERMITIAN);
}

INLINE any_vector x_for_rows(matvec p) { return conjugate_vector_if(rows_conjugated(p), p.x); }
INLINE any_vector x_for_columns(matvec p) {
  return conjugate_vector_if(columns_conjugated(p), p.x);
}

// A(i, i) x(i), of a symmetric or Hermitian matrix.
INLINE scalar diagonal_term(matvec p, index_t i) {
  scalar element = conjugate_if(rows_conjugated(p), from_input(p.a[position_of(p.shape, i, i)]));
#if COMPLEX
  if (p.given.symmetry == SYMMETRY_HERMITIAN) element.y = 0;
#endif
  return scale(element, element_of(p.x, i));
}

// y(i) = epilogue(alpha sum + beta y(i)). A term with a zero coefficient is left out.
INLINE void store_y(matvec p, index_t i, scalar sum) {
  if (p.given.symmetry != SYMMETRY_NONE) sum += diagonal_term(p, i);
  const bool conjugated = p.given.y.conjugated != 0;
  global output_t* element = p.y.data + i * p.y.stride;
  scalar value = is_zero(p.alpha) ? (scalar)0 : scale(p.alpha, sum);
  if (!is_zero(p.beta)) value += scale(p.beta, conjugate_if(conjugated, from_output(*element)));
  *element = to_output(conjugate_if(conjugated, apply_epilogue(p.then, true, i, 0, value)));
}

INLINE global scalar* row_partial(matvec p, index_t slot, index_t i) {
  return p.partial_sums + (slot * p.given.size + i);
}

INLINE global scalar* column_partial(matvec p, index_t slot, index_t i) {
  return row_partial(p, slot + p.given.has_row_sums * p.given.grid.row_slots, i);
}

INLINE void deliver(matvec p, global scalar* partial, index_t i, scalar sum) {
  if (p.given.is_split) {
    *partial = sum;
  } else {
    store_y(p, i, sum);
  }
}

INLINE void deliver_row(matvec p, index_t slot, index_t row, scalar sum) {
  deliver(p, row_partial(p, slot, row), row, conjugate_if(rows_conjugated(p), sum));
}

INLINE void deliver_column(matvec p, index_t slot, index_t col, scalar sum) {
  deliver(p, column_partial(p, slot, col), col, conjugate_if(columns_conjugated(p), sum));
}
)cl"};

/// Sums over the work-items of a work-group, which stand in a grid that is `items_down` high.
inline constexpr Piece kGroupSums{"group_sums", {&kMatvec}, R"cl(
// `count` work-items, `distance` apart, add their sums into those of the one whose `place` is 0.
INLINE void add_up(scalar sums[ITEM_SUMS], local scalar* shared, int place, int count,
                   int distance) {
#if GROUP_SIZE > 1
  local scalar* own = shared + get_local_id(0);
  for (int active = count / 2; active > 0; active /= 2) {
    if (place >= active && place < 2 * active) {
      UNROLL for (int i = 0; i < ITEM_SUMS; ++i) own[i * GROUP_SIZE] = sums[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (place < active) {
      UNROLL for (int i = 0; i < ITEM_SUMS; ++i) sums[i] += own[i * GROUP_SIZE + active * distance];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// This work-item's (row, column) in the grid, and the grid's height and width.
INLINE int2 grid_size(matvec p) {
  const int down = GROUP_SIZE == 1 ? 1 : p.given.items_down;
  return (int2)(down, GROUP_SIZE / down);
}

INLINE int2 place_in_grid(matvec p) {
  const uint item = get_local_id(0), down = grid_size(p).x;
  return (int2)(item % down, item / down);
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
