#pragma once

#include <optional>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/ops/expression/checks.hpp>
#include <clblast/detail/ops/expression/transform.hpp>
#include <clblast/detail/ops/run.hpp>

namespace clblast::inline v1::detail {

/// An input that no elements share may be the very same view as an output. So may any, if the call
/// has only one element.
inline void check_transform_outputs(const Checks& checks, const Expression& expression,
                                    const ExpressionOperand& leader) {
  const Matrix& model = leader.stored;
  const bool is_lone = model.rows == 1 && model.cols == 1 && item_count(model.batch) == 1;
  for (const ExpressionOperand& output : expression.outputs()) {
    checks.same_batch(output.name, output.stored, leader.name, model);
    for (const ExpressionOperand* other = expression.operands.data(); other != &output; ++other) {
      if (other < expression.outputs().data() && (other->sharing == Sharing::kNone || is_lone)) {
        checks.same_or_apart(output.name, output.stored, other->name, other->stored);
      } else {
        checks.apart(output.name, output.stored, other->name, other->stored);
      }
    }
  }
}

/// A scalar result is stored after all inputs are read, so it may lie in one.
inline void check_reduction(const Checks& checks, const Expression& expression, Reduce reduce,
                            OperandName model_name, const Matrix& model, bool of_vectors) {
  if (reduce < Reduce::kSum || reduce > Reduce::kMin) {
    fail(StatusCode::kInvalidValue,
         {checks.routine(), ": ", static_cast<int>(reduce), " is not a Reduce"});
  }
  if (reduce != Reduce::kSum && is_complex(expression.outputs()[0].stored.format)) {
    fail(StatusCode::kInvalidValue,
         {checks.routine(), ": complex numbers have no maximum or minimum"});
  }
  const ExpressionOperand& result = expression.outputs()[0];
  if (result.sharing == (of_vectors ? Sharing::kPerRow : Sharing::kPerCol) &&
      !expression.formula.row_reductions.empty()) {
    fail(StatusCode::kInvalidValue,
         {checks.routine(),
          ": the function reduces rows, so its results cannot be reduced across "
          "them, by column; store them with transform first"});
  }
  if (result.sharing == Sharing::kAll) return;
  if (result.sharing != Sharing::kPerItem)
    checks.same_batch(result.name, result.stored, model_name, model);
  for (const ExpressionOperand& input : expression.inputs())
    checks.apart(result.name, result.stored, input.name, input.stored);
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_transform(const char* routine, const Stream& stream,
                                                 const Expression& expression, bool of_vectors,
                                                 std::optional<Reduce> reduce) {
  const ExpressionOperand* leader = leading_operand(expression, reduce.has_value());
  if (leader == nullptr)
    fail(StatusCode::kInvalidValue, {routine, ": no input is a vector, a matrix or a batch"});
  // A reduction has as many items as any of its inputs that is a batch.
  const OperandName model_name = leader->name;
  Matrix model = leader->stored;
  for (const ExpressionOperand& input : expression.inputs()) {
    if (reduce && model.batch.levels == 0) model.batch = input.stored.batch;
  }

  const Checks checks(routine, stream);
  for (const ExpressionOperand& operand : expression.operands)
    check_conforms(checks, operand, model_name, model);
  for (const ExpressionOperand& input : expression.inputs())
    checks.input(input.name, *input.stored.memory);
  for (const ExpressionOperand& output : expression.outputs())
    checks.output(output.name, output.stored);
  if (reduce) {
    check_reduction(checks, expression, *reduce, model_name, model, of_vectors);
  } else {
    check_transform_outputs(checks, expression, *leader);
  }
  if (saturated_product(model.rows * model.cols, item_count(model.batch)) == kMaxIndex)
    fail(StatusCode::kInvalidDimension, {routine, ": the number of elements overflows 64 bits"});
  return run({routine, model.format, {{model_name.name, model}}}, stream, plan_transform,
             {{&expression}, model.rows, model.cols, item_count(model.batch), of_vectors, reduce});
}

}  // namespace clblast::inline v1::detail
