#pragma once

#include <concepts>
#include <memory>
#include <utility>

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/element.hpp>
#include <clblast/operands.hpp>
#include <clblast/options.hpp>
#include <clblast/vector_view.hpp>

namespace clblast::inline v1 {

/// A vector to add to a product. `row_bias` and `col_bias` make one.
template <Element T>
struct Bias {
  VectorView<const T> values;
  bool is_per_row = true;
};

/// Adds values(i) to all of row i.
template <VectorOperand Values>
[[nodiscard]] Bias<ElementOf<Values>> row_bias(const Values& values) {
  return {values, true};
}

/// Adds values(j) to all of column j.
template <VectorOperand Values>
[[nodiscard]] Bias<ElementOf<Values>> col_bias(const Values& values) {
  return {values, false};
}

namespace detail {

template <class Output>
struct FusedParts {
  Output output;
  Epilogue epilogue;
  std::shared_ptr<const Memory> bias_owner;
};

}  // namespace detail

/// The output of a product, with what is done to each element before it is stored.
template <class Output>
class Fused {
 public:
  using value_type = ElementOf<Output>;

 private:
  friend detail::Internals;

  Fused(detail::Internals /*key*/, detail::FusedParts<Output> parts)
      : internals_(std::move(parts)) {}

  detail::FusedParts<Output> internals_;
};

/// Makes a product store activation(alpha A B + beta C). It works in Scalar<T> before the one
/// rounding, and takes no further pass over memory. A complex C takes no activation.
template <WritableMatrixOrBatch C>
[[nodiscard]] Fused<C> fused(const C& c, Activation activation) {
  return detail::Internals::make<Fused<C>>(
      detail::FusedParts<C>{c, {.activation = activation}, nullptr});
}

/// Likewise activation(alpha A B + beta C + bias). All items of a batch share the bias, which may
/// be of any type with C's Scalar.
template <WritableMatrixOrBatch C, Element T>
  requires std::same_as<Scalar<T>, Scalar<ElementOf<C>>>
[[nodiscard]] Fused<C> fused(const C& c, const Bias<T>& bias,
                             Activation activation = Activation::kNone) {
  const detail::Region& values = detail::Internals::of(bias.values);
  return detail::Internals::make<Fused<C>>(detail::FusedParts<C>{
      c,
      {activation, bias.is_per_row ? detail::BiasAxis::kRows : detail::BiasAxis::kCols,
       values.matrix},
      values.owner});
}

namespace detail {

template <class Output>
Matrix describe_output(const Output& output) {
  return describe(output);
}

template <class Output>
Matrix describe_output(const Fused<Output>& output) {
  return describe(Internals::of(output).output);
}

template <class Output>
Epilogue epilogue_of(const Output& /*output*/) {
  return {};
}

template <class Output>
Epilogue epilogue_of(const Fused<Output>& output) {
  return Internals::of(output).epilogue;
}

}  // namespace detail

}  // namespace clblast::inline v1
