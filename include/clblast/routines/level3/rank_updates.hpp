#pragma once

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

// A and B are n x k, and C is a dense triangle of order n with no unit diagonal; only it is read or
// written. A Hermitian update leaves a real diagonal. Types and zero coefficients are as in gemm.

/// C = alpha A A^T + beta C. With `transposed(A)`, a Gram matrix.
template <MatrixOperand A, WritableTriangle C,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>,
          CoefficientFor<ElementOf<A>> Beta = Scalar<ElementOf<A>>>
  requires ProductElement<ElementOf<C>, ElementOf<A>>
Event syrk(const Queue& queue, const Alpha& alpha, const A& a, const Beta& beta, const C& c) {
  return Event(detail::enqueue_rank_k("syrk", detail::Internals::of(queue), 1,
                                      detail::Symmetry::kSymmetric,
                                      detail::describe_product(alpha, a, a, beta, c)));
}

/// C = alpha A A^H + beta C, with a real alpha and beta.
template <MatrixOperand A, WritableTriangle C,
          CoefficientFor<Real<ElementOf<A>>> Alpha = Real<ElementOf<A>>,
          CoefficientFor<Real<ElementOf<A>>> Beta = Real<ElementOf<A>>>
  requires ProductElement<ElementOf<C>, ElementOf<A>>
Event herk(const Queue& queue, const Alpha& alpha, const A& a, const Beta& beta, const C& c) {
  return Event(detail::enqueue_rank_k("herk", detail::Internals::of(queue), 1,
                                      detail::Symmetry::kHermitian,
                                      detail::describe_product(alpha, a, a, beta, c)));
}

/// C = alpha A B^T + alpha B A^T + beta C
template <MatrixOperand A, MatrixOperand B, WritableTriangle C,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>,
          CoefficientFor<ElementOf<A>> Beta = Scalar<ElementOf<A>>>
  requires SameElement<A, B> && ProductElement<ElementOf<C>, ElementOf<A>>
Event syr2k(const Queue& queue, const Alpha& alpha, const A& a, const B& b, const Beta& beta,
            const C& c) {
  return Event(detail::enqueue_rank_k("syr2k", detail::Internals::of(queue), 2,
                                      detail::Symmetry::kSymmetric,
                                      detail::describe_product(alpha, a, b, beta, c)));
}

/// C = alpha A B^H + conj(alpha) B A^H + beta C, with a real beta.
template <MatrixOperand A, MatrixOperand B, WritableTriangle C,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>,
          CoefficientFor<Real<ElementOf<A>>> Beta = Real<ElementOf<A>>>
  requires SameElement<A, B> && ProductElement<ElementOf<C>, ElementOf<A>>
Event her2k(const Queue& queue, const Alpha& alpha, const A& a, const B& b, const Beta& beta,
            const C& c) {
  return Event(detail::enqueue_rank_k("her2k", detail::Internals::of(queue), 2,
                                      detail::Symmetry::kHermitian,
                                      detail::describe_product(alpha, a, b, beta, c)));
}

}  // namespace clblast::inline v1
