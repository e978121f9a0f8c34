#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/division.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// Substitution in a lower triangular block that a work-group keeps in local memory. The block's
/// order, BLOCK, is a multiple of RUN, the number of unknowns that a work-item solves in registers.
inline constexpr Piece kSubstitution{"substitution", {&kViews, &kQuickDivision}, R"cl(
#define PITCH (BLOCK + 1)  // Spreads both a row and a column over the banks.

// The block is by columns, with zeros for what is not stored, and its pivots apart.
typedef struct { scalar block[BLOCK][PITCH], pivots[BLOCK], reciprocals[BLOCK]; } diagonal;

INLINE void set_pivot(local diagonal* d, int row, bool is_stored, global const input_t* stored) {
  const scalar pivot = is_stored ? from_input(*stored) : from_real(1);
  d->pivots[row] = pivot;
  d->reciprocals[row] = reciprocal_or_nan(pivot);
}

// Turns the right-hand sides of the rows from `first` into their unknowns.
INLINE void solve_run(scalar x[RUN], local const diagonal* d, int first, index_t bandwidth) {
  scalar quick[RUN];
  UNROLL for (int i = 0; i < RUN; ++i) quick[i] = x[i];
  UNROLL for (int j = 0; j < RUN; ++j) {
    quick[j] = divide_quickly(quick[j], d->pivots[first + j], d->reciprocals[first + j]);
    UNROLL for (int i = j + 1; i < RUN; ++i) {
      quick[i] = multiply_add(-d->block[first + j][first + i], quick[j], quick[i]);
    }
  }
  // A quotient that failed is not finite, and then neither are those after it.
  if (is_finite(quick[RUN - 1])) {
    UNROLL for (int i = 0; i < RUN; ++i) x[i] = quick[i];
    return;
  }
  GPU_UNROLL for (int j = 0; j < RUN; ++j) {
    x[j] = divide(x[j], d->pivots[first + j]);
    GPU_UNROLL for (int i = j + 1; i < RUN; ++i) {
      if (i - j <= bandwidth) x[i] = multiply_add(-d->block[first + j][first + i], x[j], x[i]);
    }
  }
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
