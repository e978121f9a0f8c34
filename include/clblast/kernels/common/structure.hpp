#pragma once

#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/core/parts.hpp>
#include <clblast/kernels/common/basics.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(StructurePlace,
    Long offset, row_stride, col_stride, row_growth, col_growth;
    Long rows, cols, below, above, conjugated;
);

constexpr StructurePlace place_of(As<StructurePlace>, const Matrix& matrix) {
  const Structure structure = clamped(matrix).structure;
  return {.offset = matrix.offset,
          .row_stride = matrix.row_stride,
          .col_stride = matrix.col_stride,
          .row_growth = structure.row_growth,
          .col_growth = structure.col_growth,
          .rows = matrix.rows,
          .cols = matrix.cols,
          .below = structure.below,
          .above = structure.above,
          .conjugated = matrix.conjugated};
}

/// Which elements a dense, band or packed matrix stores, and where.
inline constexpr Piece kStructure{"structure", {&kBasics}, R"cl(
// Element (i, j) exists if -above <= i - j <= below. Packed rows or columns differ in length by
// one.
typedef struct {
  index_t row_stride, col_stride, row_growth, col_growth, rows, cols, below, above;
} structure;

INLINE structure structure_of(structure_place p) {
  return (structure){p.row_stride, p.col_stride, p.row_growth, p.col_growth,
                     p.rows,       p.cols,       p.below,      p.above};
}

INLINE structure transpose(structure s) {
  return (structure){s.col_stride, s.row_stride, s.col_growth, s.row_growth,
                     s.cols,       s.rows,       s.above,      s.below};
}

INLINE index_t column_start(structure s, index_t col) {
  return col * s.col_stride + (s.col_growth * col * (col + 1) >> 1);
}

INLINE index_t row_start(structure s, index_t row) { return column_start(transpose(s), row); }

INLINE index_t position_of(structure s, index_t row, index_t col) {
  return row_start(s, row) + column_start(s, col);
}

// Whether all of the `rows` x `cols` block from (row, col) exists.
INLINE bool is_whole(structure s, index_t row, index_t col, int rows, int cols) {
  return row + rows <= s.rows && col + cols <= s.cols && row + rows - 1 - col <= s.below &&
         col + cols - 1 - row <= s.above;
}

INLINE bool is_stored(structure s, index_t row, index_t col) { return is_whole(s, row, col, 1, 1); }

// The rows in which all of these columns have elements.
INLINE span rows_filled(structure s, span cols) {
  return intersect((span){cols.end - 1 - s.above, cols.first + s.below + 1},
                   span_of(0, cols.end <= s.cols ? s.rows : 0));
}

// The rows in which any of these columns has an element, and the reverse.
INLINE span rows_met(structure s, span cols) {
  return intersect((span){cols.first - s.above, min(cols.end, s.cols) + s.below},
                   span_of(0, s.rows));
}

INLINE span cols_met(structure s, span rows) { return rows_met(transpose(s), rows); }
)cl"};

/// The size of a tile. A row of the grid has at most `row_slots` tiles that hold elements, and a
/// column has at most `col_slots`.
CLBLAST_DETAIL_STRUCT(TileGrid, Long rows, cols, row_slots, col_slots;);

/// A grid of tiles over a structure. Each row or column of it gets as many work-groups as the
/// longest has tiles with elements.
inline constexpr Piece kStructureTiles{"structure_tiles", {&kStructure}, R"cl(
// Its slots number it among those in its row of tiles, and in its column.
typedef struct {
  span rows, cols;
  index_t row_slot, col_slot;
} tile;

// The tiles that hold elements in one column of the grid.
INLINE span tiles_met(structure s, index_t tile_rows, index_t tile_cols, index_t grid_col) {
  const span rows = rows_met(s, span_of(grid_col * tile_cols, tile_cols));
  if (rows.end <= rows.first) return (span){0, 0};
  return (span){rows.first / tile_rows, (rows.end - 1) / tile_rows + 1};
}

// The tile in a slot of a column of the grid. Past the last slot it has no rows.
INLINE tile tile_in_column(structure s, index_t tile_rows, index_t tile_cols, index_t grid_col,
                           index_t slot) {
  const span met = tiles_met(s, tile_rows, tile_cols, grid_col);
  const bool exists = met.first + slot < met.end;
  const index_t grid_row = exists ? met.first + slot : 0;
  return (tile){intersect(span_of(grid_row * tile_rows, exists ? tile_rows : 0),
                          span_of(0, s.rows)),
                intersect(span_of(grid_col * tile_cols, tile_cols), span_of(0, s.cols)),
                grid_col - tiles_met(transpose(s), tile_cols, tile_rows, grid_row).first, slot};
}

// A CPU's driver hands out runs of work-groups, so a triangle's long and short strips take turns.
INLINE index_t strip_in_turn(index_t turn, index_t strips) {
  if (GROUP_SIZE > 1) return turn;
  return turn % 2 ? strips - 1 - turn / 2 : turn / 2;
}

// The tile of a work-group, if there are `col_slots` work-groups for each column of the grid. In
// both orders, neighbouring work-groups take tiles that are neighbours in a column-major matrix's
// memory.
INLINE tile tile_by_columns(structure s, tile_grid grid, index_t group, index_t groups) {
  const index_t slots = grid.col_slots;
  return tile_in_column(s, grid.rows, grid.cols, strip_in_turn(group / slots, groups / slots),
                        group % slots);
}

// The same, if there are `row_slots` work-groups for each row. Past the last slot it has no
// columns.
INLINE tile tile_by_rows(structure s, tile_grid grid, index_t group, index_t groups) {
  const index_t strips = groups / (index_t)grid.row_slots;
  const tile t = tile_in_column(transpose(s), grid.cols, grid.rows,
                                strip_in_turn(group % strips, strips), group / strips);
  return (tile){t.cols, t.rows, t.col_slot, t.row_slot};
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
