#pragma once

#include <array>
#include <string_view>

#include <clblast/kernels/arithmetic.hpp>
#include <clblast/kernels/kernel_text.hpp>
#include <clblast/kernels/storage.hpp>

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// Exchanges row i with row pivots[i], for i = 0, 1, ... A work-item has a column to itself.
inline constexpr std::string_view kSwapRowsBody = R"cl(
kernel void swap_rows(long rows, long cols, long count, MATRIX_PARAMETERS(output_t, a),
                      global const long* pivots, long pivots_offset, long pivots_stride) {
  const long col = get_global_id(0);
  if (col >= cols) return;
  global output_t* column = a_buffer + a_offset + col * a_col_stride;
  for (long row = 0; row < count; ++row) {
    const long pivot = pivots[pivots_offset + row * pivots_stride];
    if (pivot < 0 || pivot >= rows) continue;
    const output_t displaced = column[row * a_row_stride];
    column[row * a_row_stride] = column[pivot * a_row_stride];
    column[pivot * a_row_stride] = displaced;
  }
}
)cl";

inline constexpr std::array kSwapRowsPieces{kArithmetic, kStorage, kSwapRowsBody};
inline constexpr KernelText kSwapRows{"swap_rows", kSwapRowsPieces};

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
