#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <utility>

#include <clblast/compat/options.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/layout.hpp>
#include <clblast/triangle.hpp>

namespace clblast::inline v1::detail {

/// A size or a position from any integer type. One too large for an Index fits in no buffer.
class Count {
 public:
  constexpr Count(std::integral auto value)
      : value_(std::cmp_greater(value, kMaxIndex) ? kMaxIndex : static_cast<Index>(value)) {}

  constexpr operator Index() const { return value_; }

 private:
  Index value_;
};

/// Whether an option is one of the consecutive values from `First` to `Last`.
template <auto First, auto Last>
constexpr bool is_among(decltype(First) option) {
  return option >= First && option <= Last;
}

/// What BLAS's options and sizes say of an operand, before it has an array. Nothing is checked.
class Shape {
 public:
  static constexpr Shape general(Layout layout, Count rows, Count cols) {
    return {layout, rows, cols};
  }

  /// The matrix A whose op(A) is rows x cols.
  static constexpr Shape factor(Layout layout, Transpose transposition, Count rows, Count cols) {
    const bool is_swapped = transposition != Transpose::kNo;
    return general(layout, is_swapped ? cols : rows, is_swapped ? rows : cols).op(transposition);
  }

  static constexpr Shape triangle(Layout layout, Triangle triangle, Count order,
                                  Diagonal diagonal = Diagonal::kNonUnit) {
    Shape shape(layout, order, order);
    shape.triangle_ = triangle;
    shape.diagonal_ = diagonal;
    return shape;
  }

  /// A column whose rows are a leading dimension apart, which is its increment.
  static constexpr Shape vector(Count size) { return {Layout::kRowMajor, size, 1}; }

  [[nodiscard]] constexpr Shape band(Count below, Count above) const {
    Shape shape = *this;
    shape.storage_ = Storage::kBand;
    // The host BLAS asks for a line's length before it has refused a negative width.
    shape.below_ = std::max<Index>(below, 0);
    shape.above_ = std::max<Index>(above, 0);
    return shape;
  }

  /// The band of a triangle, with that many diagonals beside the main one.
  [[nodiscard]] constexpr Shape band(Count width) const {
    return triangle_ == Triangle::kLower ? band(width, 0) : band(0, width);
  }

  /// A triangle in packed storage.
  [[nodiscard]] constexpr Shape packed() const {
    Shape shape = *this;
    shape.storage_ = Storage::kPacked;
    return shape;
  }

  [[nodiscard]] constexpr Shape op(Transpose transposition) const {
    Shape shape = *this;
    shape.transposition_ = transposition;
    return shape;
  }

  [[nodiscard]] constexpr bool has_valid_options() const {
    return is_among<Layout::kRowMajor, Layout::kColMajor>(layout_) &&
           is_among<Transpose::kNo, Transpose::kConjugate>(transposition_) &&
           is_among<Diagonal::kNonUnit, Diagonal::kUnit>(diagonal_) &&
           is_among<Triangle::kUpper, Triangle::kLower>(triangle_.value_or(Triangle::kUpper));
  }

  [[nodiscard]] constexpr bool is_empty() const { return rows_ == 0 || cols_ == 0; }
  [[nodiscard]] constexpr bool is_packed() const { return storage_ == Storage::kPacked; }
  [[nodiscard]] constexpr bool is_transposed() const { return transposition_ != Transpose::kNo; }

  /// A line is a row of a row-major array, or a column of a column-major one. The array is
  /// `line_count` lines of this many elements, a leading dimension apart. A packed
  /// triangle is one line.
  [[nodiscard]] constexpr Index line_length() const {
    if (storage_ == Storage::kBand) return saturated_sum(saturated_sum(below_, above_), 1);
    if (is_packed()) return saturated_product(rows_, saturated_sum(rows_, 1)) / 2;
    return layout_ == Layout::kRowMajor ? cols_ : rows_;
  }

  [[nodiscard]] constexpr Index line_count() const {
    if (is_packed()) return 1;
    return layout_ == Layout::kRowMajor ? rows_ : cols_;
  }

  /// The distance from the array's first element to the end of its last line, saturated.
  [[nodiscard]] constexpr Index extent(Index leading_dimension) const {
    return saturated_sum(reach(line_count(), leading_dimension), line_length());
  }

  /// The same distance, but only to the last element that belongs to the matrix.
  [[nodiscard]] constexpr Index used_extent(Index leading_dimension) const {
    if (storage_ != Storage::kBand) return extent(leading_dimension);
    return layout_ == Layout::kRowMajor
               ? band_extent(rows_, cols_, below_, above_, leading_dimension)
               : band_extent(cols_, rows_, above_, below_, leading_dimension);
  }

  /// op(A), for valid options and an array that is long enough. A dense one's lines may be any
  /// distance apart.
  [[nodiscard]] Matrix describe(Format type, const MemoryFacts* memory, Index offset,
                                Index leading_dimension) const {
    Matrix stored = stored_matrix(memory, offset, leading_dimension);
    stored.format = type;
    const Matrix matrix =
        triangle_ ? triangle_of("triangle", stored, *triangle_, diagonal_ == Diagonal::kUnit)
                  : stored;
    return conjugate_if(is_complex(type) && transposition_ == Transpose::kConjugate,
                        is_transposed() ? transpose(matrix) : matrix);
  }

 private:
  constexpr Shape(Layout layout, Count rows, Count cols)
      : layout_(layout), rows_(rows), cols_(cols) {}

  [[nodiscard]] Matrix stored_matrix(const MemoryFacts* memory, Index offset, Index pitch) const {
    if (storage_ == Storage::kBand)
      return band_matrix(memory, kMaxIndex, rows_, cols_, below_, above_, layout_, pitch, offset);
    if (is_packed())
      return packed_matrix(memory, kMaxIndex, rows_, triangle_.value(), layout_, offset);
    const bool by_rows = layout_ == Layout::kRowMajor;
    return {memory, offset, rows_, cols_, by_rows ? pitch : 1, by_rows ? 1 : pitch};
  }

  Layout layout_;
  Index rows_;
  Index cols_;
  Storage storage_ = Storage::kDense;
  Index below_ = 0;
  Index above_ = 0;
  std::optional<Triangle> triangle_;
  Diagonal diagonal_ = Diagonal::kNonUnit;
  Transpose transposition_ = Transpose::kNo;
};

}  // namespace clblast::inline v1::detail
