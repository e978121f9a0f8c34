#pragma once

#include <array>

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/arithmetic.hpp>
#include <clblast/kernels/common/basics.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/chunk.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/common/storage.hpp>
#include <clblast/kernels/common/structure.hpp>
#include <clblast/kernels/matvec/level2_operands.hpp>
#include <clblast/kernels/matvec/matvec.hpp>

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// Adds the tiles' sums of a split product, in a fixed order, and stores y. A group takes
/// `items_down` elements of y, and its columns of work-items share out the slots.
///
/// SHARES_SLOTS   else the group is one column, and needs no barrier
inline constexpr const char* kMatvecCombineBody = R"cl(
// Of the slots that the tiles in `met` filled, every `step`th from `first`.
INLINE scalar add_slots(global const scalar* sums, long pitch, span met, int first, int step) {
  scalar total = 0, sum = 0;
  _Pragma("unroll 4") for (index_t slot = first; slot < met.end - met.first; slot += step) {
    sum += sums[slot * pitch];
    FOLD(scalar, total, sum);
  }
  return total + sum;
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void matvec_combine(MATVEC_PARAMETERS) {
#if SHARES_SLOTS
  local scalar shared[GROUP_SIZE];
#endif
  if (SHARES_SLOTS ? GROUP_IS_IDLE : IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const matvec p = MATVEC(at.item);
  const int2 items = grid_size(p), item = place_in_grid(p);
  const index_t i = at.work * items.x + item.x;
  const index_t tile_rows = given.grid.rows, tile_cols = given.grid.cols;

  scalar sum[1] = {0};
  if (given.has_row_sums && i < given.size) {
    const span met = tiles_met(transpose(p.shape), tile_cols, tile_rows, i / tile_rows);
    sum[0] += add_slots(row_partial(p, 0, i), given.size, met, item.y, items.y);
  }
  if (given.has_column_sums && i < given.size) {
    const span met = tiles_met(p.shape, tile_rows, tile_cols, i / tile_cols);
    sum[0] += add_slots(column_partial(p, 0, i), given.size, met, item.y, items.y);
  }
#if SHARES_SLOTS
  add_up(sum, shared, item.y, items.y, items.x);
#endif
  if (item.y == 0 && i < given.size) store_y(p, i, sum[0]);
}
)cl";

inline constexpr std::array kMatvecCombinePieces{
    kBasics,         kArithmetic,     kStorage, kBatch,     kChunk,    kStructure,
    kStructureTiles, kLevel2Operands, kMatvec,  kGroupSums, kLongSums, kMatvecCombineBody};
inline constexpr KernelText kMatvecCombine{"matvec_combine", kMatvecCombinePieces};

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
