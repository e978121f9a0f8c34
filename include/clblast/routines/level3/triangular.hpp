#pragma once

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>
#include <clblast/side.hpp>

namespace clblast::inline v1 {

// A is a dense triangle. With alpha = 0, B becomes zero whatever A and B hold.

/// B = alpha A B (kLeft) or alpha B A (kRight). An element of B that is not finite may put NaN
/// elsewhere in its column (kLeft) or row (kRight).
template <TriangleOperand A, WritableMatrix B,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>>
  requires SameElement<A, B>
Event trmm(const Queue& queue, Side side, const Alpha& alpha, const A& a, const B& b) {
  using T = ElementOf<A>;
  return Event(detail::enqueue_triangular(
      "trmm", detail::Internals::of(queue), detail::TriangularOperation::kMultiply, side,
      {detail::describe_coefficient<T>(alpha), detail::describe(a), detail::describe(b)}));
}

/// B = alpha A^-1 B (kLeft) or alpha B A^-1 (kRight), by substitution, also for batches. A zero on
/// the diagonal gives Inf or NaN.
template <TriangleOrBatch A, WritableMatrixOrBatch B,
          CoefficientForOutput<B> Alpha = Scalar<ElementOf<A>>>
  requires SameElement<A, B>
Event trsm(const Queue& queue, Side side, const Alpha& alpha, const A& a, const B& b) {
  using T = ElementOf<A>;
  return Event(detail::enqueue_triangular("trsm", detail::Internals::of(queue),
                                          detail::TriangularOperation::kSolve, side,
                                          {detail::hold_coefficient<T>(queue, alpha).coefficient,
                                           detail::describe(a), detail::describe(b)}));
}

}  // namespace clblast::inline v1
