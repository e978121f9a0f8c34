#pragma once

#include <clblast/detail/describe.hpp>
#include <clblast/detail/engine/matvec.hpp>
#include <clblast/detail/internals.hpp>
#include <clblast/detail/plan/matvec.hpp>
#include <clblast/detail/plan/trsv.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast {
inline namespace v1 {

/// x = A x, for a triangular A.
template <TriangleOperand A, WritableVector X>
requires SameElement<A, X> Event trmv(const Queue& queue, const A& a, X&& x) {
  return Event(detail::enqueue_triangular("trmv", detail::Internals::of(queue),
                                          detail::kElementType<ElementOf<A>>, detail::describe(a),
                                          detail::describe(x), detail::plan_trmv));
}

/// x = A^-1 x, for a triangular A, by substitution. A zero on the diagonal gives Inf or NaN.
template <TriangleOperand A, WritableVector X>
requires SameElement<A, X> Event trsv(const Queue& queue, const A& a, X&& x) {
  return Event(detail::enqueue_triangular("trsv", detail::Internals::of(queue),
                                          detail::kElementType<ElementOf<A>>, detail::describe(a),
                                          detail::describe(x), detail::plan_trsv));
}

}  // namespace v1
}  // namespace clblast
