#pragma once

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/element.hpp>
#include <clblast/epilogue.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

// With beta = 0 the old y, and with alpha = 0 A and x, do not reach the result. y must share no
// element with another operand. A triangle with a unit diagonal is refused.

namespace detail {

template <class Operand>
concept MatvecOutput = WritableVectorOrBatch<Unwrapped<Operand, Fused>>;

template <class Alpha, class A, class X, class Beta, class Y>
Event matvec(const char* routine, Symmetry symmetry, const Queue& queue, const Alpha& alpha,
             const A& a, const X& x, const Beta& beta, const Y& y) {
  using T = ElementOf<A>;
  return Event(enqueue_matvec(routine, Internals::of(queue),
                              {.alpha = hold_coefficient<T>(queue, alpha).coefficient,
                               .a = describe(a),
                               .symmetry = symmetry,
                               .x = describe(x),
                               .beta = hold_coefficient<T>(queue, beta).coefficient,
                               .y = describe_output(y),
                               .epilogue = epilogue_of(routine, y)}));
}

}  // namespace detail

/// y = alpha A x + beta y, for a matrix, a band or a batch. y has the element type of A and x, or
/// float where those are 16-bit. It may be `fused`.
template <MatrixBandOrBatch A, VectorOrBatch X, detail::MatvecOutput Y,
          CoefficientForOutput<Y> Alpha = Scalar<ElementOf<A>>,
          CoefficientForOutput<Y> Beta = Scalar<ElementOf<A>>>
  requires SameElement<A, X> && ProductElement<ElementOf<Y>, ElementOf<A>>
Event gemv(const Queue& queue, const Alpha& alpha, const A& a, const X& x, const Beta& beta,
           Y&& y) {
  return detail::matvec("gemv", detail::Symmetry::kNone, queue, alpha, a, x, beta, y);
}

/// y = alpha A x + beta y, for the symmetric A that has the given triangle.
template <TriangleOperand A, VectorOperand X, WritableVector Y,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>,
          CoefficientFor<ElementOf<A>> Beta = Scalar<ElementOf<A>>>
  requires SameElement<A, X> && SameElement<A, Y>
Event symv(const Queue& queue, const Alpha& alpha, const A& a, const X& x, const Beta& beta,
           Y&& y) {
  return detail::matvec("symv", detail::Symmetry::kSymmetric, queue, alpha, a, x, beta, y);
}

/// y = alpha A x + beta y, for the Hermitian A that has the given triangle. The diagonal's
/// imaginary parts are taken as 0.
template <TriangleOperand A, VectorOperand X, WritableVector Y,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>,
          CoefficientFor<ElementOf<A>> Beta = Scalar<ElementOf<A>>>
  requires SameElement<A, X> && SameElement<A, Y>
Event hemv(const Queue& queue, const Alpha& alpha, const A& a, const X& x, const Beta& beta,
           Y&& y) {
  return detail::matvec("hemv", detail::Symmetry::kHermitian, queue, alpha, a, x, beta, y);
}

}  // namespace clblast::inline v1
