#pragma once

#include <clblast/detail/core/expression.hpp>
#include <clblast/detail/ops/checks.hpp>

namespace clblast::inline v1::detail {

/// Checks that the operand has an element for each element of `model`, or one that they share.
inline void check_conforms(const Checks& checks, const ExpressionOperand& operand,
                           OperandName model_name, const Matrix& model) {
  const Matrix& matrix = operand.stored;
  checks.arithmetic(matrix);
  checks.same_batch(model_name, model, operand.name, matrix);
  if (operand.sharing == Sharing::kPerRow) checks.size(operand.name, matrix, model.rows);
  if (operand.sharing == Sharing::kPerCol) checks.size(operand.name, matrix, model.cols);
  if (operand.sharing == Sharing::kPerItem)
    checks.size(operand.name, matrix, item_count(model.batch));
  if (operand.sharing != Sharing::kNone) return;
  if (matrix.cols == 1 && model.cols == 1)
    checks.same_size(operand.name, matrix, model_name, model);
  if (matrix.rows == model.rows && matrix.cols == model.cols) return;
  fail(StatusCode::kInvalidDimension,
       {checks.routine(), ": ", operand.name.name, " is ", matrix.rows, "x", matrix.cols, " but ",
        model_name.name, " is ", model.rows, "x", model.cols,
        matrix.cols == 1 ? "; per_row and per_col repeat a vector" : ""});
}

inline void check_epilogue(const Checks& checks, const ExpressionView& epilogue,
                           OperandName output_name, const Matrix& output) {
  if (is_identity(epilogue)) return;
  if (!epilogue.whole->formula.row_reductions.empty()) {
    fail(StatusCode::kInvalidValue,
         {checks.routine(), ": a fused function sees one element, so it cannot reduce a row"});
  }
  for (const ExpressionOperand& input : epilogue.whole->inputs()) {
    check_conforms(checks, input, output_name, output);
    checks.input(input.name, *input.stored.memory);
    checks.apart(output_name, output, input.name, input.stored);
  }
}

}  // namespace clblast::inline v1::detail
