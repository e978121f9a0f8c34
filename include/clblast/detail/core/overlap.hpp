#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/lattice.hpp>
#include <clblast/detail/core/structure.hpp>

namespace clblast::inline v1::detail {

/// Whether two positions of the matrix are one element of memory.
constexpr bool repeats_elements(const Matrix& matrix) {
  if (is_empty(matrix) || matrix.structure.storage != Storage::kDense) return false;
  const Index down = magnitude(matrix.row_stride);
  const Index across = magnitude(matrix.col_stride);
  if ((matrix.rows > 1 && down == 0) || (matrix.cols > 1 && across == 0)) return true;
  if (matrix.rows == 1 || matrix.cols == 1) return false;
  if (down == 1) return across < matrix.rows;
  // The smallest solution of i * down = j * across is (across, down) / gcd.
  const Index divisor = std::gcd(down, across);
  return across / divisor < matrix.rows && down / divisor < matrix.cols;
}

constexpr Index first_byte_of(const Matrix& matrix) {
  return matrix.memory->location.first_byte + matrix.offset * element_bytes(matrix);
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
  if (only_device_knows(a) || only_device_knows(b)) return false;
  for (Index item = 0; item < item_count(a); ++item) {
    if (item_offset(a, item) != item_offset(b, item)) return false;
  }
  return true;
}

/// Whether two dense matrices have each element in the same bytes, through whichever handles.
inline bool is_same_view(const Matrix& a, const Matrix& b) {
  return share_allocation(a, b) && first_byte_of(a) == first_byte_of(b) &&
         element_bytes(a) == element_bytes(b) && a.rows == b.rows && a.cols == b.cols &&
         (a.rows <= 1 || a.row_stride == b.row_stride) &&
         (a.cols <= 1 || a.col_stride == b.col_stride) && have_same_items(a.batch, b.batch);
}

/// Whether A is the very same view as the transpose of a square B, so that a copy must exchange
/// elements.
inline bool is_own_transpose(const Matrix& a, const Matrix& b) {
  return !a.in_scratch && !b.in_scratch && b.rows > 1 && b.rows == b.cols &&
         is_same_view(transpose(a), b);
}

/// The offsets of a listed batch as places in a grid of columns `period` bytes long, in order by
/// row. Blocks with one leading dimension are near each other only if their rows and columns are.
class OffsetGrid {
 public:
  OffsetGrid(std::span<const Index> offsets, Index unit_bytes, Index period) : period_(period) {
    for (const Index offset : offsets)
      places_.emplace_back(row_of(offset * unit_bytes), offset * unit_bytes);
    std::sort(places_.begin(), places_.end());
  }

  /// Whether an offset from `least` to `greatest` lies in one of the `height` rows that start with
  /// that of `corner`. Those rows may wrap round the grid.
  [[nodiscard]] bool has_offset(Index corner, Index height, Index least, Index greatest) const {
    const auto has_in_rows = [&](Index row, Index end_row) {
      for (;;) {
        const auto next = std::lower_bound(places_.begin(), places_.end(), Place{row, least});
        if (next == places_.end() || next->first >= end_row) return false;
        if (next->first == row && next->second <= greatest) return true;
        row = std::max(next->first, row + 1);
      }
    };
    const Index first_row = row_of(corner);
    return has_in_rows(first_row, first_row + height) ||
           has_in_rows(0, first_row + height - period_);
  }

 private:
  using Place = std::pair<Index, Index>;  // The row, and the offset in bytes.

  [[nodiscard]] Index row_of(Index byte) const { return (byte % period_ + period_) % period_; }

  Index period_;
  std::vector<Place> places_;
};

/// Searches for a byte that two operands share. It never reports one that they do not.
///
/// It is exact for operands without gaps, and for blocks with one leading dimension, listed ones
/// too. Where operands interleave with unrelated strides it may run out of steps, and then reports
/// nothing, so that a check cannot take much longer than a launch.
class OverlapSearch {
 public:
  /// Both must be in one allocation.
  bool finds_overlap(const Matrix& a, const Matrix& b) {
    if (item_count(a.batch) == 0 || item_count(b.batch) == 0) return false;
    steps_left_ += 2 * (std::ssize(listed_offsets(a)) + std::ssize(listed_offsets(b)));
    return parts_overlap(stored_part(blocks_of(a)), stored_part(blocks_of(b)));
  }

  /// Whether any two copies of the dense `item` overlap, when they are at these offsets.
  bool finds_overlap_among(const Matrix& item, std::span<const Index> ascending) {
    if (std::adjacent_find(ascending.begin(), ascending.end()) != ascending.end()) return true;
    steps_left_ += 2 * std::ssize(ascending);
    const Items items{ascending, element_bytes(item)};
    return items_meet(bytes_around(item) - bytes_around(item), items, items, true);
  }

 private:
  /// Where the items of a batch are, from the first. A strided batch counts as one item.
  struct Items {
    std::span<const Index> ascending;
    Index element_bytes;
  };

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
    Lattice bytes(first_byte_of(matrix), element_bytes(matrix));
    const auto repeat = [&](Index count, Index stride) {
      if (count > 1) bytes.repeat(count, stride * element_bytes(matrix));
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

  /// Whether an item of a meets one of b, where `differences` is a - b for the first items. That is
  /// so if the offset of b's item, less that of a's, is among the differences. Within one batch,
  /// `only_later` keeps an item from meeting itself.
  bool items_meet(const Lattice& differences, Items a, Items b, bool only_later = false) {
    std::optional<OffsetGrid> grid;
    for (const Index offset : a.ascending) {
      const Index shift = offset * a.element_bytes;
      const Index least = shift + (only_later ? 1 : differences.least());
      const Index greatest = shift + differences.greatest();
      const auto is_before = [&](Index other) { return other * b.element_bytes < least; };
      auto next = std::partition_point(b.ascending.begin(), b.ascending.end(), is_before);
      const auto is_near = [&] {
        return next != b.ascending.end() && *next * b.element_bytes <= greatest;
      };
      if (!is_near()) continue;

      if (differences.period() > 0 && a.ascending.size() > 1 && b.ascending.size() > 1) {
        if (!grid) grid.emplace(b.ascending, b.element_bytes, differences.period());
        if (grid->has_offset(shift + differences.least(), differences.width(), least, greatest))
          return true;
        continue;
      }
      for (; is_near() && --steps_left_ >= 0; ++next) {
        if (differences.contains(*next * b.element_bytes - shift, steps_left_)) return true;
      }
    }
    return false;
  }

  /// A band or a triangle is halved until its parts are rectangles, or clear of the other operand.
  // NOLINTNEXTLINE(misc-no-recursion): each level halves a matrix.
  bool parts_overlap(const Matrix& a, const Matrix& b) {
    if (is_empty(a) || is_empty(b) || --steps_left_ < 0) return false;
    if (!items_meet(bytes_around(a) - bytes_around(b), {listed_offsets(a), element_bytes(a)},
                    {listed_offsets(b), element_bytes(b)})) {
      return false;
    }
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
inline bool items_known_to_overlap(const Matrix& batch) {
  const Matrix items = blocks_of(batch);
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

}  // namespace clblast::inline v1::detail
