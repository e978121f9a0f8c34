#pragma once

#include <array>
#include <string_view>

#include <clblast/kernels/kernel_text.hpp>

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// Moves elements, as bits, between a strided matrix and a contiguous staging buffer, which holds
/// the matrix's elements `first` to `first + count` in column-major order.
///
/// WORD_BYTES, WORDS   an element is WORDS words of WORD_BYTES
/// TO_STAGING          the direction
/// CONJUGATE           flip the sign of the second word, a complex number's imaginary part
inline constexpr std::string_view kMoveElementsBody = R"cl(
#if WORD_BYTES == 8
typedef ulong word;
#elif WORD_BYTES == 4
typedef uint word;
#elif WORD_BYTES == 2
typedef ushort word;
#else
typedef uchar word;
#endif

kernel void move_elements(long first, long count, long rows, global word* matrix, long offset,
                          long row_stride, long col_stride, global word* staging) {
  const long item = get_global_id(0);
  if (item >= count) return;
  const long row = (first + item) % rows, col = (first + item) / rows;
  global word* strided = matrix + (offset + row * row_stride + col * col_stride) * WORDS;
  global word* staged = staging + item * WORDS;
  for (int i = 0; i < WORDS; ++i) {
    const word sign = CONJUGATE && i == 1 ? (word)1 << (8 * WORD_BYTES - 1) : 0;
#if TO_STAGING
    staged[i] = strided[i] ^ sign;
#else
    strided[i] = staged[i] ^ sign;
#endif
  }
}
)cl";

inline constexpr std::array kMoveElementsPieces{kMoveElementsBody};
inline constexpr KernelText kMoveElements{"move_elements", kMoveElementsPieces};

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
