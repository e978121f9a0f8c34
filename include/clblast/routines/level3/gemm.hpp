#pragma once

#include <clblast/detail/describe.hpp>
#include <clblast/detail/engine/gemm.hpp>
#include <clblast/detail/internals.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast {
inline namespace v1 {

/// C = alpha A B + beta C, with A m x k, B k x n and C m x n.
///
/// Each may have any strides, and be `transposed`, `conjugated` or `adjoint`. C has the element
/// type of A and B, or float where those are 16-bit. Sums are kept in Scalar<T>, and rounded to C's
/// type once. With beta = 0 the old C, and with alpha = 0 or k = 0 the factors, do not reach the
/// result. C must share no element with another operand.
template <MatrixOperand A, MatrixOperand B, WritableMatrix C,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>,
          CoefficientFor<ElementOf<A>> Beta = Scalar<ElementOf<A>>>
requires SameElement<A, B> && ProductElement<ElementOf<C>, ElementOf<A>> Event
gemm(const Queue& queue, const Alpha& alpha, const A& a, const B& b, const Beta& beta, const C& c) {
  using T = ElementOf<A>;
  return Event(detail::enqueue_gemm(detail::Internals::of(queue),
                                    {.input = detail::kElementType<T>,
                                     .output = detail::kElementType<ElementOf<C>>,
                                     .alpha = detail::describe_coefficient<T>(alpha),
                                     .a = detail::describe(a),
                                     .b = detail::describe(b),
                                     .beta = detail::describe_coefficient<T>(beta),
                                     .c = detail::describe(c)}));
}

}  // namespace v1
}  // namespace clblast
