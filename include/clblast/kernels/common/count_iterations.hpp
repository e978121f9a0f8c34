#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/basics.hpp>

namespace clblast::inline v1::detail::kernels {

/// Counts the iterations that a loop really makes, when it should make `wanted`.
inline constexpr Piece kCountIterationsBody{"count_iterations", {&kBasics}, R"cl(
typedef struct {
  grid_part part;
  long wanted;
} arguments;

kernel void count_iterations(volatile global int* count, arguments given) {
  for (long i = 0; i < given.wanted; ++i) *count += 1;
}
)cl"};

inline constexpr KernelText kCountIterations{"count_iterations", {&kCountIterationsBody}};

}  // namespace clblast::inline v1::detail::kernels
