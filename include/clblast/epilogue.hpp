#pragma once

#include <concepts>
#include <memory>
#include <tuple>
#include <utility>

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/record_expression.hpp>
#include <clblast/detail/core/expression.hpp>
#include <clblast/element.hpp>
#include <clblast/operands.hpp>
#include <clblast/options.hpp>
#include <clblast/vector_view.hpp>

namespace clblast::inline v1 {

/// A vector to add to a product. `row_bias` and `col_bias` make one.
template <Element T>
struct Bias {
  VectorView<const T> values;
  bool is_per_row = true;
};

/// Adds values(i) to all of row i.
template <VectorOperand Values>
[[nodiscard]] Bias<ElementOf<Values>> row_bias(const Values& values) {
  return {values, true};
}

/// Adds values(j) to all of column j.
template <VectorOperand Values>
[[nodiscard]] Bias<ElementOf<Values>> col_bias(const Values& values) {
  return {values, false};
}

namespace detail {

template <class Output>
struct FusedParts {
  Output output;
  std::shared_ptr<const Expression> epilogue{};  ///< It keeps its inputs alive. It may be null.
  Activation activation = Activation::kNone;     ///< Only for the routine to check.
};

}  // namespace detail

/// The output of a product, with what is done to each element before it is stored.
template <class Output>
class Fused {
 public:
  using value_type = ElementOf<Output>;

 private:
  friend detail::Internals;

  Fused(detail::Internals /*key*/, detail::FusedParts<Output> parts)
      : internals_(std::move(parts)) {}

  detail::FusedParts<Output> internals_;
};

namespace detail {

template <class Output>
concept FusableOutput =
    WritableMatrixOrBatch<Output> || (WritableVectorOrBatch<Output> && !InstanceOf<Output, Buffer>);

template <class Input, class Output>
concept FusedInput =
    FunctionOperand<Input> && std::same_as<Scalar<ElementOf<Input>>, Scalar<ElementOf<Output>>>;

template <class Output, class Function, class... Inputs>
std::shared_ptr<Expression> record_epilogue(Function& function, const Inputs&... inputs) {
  using T = ElementOf<Output>;
  struct Owner {
    Expression expression;
    std::tuple<decltype(view_of(inputs))...> views;
  };
  const auto owner = std::make_shared<Owner>(Owner{{}, {view_of(inputs)...}});
  ExpressionRecorder recorder("fused", owner->expression, kAnyIsDouble<Output>,
                              VectorOrBatch<Output>);
  recorder.add_result<T>(recorder.call(function, owner->views, recorder.next_symbol<T>()));
  return {owner, &owner->expression};
}

/// A complex number stays as it is: the routine refuses it.
template <class Value>
Value activated(Activation activation, Value x) {
  if constexpr (std::same_as<Value, symbolic::RealValue>) {
    if (activation == Activation::kRelu) return relu(x);
    if (activation == Activation::kGelu) return gelu(x);
    if (activation == Activation::kSilu) return silu(x);
    if (activation == Activation::kGeluTanh) return gelu_tanh(x);
  }
  return x;
}

template <class Output>
Fused<Output> make_fused(const Output& output, std::shared_ptr<const Expression> epilogue,
                         Activation activation = Activation::kNone) {
  return Internals::make<Fused<Output>>(
      FusedParts<Output>{output, std::move(epilogue), activation});
}

}  // namespace detail

// `fused` wraps the output of gemm, convgemm or gemv. The product then works on each element in
// Scalar<T> before its one rounding, and takes no further pass over memory.

/// Makes a product store function(alpha A B + beta C, input, ...). The function and the inputs are
/// as in `transform`, except that it cannot reduce a row. The inputs may be of any types with C's
/// Scalar, and must share no element with C.
template <detail::FusableOutput C, class Function, detail::FusedInput<C>... Inputs>
  requires(sizeof...(Inputs) < detail::symbolic::kMostOperands) &&
          std::invocable<Function&, detail::SymbolOf<ElementOf<C>>,
                         detail::SymbolOf<ElementOf<Inputs>>...>
[[nodiscard]] Fused<C> fused(const C& c, Function&& function, const Inputs&... inputs) {
  return detail::make_fused(c, detail::record_epilogue<C>(function, inputs...));
}

/// Makes a product store activation(alpha A B + beta C). A complex C takes no activation.
template <detail::FusableOutput C>
[[nodiscard]] Fused<C> fused(const C& c, Activation activation) {
  auto function = [=](auto x) { return detail::activated(activation, x); };
  return detail::make_fused(
      c, activation == Activation::kNone ? nullptr : detail::record_epilogue<C>(function),
      activation);
}

/// Likewise activation(alpha A B + beta C + bias). All items of a batch share the bias, which may
/// be of any type with C's Scalar. A vector takes a `row_bias`.
template <detail::FusableOutput C, Element T>
  requires std::same_as<Scalar<T>, Scalar<ElementOf<C>>>
[[nodiscard]] Fused<C> fused(const C& c, const Bias<T>& bias,
                             Activation activation = Activation::kNone) {
  auto function = [=](auto x, auto term) { return detail::activated(activation, x + term); };
  const auto epilogue = detail::record_epilogue<C>(
      function, bias.is_per_row ? per_row(bias.values) : per_col(bias.values));
  epilogue->operands[0].name.name = "the bias";
  return detail::make_fused(c, epilogue, activation);
}

/// Any of those, for a whole Buffer.
template <Element T, class... Rest>
[[nodiscard]] Fused<VectorView<T>> fused(Buffer<T>& y, Rest&&... rest) {
  return fused(y.vector(), std::forward<Rest>(rest)...);
}

namespace detail {

template <class Output>
Matrix describe_output(const Output& output) {
  return describe(output);
}

template <class Output>
Matrix describe_output(const Fused<Output>& output) {
  return describe(Internals::of(output).output);
}

template <class Output>
ExpressionView epilogue_of(const char* /*routine*/, const Output& /*output*/) {
  return {};
}

template <class Output>
ExpressionView epilogue_of(const char* routine, const Fused<Output>& output) {
  const Activation activation = Internals::of(output).activation;
  if (activation < Activation::kNone || activation > Activation::kGeluTanh) {
    fail(StatusCode::kInvalidValue,
         {routine, ": ", static_cast<int>(activation), " is not an Activation"});
  }
  if (activation != Activation::kNone && ComplexElement<ElementOf<Output>>)
    fail(StatusCode::kInvalidValue, {routine, ": a complex output takes no activation"});
  return {Internals::of(output).epilogue.get()};
}

}  // namespace detail

}  // namespace clblast::inline v1
