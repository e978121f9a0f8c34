#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/basics.hpp>
#include <clblast/kernels/copy/words.hpp>

namespace clblast::inline v1::detail::kernels {

/// B = A, for elements that no routine computes on. A work-item copies one, counting by columns.
/// If A is B's own transpose, the work-items above the diagonal exchange two instead.
inline constexpr Piece kCopyBitsBody{"copy_bits", {&kBasics, &kWords}, R"cl(
typedef struct { long offset, row_stride, col_stride; } matrix_place;

typedef struct {
  grid_part part;
  long rows, cols, is_in_place;
  matrix_place a, b;
} arguments;

INLINE long first_word(matrix_place place, long row, long col) {
  return (place.offset + row * place.row_stride + col * place.col_stride) * WORDS;
}

kernel void copy_bits(global const word* a, global word* b, arguments given) {
  if (IS_IDLE || ITEM_INDEX >= given.rows * given.cols) return;
  const long col = given.cols == 1 ? 0 : ITEM_INDEX / given.rows;
  const long row = ITEM_INDEX - col * given.rows;
  if (given.is_in_place && row >= col) return;
  for (int i = 0; i < WORDS; ++i) {
    global word* to = b + first_word(given.b, row, col) + i;
    const word copied = a[first_word(given.a, row, col) + i];
    if (given.is_in_place) b[first_word(given.b, col, row) + i] = *to;
    *to = copied;
  }
}
)cl"};

inline constexpr KernelText kCopyBits{"copy_bits", {&kCopyBitsBody}};

}  // namespace clblast::inline v1::detail::kernels
