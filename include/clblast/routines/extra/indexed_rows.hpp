#pragma once

#include <cstdint>

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

// The indices are a vector of std::int64_t or std::int32_t on the device, and count from 0. A and B
// are matrices, or vectors, whose rows are single elements. Between real types they convert as
// `copy` does. B must share no element with another operand.

namespace detail {

template <class Operand>
concept IndexVector = VectorOf<Operand, std::int64_t> || VectorOf<Operand, std::int32_t>;

template <class A, class B>
concept RowsCopyTo =
    ((MatrixOperand<A> && WritableMatrix<B>) || (VectorOperand<A> && WritableVector<B>)) &&
    CopiesTo<ElementOf<A>, ElementOf<B>>;

}  // namespace detail

/// Row i of B = row indices[i] of A, or zeros if A has no such row.
template <class A, detail::IndexVector Indices, class B>
  requires detail::RowsCopyTo<A, B>
Event gather(const Queue& queue, const A& a, const Indices& indices, B&& b) {
  return Event(detail::enqueue_indexed_rows(
      detail::Internals::of(queue),
      {true, detail::describe(a), detail::describe(indices), detail::describe(b)}));
}

/// Row indices[i] of B = row i of A, for i = 0, 1, ... in turn. An index outside B is skipped.
template <class A, detail::IndexVector Indices, class B>
  requires detail::RowsCopyTo<A, B>
Event scatter(const Queue& queue, const A& a, const Indices& indices, B&& b) {
  return Event(detail::enqueue_indexed_rows(
      detail::Internals::of(queue),
      {false, detail::describe(a), detail::describe(indices), detail::describe(b)}));
}

}  // namespace clblast::inline v1
