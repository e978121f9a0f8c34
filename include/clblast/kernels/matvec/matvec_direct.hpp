#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/matvec/matvec.hpp>

namespace clblast::inline v1::detail::kernels {

/// A work-item for each element of y, which needs no local memory and, unless y is x, no scratch.
/// It suits narrow bands: a work-group's elements lie close together, and come from memory once.
inline constexpr Piece kMatvecDirectBody{"matvec_direct", {&kMatvec, &kLongSums}, R"cl(
INLINE scalar row_sum(global const input_t* a, structure shape, any_vector x, index_t row) {
  const span cols = cols_met(shape, span_of(row, 1));
  scalar total = 0, sum = 0;
  for (index_t col = cols.first; col < cols.end;) {
    FOLD(scalar, total, sum);
    for (const index_t run_end = min(col + LONGEST_RUN, cols.end); col < run_end; ++col) {
      sum = multiply_add(from_input(a[position_of(shape, row, col)]), element_of(x, col), sum);
    }
  }
  return total + sum;
}

kernel void matvec_direct(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.batch.count * given.size) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  const matvec p = MATVEC(at.item);
  const index_t i = at.work;
  scalar sum = conjugate_if(rows_conjugated(p), row_sum(p.a, p.shape, x_for_rows(p), i));
  if (given.symmetry != SYMMETRY_NONE) {
    const scalar mirrored = row_sum(p.a, transpose(p.shape), x_for_columns(p), i);
    sum += conjugate_if(columns_conjugated(p), mirrored);
  }
  deliver(p, row_partial(p, 0, i), i, sum);
}
)cl"};

inline constexpr KernelOf<MatvecArguments> kMatvecDirect{{"matvec_direct", {&kMatvecDirectBody}}};

}  // namespace clblast::inline v1::detail::kernels
