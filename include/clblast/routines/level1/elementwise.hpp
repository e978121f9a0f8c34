#pragma once

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>
#include <clblast/scalar_view.hpp>

namespace clblast::inline v1 {

// The vectors of a call have one size. An output may be the very same view as an input.

namespace detail {

inline Event map(const Queue& queue, const MapNames& names, const MapProblem& problem) {
  return Event(enqueue_map(Internals::of(queue), names, problem));
}

}  // namespace detail

/// y = x. Between real types it converts, rounding once to nearest.
template <VectorOperand X, WritableVector Y>
  requires CopiesTo<ElementOf<X>, ElementOf<Y>>
Event copy(const Queue& queue, const X& x, Y&& y) {
  return detail::map(queue, {.routine = "copy", .u = detail::kOperandY, .x = detail::kOperandX},
                     {.operation = detail::MapOperation::kCopy,
                      .x = detail::describe(x),
                      .u = detail::describe(y)});
}

/// y = x, bit for bit, for any other type that a Buffer holds, such as pivots.
template <detail::ViewOfBits<VectorView> X, detail::WritableLike<VectorView, X> Y>
Event copy(const Queue& queue, const X& x, Y&& y) {
  return Event(detail::enqueue_bit_copy(detail::Internals::of(queue), true, detail::describe(x),
                                        detail::describe(y)));
}

/// (x, y) = (y, x)
template <WritableVector X, WritableVector Y>
  requires SameElement<X, Y>
Event swap(const Queue& queue, X&& x, Y&& y) {
  return detail::map(queue, {"swap", detail::kOperandX, detail::kOperandY},
                     {.operation = detail::MapOperation::kSwap,
                      .u = detail::describe(x),
                      .v = detail::describe(y)});
}

/// x = alpha, in every element.
template <WritableVector X, CoefficientFor<ElementOf<X>> Alpha = Scalar<ElementOf<X>>>
Event fill(const Queue& queue, const Alpha& alpha, X&& x) {
  using T = ElementOf<X>;
  return detail::map(queue, {"fill", detail::kOperandX},
                     {.operation = detail::MapOperation::kFill,
                      .alpha = detail::describe_coefficient<T>(alpha),
                      .u = detail::describe(x)});
}

/// x = alpha x, also for a batch. It multiplies also for alpha = 0, so Inf and NaN give NaN.
template <WritableVectorOrBatch X, CoefficientForOutput<X> Alpha = Scalar<ElementOf<X>>>
Event scal(const Queue& queue, const Alpha& alpha, X&& x) {
  using T = ElementOf<X>;
  return detail::map(queue, {"scal", detail::kOperandX},
                     {.operation = detail::MapOperation::kScal,
                      .alpha = detail::hold_coefficient<T>(queue, alpha).coefficient,
                      .u = detail::describe(x)});
}

/// x = x / alpha, also where 1 / alpha would overflow.
template <WritableVector X, CoefficientFor<ElementOf<X>> Alpha = Scalar<ElementOf<X>>>
Event rscl(const Queue& queue, const Alpha& alpha, X&& x) {
  using T = ElementOf<X>;
  return detail::map(queue, {"rscl", detail::kOperandX},
                     {.operation = detail::MapOperation::kRscl,
                      .alpha = detail::describe_coefficient<T>(alpha),
                      .u = detail::describe(x)});
}

/// y = alpha x + y, also for batches. With alpha = 0, x is not read.
template <VectorOrBatch X, WritableVectorOrBatch Y,
          CoefficientForOutput<Y> Alpha = Scalar<ElementOf<X>>>
  requires SameElement<X, Y>
Event axpy(const Queue& queue, const Alpha& alpha, const X& x, Y&& y) {
  using T = ElementOf<X>;
  return detail::map(queue, {.routine = "axpy", .u = detail::kOperandY, .x = detail::kOperandX},
                     {.operation = detail::MapOperation::kAxpby,
                      .alpha = detail::hold_coefficient<T>(queue, alpha).coefficient,
                      .beta = {1.0},
                      .x = detail::describe(x),
                      .u = detail::describe(y)});
}

/// y = alpha x + beta y. An operand with a zero coefficient is not read.
template <VectorOperand X, WritableVector Y,
          CoefficientFor<ElementOf<X>> Alpha = Scalar<ElementOf<X>>,
          CoefficientFor<ElementOf<X>> Beta = Scalar<ElementOf<X>>>
  requires SameElement<X, Y>
Event axpby(const Queue& queue, const Alpha& alpha, const X& x, const Beta& beta, Y&& y) {
  using T = ElementOf<X>;
  return detail::map(queue, {.routine = "axpby", .u = detail::kOperandY, .x = detail::kOperandX},
                     {.operation = detail::MapOperation::kAxpby,
                      .alpha = detail::describe_coefficient<T>(alpha),
                      .beta = detail::describe_coefficient<T>(beta),
                      .x = detail::describe(x),
                      .u = detail::describe(y)});
}

/// z = alpha x y + beta z, element by element. An operand with a zero coefficient is not read.
template <VectorOperand X, VectorOperand Y, WritableVector Z,
          CoefficientFor<ElementOf<X>> Alpha = Scalar<ElementOf<X>>,
          CoefficientFor<ElementOf<X>> Beta = Scalar<ElementOf<X>>>
  requires SameElement<X, Y> && SameElement<X, Z>
Event hadamard(const Queue& queue, const Alpha& alpha, const X& x, const Y& y, const Beta& beta,
               Z&& z) {
  using T = ElementOf<X>;
  return detail::map(queue,
                     {.routine = "hadamard",
                      .u = detail::kOperandZ,
                      .x = detail::kOperandX,
                      .y = detail::kOperandY},
                     {.operation = detail::MapOperation::kHadamard,
                      .alpha = detail::describe_coefficient<T>(alpha),
                      .beta = detail::describe_coefficient<T>(beta),
                      .x = detail::describe(x),
                      .y = detail::describe(y),
                      .u = detail::describe(z)});
}

/// result = a / b, or 0 if b is 0, so that iterating past convergence does not give NaN.
template <Element A, Element B, Element T>
  requires SameElement<ScalarView<A>, ScalarView<B>> &&
           WritableScalarOf<ScalarView<T>, ElementOf<ScalarView<A>>>
Event ratio_or_zero(const Queue& queue, const ScalarView<A>& a, const ScalarView<B>& b,
                    const ScalarView<T>& result) {
  return detail::map(queue,
                     {.routine = "ratio_or_zero",
                      .u = detail::kOperandResult,
                      .x = detail::scalar_operand("a"),
                      .y = detail::scalar_operand("b")},
                     {.operation = detail::MapOperation::kRatio,
                      .x = detail::describe(a),
                      .y = detail::describe(b),
                      .u = detail::describe(result)});
}

}  // namespace clblast::inline v1
