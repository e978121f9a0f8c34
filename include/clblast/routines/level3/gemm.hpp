#pragma once

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/element.hpp>
#include <clblast/epilogue.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

namespace detail {

template <class Alpha, class A, class B, class Beta, class C>
Event product(const char* routine, const Queue& queue, const Alpha& alpha, const A& a, const B& b,
              const Beta& beta, const C& c) {
  using T = ElementOf<A>;
  return Event(enqueue_gemm({routine}, Internals::of(queue),
                            {.alpha = hold_coefficient<T>(queue, alpha).coefficient,
                             .a = describe(a),
                             .b = describe(b),
                             .beta = hold_coefficient<T>(queue, beta).coefficient,
                             .c = describe_output(c),
                             .epilogue = epilogue_of(routine, c)}));
}

}  // namespace detail

/// C = alpha A B + beta C, with A m x k, B k x n and C m x n.
///
/// Each may have any strides, be `transposed`, `conjugated` or `adjoint`, and be a batch; C may be
/// `fused`. C has the element type of A and B, or float where those are 16-bit. Sums are kept in
/// Scalar<T>, and rounded to C's type once. With beta = 0 the old C, and with alpha = 0 or k = 0
/// the factors, do not reach the result. C must share no element with another operand.
template <MatrixOrBatch A, MatrixOrBatch B, ProductOutput C,
          CoefficientForOutput<C> Alpha = Scalar<ElementOf<A>>,
          CoefficientForOutput<C> Beta = Scalar<ElementOf<A>>>
  requires SameElement<A, B> && ProductElement<ElementOf<C>, ElementOf<A>>
Event gemm(const Queue& queue, const Alpha& alpha, const A& a, const B& b, const Beta& beta,
           const C& c) {
  return detail::product("gemm", queue, alpha, a, b, beta, c);
}

/// gemm, for the elements of one dense triangle of C.
template <MatrixOperand A, MatrixOperand B, WritableTriangle C,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>,
          CoefficientFor<ElementOf<A>> Beta = Scalar<ElementOf<A>>>
  requires SameElement<A, B> && ProductElement<ElementOf<C>, ElementOf<A>>
Event gemmt(const Queue& queue, const Alpha& alpha, const A& a, const B& b, const Beta& beta,
            const C& c) {
  return detail::product("gemmt", queue, alpha, a, b, beta, c);
}

}  // namespace clblast::inline v1
