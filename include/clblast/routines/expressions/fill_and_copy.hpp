#pragma once

#include <tuple>

#include <clblast/routines/expressions/transform.hpp>

namespace clblast::inline v1 {

namespace detail {

inline constexpr auto kUnchanged = [](auto element) { return element; };

}  // namespace detail

/// A = alpha, in every element of a matrix or a batch.
template <class A, CoefficientFor<ElementOf<A>> Alpha = Scalar<ElementOf<A>>>
  requires WritableMatrixOrBatch<A> || (detail::InstanceOf<A, Batch> && WritableVectorOrBatch<A>)
Event fill(const Queue& queue, const Alpha& alpha, const A& a) {
  using T = ElementOf<A>;
  if constexpr (DeviceScalarFor<Alpha, T>) {
    return detail::transform_into("fill", queue, detail::kUnchanged, std::tie(alpha), std::tie(a));
  } else {
    auto constant = [&] {
      if constexpr (detail::symbolic::Operand<Alpha>)
        return alpha;
      else
        return static_cast<Scalar<T>>(alpha);
    };
    return detail::transform_into("fill", queue, constant, std::tuple<>(), std::tie(a));
  }
}

/// B = A, for a batch of vectors or matrices. If A is no batch, each item gets it. Between real
/// types it converts, rounding once to nearest.
template <class A, class Item>
  requires((VectorOrBatch<A> && WritableVector<Item>) ||
           (MatrixOrBatch<A> && WritableMatrix<Item>)) &&
          CopiesTo<ElementOf<A>, ElementOf<Item>>
Event copy(const Queue& queue, const A& a, const Batch<Item>& b) {
  return detail::transform_into("copy", queue, detail::kUnchanged, std::tie(a), std::tie(b));
}

}  // namespace clblast::inline v1
