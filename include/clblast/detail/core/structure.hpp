#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/parts.hpp>
#include <clblast/detail/core/slicing.hpp>
#include <clblast/layout.hpp>
#include <clblast/status.hpp>
#include <clblast/triangle.hpp>

namespace clblast::inline v1::detail {

// Descriptors of bands and triangles: the checked ways to make one, and what it stores.

/// How far a band's array must reach, saturated: to the last element that lies in the matrix. The
/// array has `lines` columns (or rows), `pitch` apart, and the matrix is `line_length` high (or
/// wide). In each line, `before` diagonals come before the main one and `after` after it.
constexpr Index band_extent(Index lines, Index line_length, Index before, Index after,
                            Index pitch) {
  if (lines == 0 || line_length == 0) return 0;
  const Index last_line = std::min(lines, saturated_sum(line_length, before)) - 1;
  const Index last_diagonal = std::min(after, line_length - 1 - last_line);  // May be negative.
  const Index last_length =
      last_diagonal < 0 ? before + last_diagonal + 1 : saturated_sum(before, last_diagonal + 1);
  return saturated_sum(saturated_product(last_line, pitch), last_length);
}

inline Matrix band_matrix(const MemoryFacts* memory, Index capacity, Index rows, Index cols,
                          Index below, Index above, Layout layout,
                          std::optional<Index> leading_dimension, Index offset) {
  const bool by_rows = is_row_major("band_matrix", layout);
  if (std::min({rows, cols, below, above}) < 0 || rows > kMaxIndex / 4 || cols > kMaxIndex / 4 ||
      below > kMaxIndex / 4 || above > kMaxIndex / 4) {
    fail(StatusCode::kInvalidDimension, {"band_matrix: ", rows, "x", cols, " with ", below, " and ",
                                         above, " diagonals is not a size"});
  }
  const Index height = below + above + 1;
  const Index pitch = leading_dimension.value_or(height);
  if (pitch < height) {
    fail(StatusCode::kInvalidLeadDimA, {"band_matrix: the leading dimension is ", pitch,
                                        " but the band has ", height, " diagonals"});
  }
  const Index lines = rows == 0 || cols == 0 ? 0 : (by_rows ? rows : cols);
  const Index extent = by_rows ? band_extent(rows, cols, below, above, pitch)
                               : band_extent(cols, rows, above, below, pitch);
  // Planners compute positions in lines that hold no element too, so those must not overflow.
  if (offset < 0 || extent > capacity - offset || reach(lines, pitch) > kMaxIndex / 4) {
    fail(StatusCode::kInsufficientMemoryA,
         {"band_matrix: the band takes ", extent, " elements from offset ", offset,
          ", which do not fit in a buffer of ", capacity});
  }
  // A column's piece of the array starts one row further down than the last one's.
  Matrix band{memory, offset, rows, cols, 1, pitch - 1};
  if (by_rows) std::swap(band.row_stride, band.col_stride);
  if (lines > 0) band.offset += by_rows ? below : above;
  band.structure = {.below = below, .above = above, .storage = Storage::kBand};
  return band;
}

/// `caller` names the public function in an error.
inline Matrix triangle_of(const char* caller, Matrix matrix, Triangle triangle,
                          bool unit_diagonal) {
  if (triangle != Triangle::kUpper && triangle != Triangle::kLower) {
    fail(StatusCode::kInvalidValue,
         {caller, ": ", static_cast<int>(triangle), " is not a Triangle"});
  }
  if (matrix.rows != matrix.cols) {
    fail(StatusCode::kInvalidDimension,
         {caller, ": the matrix is ", matrix.rows, "x", matrix.cols, ", which is not square"});
  }
  Structure& structure = matrix.structure;
  const bool is_lower = triangle == Triangle::kLower;
  if (structure.is_triangle && structure.is_lower != is_lower) {
    fail(StatusCode::kInvalidValue,
         {caller, ": the view holds only the ", is_lower ? "upper" : "lower", " triangle"});
  }
  (is_lower ? structure.above : structure.below) = 0;
  structure.is_triangle = true;
  structure.is_lower = is_lower;
  structure.unit_diagonal = structure.unit_diagonal || unit_diagonal;
  return matrix;
}

/// How many elements BLAS's column-major array of the matrix has, with no gaps.
constexpr Index array_size(const Matrix& matrix) {
  const Structure& structure = matrix.structure;
  if (structure.storage == Storage::kDense || is_empty(matrix)) return matrix.rows * matrix.cols;
  if (structure.storage == Storage::kBand)
    return saturated_product(structure.below + structure.above + 1, matrix.cols);
  return saturated_product(matrix.rows, saturated_sum(matrix.rows, 1)) / 2;
}

inline Matrix packed_matrix(const MemoryFacts* memory, Index capacity, Index order,
                            Triangle triangle, Layout layout, Index offset) {
  if (order < 0) {
    fail(StatusCode::kInvalidDimension, {"packed_matrix: the order ", order, " is negative"});
  }
  const bool by_rows = is_row_major("packed_matrix", layout);
  const bool lines_grow = by_rows == (triangle == Triangle::kLower);
  Matrix packed{memory, offset, order, order, 1, lines_grow ? 0 : order};
  packed.structure = {.col_growth = lines_grow ? 1 : -1, .storage = Storage::kPacked};
  if (offset < 0 || array_size(packed) > capacity - offset) {
    fail(StatusCode::kInsufficientMemoryA,
         {"packed_matrix: a triangle of order ", order, " at offset ", offset,
          " does not fit in a buffer of ", capacity, " elements"});
  }
  return triangle_of("packed_matrix", by_rows ? transpose(packed) : packed, triangle, false);
}

/// How many diagonals the matrix stores. It is not positive if there are none.
constexpr Index diagonal_count(const Matrix& matrix) {
  if (is_empty(matrix)) return 0;
  return std::min(matrix.structure.below, matrix.rows - 1) +
         std::min(matrix.structure.above, matrix.cols - 1) + 1;
}

/// A triangle without its diagonal.
constexpr Matrix off_diagonal(Matrix triangle) {
  Structure& structure = triangle.structure;
  (structure.is_lower ? structure.above : structure.below) = -1;
  return triangle;
}

/// The smallest block that holds every stored element. It is empty if there is none.
constexpr Matrix trimmed(const Matrix& matrix) {
  if (diagonal_count(matrix) <= 0) return {};
  const Structure stored = clamped(matrix).structure;
  const auto lines_met = [](Index first, Index end, Index size) {
    first = std::max<Index>(first, 0);
    return Span{first, std::max<Index>(std::min(end, size) - first, 0)};
  };
  return part(matrix, lines_met(-stored.above, matrix.cols + stored.below, matrix.rows),
              lines_met(-stored.below, matrix.rows + stored.above, matrix.cols));
}

}  // namespace clblast::inline v1::detail
