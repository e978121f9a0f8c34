#pragma once

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>
#include <clblast/side.hpp>

namespace clblast::inline v1 {

// The triangle is dense, with no unit diagonal. Types and zero coefficients are as in gemm.

/// C = alpha A B + beta C (kLeft) or alpha B A + beta C (kRight), for the symmetric A that has the
/// given triangle.
template <TriangleOperand A, MatrixOperand B, WritableMatrix C,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>,
          CoefficientFor<ElementOf<A>> Beta = Scalar<ElementOf<A>>>
  requires SameElement<A, B> && ProductElement<ElementOf<C>, ElementOf<A>>
Event symm(const Queue& queue, Side side, const Alpha& alpha, const A& a, const B& b,
           const Beta& beta, const C& c) {
  return Event(detail::enqueue_symm("symm", detail::Internals::of(queue), side,
                                    detail::Symmetry::kSymmetric,
                                    detail::describe_product(alpha, a, b, beta, c)));
}

/// C = alpha A B + beta C (kLeft) or alpha B A + beta C (kRight), for the Hermitian A that has the
/// given triangle. The diagonal's imaginary parts are taken as 0.
template <TriangleOperand A, MatrixOperand B, WritableMatrix C,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>,
          CoefficientFor<ElementOf<A>> Beta = Scalar<ElementOf<A>>>
  requires SameElement<A, B> && ProductElement<ElementOf<C>, ElementOf<A>>
Event hemm(const Queue& queue, Side side, const Alpha& alpha, const A& a, const B& b,
           const Beta& beta, const C& c) {
  return Event(detail::enqueue_symm("hemm", detail::Internals::of(queue), side,
                                    detail::Symmetry::kHermitian,
                                    detail::describe_product(alpha, a, b, beta, c)));
}

}  // namespace clblast::inline v1
