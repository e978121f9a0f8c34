#pragma once

#include <clblast/adaptors.hpp>
#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

// With alpha = 0, A stays as it is. It must share no element with another operand. A symmetric or
// Hermitian update changes only the given triangle, dense or packed, and a Hermitian one leaves a
// real diagonal. A band and a unit diagonal are refused.

namespace detail {

inline Event rank_update(const char* routine, const Queue& queue,
                         const RankUpdateProblem& problem) {
  return Event(enqueue_rank_update(routine, Internals::of(queue), problem));
}

}  // namespace detail

/// A = A + alpha x y^T
template <VectorOperand X, VectorOperand Y, WritableMatrix A,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>>
  requires SameElement<A, X> && SameElement<A, Y>
Event ger(const Queue& queue, const Alpha& alpha, const X& x, const Y& y, const A& a) {
  using T = ElementOf<A>;
  return detail::rank_update("ger", queue,
                             {.alpha = detail::describe_coefficient<T>(alpha),
                              .x = detail::describe(x),
                              .y = detail::describe(y),
                              .a = detail::describe(a)});
}

/// A = A + alpha x y^H
template <VectorOperand X, VectorOperand Y, WritableMatrix A,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>>
  requires SameElement<A, X> && SameElement<A, Y>
Event gerc(const Queue& queue, const Alpha& alpha, const X& x, const Y& y, const A& a) {
  using T = ElementOf<A>;
  return detail::rank_update("gerc", queue,
                             {.alpha = detail::describe_coefficient<T>(alpha),
                              .x = detail::describe(x),
                              .y = detail::describe(conjugated(y)),
                              .a = detail::describe(a)});
}

/// A = A + alpha x x^T
template <VectorOperand X, WritableTriangle A,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>>
  requires SameElement<A, X>
Event syr(const Queue& queue, const Alpha& alpha, const X& x, const A& a) {
  using T = ElementOf<A>;
  return detail::rank_update("syr", queue,
                             {.symmetry = detail::Symmetry::kSymmetric,
                              .alpha = detail::describe_coefficient<T>(alpha),
                              .x = detail::describe(x),
                              .y = detail::describe(x),
                              .a = detail::describe(a)});
}

/// A = A + alpha x x^H, with a real alpha.
template <VectorOperand X, WritableTriangle A,
          CoefficientFor<Real<ElementOf<A>>> Alpha = Real<ElementOf<A>>>
  requires SameElement<A, X>
Event her(const Queue& queue, const Alpha& alpha, const X& x, const A& a) {
  using T = ElementOf<A>;
  return detail::rank_update("her", queue,
                             {.symmetry = detail::Symmetry::kHermitian,
                              .alpha = detail::describe_coefficient<Real<T>>(alpha),
                              .x = detail::describe(x),
                              .y = detail::describe(x),
                              .a = detail::describe(a)});
}

/// A = A + alpha x y^T + alpha y x^T
template <VectorOperand X, VectorOperand Y, WritableTriangle A,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>>
  requires SameElement<A, X> && SameElement<A, Y>
Event syr2(const Queue& queue, const Alpha& alpha, const X& x, const Y& y, const A& a) {
  using T = ElementOf<A>;
  return detail::rank_update("syr2", queue,
                             {.rank = 2,
                              .symmetry = detail::Symmetry::kSymmetric,
                              .alpha = detail::describe_coefficient<T>(alpha),
                              .x = detail::describe(x),
                              .y = detail::describe(y),
                              .a = detail::describe(a)});
}

/// A = A + alpha x y^H + conj(alpha) y x^H
template <VectorOperand X, VectorOperand Y, WritableTriangle A,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>>
  requires SameElement<A, X> && SameElement<A, Y>
Event her2(const Queue& queue, const Alpha& alpha, const X& x, const Y& y, const A& a) {
  using T = ElementOf<A>;
  return detail::rank_update("her2", queue,
                             {.rank = 2,
                              .symmetry = detail::Symmetry::kHermitian,
                              .alpha = detail::describe_coefficient<T>(alpha),
                              .x = detail::describe(x),
                              .y = detail::describe(y),
                              .a = detail::describe(a)});
}

}  // namespace clblast::inline v1
