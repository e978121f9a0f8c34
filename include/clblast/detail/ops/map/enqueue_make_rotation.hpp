#pragma once

#include <initializer_list>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/map/make_rotation.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>

namespace clblast::inline v1::detail {

struct NamedOutput {
  OperandName name;
  const Matrix& matrix;
};

/// The kernels read all of their inputs first, so only the outputs must keep clear of each other.
inline void check_outputs_apart(const Checks& checks, std::initializer_list<NamedOutput> outputs) {
  for (const NamedOutput* later = outputs.begin(); later != outputs.end(); ++later) {
    for (const NamedOutput* earlier = outputs.begin(); earlier != later; ++earlier)
      checks.apart(later->name, later->matrix, earlier->name, earlier->matrix);
  }
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_rotg(const char* routine, const Stream& stream,
                                            const RotationProblem& problem) {
  const auto& [a, b, c, s] = problem.scalars;
  const Checks checks(routine, stream);
  checks.arithmetic(a);
  checks.updated(scalar_operand("a"), a);
  checks.updated(scalar_operand("b"), b);
  checks.output(scalar_operand("c"), c);
  checks.output(scalar_operand("s"), s);
  check_outputs_apart(checks, {{scalar_operand("a"), a},
                               {scalar_operand("b"), is_complex(a.format) ? Matrix{} : b},
                               {scalar_operand("c"), c},
                               {scalar_operand("s"), s}});
  return run({routine, a.format, {{"a", a}, {"b", b}}}, stream, plan_rotg, problem);
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_rotmg(const char* routine, const Stream& stream,
                                             const RotationProblem& problem) {
  const Matrix& parameters = problem.parameters;
  const auto& [d1, d2, x1, y1] = problem.scalars;
  const Checks checks(routine, stream);
  checks.size(kOperandParam, parameters, kRotationParameters);
  checks.arithmetic(d1);
  checks.updated(scalar_operand("d1"), d1);
  checks.updated(scalar_operand("d2"), d2);
  checks.updated(scalar_operand("x1"), x1);
  checks.input(scalar_operand("y1"), *y1.memory);
  checks.output(kOperandParam, parameters);
  check_outputs_apart(checks, {{scalar_operand("d1"), d1},
                               {scalar_operand("d2"), d2},
                               {scalar_operand("x1"), x1},
                               {kOperandParam, parameters}});
  return run({routine, d1.format, {{"param", parameters}}}, stream, plan_rotmg, problem);
}

}  // namespace clblast::inline v1::detail
