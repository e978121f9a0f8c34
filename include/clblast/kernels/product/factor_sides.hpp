#pragma once

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

// OpenCL C has no templates, so the text for a factor stands in a program twice, after each of
// these.

inline constexpr const char* kForFactorA = R"cl(
#define FACTOR(name) a_##name
#define OF_FACTOR(for_a, for_b) (for_a)
)cl";

inline constexpr const char* kForFactorB = R"cl(
#undef FACTOR
#undef OF_FACTOR
#define FACTOR(name) b_##name
#define OF_FACTOR(for_a, for_b) (for_b)
)cl";

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
