#pragma once

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/arguments.hpp>
#include <clblast/detail/plan/device_facts.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/kernels/move_elements.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

enum class Direction { kToHost, kToDevice };

/// How many elements at a time, in column-major order, are consecutive in memory.
constexpr Index run_length(const Matrix& matrix) {
  if (matrix.rows != 1 && matrix.row_stride != 1) return 1;
  return matrix.col_stride == matrix.rows ? matrix.rows * matrix.cols : matrix.rows;
}

/// Moves `count` elements from position `first`, in column-major order, to or from scratch.
inline Launch staging_launch(const Matrix& matrix, Index element_bytes, Direction direction,
                             Index first, Index count, const DeviceFacts& device) {
  Index word_bytes = matrix.conjugated ? element_bytes / 2 : 8;
  while (element_bytes % word_bytes != 0 || matrix.memory->alignment < word_bytes) word_bytes /= 2;

  Launch launch;
  launch.kernel.text = &kernels::kMoveElements;
  define(launch, {{"WORD_BYTES", static_cast<int>(word_bytes)},
                  {"WORDS", static_cast<int>(element_bytes / word_bytes)},
                  {"TO_STAGING", flag(direction == Direction::kToHost)},
                  {"CONJUGATE", flag(matrix.conjugated)}});
  pass(launch, {first, count, matrix.rows});
  pass(launch, matrix);
  pass(launch, Argument::scratch());
  cover_items(launch, count, device);
  return launch;
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
