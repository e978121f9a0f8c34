#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(SwapRowsArguments,
    Types types;
    Long rows, cols, count;
    Global<"output_t*", MatrixPlace> a;
    Global<"const long*", VectorPlace> pivots;
);

/// Exchanges row i with row pivots[i], for i = 0, 1, ... A work-item has a column to itself.
inline constexpr Piece kSwapRowsBody{"swap_rows", {&kViews}, R"cl(
kernel void swap_rows(PARAMETERS) {
  if (IS_IDLE) return;
  const long col = ITEM_INDEX;
  if (col >= given.cols) return;
  const output_matrix a = MATRIX(a);
  global output_t* column = a.data + col * a.col_stride;
  for (long row = 0; row < given.count; ++row) {
    const long pivot = pivots_buffer[given.pivots.offset + row * given.pivots.stride];
    if (pivot < 0 || pivot >= given.rows) continue;
    const output_t displaced = column[row * a.row_stride];
    column[row * a.row_stride] = column[pivot * a.row_stride];
    column[pivot * a.row_stride] = displaced;
  }
}
)cl"};

inline constexpr KernelOf<SwapRowsArguments> kSwapRows{{"swap_rows", {&kSwapRowsBody}}};

}  // namespace clblast::inline v1::detail::kernels
