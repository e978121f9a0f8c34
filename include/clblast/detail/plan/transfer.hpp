#pragma once

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/structure.hpp>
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

/// A packed triangle that lies in memory as in the host's array is just a vector.
constexpr Matrix as_vector_if_packed(const Matrix& matrix) {
  if (matrix.structure.col_growth == 0 || matrix.structure.unit_diagonal) return matrix;
  return {.memory = matrix.memory,
          .offset = matrix.offset,
          .rows = array_size(matrix),
          .cols = 1,
          .conjugated = matrix.conjugated};
}

/// Moves `count` elements from position `first`, in column-major order, to or from scratch.
inline Launch staging_launch(const Matrix& matrix, Index element_bytes, Index one,
                             Direction direction, Index first, Index count,
                             const DeviceFacts& device) {
  Index word_bytes = matrix.conjugated ? element_bytes / 2 : 8;
  while (element_bytes % word_bytes != 0 || matrix.memory->alignment < word_bytes) word_bytes /= 2;

  Launch launch;
  launch.kernel.text = &kernels::kMoveElements;
  define(launch, {{"WIDE_INDEX", 1},
                  {"WORD_BYTES", static_cast<int>(word_bytes)},
                  {"WORDS", static_cast<int>(element_bytes / word_bytes)},
                  {"TO_STAGING", flag(direction == Direction::kToHost)},
                  {"CONJUGATE", flag(matrix.conjugated)},
                  {"STORAGE", static_cast<int>(matrix.structure.storage)}});
  const Structure& structure = matrix.structure;
  pass(launch, {first, count, array_size(matrix), structure.below, structure.above,
                flag(structure.is_lower), structure.unit_diagonal ? one : 0});
  pass_structured(launch, structure.unit_diagonal ? off_diagonal(matrix) : matrix);
  pass(launch, kScratch);
  cover_items(launch, count, device);
  return launch;
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
