#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// SwapRowsProblem explains these. `cols` leaves out the columns that are skipped.
CLBLAST_DETAIL_STRUCT(SwapRowsArguments,
    Types types;
    Constant group_size, group_cols;  // For permute_rows.
    Long rows, cols, count, first, is_backward, first_skipped, skipped;
    Global<"output_t*", MatrixPlace> a;
    Global<"const long*", VectorPlace> pivots;
    Batching batch;
);

inline constexpr Piece kRowExchanges{"row_exchanges", {&kBatch}, R"cl(
// The two rows of an exchange. One whose pivot lies outside the matrix does nothing.
INLINE long2 exchange_of(arguments given, global const long* pivots, long step) {
  const long i = given.is_backward ? given.count - 1 - step : step;
  const long row = given.first + i, pivot = pivots[given.pivots.offset + i * given.pivots.stride];
  return (long2)(row, pivot < 0 || pivot >= given.rows ? row : pivot);
}

#define EXCHANGE(item, step) exchange_of(given, pivots_buffer + BATCH_OFFSET(0, item), step)
#define COLUMN(item, col)                                  \
  (a_buffer + given.a.offset + BATCH_OFFSET(2, item) + \
   ((col) < given.first_skipped ? (col) : (col) + given.skipped) * given.a.col_stride)
)cl"};

/// Makes the exchanges in turn. A work-item has a column to itself.
inline constexpr Piece kSwapRowsBody{"swap_rows", {&kRowExchanges}, R"cl(
kernel void swap_rows(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.batch.count * given.cols) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  global output_t* column = COLUMN(at.item, at.work);
  global const long* pivots = pivots_buffer + BATCH_OFFSET(0, at.item);
  for (long step = 0; step < given.count; ++step) {
    const long2 places = exchange_of(given, pivots, step) * given.a.row_stride;
    // A CPU's next work-item has the next column.
    prefetch_ahead(column + places.y, given.a.col_stride * sizeof(output_t));
    const output_t displaced = column[places.x];
    column[places.x] = column[places.y];
    column[places.y] = displaced;
  }
}
)cl"};

inline constexpr KernelOf<SwapRowsArguments> kSwapRows{{"swap_rows", {&kSwapRowsBody}}};

/// The same for a GPU, where each exchange would wait for the memory of the one before. A
/// work-group takes a run of them at once. It follows each of their rows to where it ends, and
/// moves all of those together.
inline constexpr Piece kPermuteRowsBody{"permute_rows", {&kRowExchanges}, R"cl(
#define RUN 32
#define ITEMS_ACROSS (GROUP_SIZE / (2 * RUN))
#define ITEM_COLS (GROUP_COLS / ITEMS_ACROSS)

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void permute_rows(PARAMETERS) {
  local long2 exchanges[RUN];
  local long targets[2 * RUN];
  if (GROUP_IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const int item = get_local_id(0);
  const bool runs_down = abs(given.a.row_stride) <= abs(given.a.col_stride);
  const int slot = runs_down ? item % (2 * RUN) : item / ITEMS_ACROSS;
  const long first_col =
      at.work * GROUP_COLS + (runs_down ? item / (2 * RUN) : item % ITEMS_ACROSS);
#define ROW_OF_SLOT(i) (i < RUN ? exchanges[i % RUN].x : exchanges[i % RUN].y)

  NO_UNROLL for (long first = 0; first < given.count; first += RUN) {
    if (item < RUN)
      exchanges[item] = first + item < given.count ? EXCHANGE(at.item, first + item) : -1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < 2 * RUN) {
      // A row that is in several slots moves through the first.
      const long row = ROW_OF_SLOT(item);
      long target = row;
      bool is_repeated = false;
      GPU_UNROLL for (int i = 0; i < RUN; ++i) {
        const long2 pair = exchanges[i];
        is_repeated |= item >= RUN && (row == pair.x || (row == pair.y && i < item - RUN));
        target = target == pair.x ? pair.y : target == pair.y ? pair.x : target;
      }
      targets[item] = is_repeated || target == row ? -1 : target;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const long from = ROW_OF_SLOT(slot), to = targets[slot];
    output_t moving[ITEM_COLS];
    UNROLL for (int i = 0; i < ITEM_COLS; ++i) {
      const long col = first_col + i * ITEMS_ACROSS;
      const bool moves = to >= 0 && col < given.cols;
      moving[i] = moves ? COLUMN(at.item, col)[from * given.a.row_stride] : (output_t)0;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    UNROLL for (int i = 0; i < ITEM_COLS; ++i) {
      const long col = first_col + i * ITEMS_ACROSS;
      if (to >= 0 && col < given.cols) COLUMN(at.item, col)[to * given.a.row_stride] = moving[i];
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}
)cl"};

inline constexpr KernelOf<SwapRowsArguments> kPermuteRows{{"permute_rows", {&kPermuteRowsBody}}};

}  // namespace clblast::inline v1::detail::kernels
