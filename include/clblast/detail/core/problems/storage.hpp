#pragma once

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/problems/gemm.hpp>

// Problems whose operands may be in storage formats, or have scales.

namespace clblast::inline v1::detail {

/// Element (i, j) of a matrix is multiplied by
/// values((first_row + i) >> row_shift, (first_col + j) >> col_shift). With no values, it is not.
struct Scales {
  static constexpr int kAll = 62;   ///< The shift with which all rows, or all columns, share one.
  static constexpr int kBlock = 7;  ///< The one with which each 128 of them do.

  Matrix values{};
  int row_shift = kAll;
  int col_shift = kAll;
  Index first_row = 0;
  Index first_col = 0;

  bool operator==(const Scales&) const = default;
};

constexpr bool is_empty(const Scales& scales) { return is_empty(scales.values); }

constexpr Field buffer_of(const Scales& scales) { return buffer_of(scales.values); }

constexpr Scales transpose(const Scales& scales) {
  return {transpose(scales.values), scales.col_shift, scales.row_shift, scales.first_col,
          scales.first_row};
}

constexpr Scales part(Scales scales, Span rows, Span cols) {
  scales.first_row += rows.first;
  scales.first_col += cols.first;
  return scales;
}

constexpr Scales items_of(Scales scales, Span items) {
  scales.values = items_of(scales.values, items);
  return scales;
}

/// Along each side of the matrix, `values` must have a scale for each element, for each 128, or for
/// all of them.
inline Scales checked_scales(const char* caller, const Matrix& matrix, const Matrix& values) {
  const auto shift = [&](Index elements, Index scales, const char* side) {
    if (scales == 1) return Scales::kAll;
    if (scales == elements) return 0;
    const Index blocks = ceil_div(elements, 1 << Scales::kBlock);
    if (scales == blocks) return Scales::kBlock;
    fail(StatusCode::kInvalidDimension,
         {caller, ": the matrix has ", elements, side, ", so the scales must have 1, ", blocks,
          " or ", elements, ", and not ", scales});
  };
  return {values, shift(matrix.rows, values.rows, " rows"),
          shift(matrix.cols, values.cols, " columns")};
}

/// Whether the scales of A, or of the transpose of B, can wait until the sums are taken.
constexpr bool is_same_along_k(const Scales& scales) { return scales.col_shift == Scales::kAll; }

/// A general product, whose factors are first multiplied by their scales.
struct StorageProduct {
  GemmProblem product{};
  Scales a_scales{};
  Scales b_scales{};

  void edit_operands(auto edit) {
    product.edit_operands(edit);
    edit(a_scales, b_scales);
  }

  // For PlanCache.
  bool operator==(const StorageProduct&) const = default;
  void view_operands(auto view) const {
    product.view_operands(view);
    view(a_scales.values, b_scales.values);
  }
};

constexpr bool has_scales(const StorageProduct& problem) {
  return !is_empty(problem.a_scales) || !is_empty(problem.b_scales);
}

constexpr StorageProduct transpose(const StorageProduct& problem) {
  return {transpose(problem.product), transpose(problem.b_scales), transpose(problem.a_scales)};
}

inline StorageProduct block_of(const StorageProduct& problem, Span rows, Span cols, Span depth) {
  return {block_of(problem.product, rows, cols, depth), part(problem.a_scales, rows, depth),
          part(problem.b_scales, depth, cols)};
}

/// B = A times its scales. Either of them may have blocks, or be in another storage format.
/// The rows of B may run on to the next multiple of 16, and then end in zeros.
struct ConversionProblem {
  Matrix a{};
  Matrix b{};
  Scales scales{};
};

constexpr ConversionProblem transpose(const ConversionProblem& problem) {
  return {transpose(problem.a), transpose(problem.b), transpose(problem.scales)};
}

}  // namespace clblast::inline v1::detail
