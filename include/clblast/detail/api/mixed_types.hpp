#pragma once

#include <concepts>
#include <type_traits>

#include <clblast/band_view.hpp>
#include <clblast/buffer.hpp>
#include <clblast/element.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>
#include <clblast/triangle_view.hpp>
#include <clblast/vector_view.hpp>

// A call with operands of different element types fails the routine's constraints, but a compiler
// gives the cause only after a page of candidates. So each routine has a deleted overload that such
// a call selects, and that names the cause at once. Any valid call prefers the routine itself.

namespace clblast::inline v1 {

namespace detail {

template <class Argument>
concept ArrayOperand = InstanceOf<Argument, Buffer> || InstanceOf<Argument, VectorView> ||
                       InstanceOf<Argument, MatrixView> || InstanceOf<Argument, BandView> ||
                       InstanceOf<Argument, TriangleView> || InstanceOf<Argument, Batch> ||
                       InstanceOf<Argument, Fused>;

/// The element types of those arguments that are vectors or matrices.
template <class... Types>
struct ElementTypes {
  template <class Argument>
  auto operator+(std::type_identity<Argument>) const {
    if constexpr (ArrayOperand<Argument>) {
      return ElementTypes<Types..., ElementOf<Argument>>();
    } else {
      return *this;
    }
  }
};

template <class... Arguments>
using ElementTypesOf = decltype((ElementTypes<>() + ... + std::type_identity<Arguments>()));

/// What a routine allows of its output's type, given that of its inputs.
enum class OutputType { kSame, kSameOrScalar, kConvertible };

template <class In, class Out>
constexpr bool allows(OutputType rule) {
  if (rule == OutputType::kConvertible) return CopiesTo<In, Out>;
  return rule == OutputType::kSame ? std::same_as<In, Out> : ProductElement<Out, In>;
}

/// Whether the inputs' types differ, or the output's, which is the last, breaks the rule.
template <class Types, OutputType Rule>
inline constexpr bool kAreMixed = false;
template <class First, class Second, class... Rest, OutputType Rule>
inline constexpr bool kAreMixed<ElementTypes<First, Second, Rest...>, Rule> =
    !allows<First, Second>(sizeof...(Rest) == 0 ? Rule : OutputType::kSame) ||
    kAreMixed<ElementTypes<Second, Rest...>, Rule>;

/// Only its name matters, which a compiler puts in the first line of its message.
struct OperandsNeedTheSameElementType {};

}  // namespace detail

#define CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(routine, output)                             \
  template <class... Operands>                                                                  \
    requires detail::kAreMixed<detail::ElementTypesOf<Operands...>, detail::OutputType::output> \
  detail::OperandsNeedTheSameElementType routine(const Queue&, const Operands&...) = delete

CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(swap, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(axpy, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(axpby, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(hadamard, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(rot, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(dot, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(dotc, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(symv, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(hemv, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(trmv, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(trsv, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(ger, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(gerc, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(syr, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(her, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(syr2, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(her2, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(trmm, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(trsm, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(omatcopy, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(im2col, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(col2im, kSame);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(rotm, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(gemv, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(gemm, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(gemmt, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(symm, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(hemm, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(syrk, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(herk, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(syr2k, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(her2k, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(convgemm, kSameOrScalar);
CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE(copy, kConvertible);

#undef CLBLAST_DETAIL_NEEDS_THE_SAME_ELEMENT_TYPE

}  // namespace clblast::inline v1
