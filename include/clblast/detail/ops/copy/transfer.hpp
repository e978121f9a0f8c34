#pragma once

#include <algorithm>
#include <numeric>

#include <clblast/detail/core/problems/transfer.hpp>
#include <clblast/detail/ops/copy/matrix_copy.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/copy/copy_bits.hpp>
#include <clblast/kernels/copy/move_elements.hpp>

namespace clblast::inline v1::detail {

/// How many elements at a time, in column-major order, are consecutive in memory.
constexpr Index run_length(const Matrix& matrix) {
  if (matrix.rows != 1 && matrix.row_stride != 1) return 1;
  return matrix.col_stride == matrix.rows ? matrix.rows * matrix.cols : matrix.rows;
}

/// A packed triangle that lies in memory as it does in the host's array is just a vector.
constexpr Matrix as_vector_if_packed(const Matrix& matrix) {
  if (matrix.structure.col_growth == 0 || matrix.structure.unit_diagonal) return matrix;
  return {.memory = matrix.memory,
          .offset = matrix.offset,
          .rows = array_size(matrix),
          .cols = 1,
          .conjugated = matrix.conjugated,
          .format = matrix.format};
}

/// How many words an element has. A word is as wide as divides both the element and `most_bytes`,
/// which is a power of two.
constexpr Index words_per_element(const Matrix& matrix, Index most_bytes) {
  return element_bytes(matrix) / std::gcd(element_bytes(matrix), std::min<Index>(most_bytes, 8));
}

constexpr kernels::Words words_of(const Matrix& matrix, Index words) {
  return {.wide_index = true, .word_bytes = element_bytes(matrix) / words, .words = words};
}

inline void pose_bit_copy(KnownProblem& known);
inline void pose_staging(KnownProblem& known);

/// B = A, bit for bit, for elements of any type.
inline void plan_bit_copy(PlanBuilder plan, const MatrixCopyProblem& given) {
  if (is_batch(given.b)) return plan_each_item(plan, plan_bit_copy, given, given.b);
  if (is_empty(given.b)) return;
  const auto [alpha, a, b] = with_column_major_output(given);
  const Index words = words_per_element(b, std::min(a.memory->alignment, b.memory->alignment));
  plan.check_with({pose_bit_copy, b.format});
  plan.add({kernels::kCopyBits,
            covering(b.rows * b.cols, plan.device(), words),
            {.words = words_of(b, words),
             .rows = b.rows,
             .cols = b.cols,
             .is_in_place = is_own_transpose(a, b),
             .a = a,
             .b = b}});
}

/// Moves a span of the matrix's column-major array to or from the start of scratch.
inline Launch staging_launch(const Transfer& transfer, const Matrix& matrix, Span elements,
                             const DeviceFacts& device) {
  const Structure& structure = matrix.structure;
  const Index words = words_per_element(
      matrix,
      std::min(matrix.conjugated ? real_bytes(matrix.format) : 8, matrix.memory->alignment));
  return {kernels::kMoveElements,
          covering(elements.count, device, words),
          {.words = words_of(matrix, words),
           .to_staging = transfer.direction == Direction::kToHost,
           .conjugate = matrix.conjugated,
           .storage = structure.storage,
           .first = elements.first,
           .count = elements.count,
           .array_size = array_size(matrix),
           .array_below = structure.below,
           .array_above = structure.above,
           .is_lower = structure.is_lower,
           .diagonal_word = structure.unit_diagonal ? transfer.one : 0,
           .matrix = structure.unit_diagonal ? off_diagonal(matrix) : matrix,
           .staging = Matrix{.in_scratch = true}}};
}

inline void pose_bit_copy(KnownProblem& known) { pose_transposed_copy(known, plan_bit_copy); }

/// A transposed matrix is gathered.
inline void pose_staging(KnownProblem& known) {
  const Matrix staging = known.operand(19, 23);
  const Matrix matrix = transpose(known.operand(staging.cols, staging.rows));
  const Planner<Matrix> gather = [](PlanBuilder plan, const Matrix& from) {
    plan.add(staging_launch({}, from, {0, from.rows * from.cols}, plan.device()));
  };
  if (!known.plan(gather, matrix)) return;
  for (Index j = 0; j < matrix.cols; ++j) {
    for (Index i = 0; i < matrix.rows; ++i)
      known.expect(staging, i, j, KnownProblem::at(matrix, i, j));
  }
}

}  // namespace clblast::inline v1::detail
