#pragma once

#include <complex>
#include <tuple>
#include <type_traits>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/record_expression.hpp>
#include <clblast/event.hpp>
#include <clblast/options.hpp>
#include <clblast/queue.hpp>
#include <clblast/result.hpp>
#include <clblast/routines/level1/reductions.hpp>

namespace clblast::inline v1 {

// The function, usually a generic lambda, runs once on the host for each call. Its arguments stand
// for any element of each input, and what it computes from them becomes one kernel.
// docs/expressions.md lists what it may use.
//
// An input is a vector, a matrix or a batch of either; a device scalar; or `per_row`, `per_col` or
// `per_item` of a vector. Operands may have any strides and element types. All arithmetic is in
// double if any operand is, and else in float, and each output is rounded once.

namespace detail {

template <class... Operands>
inline constexpr bool kHasNoMatrix = !(MatrixOrBatch<Operands> || ...);

template <class Function, class... Inputs, class... Outputs>
Event transform_into(const char* routine, const Queue& queue, Function& function,
                     const std::tuple<Inputs...>& inputs, const std::tuple<Outputs...>& outputs) {
  static_assert((TransformOutput<Outputs> && ...),
                "An output must be a vector, a matrix, a batch or a device scalar, and not const.");
  constexpr bool kOfVectors = kHasNoMatrix<Inputs..., Outputs...>;
  Expression expression;
  ExpressionRecorder recorder(routine, expression, kAnyIsDouble<Inputs..., Outputs...>, kOfVectors);
  recorder.add_outputs(recorder.call(function, inputs), outputs);
  return Event(enqueue_transform(routine, Internals::of(queue), expression, kOfVectors, {}));
}

template <class Function, class... Inputs, class Output>
Event reduce_into(const Queue& queue, Reduce reduce, Function& function,
                  const std::tuple<Inputs...>& inputs, const Output& output) {
  static_assert(ReductionOutput<Output>,
                "The result must be a device scalar, or per_row, per_col or per_item of a vector, "
                "and not const.");
  constexpr const char* kRoutine = "transform_reduce";
  Expression expression;
  ExpressionRecorder recorder(kRoutine, expression, kAnyIsDouble<Inputs..., Output>,
                              kHasNoMatrix<Inputs...>);
  recorder.add_result<ElementOf<Output>>(recorder.call(function, inputs));
  recorder.add_operand(output, kOperandResult);
  return Event(enqueue_transform(kRoutine, Internals::of(queue), expression,
                                 kHasNoMatrix<Inputs...>, reduce));
}

}  // namespace detail

/// output = function(input, ...), for each element. The inputs come first, as many as the function
/// takes. For several outputs it returns a std::tuple, a std::pair or a std::array.
///
/// All outputs have one shape, and share no element. An output may be the very same view as an
/// input, and must otherwise share no element with one. All items of a batch share an input that is
/// no batch.
template <class Function, detail::FunctionOperand... Operands>
  requires(sizeof...(Operands) <= detail::symbolic::kMostOperands)
Event transform(const Queue& queue, Function&& function, Operands&&... operands) {
  constexpr int kCount = sizeof...(Operands);
  constexpr int kInputs = detail::input_count<Function, std::tuple<Operands...>, kCount - 1>();
  static_assert(
      kInputs >= 0,
      "The function must take an `auto` argument for each input, and an output must follow those.");
  if constexpr (kInputs >= 0) {
    const auto all = std::tie(operands...);
    return detail::transform_into("transform", queue, function, detail::some_of<0, kInputs>(all),
                                  detail::some_of<kInputs, kCount - kInputs>(all));
  }
}

/// The sum, the maximum or the minimum of function(input, ...). A sum is as accurate as `dot`'s,
/// and has the same bits on every run.
///
/// If the function takes all operands, this reduces over all elements, and returns a Result in the
/// precision of the call. Else the last operand gets the reduction, and this returns an Event. That
/// is a device scalar, or `per_row`, `per_col` or `per_item` of a vector that shares no element
/// with an input.
template <class Function, detail::FunctionOperand... Operands>
  requires(sizeof...(Operands) <= detail::symbolic::kMostOperands)
auto transform_reduce(const Queue& queue, Reduce reduce, Function&& function,
                      Operands&&... operands) {
  constexpr int kCount = sizeof...(Operands);
  constexpr int kInputs = detail::input_count<Function, std::tuple<Operands...>, kCount>();
  static_assert(kInputs > 0 && kInputs >= kCount - 1,
                "The function must take an `auto` argument for each input, and at most a result "
                "may follow those.");
  const auto all = std::tie(operands...);
  if constexpr (kInputs == kCount) {
    using Returned =
        std::decay_t<std::invoke_result_t<Function&, detail::SymbolOf<ElementOf<Operands>>...>>;
    using Part = std::conditional_t<detail::kAnyIsDouble<Operands...>, double, float>;
    using T =
        std::conditional_t<detail::symbolic::ComplexOperand<Returned>, std::complex<Part>, Part>;
    return detail::as_result<T>(queue, [&](const auto& result) {
      return detail::reduce_into(queue, reduce, function, all, result);
    });
  } else if constexpr (kInputs > 0) {
    return detail::reduce_into(queue, reduce, function, detail::some_of<0, kInputs>(all),
                               std::get<kInputs>(all));
  }
}

}  // namespace clblast::inline v1
