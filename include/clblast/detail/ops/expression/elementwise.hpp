#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>

#include <clblast/detail/ops/expression/transform.hpp>
#include <clblast/detail/symbolic/complex_functions.hpp>

namespace clblast::inline v1::detail {

// Expressions as steps of the library's own plans.

/// It is written for complex numbers. For a real format, the imaginary parts are zeros, and the
/// compiler drops them.
using Elementwise = symbolic::ComplexValue (*)(symbolic::ComplexValue x, symbolic::ComplexValue y);

/// The function of up to two inputs. In an epilogue, the first is the product's element.
inline Expression expression_of(Elementwise function, Format format,
                                std::initializer_list<ExpressionOperand> inputs, bool is_epilogue) {
  using namespace symbolic;
  Expression expression{.formula = {}, .operands = inputs, .input_count = inputs.size()};
  Recording recording("plan", expression.formula, needs_fp64(format), false);
  std::array<std::array<RealValue, 2>, 2> parts{};
  const std::size_t count = inputs.size() + (is_epilogue ? 1 : 0);
  for (std::size_t i = 0; i < count; ++i) {
    parts.at(i)[0] = RealValue(recording.input());
    if (is_complex(format)) parts.at(i)[1] = RealValue(recording.input());
  }
  const auto input = [&](std::size_t i) -> ComplexValue {
    if (i >= count) return literal("0");
    return {parts.at(i)[0], is_complex(format) ? parts.at(i)[1] : literal("0")};
  };
  const ComplexValue first = input(0);
  const ComplexValue result = function(first, input(1));
  recording.add_result(result.real());
  if (is_complex(format)) recording.add_result(result.imag());
  return expression;
}

/// output = function(inputs), which all have its format. They may be batches.
inline void plan_elementwise(PlanBuilder plan, const Matrix& output, Elementwise function,
                             std::initializer_list<ExpressionOperand> inputs = {}) {
  Expression expression = expression_of(function, output.format, inputs, false);
  expression.operands.push_back({output});
  plan_transform(plan, {{&expression}, output.rows, output.cols, item_count(output.batch)});
}

namespace elementwise {

using namespace symbolic;

inline ComplexValue zero(ComplexValue /*x*/, ComplexValue /*y*/) { return literal("0"); }
inline ComplexValue first(ComplexValue x, ComplexValue /*y*/) { return x; }
inline ComplexValue product(ComplexValue x, ComplexValue y) { return x * y; }
inline ComplexValue identity(ComplexValue x, ComplexValue /*y*/) {
  return row_index(x) == col_index(x);
}

/// The part below the diagonal, with ones on it and zeros above.
inline ComplexValue unit_lower(ComplexValue x, ComplexValue y) {
  return select(row_index(x) > col_index(x), x, identity(x, y));
}

/// Zeros below the diagonal.
inline ComplexValue upper(ComplexValue x, ComplexValue /*y*/) {
  return select(row_index(x) > col_index(x), literal("0"), x);
}

}  // namespace elementwise

}  // namespace clblast::inline v1::detail
