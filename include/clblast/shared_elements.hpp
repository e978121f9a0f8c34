#pragma once

#include <clblast/detail/core/expression.hpp>
#include <clblast/operands.hpp>

namespace clblast::inline v1 {

namespace detail {

/// A vector, or a batch of them, each of whose elements stands for several of a call's.
template <class View>
struct Shared {
  using value_type = ElementOf<View>;

  View view;
  Sharing sharing;
};

/// What keeps an operand's memory alive: a view of a Buffer, and else a copy.
template <class Operand>
auto view_of(Operand&& operand) {
  if constexpr (InstanceOf<Operand, Buffer>) {
    return operand.vector();
  } else {
    return operand;
  }
}

template <class Values>
auto shared(Values&& values, Sharing sharing) {
  return Shared<decltype(view_of(values))>{view_of(values), sharing};
}

}  // namespace detail

// As an input of a function, such a vector is repeated. As the result of `transform_reduce`, it
// gets the reduction of each row, column or item.

/// values(i) belongs to all of row i. For a batch of matrices, it may be a batch of vectors.
template <VectorOrBatch Values>
[[nodiscard]] auto per_row(Values&& values) {
  return detail::shared(values, detail::Sharing::kPerRow);
}

/// values(j) belongs to all of column j. For a batch of matrices, it may be a batch of vectors.
template <VectorOrBatch Values>
[[nodiscard]] auto per_col(Values&& values) {
  return detail::shared(values, detail::Sharing::kPerCol);
}

/// values(k) belongs to all of item k of a batch.
template <VectorOperand Values>
[[nodiscard]] auto per_item(Values&& values) {
  return detail::shared(values, detail::Sharing::kPerItem);
}

}  // namespace clblast::inline v1
