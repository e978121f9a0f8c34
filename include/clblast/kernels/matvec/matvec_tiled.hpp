#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/matvec/matvec.hpp>

namespace clblast::inline v1::detail::kernels {

/// A work-item's step through a tile: a block of one chunk of rows by ITEM_COLS columns.
inline constexpr Piece kMatvecBlock{"matvec_block", {&kMatvec}, R"cl(
#if GROUP_SIZE == 1
#define EDGE_UNROLL NO_UNROLL
#else
#define EDGE_UNROLL GPU_UNROLL
#endif

#define PREFETCHES (GROUP_SIZE == 1 && ACCESS != ACCESS_STRIDED && COLUMN_SUMS)

// Columns past the edge repeat the last one, and are not used.
INLINE void load_x_of_columns(scalar to[ITEM_COLS], matvec p, index_t col) {
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) {
    to[j] = ROW_SUMS ? element_of(x_for_rows(p), min(col + j, p.shape.cols - 1)) : (scalar)0;
  }
}

// All loads come before the first use, so that they overlap.
INLINE void load_block(lanes block[ITEM_COLS], matvec p, index_t row, index_t col) {
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) {
    const input_vector column = column_of(p.a, p.shape, col + j);
    if (PREFETCHES) prefetch_ahead(column.data + row, 256);
    block[j] = load_input(column, false, row, CHUNK).all;
  }
}

INLINE lanes add_row_sums(lanes sums, const lanes block[ITEM_COLS], const scalar x[ITEM_COLS]) {
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) {
    sums = multiply_add_lanes(block[j], repeated(x[j]), sums);
  }
  return sums;
}

// A block with elements missing: adds to its column sums, and returns its row sums. Both factors of
// a missing term are zero, so it cannot meet an Inf.
INLINE lanes multiply_edge(scalar column_sums[ITEM_COLS], matvec p, index_t row, index_t col) {
  chunk row_sums = {(lanes)0};
  EDGE_UNROLL for (int j = 0; j < ITEM_COLS; ++j) {
    const index_t inside_col = min(col + j, p.shape.cols - 1);
    const input_vector column = column_of(p.a, p.shape, inside_col);
    const span stored = rows_met(p.shape, span_of(inside_col, 1));
    scalar column_sum = 0;
    EDGE_UNROLL for (int e = 0; e < CHUNK; ++e) {
      const bool exists = col + j == inside_col && row + e >= stored.first && row + e < stored.end;
      const scalar a = exists ? from_input(column.data[(row + e) * column.stride]) : (scalar)0;
#if ROW_SUMS
      const scalar x_of_col = element_of(x_for_rows(p), inside_col);
      row_sums.at[e] = multiply_add(a, exists ? x_of_col : (scalar)0, row_sums.at[e]);
#endif
#if COLUMN_SUMS
      const scalar x_of_row = element_of(x_for_columns(p), min(row + e, p.shape.rows - 1));
      column_sum = multiply_add(a, exists ? x_of_row : (scalar)0, column_sum);
#endif
    }
    if (COLUMN_SUMS) column_sums[j] += column_sum;
  }
  return row_sums.all;
}
)cl"};

/// Row sums on a GPU. A tile is one chunk high for each of `items_down`, and the work-group walks
/// across it with the sums in registers.
inline constexpr Piece kMatvecAcrossBody{
    "matvec_across", {&kGroupSums, &kLongSums, &kMatvecBlock}, R"cl(
kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void matvec_across(PARAMETERS) {
  local scalar shared[ITEM_SUMS * GROUP_SIZE];
  if (GROUP_IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const matvec p = MATVEC(at.item);
  const int2 items = grid_size(p), item = place_in_grid(p);
  const tile t = tile_by_rows(p.shape, given.grid, at.work, given.batch.item_work);
  const index_t row = t.rows.first + item.x * CHUNK;

  // Blocks keep to a grid that starts with the tile, so that none reaches into the next tile.
  const span cols = intersect(t.cols, cols_met(p.shape, t.rows));
  const index_t first_col = cols.first - (cols.first - t.cols.first) % ITEM_COLS;
  const index_t end_col = row < t.rows.end ? cols.end : 0;
  chunk sums = {(lanes)0};
  lanes totals = 0;
  index_t col = first_col + item.y * ITEM_COLS;
  do {
    const index_t run_end = FOLDS ? min(col + items.y * LONGEST_RUN, end_col) : end_col;
    NO_UNROLL for (; col < run_end; col += items.y * ITEM_COLS) {
      if (is_whole(p.shape, row, col, CHUNK, ITEM_COLS)) {
        lanes block[ITEM_COLS];
        scalar x[ITEM_COLS];
        load_block(block, p, row, col);
        load_x_of_columns(x, p, col);
        sums.all = add_row_sums(sums.all, block, x);
      } else {
        sums.all += multiply_edge(0, p, row, col);
      }
    }
    if (FOLDS) FOLD(lanes, totals, sums.all);
  } while (FOLDS && col < end_col);
  if (FOLDS) sums.all += totals;

  add_up(sums.at, shared, item.y, items.y, items.x);
  if (item.y != 0 || (given.is_split && t.cols.end <= t.cols.first)) return;
  NO_UNROLL for (int e = 0; e < CHUNK && row + e < t.rows.end; ++e) {
    deliver_row(p, t.row_slot, row + e, sums.at[0]);
    UNROLL for (int next = 1; next < CHUNK; ++next) sums.at[next - 1] = sums.at[next];
  }
}
)cl"};

/// Column sums, row sums or both. The work-group walks down one strip of its tile after another.
/// With row sums it is one work-item wide, so that each keeps the sums of its own rows in local
/// memory.
inline constexpr Piece kMatvecDownBody{
    "matvec_down", {&kGroupSums, &kLongSums, &kMatvecBlock}, R"cl(
INLINE local lanes* row_sums_at(local lanes* row_sums, tile t, index_t row) {
  return row_sums + (uint)(row - t.rows.first) / CHUNK;
}

// Sums whole blocks from `row`, `step` apart, up to `end_row`, and returns where it stopped. A core
// sums each column in all lanes.
INLINE index_t multiply_whole(scalar column_sums[ITEM_COLS], local lanes* row_sums, matvec p,
                              tile t, index_t col, index_t row, index_t end_row, int step) {
  scalar x_of_cols[ITEM_COLS];
  load_x_of_columns(x_of_cols, p, col);
  lanes lane_sums[ITEM_COLS];
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) lane_sums[j] = 0;

  NO_UNROLL for (; row + CHUNK <= end_row; row += step) {
    lanes block[ITEM_COLS];
    load_block(block, p, row, col);
#if COLUMN_SUMS
    const chunk x = {chunk_of(x_for_columns(p), row)};
    UNROLL for (int j = 0; j < ITEM_COLS; ++j) {
#if GROUP_SIZE == 1
      lane_sums[j] = multiply_add_lanes(block[j], x.all, lane_sums[j]);
#else
      const chunk a = {block[j]};
      UNROLL for (int e = 0; e < CHUNK; ++e) {
        column_sums[j] = multiply_add(a.at[e], x.at[e], column_sums[j]);
      }
#endif
    }
#endif
#if ROW_SUMS
    local lanes* own = row_sums_at(row_sums, t, row);
    *own = add_row_sums(*own, block, x_of_cols);
#endif
  }
#if COLUMN_SUMS && GROUP_SIZE == 1
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) column_sums[j] += sum_of_lanes(lane_sums[j]);
#endif
  return row;
}

// This work-item's first row that is not before `row`.
INLINE index_t own_row_from(matvec p, tile t, index_t row) {
  const index_t own_first = t.rows.first + place_in_grid(p).x * CHUNK;
  const index_t step = grid_size(p).x * CHUNK;
  return row + ((own_first - row) & (step - 1));
}

// Sums this work-item's blocks in `rows` of the columns from `col`. The edges have a loop of their
// own, so that they take no registers from the whole blocks.
INLINE void walk_down(scalar column_sums[ITEM_COLS], local lanes* row_sums, matvec p, tile t,
                      span rows, index_t col) {
  const int step = grid_size(p).x * CHUNK;
  const span whole = intersect(rows, rows_filled(p.shape, span_of(col, ITEM_COLS)));
  for (int j = 0; PREFETCHES && j < ITEM_COLS; ++j) {
    global const input_t* next_strip =
        column_of(p.a, p.shape, col + ITEM_COLS + j).data + rows.first;
    prefetch_ahead(next_strip, 0);
    prefetch_ahead(next_strip, 64);
  }
  const index_t first_whole = own_row_from(p, t, whole.first);
  const index_t after_whole =
      multiply_whole(column_sums, row_sums, p, t, col, first_whole, whole.end, step);

  NO_UNROLL for (index_t row = own_row_from(p, t, rows.first - (CHUNK - 1));; row += step) {
    if (row == first_whole) row = after_whole;
    if (row >= rows.end) break;
    const lanes edge = multiply_edge(column_sums, p, row, col);
    if (ROW_SUMS) *row_sums_at(row_sums, t, row) += edge;
  }
}

// Sums the columns from `col` over the whole tile.
INLINE void sum_strip(scalar column_sums[ITEM_COLS], local lanes* row_sums, matvec p, tile t,
                      index_t col) {
  const span rows = intersect(t.rows, rows_met(p.shape, span_of(col, ITEM_COLS)));
#if !(FOLDS && COLUMN_SUMS)
  walk_down(column_sums, row_sums, p, t, rows, col);
#else
  // A step gives each accumulator one term on a core, and otherwise a chunk of them. Runs keep to
  // the tile's grid of chunks.
  const index_t run_rows = grid_size(p).x * LONGEST_RUN * (GROUP_SIZE == 1 ? CHUNK : 1);
  scalar totals[ITEM_COLS];
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) totals[j] = 0;
  NO_UNROLL for (index_t first = rows.first - (rows.first - t.rows.first) % CHUNK;
                 first < rows.end; first += run_rows) {
    UNROLL for (int j = 0; j < ITEM_COLS; ++j) FOLD(scalar, totals[j], column_sums[j]);
    walk_down(column_sums, row_sums, p, t, intersect(rows, span_of(first, run_rows)), col);
  }
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) column_sums[j] += totals[j];
#endif
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void matvec_down(PARAMETERS) {
  local scalar shared[ITEM_SUMS * GROUP_SIZE];
  local lanes row_sums[ROW_SUMS ? TILE_CHUNKS : 1];
  if (GROUP_IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const matvec p = MATVEC(at.item);
  const int2 items = grid_size(p), item = place_in_grid(p);
  tile t = COLUMN_SUMS ? tile_by_columns(p.shape, given.grid, at.work, given.batch.item_work)
                       : tile_by_rows(p.shape, given.grid, at.work, given.batch.item_work);
  if (given.is_split && (t.rows.end <= t.rows.first || t.cols.end <= t.cols.first)) {
    t.rows = t.cols = (span){0, 0};
  }
  const int height = ROW_SUMS ? t.rows.end - t.rows.first : 0;
  for (int i = get_local_id(0); i * CHUNK < height; i += GROUP_SIZE) row_sums[i] = 0;
#if FOLDS && ROW_SUMS
  lanes row_totals[TILE_CHUNKS];  // Only a core, which is a work-group of one, folds row sums.
  for (int i = 0; i * CHUNK < height; ++i) row_totals[i] = 0;
#endif

  // A column with no elements in the tile still has its column sum to deliver.
  const span cols = COLUMN_SUMS ? t.cols : intersect(t.cols, cols_met(p.shape, t.rows));
  const index_t first_col = cols.first - (cols.first - t.cols.first) % ITEM_COLS;
  NO_UNROLL for (index_t strip = first_col; strip < cols.end; strip += items.y * ITEM_COLS) {
    const index_t col = strip + item.y * ITEM_COLS;
    scalar column_sums[ITEM_COLS];
    UNROLL for (int j = 0; j < ITEM_COLS; ++j) column_sums[j] = 0;
    if (col < cols.end) sum_strip(column_sums, row_sums, p, t, col);
#if COLUMN_SUMS
    add_up(column_sums, shared, item.x, items.x, 1);
    NO_UNROLL for (int j = 0; item.x == 0 && j < ITEM_COLS && col + j < cols.end; ++j) {
      deliver_column(p, t.col_slot, col + j, column_sums[0]);
      UNROLL for (int next = 1; next < ITEM_COLS; ++next) column_sums[next - 1] = column_sums[next];
    }
#elif FOLDS
    if ((strip + ITEM_COLS - first_col) % LONGEST_RUN == 0) {
      for (int i = 0; i * CHUNK < height; ++i) FOLD(lanes, row_totals[i], row_sums[i]);
    }
#endif
  }
#if FOLDS && ROW_SUMS
  for (int i = 0; i * CHUNK < height; ++i) row_sums[i] += row_totals[i];
#endif

#if ROW_SUMS
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_local_id(0); i < height; i += GROUP_SIZE) {
    deliver_row(p, t.row_slot, t.rows.first + i, ((local scalar*)row_sums)[i]);
  }
#endif
}
)cl"};

inline constexpr KernelOf<MatvecArguments> kMatvecAcross{{"matvec_across", {&kMatvecAcrossBody}}};
inline constexpr KernelOf<MatvecArguments> kMatvecDown{{"matvec_down", {&kMatvecDownBody}}};

}  // namespace clblast::inline v1::detail::kernels
