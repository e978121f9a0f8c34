#pragma once

#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail::kernels {

// OpenCL C has no templates, so the text for a factor stands in a program twice, as two pieces
// that each need one of these.

inline constexpr Piece kForFactorA{"for_factor_a", {}, R"cl(
#define FACTOR_NAME a
#define FACTOR(name) JOIN(FACTOR_NAME, _##name)
#define OF_FACTOR(for_a, for_b) (for_a)

#define ALONG_K OF_FACTOR(A_ALONG_K, B_ALONG_K)
// Whether a pointer can step from one element to the next.
#define IS_PLAIN (OF_FACTOR(A_FORM, B_FORM) == FORM_PLAIN && OF_FACTOR(A_BLOCK, B_BLOCK) == 1)
)cl"};

inline constexpr Piece kForFactorB{"for_factor_b", {}, R"cl(
#undef FACTOR_NAME
#undef OF_FACTOR
#define FACTOR_NAME b
#define OF_FACTOR(for_a, for_b) (for_b)
)cl"};

}  // namespace clblast::inline v1::detail::kernels
