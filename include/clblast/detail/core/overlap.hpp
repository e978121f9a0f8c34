#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/lattice.hpp>
#include <clblast/detail/core/structure.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// Whether two positions of the matrix are one element of memory.
constexpr bool repeats_elements(const Matrix& matrix) {
  if (is_empty(matrix) || matrix.structure.storage != Storage::kDense) return false;
  const Index down = magnitude(matrix.row_stride);
  const Index across = magnitude(matrix.col_stride);
  if ((matrix.rows > 1 && down == 0) || (matrix.cols > 1 && across == 0)) return true;
  if (matrix.rows == 1 || matrix.cols == 1) return false;
  // The smallest solution of i * down = j * across is (across, down) / gcd.
  const Index divisor = std::gcd(down, across);
  return across / divisor < matrix.rows && down / divisor < matrix.cols;
}

constexpr Index first_byte_of(const Matrix& matrix) {
  return matrix.memory->location.first_byte + matrix.offset * matrix.element_bytes;
}

constexpr bool share_allocation(const Matrix& a, const Matrix& b) {
  return a.memory->location.allocation == b.memory->location.allocation;
}

/// Whether the items of two batches are at the same offsets, however each batch was described.
inline bool have_same_items(const BatchLayout& a, const BatchLayout& b) {
  if (item_count(a) != item_count(b)) return false;
  if (a.list == b.list && a.inner_count == b.inner_count && a.inner_stride == b.inner_stride &&
      a.outer_stride == b.outer_stride) {
    return true;
  }
  for (Index item = 0; item < item_count(a); ++item) {
    if (item_offset(a, item) != item_offset(b, item)) return false;
  }
  return true;
}

/// Whether two dense matrices have each element in the same bytes, through whichever handles.
inline bool is_same_view(const Matrix& a, const Matrix& b) {
  return share_allocation(a, b) && first_byte_of(a) == first_byte_of(b) &&
         a.element_bytes == b.element_bytes && a.rows == b.rows && a.cols == b.cols &&
         (a.rows <= 1 || a.row_stride == b.row_stride) &&
         (a.cols <= 1 || a.col_stride == b.col_stride) && have_same_items(a.batch, b.batch);
}

/// Searches for a byte that two operands share. It never reports one that they do not.
///
/// It is exact for operands without gaps, and for blocks with one leading dimension. Where large
/// operands interleave with unrelated strides it may run out of steps, and then reports nothing: a
/// check must not take longer than the call.
class OverlapSearch {
 public:
  /// Both are in one allocation.
  bool finds_overlap(const Matrix& a, const Matrix& b) {
    if (item_count(a.batch) == 0 || item_count(b.batch) == 0) return false;
    steps_left_ += 2 * (std::ssize(listed_offsets(a)) + std::ssize(listed_offsets(b)));
    return parts_overlap(stored_part(a), stored_part(b));
  }

  /// Whether any two copies of the dense `item` overlap, when they are at these offsets.
  bool finds_overlap_among(const Matrix& item, std::span<const Index> ascending) {
    const Lattice differences = bytes_around(item) - bytes_around(item);
    steps_left_ += 2 * std::ssize(ascending);
    for (std::size_t i = 0; i < ascending.size(); ++i) {
      if (meets_any(differences, ascending[i] * item.element_bytes, ascending.subspan(i + 1),
                    item.element_bytes)) {
        return true;
      }
    }
    return false;
  }

 private:
  /// The elements that are read or written, oriented so that columns run through memory.
  static Matrix stored_part(const Matrix& matrix) {
    if (is_general(matrix)) return matrix;
    const Matrix stored = matrix.structure.unit_diagonal ? off_diagonal(matrix) : matrix;
    return trimmed(runs_down_columns(stored) ? stored : transpose(stored));
  }

  /// Whether `bytes_around` holds nothing but the matrix's own elements.
  static bool is_rectangle(const Matrix& matrix) {
    const Structure& structure = matrix.structure;
    return structure.below >= matrix.rows - 1 && structure.above >= matrix.cols - 1 &&
           (structure.col_growth == 0 || matrix.cols == 1);
  }

  /// A set that includes every byte of a trimmed matrix: of all its items if the batch is strided,
  /// and of the first if it is listed.
  static Lattice bytes_around(const Matrix& matrix) {
    Lattice bytes(first_byte_of(matrix), matrix.element_bytes);
    const auto repeat = [&](Index count, Index stride) {
      if (count > 1) bytes.repeat(count, stride * matrix.element_bytes);
    };
    if (matrix.structure.col_growth != 0) {
      const Matrix last = part(matrix, {matrix.rows - 1, 1}, {matrix.cols - 1, 1});
      repeat(last.offset - matrix.offset + 1, 1);
    } else {
      repeat(matrix.rows, matrix.row_stride);
      repeat(matrix.cols, matrix.col_stride);
    }
    if (!matrix.batch.is_listed) {
      repeat(matrix.batch.inner_count, matrix.batch.inner_stride);
      repeat(matrix.batch.outer_count, matrix.batch.outer_stride);
    }
    return bytes;
  }

  static std::span<const Index> listed_offsets(const Matrix& matrix) {
    static constexpr Index kOnlyOffset = 0;
    if (matrix.batch.list == nullptr) return {&kOnlyOffset, 1};
    return {matrix.batch.list->ascending.data(), matrix.batch.list->ascending.size()};
  }

  /// Whether the item of a that is moved by `shift` bytes meets an item of b that is moved by one
  /// of the `ascending` offsets. `differences` is a - b for items that are not moved.
  bool meets_any(const Lattice& differences, Index shift, std::span<const Index> ascending,
                 Index element_bytes) {
    const auto distance = [&](Index offset) { return offset * element_bytes - shift; };
    auto next = std::partition_point(ascending.begin(), ascending.end(), [&](Index offset) {
      return distance(offset) < differences.least();
    });
    for (; next != ascending.end() && distance(*next) <= differences.greatest(); ++next) {
      if (--steps_left_ < 0) return false;
      if (differences.contains(distance(*next), steps_left_)) return true;
    }
    return false;
  }

  /// A band or a triangle is halved until its parts are rectangles, or clear of the other operand.
  // NOLINTNEXTLINE(misc-no-recursion): each level halves a matrix.
  bool parts_overlap(const Matrix& a, const Matrix& b) {
    if (is_empty(a) || is_empty(b)) return false;
    const Lattice differences = bytes_around(a) - bytes_around(b);
    const std::span<const Index> items = listed_offsets(a);
    const bool may_overlap = std::any_of(items.begin(), items.end(), [&](Index offset) {
      return meets_any(differences, offset * a.element_bytes, listed_offsets(b), b.element_bytes);
    });
    if (!may_overlap) return false;
    if (is_rectangle(a)) return is_rectangle(b) || parts_overlap(b, a);
    const Index half = a.cols / 2;
    return parts_overlap(trimmed(part(a, {0, a.rows}, {0, half})), b) ||
           parts_overlap(trimmed(part(a, {0, a.rows}, {half, a.cols - half})), b);
  }

  Index steps_left_ = Index{1} << 15;
};

/// Whether two operands are known to share a byte.
inline bool known_to_overlap(const Matrix& a, const Matrix& b) {
  return share_allocation(a, b) && OverlapSearch().finds_overlap(a, b);
}

/// Whether two items of a batch are known to share a byte.
inline bool items_known_to_overlap(const Matrix& items) {
  if (is_empty(items) || item_count(items.batch) < 2) return false;
  if (items.batch.list != nullptr) return items.batch.list->items_overlap;
  // Two items overlap just as they would if both were moved back until the earlier one is first.
  const auto first_meets_later = [](Matrix first, Index BatchLayout::* count, Index stride) {
    Matrix later = first;
    first.batch.*count = 1;
    later.batch.*count -= 1;
    later.offset += stride;
    return known_to_overlap(first, later);
  };
  Matrix inner_items = items;
  inner_items.batch.outer_count = 1;
  return first_meets_later(inner_items, &BatchLayout::inner_count, items.batch.inner_stride) ||
         first_meets_later(items, &BatchLayout::outer_count, items.batch.outer_stride);
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
