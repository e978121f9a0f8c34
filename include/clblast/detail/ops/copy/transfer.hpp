#pragma once

#include <algorithm>
#include <numeric>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/overlap.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/core/transfer_problem.hpp>
#include <clblast/kernels/copy/copy_bits.hpp>
#include <clblast/kernels/copy/move_elements.hpp>

namespace clblast::inline v1::detail {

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

/// The host's half of kernels/copy/words.hpp. A word is as wide as divides both an element and
/// `most_bytes`, which is a power of two.
inline void define_words(Launch& launch, Index element_bytes, Index most_bytes) {
  const Index word_bytes = std::gcd(element_bytes, std::min<Index>(most_bytes, 8));
  define(launch, {{"WIDE_INDEX", 1},
                  {"WORD_BYTES", static_cast<int>(word_bytes)},
                  {"WORDS", static_cast<int>(element_bytes / word_bytes)}});
  launch.loop_iterations = element_bytes / word_bytes;
}

/// B = A, bit for bit, for elements of any type.
inline Plan plan_bit_copy(Matrix a, Matrix b, const Target& target) {
  if (is_empty(b)) return {};
  if (b.rows == 1 || (b.cols > 1 && !runs_down_columns(b))) {
    a = transpose(a);
    b = transpose(b);
  }
  Plan plan;
  Launch& launch = plan.launches.emplace_back();
  launch.kernel.text = &kernels::kCopyBits;
  define_words(launch, b.element_bytes, std::min(a.memory->alignment, b.memory->alignment));
  pass(launch, {b.rows, b.cols, flag(is_own_transpose(a, b))});
  pass(launch, a);
  pass(launch, b);
  cover_items(launch, b.rows * b.cols, target.device);
  return plan;
}

/// Moves `count` elements from position `first`, in column-major order, to or from scratch.
inline Launch staging_launch(const Matrix& matrix, Index element_bytes, Index one,
                             Direction direction, Index first, Index count,
                             const DeviceFacts& device) {
  Launch launch;
  launch.kernel.text = &kernels::kMoveElements;
  define_words(launch, element_bytes,
               std::min(matrix.conjugated ? element_bytes / 2 : 8, matrix.memory->alignment));
  define(launch, {{"TO_STAGING", flag(direction == Direction::kToHost)},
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

}  // namespace clblast::inline v1::detail
