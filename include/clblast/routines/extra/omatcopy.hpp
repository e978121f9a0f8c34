#pragma once

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

// B may be the very same view as A. If they are square, it may also be that of A's transpose.

/// B = alpha A. The views transpose and conjugate. With alpha = 0, A does not reach the result.
template <MatrixOperand A, WritableMatrix B,
          CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>>
  requires SameElement<A, B>
Event omatcopy(const Queue& queue, const Alpha& alpha, const A& a, const B& b) {
  using T = ElementOf<A>;
  return Event(detail::enqueue_matrix_copy(
      "omatcopy", detail::Internals::of(queue),
      {detail::describe_coefficient<T>(alpha), detail::describe(a), detail::describe(b)}));
}

/// B = A. Between real types it converts, rounding once to nearest.
template <MatrixOperand A, WritableMatrix B>
  requires CopiesTo<ElementOf<A>, ElementOf<B>>
Event copy(const Queue& queue, const A& a, const B& b) {
  return Event(detail::enqueue_matrix_copy("copy", detail::Internals::of(queue),
                                           {{1.0}, detail::describe(a), detail::describe(b)}));
}

/// B = A, bit for bit, for any other type that a Buffer holds.
template <detail::ViewOfBits<MatrixView> A, detail::WritableLike<MatrixView, A> B>
Event copy(const Queue& queue, const A& a, const B& b) {
  return Event(detail::enqueue_bit_copy(detail::Internals::of(queue), false, detail::describe(a),
                                        detail::describe(b)));
}

}  // namespace clblast::inline v1
