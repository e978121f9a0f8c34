#pragma once

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

/// x = A x, for a triangular A.
template <TriangleOperand A, WritableVector X>
  requires SameElement<A, X>
Event trmv(const Queue& queue, const A& a, X&& x) {
  return Event(detail::enqueue_triangular("trmv", detail::Internals::of(queue),
                                          detail::TriangularOperation::kMultiply,
                                          detail::describe(a), detail::describe(x)));
}

/// x = A^-1 x, for a triangular A, by substitution. A zero on the diagonal gives Inf or NaN.
template <TriangleOperand A, WritableVector X>
  requires SameElement<A, X>
Event trsv(const Queue& queue, const A& a, X&& x) {
  return Event(detail::enqueue_triangular("trsv", detail::Internals::of(queue),
                                          detail::TriangularOperation::kSolve, detail::describe(a),
                                          detail::describe(x)));
}

}  // namespace clblast::inline v1
