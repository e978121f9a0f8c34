#pragma once

#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/basics.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(CountArguments,
    Constant wide_index;
    Long wanted;
    Global<"volatile int*", Long> count;
);

/// Counts the iterations that a loop really makes, when it should make `wanted`.
inline constexpr Piece kCountIterationsBody{"count_iterations", {&kBasics}, R"cl(
kernel void count_iterations(PARAMETERS) {
  for (long i = 0; i < given.wanted; ++i) *count_buffer += 1;
}
)cl"};

inline constexpr KernelOf<CountArguments> kCountIterations{
    {"count_iterations", {&kCountIterationsBody}}};

}  // namespace clblast::inline v1::detail::kernels
