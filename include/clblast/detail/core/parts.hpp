#pragma once

#include <algorithm>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>

namespace clblast::inline v1::detail {

// How planners make sub-problems: blocks of a matrix, and ranges of a batch's items. Nothing here
// is checked, since a planner takes only parts of operands that were.

/// The range of consecutive spans that cover [0, size). All but the last have `step` elements.
class Spans {
 public:
  constexpr Spans(Index size, Index step) : end_(size), step_(step) {}

  [[nodiscard]] constexpr Spans begin() const { return *this; }
  [[nodiscard]] constexpr Index end() const { return end_; }
  constexpr bool operator!=(Index end) const { return first_ < end; }
  constexpr Span operator*() const { return {first_, std::min(step_, end_ - first_)}; }
  constexpr void operator++() { first_ += (**this).count; }

 private:
  Index first_ = 0;
  Index end_;
  Index step_;
};

/// The same elements, with no more diagonals than the matrix has room for.
constexpr Matrix clamped(Matrix matrix) {
  matrix.structure.below = std::clamp(matrix.structure.below, -matrix.cols, matrix.rows);
  matrix.structure.above = std::clamp(matrix.structure.above, -matrix.rows, matrix.cols);
  return matrix;
}

/// A block of any matrix, with the elements that the matrix stores there.
constexpr Matrix part(Matrix matrix, Span rows, Span cols) {
  const Index row = rows.first;
  const Index col = cols.first;
  if (!is_general(matrix)) {
    matrix = clamped(matrix);
    matrix.structure.below -= row - col;
    matrix.structure.above += row - col;
  }
  const Index row_growth = matrix.structure.row_growth * row;
  const Index col_growth = matrix.structure.col_growth * col;
  matrix.offset += row * matrix.row_stride + col * matrix.col_stride +
                   (row_growth * (row + 1) + col_growth * (col + 1)) / 2;
  matrix.row_stride += row_growth;
  matrix.col_stride += col_growth;
  matrix.rows = rows.count;
  matrix.cols = cols.count;
  return matrix;
}

constexpr Matrix rows_of(const Matrix& matrix, Span rows) {
  return part(matrix, rows, {0, matrix.cols});
}

constexpr Matrix cols_of(const Matrix& matrix, Span cols) {
  return part(matrix, {0, matrix.rows}, cols);
}

/// A block of a dense triangle that lies clear of its diagonal, as a general matrix.
constexpr Matrix general_part(const Matrix& triangle, Span rows, Span cols) {
  Matrix block = part(triangle, rows, cols);
  block.structure = {};
  return block;
}

/// A matrix, or a batch, of the size and orientation of `model` and without gaps, which lies at the
/// start of the vector `storage`.
constexpr Matrix shaped_like(const Matrix& model, Matrix storage) {
  const bool by_columns = runs_down_columns(model);
  storage.rows = model.rows;
  storage.cols = model.cols;
  storage.row_stride = by_columns ? 1 : model.cols;
  storage.col_stride = by_columns ? model.rows : 1;
  storage.batch = {.inner_count = item_count(model.batch), .inner_stride = model.rows * model.cols};
  return storage;
}

// Items count from the start of the batch's window, if it has one already.

constexpr Matrix items_of(Matrix matrix, Span items) {
  matrix.batch.window = {first_item(matrix.batch) + items.first, items.count};
  return matrix;
}

constexpr Coefficient items_of(Coefficient coefficient, Span items) {
  coefficient.offset += items.first * coefficient.stride;
  return coefficient;
}

/// A problem names the operands that may be batches in its `edit_operands`.
template <class Problem>
Problem items_of(Problem problem, Span items) {
  problem.edit_operands([=](auto&... operand) { ((operand = items_of(operand, items)), ...); });
  return problem;
}

/// As `items_of`, for a batch of `count` items. All of them stay a batch without a window, or no
/// batch, which takes simpler kernels.
template <class Batched>
Batched some_items(const Batched& batched, Span items, Index count) {
  return items.count == count ? batched : items_of(batched, items);
}

/// One item, as a matrix that is no batch.
inline Matrix item_of(Matrix matrix, Index item) {
  matrix.offset +=
      item_offset(matrix.batch, first_item(matrix.batch) + item) * matrix.format->block;
  matrix.batch = {};
  return matrix;
}

constexpr Coefficient item_of(const Coefficient& coefficient, Index item) {
  return items_of(coefficient, {item, 1});
}

}  // namespace clblast::inline v1::detail
