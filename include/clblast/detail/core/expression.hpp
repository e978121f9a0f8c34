#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/formula.hpp>
#include <clblast/detail/core/operand_names.hpp>

namespace clblast::inline v1::detail {

/// Which elements of a call share one element of an operand.
enum class Sharing { kNone, kPerRow, kPerCol, kPerItem, kAll };

struct ExpressionOperand {
  Matrix stored;  ///< A vector or a scalar, if its elements are shared.
  Sharing sharing = Sharing::kNone;
  OperandName name{};
};

/// The operand with an element for each of the call's, by strides of zero where they are shared.
/// Its sizes mean nothing.
constexpr Matrix spread(const ExpressionOperand& operand) {
  Matrix matrix = operand.stored;
  const Index stride = matrix.row_stride;
  if (operand.sharing == Sharing::kNone) return matrix;
  matrix.row_stride = operand.sharing == Sharing::kPerRow ? stride : 0;
  matrix.col_stride = operand.sharing == Sharing::kPerCol ? stride : 0;
  if (operand.sharing == Sharing::kPerItem)
    matrix.batch = {.levels = 1, .inner_count = matrix.rows, .inner_stride = stride};
  return matrix;
}

/// A formula and the operands that it is applied to: its inputs, and then its outputs. An epilogue
/// has no outputs. Its formula's first input and its result are the product's own element.
struct Expression {
  Formula formula;
  std::vector<ExpressionOperand> operands;
  std::size_t input_count = 0;

  [[nodiscard]] std::span<const ExpressionOperand> inputs() const {
    return {operands.data(), input_count};
  }
  [[nodiscard]] std::span<const ExpressionOperand> outputs() const {
    return std::span(operands).subspan(input_count);
  }
};

/// An expression as a sub-problem sees it: perhaps transposed, and then from some element on. It
/// is edited along with the sub-problem's other operands.
struct ExpressionView {
  const Expression* whole = nullptr;
  bool is_transposed = false;
  Index first_row = 0;
  Index first_col = 0;
  Index first_item = 0;

  /// Each call records its expression anew, so PlanKey compares that by its contents.
  constexpr bool operator==(const ExpressionView& other) const {
    return is_transposed == other.is_transposed && first_row == other.first_row &&
           first_col == other.first_col && first_item == other.first_item;
  }
};

/// Whether an epilogue leaves each element as it is.
constexpr bool is_identity(const ExpressionView& epilogue) { return epilogue.whole == nullptr; }

constexpr ExpressionView transpose(ExpressionView view) {
  view.is_transposed = !view.is_transposed;
  std::swap(view.first_row, view.first_col);
  return view;
}

constexpr ExpressionView part(ExpressionView view, Span rows, Span cols) {
  view.first_row += rows.first;
  view.first_col += cols.first;
  return view;
}

constexpr ExpressionView items_of(ExpressionView view, Span items) {
  view.first_item += items.first;
  return view;
}

constexpr ExpressionView item_of(const ExpressionView& view, Index item) {
  return items_of(view, {item, 1});
}

/// One of the expression's operands, spread, as the view sees it. Its batch is still the whole.
constexpr Matrix seen_by(const ExpressionView& view, const ExpressionOperand& operand) {
  Matrix matrix = view.is_transposed ? transpose(spread(operand)) : spread(operand);
  matrix.offset += view.first_row * matrix.row_stride + view.first_col * matrix.col_stride;
  return matrix;
}

/// Whether the elements of each of the view's columns share one element of the operand.
constexpr bool is_shared_by_columns(const ExpressionView& view, const ExpressionOperand& operand) {
  return operand.sharing != Sharing::kNone &&
         operand.sharing != (view.is_transposed ? Sharing::kPerCol : Sharing::kPerRow);
}

}  // namespace clblast::inline v1::detail
