#pragma once

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/storage_operands.hpp>
#include <clblast/event.hpp>
#include <clblast/queue.hpp>
#include <clblast/routines/extra/indexed_rows.hpp>

namespace clblast::inline v1 {

namespace detail {

/// Both are matrices, or both are vectors, and either may be a batch.
template <class A, class B>
concept ConvertibleShapes =
    (DecodedMatrix<A> && DecodesToFloat<B>) || (DecodedVector<A> && DecodedVector<B>);

template <class A, class B>
concept Decodes = StorageOperand<A> && SummedInFloat<ElementOf<B>>;

template <class A, class B>
concept Encodes = SummedInFloat<ElementOf<A>> && StorageTraits<ElementOf<B>>::kEncodes;

}  // namespace detail

/// B = A, from a storage format or a Scaled matrix to float or a 16-bit type, or from those to a
/// storage format. docs/quantization.md says how each is rounded. They must share no element.
template <class A, class B>
  requires detail::ConvertibleShapes<A, B> && detail::WritableOperand<B> &&
           (detail::Decodes<A, B> || detail::Encodes<A, B>)
Event copy(const Queue& queue, const A& a, B&& b) {
  return Event(detail::enqueue_conversion(
      detail::Internals::of(queue),
      {detail::describe_storage(a), detail::describe_storage(b), detail::scales_of(a)}));
}

/// Row i of B = row indices[i] of A, decoded, or zeros if A has no such row.
template <detail::DecodesToFloat A, detail::IndexVector Indices, WritableMatrix B>
  requires detail::Decodes<A, B> && (!detail::InstanceOf<A, Batch>)
Event gather(const Queue& queue, const A& a, const Indices& indices, const B& b) {
  return Event(detail::enqueue_indexed_rows(
      detail::Internals::of(queue),
      {true, detail::describe_storage(a), detail::describe(indices), detail::describe(b)}));
}

}  // namespace clblast::inline v1
