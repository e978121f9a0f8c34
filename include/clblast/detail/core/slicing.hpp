#pragma once

#include <algorithm>
#include <optional>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/layout.hpp>

// Checked ways to make a descriptor. Every element of a result lies in its buffer, so later
// arithmetic on its offsets cannot overflow.

namespace clblast::inline v1::detail {

/// How many positions a matrix that is not empty reaches behind its offset, and ahead of it.
struct Reach {
  Index behind = 0;
  Index ahead = 0;
};

constexpr Reach reach_of(const Matrix& matrix) {
  Reach both;
  const auto add = [&](Index count, Index stride) {
    Index& side = stride < 0 ? both.behind : both.ahead;
    side = saturated_sum(side, reach(count, stride));
  };
  add(matrix.rows, matrix.row_stride);
  add(matrix.cols, matrix.col_stride);
  return both;
}

/// Whether every element is at a position in [0, capacity). An empty matrix may start at the end.
constexpr bool fits(const Matrix& matrix, Index capacity) {
  if (matrix.offset < 0 || matrix.offset > capacity) return false;
  if (is_empty(matrix)) return true;
  const auto [behind, ahead] = reach_of(matrix);
  return behind <= matrix.offset && ahead < capacity - matrix.offset;
}

inline Matrix checked_matrix(const Matrix& matrix, Index capacity) {
  if (matrix.rows < 0 || matrix.cols < 0) {
    fail(StatusCode::kInvalidDimension,
         {"matrix: the size ", matrix.rows, "x", matrix.cols, " is negative"});
  }
  if (saturated_product(matrix.rows, matrix.cols) == kMaxIndex) {
    fail(StatusCode::kInvalidDimension,
         {"matrix: the size ", matrix.rows, "x", matrix.cols, " overflows 64 bits"});
  }
  if (!fits(matrix, capacity)) {
    fail(StatusCode::kInsufficientMemoryA,
         {"matrix: ", matrix.rows, "x", matrix.cols, " with strides (", matrix.row_stride, ", ",
          matrix.col_stride, ") at offset ", matrix.offset, " does not fit in a buffer of ",
          capacity, " elements"});
  }
  return matrix;
}

inline bool is_row_major(const char* caller, Layout layout) {
  if (layout != Layout::kRowMajor && layout != Layout::kColMajor) {
    fail(StatusCode::kInvalidValue, {caller, ": ", static_cast<int>(layout), " is not a Layout"});
  }
  return layout == Layout::kRowMajor;
}

inline Matrix dense_matrix(const MemoryFacts* memory, Index capacity, Index rows, Index cols,
                           Layout layout, std::optional<Index> leading_dimension, Index offset) {
  const bool by_rows = is_row_major("matrix", layout);
  const Index line = std::max<Index>(by_rows ? cols : rows, 0);
  const Index pitch = leading_dimension.value_or(std::max<Index>(line, 1));
  if (pitch < line) {
    fail(StatusCode::kInvalidLeadDimA, {"matrix: the leading dimension is ", pitch, " but a ",
                                        by_rows ? "row" : "column", " has ", line, " elements"});
  }
  return checked_matrix({memory, offset, rows, cols, by_rows ? pitch : 1, by_rows ? 1 : pitch},
                        capacity);
}

/// Elements start, start + step, ... of a vector.
inline Matrix slice(Matrix vector, Index start, Index count, Index step) {
  if (count < 0) fail(StatusCode::kInvalidDimension, {"slice: the count ", count, " is negative"});
  if (!fits({.offset = start, .rows = count, .cols = 1, .row_stride = step}, vector.rows)) {
    fail(StatusCode::kInsufficientMemoryX,
         {"slice: ", count, " elements from ", start, " in steps of ", step,
          " do not fit in a vector of ", vector.rows});
  }
  if (count > 0) vector.offset += start * vector.row_stride;
  if (count > 1) vector.row_stride *= step;
  vector.rows = count;
  return vector;
}

inline Matrix element(const Matrix& vector, Index index) {
  if (index < 0 || index >= vector.rows) {
    fail(StatusCode::kInsufficientMemoryScalar,
         {"scalar: index ", index, " is outside a vector of ", vector.rows});
  }
  return slice(vector, index, 1, 1);
}

/// `caller` names the public function in an error.
inline Matrix block(const char* caller, Matrix matrix, Index row, Index col, Index rows,
                    Index cols) {
  if (std::min({row, col, rows, cols}) < 0 || rows > matrix.rows - row ||
      cols > matrix.cols - col) {
    fail(StatusCode::kInvalidDimension,
         {caller, ": ", rows, "x", cols, " at (", row, ", ", col, ") is outside a ", matrix.rows,
          "x", matrix.cols, " matrix"});
  }
  matrix.rows = rows;
  matrix.cols = cols;
  if (!is_empty(matrix)) matrix.offset += row * matrix.row_stride + col * matrix.col_stride;
  return matrix;
}

constexpr Matrix diagonal(Matrix matrix) {
  matrix.rows = std::min(matrix.rows, matrix.cols);
  matrix.cols = 1;
  matrix.row_stride = matrix.rows > 1 ? matrix.row_stride + matrix.col_stride : 1;
  return matrix;
}

}  // namespace clblast::inline v1::detail
