#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/map/map.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY CallEvent enqueue_map(const Stream& stream, const MapNames& names,
                                           const MapProblem& problem) {
  const Checks checks(names.routine, stream);
  checks.arithmetic(problem.x);
  checks.arithmetic(problem.u);
  checks.output(names.u, problem.u);
  checks.same_batch(names.u, problem.u, names.x, problem.x);
  const auto check_coefficients = [&](OperandName name, Matrix written) {
    // A lone element may scale itself.
    if (written.rows == 1 && item_count(written.batch) == 1) written.rows = 0;
    checks.coefficient(name, written, names.alpha, problem.alpha);
    checks.coefficient(name, written, names.beta, problem.beta);
  };
  check_coefficients(names.u, problem.u);
  if (names.v.name != nullptr) check_coefficients(names.v, problem.v);

  const MapOperation operation = problem.operation;
  const bool is_linear = operation == MapOperation::kAxpby || operation == MapOperation::kHadamard;
  const bool overwrites = operation == MapOperation::kCopy || operation == MapOperation::kFill ||
                          operation == MapOperation::kRatio ||
                          (is_linear && is_known(problem.beta, 0));
  if (!overwrites) checks.input(names.u, *problem.u.memory);

  const auto check_input = [&](OperandName name, const Matrix& vector) {
    if (name.name == nullptr) return;
    checks.same_size(name, vector, names.u, problem.u);
    checks.input(name, *vector.memory);
    checks.same_or_apart(names.u, problem.u, name, vector);
  };
  check_input(names.x, problem.x);
  check_input(names.y, problem.y);
  check_input(names.v, problem.v);
  if (names.v.name != nullptr) checks.output(names.v, problem.v);

  if (operation == MapOperation::kRotm) {
    checks.size(kOperandParam, problem.parameters, kRotationParameters);
    checks.input(kOperandParam, *problem.parameters.memory);
    checks.apart(names.u, problem.u, kOperandParam, problem.parameters);
    checks.apart(names.v, problem.v, kOperandParam, problem.parameters);
  }
  return run({names.routine,
              input_format(problem),
              {{names.x.name, problem.x}, {names.u.name, problem.u}}},
             stream, plan_map, problem);
}

}  // namespace clblast::inline v1::detail
