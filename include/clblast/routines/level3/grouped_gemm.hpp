#pragma once

#include <cstdint>

#include <clblast/routines/level3/gemm.hpp>
#include <clblast/routines/storage/products.hpp>

namespace clblast::inline v1 {

namespace detail {

template <class A, class B, class C>
concept GroupedFactors =
    !InstanceOf<A, Batch> && InstanceOf<B, Batch> &&
    ((MatrixOperand<A> && MatrixOrBatch<B> && SameElement<A, B> &&
      ProductElement<ElementOf<C>, ElementOf<A>>) ||
     (DecodesToFloat<A> && DecodesToFloat<B> && MixedFactors<A, B> && SummedInFloat<ElementOf<C>>));

}  // namespace detail

/// C_g = alpha A_g B_g + beta C_g for each item B_g of a strided batch, in one launch. A_g and C_g
/// are the rows from bounds[g] up to bounds[g + 1], such as the tokens that a mixture of experts
/// has sent to expert g.
///
/// The bounds are on the device, one more than B has items, and must not decrease. Rows in no group
/// stay as they are. Other bounds give unspecified values in C, and touch nothing outside the
/// operands. The types are those of `gemm`, with storage formats too, which are summed in float.
template <class A, VectorOf<std::int64_t> Bounds, class B, WritableMatrix C,
          CoefficientFor<ElementOf<C>> Alpha = Scalar<ElementOf<C>>,
          CoefficientFor<ElementOf<C>> Beta = Scalar<ElementOf<C>>>
  requires detail::GroupedFactors<A, B, C>
Event grouped_gemm(const Queue& queue, const Alpha& alpha, const A& a, const Bounds& bounds,
                   const B& b, const Beta& beta, const C& c) {
  using T = ElementOf<C>;
  return Event(detail::enqueue_grouped_gemm(
      detail::Internals::of(queue),
      {detail::describe_coefficient<T>(alpha), detail::describe_storage(a),
       detail::describe_storage(b), detail::describe_coefficient<T>(beta), detail::describe(c)},
      detail::describe(bounds)));
}

}  // namespace clblast::inline v1
