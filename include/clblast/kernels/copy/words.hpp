#pragma once

#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(Words,
    Constant wide_index;
    Constant word_bytes, words;  // An element is WORDS words of WORD_BYTES each.
);

/// Elements of any type, as plain bits.
inline constexpr Piece kWords{"words", {}, R"cl(
#if WORD_BYTES == 8
typedef ulong word;
#elif WORD_BYTES == 4
typedef uint word;
#elif WORD_BYTES == 2
typedef ushort word;
#else
typedef uchar word;
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
