#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/structure.hpp>
#include <clblast/kernels/matvec/level2_operands.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(RankUpdateArguments,
    Level2Layout layout;
    Constant rank;       // 1 or 2.
    Constant item_cols;  // A work-item steps down its tile in blocks of one chunk by these columns.
    Global<"const real*", CoefficientPlace> alpha;
    Global<"const vector_t* restrict", VectorPlace> x, y;
    Global<"output_t* restrict", StructurePlace> a;
    TileGrid grid;
    Long is_hermitian;
    Long items_down;  // The work-items stand in a grid of this height.
);

/// A = A + x (alpha y)^T, and with RANK 2 also + y (alpha x)^T, on the elements that A stores. A
/// Hermitian update is A + x (alpha conj(y))^T + y conj(alpha x)^T, with a real diagonal.
inline constexpr Piece kRankUpdateBody{
    "rank_update", {&kCoefficients, &kStructureTiles, &kLevel2Operands}, R"cl(
typedef struct {
  scalar alpha;
  any_vector x, y;
  global output_t* a;
  structure shape;
  bool is_hermitian;
} update;

// What x, and y, are multiplied by in a column.
INLINE scalar factor_of_x(update p, index_t col) {
  return scale(p.alpha, conjugate_if(p.is_hermitian, element_of(p.y, col)));
}

INLINE scalar factor_of_y(update p, index_t col) {
  return conjugate_if(p.is_hermitian, scale(p.alpha, element_of(p.x, col)));
}

INLINE void update_edge(update p, index_t first_row, index_t first_col) {
  NO_UNROLL for (index_t col = first_col; col < min(first_col + ITEM_COLS, p.shape.cols); ++col) {
    const span rows = intersect(span_of(first_row, CHUNK), rows_met(p.shape, span_of(col, 1)));
    NO_UNROLL for (index_t row = rows.first; row < rows.end; ++row) {
      global output_t* element = p.a + position_of(p.shape, row, col);
      scalar value = multiply_add(element_of(p.x, row), factor_of_x(p, col), from_output(*element));
      if (RANK == 2) value = multiply_add(element_of(p.y, row), factor_of_y(p, col), value);
#if COMPLEX
      if (p.is_hermitian && row == col) value.y = 0;
#endif
      *element = to_output(value);
    }
  }
}

// All loads come before the first store, so that they overlap.
INLINE void update_block(update p, index_t row, index_t col, const scalar of_x[ITEM_COLS],
                         const scalar of_y[ITEM_COLS]) {
  lanes block[ITEM_COLS];
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) {
    block[j] = load_input(column_of(p.a, p.shape, col + j), false, row, CHUNK).all;
  }
  const lanes x = chunk_of(p.x, row), y = RANK == 2 ? chunk_of(p.y, row) : x;
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) {
    block[j] = multiply_add_lanes(x, repeated(of_x[j]), block[j]);
    if (RANK == 2) block[j] = multiply_add_lanes(y, repeated(of_y[j]), block[j]);
    const input_vector column = column_of(p.a, p.shape, col + j);
    store_output((output_vector){(global output_t*)column.data, column.stride}, false, row, CHUNK,
                 (chunk){block[j]});
  }
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void rank_update(PARAMETERS) {
  if (IS_IDLE) return;
  const update p = {COEFFICIENT(alpha), any_vector_at(x_buffer, given.x),
                    any_vector_at(y_buffer, given.y), a_buffer + given.a.offset,
                    structure_of(given.a), COMPLEX && given.is_hermitian};
  const uint items_down = GROUP_SIZE == 1 ? 1 : given.items_down, item = get_local_id(0);
  const tile t = tile_by_columns(p.shape, given.grid, GROUP_INDEX, GROUP_COUNT);
  const index_t col = t.cols.first + item / items_down * ITEM_COLS;
  const span rows = intersect(t.rows, rows_met(p.shape, span_of(col, ITEM_COLS)));
  if (is_zero(p.alpha) || col >= t.cols.end || rows.end <= rows.first) return;

  scalar of_x[ITEM_COLS], of_y[ITEM_COLS];
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) {
    of_x[j] = factor_of_x(p, min(col + j, p.shape.cols - 1));
    of_y[j] = RANK == 2 ? factor_of_y(p, min(col + j, p.shape.cols - 1)) : of_x[j];
  }

  const int step = items_down * CHUNK;
  const index_t first_row = rows.first - rows.first % CHUNK + item % items_down * CHUNK;
  NO_UNROLL for (index_t row = first_row; row < rows.end; row += step) {
    const bool meets_diagonal = row < col + ITEM_COLS && col < row + CHUNK;
    if (is_whole(p.shape, row, col, CHUNK, ITEM_COLS) && !(p.is_hermitian && meets_diagonal)) {
      update_block(p, row, col, of_x, of_y);
    } else {
      update_edge(p, row, col);
    }
  }
}
)cl"};

inline constexpr KernelOf<RankUpdateArguments> kRankUpdate{{"rank_update", {&kRankUpdateBody}}};

}  // namespace clblast::inline v1::detail::kernels
