#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/matvec/matvec.hpp>

namespace clblast::inline v1::detail::kernels {

/// Adds the tiles' sums of a split product, in a fixed order, and stores y. A work-group takes
/// `items_down` elements of y, and its columns of work-items share out the slots. A work-group of
/// one takes those elements in turn.
inline constexpr Piece kMatvecCombineBody{"matvec_combine", {&kGroupSums, &kLongSums}, R"cl(
// Adds every `step`th of the slots that the tiles in `met` filled, starting with `first`.
INLINE scalar add_slots(global const scalar* sums, long pitch, span met, int first, int step) {
  scalar total = 0, sum = 0;
  const index_t end = met.end - met.first;
  index_t slot = first;
  do {
    const index_t run_end = FOLDS ? min(slot + step * LONGEST_RUN, end) : end;
    _Pragma("unroll 4") for (; slot < run_end; slot += step) sum += sums[slot * pitch];
    if (FOLDS && slot < end) FOLD(scalar, total, sum);
  } while (FOLDS && slot < end);
  return FOLDS ? total + sum : sum;
}

// Adds those slots of both kinds of sum, for element i of y.
INLINE scalar add_slots_of(matvec p, index_t i, int first, int step) {
  const index_t tile_rows = p.given.grid.rows, tile_cols = p.given.grid.cols;
  scalar sum = 0;
  if (p.given.has_row_sums) {
    const span met = tiles_met(transpose(p.shape), tile_cols, tile_rows, i / tile_rows);
    sum += add_slots(row_partial(p, 0, i), p.given.size, met, first, step);
  }
  if (p.given.has_column_sums) {
    const span met = tiles_met(p.shape, tile_rows, tile_cols, i / tile_cols);
    sum += add_slots(column_partial(p, 0, i), p.given.size, met, first, step);
  }
  return sum;
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void matvec_combine(PARAMETERS) {
  local scalar shared[GROUP_SIZE];
  if (GROUP_IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const matvec p = MATVEC(at.item);
  const span own = intersect(span_of(at.work * given.items_down, given.items_down),
                             span_of(0, given.size));
#if GROUP_SIZE == 1
  // Each element of the diagonal is on a page of its own, so the misses must overlap.
  for (index_t i = own.first; given.symmetry != SYMMETRY_NONE && i < own.end; ++i) {
    prefetch_ahead(p.a + position_of(p.shape, i, i), 0);
  }
  for (index_t i = own.first; i < own.end; ++i) store_y(p, i, add_slots_of(p, i, 0, 1));
#else
  const int2 items = grid_size(p), item = place_in_grid(p);
  const index_t i = own.first + item.x;
  scalar sum[1] = {i < own.end ? add_slots_of(p, i, item.y, items.y) : (scalar)0};
  add_up(sum, shared, item.y, items.y, items.x);
  if (item.y == 0 && i < own.end) store_y(p, i, sum[0]);
#endif
}
)cl"};

inline constexpr KernelOf<MatvecArguments> kMatvecCombine{
    {"matvec_combine", {&kMatvecCombineBody}}};

}  // namespace clblast::inline v1::detail::kernels
