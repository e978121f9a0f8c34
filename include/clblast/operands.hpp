#pragma once

#include <concepts>
#include <span>
#include <type_traits>

#include <clblast/band_view.hpp>
#include <clblast/buffer.hpp>
#include <clblast/element.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/scalar_view.hpp>
#include <clblast/triangle_view.hpp>
#include <clblast/vector_view.hpp>

namespace clblast::inline v1 {

// The concepts that routines ask of their operands, for users' own templates too. Each takes a type
// with or without const and reference, as `decltype` or a forwarding parameter gives it.

template <class View>
class Batch;

template <class Output>
class Fused;

namespace detail {

template <class Operand, template <class> class View>
inline constexpr bool kIsInstance = false;
template <class T, template <class> class View>
inline constexpr bool kIsInstance<View<T>, View> = true;

template <class Operand, template <class> class View>
concept InstanceOf = kIsInstance<std::remove_cvref_t<Operand>, View>;

template <class View>
concept ViewOfMutable = !std::is_const_v<typename std::remove_cvref_t<View>::element_type>;

template <class Operand, class Plain, template <class> class Wrapper>
struct Unwrap {
  using Type = Operand;
};
template <class Operand, class Inner, template <class> class Wrapper>
struct Unwrap<Operand, Wrapper<Inner>, Wrapper> {
  using Type = Inner;
};

/// What a Wrapper holds. Any other operand stays as it is.
template <class Operand, template <class> class Wrapper>
using Unwrapped = typename Unwrap<Operand, std::remove_cvref_t<Operand>, Wrapper>::Type;

}  // namespace detail

/// The element type of a Buffer or a view, without const.
template <class Operand>
using ElementOf = typename std::remove_cvref_t<Operand>::value_type;

template <class Operand>
concept MatrixOperand = detail::InstanceOf<Operand, MatrixView> && Element<ElementOf<Operand>>;

template <class Operand>
concept WritableMatrix = MatrixOperand<Operand> && detail::ViewOfMutable<Operand>;

template <class Operand>
concept BandOperand = detail::InstanceOf<Operand, BandView> && Element<ElementOf<Operand>>;

/// A triangle of a matrix or of a band, or a packed one.
template <class Operand>
concept TriangleOperand = detail::InstanceOf<Operand, TriangleView> && Element<ElementOf<Operand>>;

template <class Operand>
concept WritableTriangle = TriangleOperand<Operand> && detail::ViewOfMutable<Operand>;

/// A VectorView or a Buffer.
template <class Operand>
concept VectorOperand =
    (detail::InstanceOf<Operand, VectorView> || detail::InstanceOf<Operand, Buffer>) &&
    Element<ElementOf<Operand>>;

template <class Operand>
concept WritableVector =
    VectorOperand<Operand> && std::convertible_to<Operand&, VectorView<ElementOf<Operand>>>;

/// One element of T on the device that a routine may write.
template <class Operand, class T>
concept WritableScalarOf = std::same_as<std::remove_cvref_t<Operand>, ScalarView<T>>;

/// A VectorView or a Buffer of exactly T, which need not be an Element.
template <class Operand, class T>
concept VectorOf = std::convertible_to<const Operand&, VectorView<const T>>;

template <class A, class B>
concept SameElement = std::same_as<ElementOf<A>, ElementOf<B>>;

/// One element on the device that can scale T: a Scalar<T> or a Real<T>.
template <class Operand, class T>
concept DeviceScalarFor =
    detail::InstanceOf<Operand, ScalarView> &&
    (std::same_as<ElementOf<Operand>, Scalar<T>> || std::same_as<ElementOf<Operand>, Real<T>>);

/// alpha or beta for operands of T: a number on the host, or a device scalar.
template <class Operand, class T>
concept CoefficientFor = DeviceScalarFor<Operand, T> || std::constructible_from<Scalar<T>, Operand>;

// These concepts also take a batch.

template <class Operand>
concept MatrixOrBatch = MatrixOperand<detail::Unwrapped<Operand, Batch>>;

template <class Operand>
concept WritableMatrixOrBatch = WritableMatrix<detail::Unwrapped<Operand, Batch>>;

template <class Operand>
concept MatrixBandOrBatch = MatrixOrBatch<Operand> || BandOperand<Operand>;

template <class Operand>
concept TriangleOrBatch = TriangleOperand<detail::Unwrapped<Operand, Batch>>;

template <class Operand>
concept VectorOrBatch = VectorOperand<detail::Unwrapped<Operand, Batch>>;

template <class Operand>
concept WritableVectorOrBatch = WritableVector<detail::Unwrapped<Operand, Batch>>;

/// A writable matrix or a batch of them, `fused` or not.
template <class Operand>
concept ProductOutput = WritableMatrixOrBatch<detail::Unwrapped<Operand, Fused>>;

/// A Scalar<T> or a Real<T> for each item of a batch: a vector on the device, or a contiguous range
/// on the host.
template <class Operand, class T>
concept CoefficientListFor = VectorOf<Operand, Scalar<T>> || VectorOf<Operand, Real<T>> ||
                             std::convertible_to<const Operand&, std::span<const Scalar<T>>> ||
                             std::convertible_to<const Operand&, std::span<const Real<T>>>;

/// alpha or beta for this output: one for all, or if it is a batch, one for each item.
template <class Operand, class Output>
concept CoefficientForOutput = CoefficientFor<Operand, ElementOf<Output>> ||
                               (detail::InstanceOf<detail::Unwrapped<Output, Fused>, Batch> &&
                                CoefficientListFor<Operand, ElementOf<Output>>);

namespace detail {

/// A view of the kind `View`, or for a vector also a Buffer, of a type that is only ever copied.
template <class Operand, template <class> class View>
concept ViewOfBits = !Element<ElementOf<Operand>> &&
                     std::convertible_to<const Operand&, View<const ElementOf<Operand>>>;

/// One that can take a copy of `From`.
template <class Operand, template <class> class View, class From>
concept WritableLike = std::convertible_to<Operand&, View<ElementOf<From>>>;

}  // namespace detail
}  // namespace clblast::inline v1
