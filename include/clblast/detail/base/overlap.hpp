#pragma once

#include <algorithm>
#include <numeric>
#include <utility>

#include <clblast/detail/base/compiler.hpp>
#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/integers.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// Whether two positions of the matrix are one element of memory.
CLBLAST_DETAIL_NOINLINE constexpr bool repeats_elements(const Matrix& matrix) {
  if (is_empty(matrix) || matrix.structure.storage != Storage::kDense) return false;
  const Index down = magnitude(matrix.row_stride);
  const Index across = magnitude(matrix.col_stride);
  if ((matrix.rows > 1 && down == 0) || (matrix.cols > 1 && across == 0)) return true;
  if (matrix.rows == 1 || matrix.cols == 1) return false;
  // The smallest solution of i * down = j * across is (across, down) / gcd.
  const Index divisor = std::gcd(down, across);
  return across / divisor < matrix.rows && down / divisor < matrix.cols;
}

/// Whether the items of two batches are known to lie differently. Tables are not looked into.
constexpr bool known_to_differ(const BatchLayout& a, const BatchLayout& b) {
  const Index last = std::min(item_count(a), item_count(b)) - 1;
  if ((item_count(a) > 1) != (item_count(b) > 1)) return true;
  if (last < 1 || a.table.exists || b.table.exists) return false;
  return item_offset(a, 1) != item_offset(b, 1) || item_offset(a, last) != item_offset(b, last);
}

/// Whether both have each element at the same place, if they are in one buffer and of one size.
constexpr bool is_same_view(const Matrix& a, const Matrix& b) {
  return a.offset == b.offset && !known_to_differ(a.batch, b.batch) &&
         (a.rows <= 1 || a.row_stride == b.row_stride) &&
         (a.cols <= 1 || a.col_stride == b.col_stride);
}

/// Whether two matrices of one element size are known to share an element. Exact for blocks with
/// one leading dimension; other overlaps are found only where the first elements coincide.
CLBLAST_DETAIL_NOINLINE constexpr bool known_to_overlap(Matrix a, Matrix b) {
  if (a.memory->handle != b.memory->handle || is_empty(a) || is_empty(b)) return false;
  if (a.structure.unit_diagonal || b.structure.unit_diagonal) return false;
  if (a.offset == b.offset) return true;
  if (!is_general(a) || !is_general(b)) return false;
  if (a.row_stride != 1) a = transpose(a);
  if (b.row_stride != 1) b = transpose(b);
  // A single column fits any grid.
  if (a.cols == 1) a.col_stride = b.cols == 1 ? std::max(a.rows, b.rows) : b.col_stride;
  if (b.cols == 1) b.col_stride = a.col_stride;
  const Index pitch = a.col_stride;
  if (a.row_stride != 1 || b.row_stride != 1 || b.col_stride != pitch || pitch <= 0) return false;

  if (b.offset < a.offset) std::swap(a, b);
  // b starts at (row, col) of a's grid, and a column of b may run on into the grid's next column.
  const Index row = (b.offset - a.offset) % pitch;
  const Index col = (b.offset - a.offset) / pitch;
  return (row < a.rows && col < a.cols) || (b.rows > pitch - row && col + 1 < a.cols);
}

/// Whether two items of a batch start at the same element, or neighbours are known to overlap.
constexpr bool items_known_to_overlap(const Matrix& first) {
  const BatchLayout& batch = first.batch;
  if (is_empty(first) || item_count(batch) < 2) return false;
  const auto overlaps_at = [&](Index distance) {
    Matrix other = first;
    other.offset += distance;
    return known_to_overlap(first, other);
  };
  if (batch.table.handle != nullptr) return overlaps_at(batch.table.least_gap);
  return repeats_elements({.rows = batch.inner_count,
                           .cols = batch.outer_count,
                           .row_stride = batch.inner_stride,
                           .col_stride = batch.outer_stride}) ||
         (batch.inner_count > 1 && overlaps_at(batch.inner_stride)) ||
         (batch.outer_count > 1 && overlaps_at(batch.outer_stride));
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
