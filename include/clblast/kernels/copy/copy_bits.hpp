#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/basics.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/copy/words.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(CopyBitsArguments,
    Words words;
    Long rows, cols, is_in_place;
    Global<"const word*", MatrixPlace> a;
    Global<"word*", MatrixPlace> b;
);

/// B = A, for elements that no routine computes on. A work-item copies one, counting by columns.
/// If A is B's own transpose, the work-items above the diagonal exchange two instead.
inline constexpr Piece kCopyBitsBody{"copy_bits", {&kBasics, &kWords}, R"cl(
INLINE long first_word(matrix_place place, long row, long col) {
  return (place.offset + row * place.row_stride + col * place.col_stride) * WORDS;
}

kernel void copy_bits(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.rows * given.cols) return;
  const long col = given.cols == 1 ? 0 : ITEM_INDEX / given.rows;
  const long row = ITEM_INDEX - col * given.rows;
  if (given.is_in_place && row >= col) return;
  for (int i = 0; i < WORDS; ++i) {
    global word* to = b_buffer + first_word(given.b, row, col) + i;
    const word copied = a_buffer[first_word(given.a, row, col) + i];
    if (given.is_in_place) b_buffer[first_word(given.b, col, row) + i] = *to;
    *to = copied;
  }
}
)cl"};

inline constexpr KernelOf<CopyBitsArguments> kCopyBits{{"copy_bits", {&kCopyBitsBody}}};

}  // namespace clblast::inline v1::detail::kernels
