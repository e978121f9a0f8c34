#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/basics.hpp>
#include <clblast/kernels/common/structure.hpp>
#include <clblast/kernels/copy/words.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(MoveArguments,
    Words words;
    Constant to_staging;  // The direction.
    Constant conjugate;   // Flips the sign of the second word, a complex number's imaginary part.
    Constant storage;     // The Storage of the host's array.
    Long first, count, array_size, array_below, array_above, is_lower, diagonal_word;
    Global<"word*", StructurePlace> matrix;
    Global<"word*", Long> staging;
);

/// Moves elements, as bits, between a matrix and a contiguous staging buffer, which holds elements
/// `first` to `first + count` of the matrix's column-major array. What the matrix does not store is
/// staged as zeros, or on the diagonal as `diagonal_word`.
inline constexpr Piece kMoveElementsBody{
    "move_elements", {&kBasics, &kWords, &kStructure, &kStorageEnum}, R"cl(
// The (row, column) at a position in the array.
INLINE long2 locate(arguments given, long position) {
#if STORAGE == STORAGE_DENSE
  return (long2)(position % given.matrix.rows, position / given.matrix.rows);
#elif STORAGE == STORAGE_BAND
  const long height = given.array_below + given.array_above + 1, col = position / height;
  return (long2)(col - given.array_above + position % height, col);
#else
  // Column j of an upper triangle starts at j (j + 1) / 2. A lower one is the same from its end.
  if (given.is_lower) position = given.array_size - 1 - position;
  long col = sqrt(2.0f * position);
  while (col * (col + 1) / 2 > position) --col;
  while ((col + 1) * (col + 2) / 2 <= position) ++col;
  const long2 at = (long2)(position - col * (col + 1) / 2, col);
  return given.is_lower ? given.matrix.rows - 1 - at : at;
#endif
}

kernel void move_elements(PARAMETERS) {
  if (IS_IDLE) return;
  const long item = ITEM_INDEX;
  if (item >= given.count) return;
  const structure shape = structure_of(given.matrix);
  const long2 at = locate(given, given.first + item);
  const bool exists = at.x >= 0 && is_stored(shape, at.x, at.y);
  global word* stored =
      matrix_buffer + (given.matrix.offset + position_of(shape, at.x, at.y)) * WORDS;
  global word* staged = staging_buffer + item * WORDS;
  for (int i = 0; i < WORDS; ++i) {
    const word sign = CONJUGATE && i == 1 ? (word)1 << (8 * WORD_BYTES - 1) : 0;
#if TO_STAGING
    staged[i] = exists ? stored[i] ^ sign : at.x == at.y && i == 0 ? given.diagonal_word : 0;
#else
    if (exists) stored[i] = staged[i] ^ sign;
#endif
  }
}
)cl"};

inline constexpr KernelOf<MoveArguments> kMoveElements{{"move_elements", {&kMoveElementsBody}}};

}  // namespace clblast::inline v1::detail::kernels
