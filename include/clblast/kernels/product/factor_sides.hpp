#pragma once

#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail::kernels {

// OpenCL C has no templates, so the text for a factor stands in a program twice, as two pieces
// that each need one of these.

inline constexpr Piece kForFactorA{"for_factor_a", {}, R"cl(
#define FACTOR(name) a_##name
#define OF_FACTOR(for_a, for_b) (for_a)
)cl"};

inline constexpr Piece kForFactorB{"for_factor_b", {}, R"cl(
#undef FACTOR
#undef OF_FACTOR
#define FACTOR(name) b_##name
#define OF_FACTOR(for_a, for_b) (for_b)
)cl"};

}  // namespace clblast::inline v1::detail::kernels
