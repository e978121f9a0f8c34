#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/core/expression.hpp>
#include <clblast/detail/symbolic/complex_functions.hpp>
#include <clblast/operands.hpp>
#include <clblast/shared_elements.hpp>

// From a user's function and its typed operands to an Expression.

namespace clblast::inline v1::detail {

template <class Operand>
concept DeviceScalar = InstanceOf<Operand, ScalarView> && Element<ElementOf<Operand>>;

template <class Operand>
concept FunctionOperand = VectorOrBatch<Operand> || MatrixOrBatch<Operand> ||
                          DeviceScalar<Operand> || InstanceOf<Operand, Shared>;

template <class Operand>
concept WritableScalar = DeviceScalar<Operand> && ViewOfMutable<Operand>;

template <class Operand>
concept TransformOutput =
    WritableVectorOrBatch<Operand> || WritableMatrixOrBatch<Operand> || WritableScalar<Operand>;

template <class Operand>
concept ReductionOutput =
    WritableScalar<Operand> ||
    (InstanceOf<Operand, Shared> && WritableVectorOrBatch<Unwrapped<Operand, Shared>>);

/// What a function gets for an element of T.
template <class T>
using SymbolOf = std::conditional_t<ComplexElement<T>, symbolic::ComplexValue, symbolic::RealValue>;

template <class... Operands>
inline constexpr bool kAnyIsDouble = (needs_fp64(kFormatOf<ElementOf<Operands>>) || ...);

/// How many of the operands, from the first, the function takes as inputs: the most that it can, up
/// to `Most`. It is -1 if it takes no number of them.
template <class Function, class Operands, int Most>
constexpr int input_count() {
  if constexpr (Most < 0) {
    return -1;
  } else {
    constexpr bool kTakesThem = []<std::size_t... I>(std::index_sequence<I...>) {
      return std::is_invocable_v<Function&,
                                 SymbolOf<ElementOf<std::tuple_element_t<I, Operands>>>...>;
    }(std::make_index_sequence<static_cast<std::size_t>(Most)>());
    if constexpr (kTakesThem)
      return Most;
    else
      return input_count<Function, Operands, Most - 1>();
  }
}

/// References to `Count` elements of a tuple.
template <std::size_t First, std::size_t Count, class Tuple>
auto some_of(const Tuple& all) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::forward_as_tuple(std::get<First + I>(all)...);
  }(std::make_index_sequence<Count>());
}

inline constexpr std::array<const char*, symbolic::kMostOperands> kInputNames{
    "input 1", "input 2", "input 3", "input 4",  "input 5",  "input 6",
    "input 7", "input 8", "input 9", "input 10", "input 11", "input 12"};
inline constexpr std::array<const char*, symbolic::kMostOperands> kOutputNames{
    "output 1", "output 2", "output 3", "output 4",  "output 5",  "output 6",
    "output 7", "output 8", "output 9", "output 10", "output 11", "output 12"};

/// Builds an Expression: first its inputs, then the call of the function, and then its outputs.
class ExpressionRecorder {
 public:
  ExpressionRecorder(const char* routine, Expression& expression, bool is_double, bool of_vectors)
      : expression_(expression), recording_(routine, expression.formula, is_double, of_vectors) {
    constexpr std::size_t kUsualOperands = 4;
    expression.operands.reserve(kUsualOperands);
  }

  /// The next input of the formula, which in an epilogue is first the product's element.
  template <Element T>
  SymbolOf<T> next_symbol() {
    if constexpr (ComplexElement<T>) {
      return {next_symbol<Real<T>>(), next_symbol<Real<T>>()};
    } else {
      return symbolic::RealValue(recording_.input());
    }
  }

  template <FunctionOperand Operand>
  auto add_input(const Operand& operand) {
    add_operand(operand, {kInputNames.at(expression_.input_count++), StatusCode::kInvalidVectorX});
    return next_symbol<ElementOf<Operand>>();
  }

  /// Gives what the function returns for the inputs, after any `leading` symbols.
  template <class Function, class Inputs, class... Leading>
  auto call(Function& function, const Inputs& inputs, const Leading&... leading) {
    return std::apply(
        [&](const auto&... input) {
          // Braces keep the inputs in order.
          return std::apply(function,
                            std::tuple<Leading..., SymbolOf<ElementOf<decltype(input)>>...>{
                                leading..., add_input(input)...});
        },
        inputs);
  }

  /// Makes `result` the formula's next, as an element of T.
  template <Element T, class Value>
  void add_result(const Value& result) {
    static_assert(symbolic::Operand<Value>, "The function must return one number for each output.");
    static_assert(
        ComplexElement<T> || !symbolic::ComplexOperand<Value>,
        "The function returns a complex number for a real output. Take its real, imag or abs.");
    if constexpr (ComplexElement<T> && symbolic::Operand<Value>) {
      const symbolic::ComplexValue value = result;
      recording_.add_result(value.real());
      recording_.add_result(value.imag());
    } else if constexpr (symbolic::RealOperand<Value>) {
      recording_.add_result(symbolic::RealValue(result));
    }
  }

  /// `results` is one value, or a tuple, a pair or an array of one for each output.
  template <class Results, class... Outputs>
  void add_outputs(const Results& results, const std::tuple<Outputs...>& outputs) {
    if constexpr (symbolic::Operand<Results> || !requires { std::tuple_size<Results>::value; }) {
      add_outputs(std::tuple<Results>(results), outputs);
    } else if constexpr (std::tuple_size_v<Results> == sizeof...(Outputs)) {
      [&]<std::size_t... I>(std::index_sequence<I...>) {
        (add_result<ElementOf<Outputs>>(std::get<I>(results)), ...);
        (add_operand(
             std::get<I>(outputs),
             {sizeof...(I) == 1 ? "the output" : kOutputNames[I], StatusCode::kInvalidVectorY},
             Sharing::kNone),
         ...);
      }(std::index_sequence_for<Outputs...>());
    } else {
      static_assert(std::tuple_size_v<Results> == sizeof...(Outputs),
                    "The function must return one number for each output. The outputs are the "
                    "operands after its inputs.");
    }
  }

  /// A device scalar has `of_scalar` as its sharing.
  template <class Operand>
  void add_operand(const Operand& operand, OperandName name, Sharing of_scalar = Sharing::kAll) {
    if constexpr (InstanceOf<Operand, Shared>) {
      expression_.operands.push_back({describe(operand.view), operand.sharing, name});
    } else {
      expression_.operands.push_back(
          {describe(operand), DeviceScalar<Operand> ? of_scalar : Sharing::kNone, name});
    }
  }

 private:
  Expression& expression_;
  symbolic::Recording recording_;
};

}  // namespace clblast::inline v1::detail
