#pragma once

#include <concepts>
#include <type_traits>

#include <clblast/band_view.hpp>
#include <clblast/buffer.hpp>
#include <clblast/element.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/scalar_view.hpp>
#include <clblast/triangle_view.hpp>
#include <clblast/vector_view.hpp>

namespace clblast {
inline namespace v1 {

// The concepts that routines ask of their operands, for users' own templates too. Each takes a type
// with or without const and reference, as `decltype` or a forwarding parameter gives it.

namespace detail {

template <class Operand, template <class> class View>
inline constexpr bool kIsInstance = false;
template <class T, template <class> class View>
inline constexpr bool kIsInstance<View<T>, View> = true;

template <class Operand, template <class> class View>
concept InstanceOf = kIsInstance<std::remove_cvref_t<Operand>, View>;

template <class View>
concept ViewOfMutable = !std::is_const_v<typename std::remove_cvref_t<View>::element_type>;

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

template <class Operand>
concept MatrixOrBandOperand = MatrixOperand<Operand> || BandOperand<Operand>;

/// A triangle of a matrix or of a band, or a packed one.
template <class Operand>
concept TriangleOperand = detail::InstanceOf<Operand, TriangleView> && Element<ElementOf<Operand>>;

template <class Operand>
concept WritableTriangle = TriangleOperand<Operand> && detail::ViewOfMutable<Operand>;

/// A VectorView or a Buffer.
template <class Operand>
concept VectorOperand = (detail::InstanceOf<Operand, VectorView> ||
                         detail::InstanceOf<Operand, Buffer>)&&Element<ElementOf<Operand>>;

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
concept DeviceScalarFor = detail::InstanceOf<Operand, ScalarView> &&
    (std::same_as<ElementOf<Operand>, Scalar<T>> || std::same_as<ElementOf<Operand>, Real<T>>);

/// alpha or beta for operands of T: a number on the host, or a device scalar.
template <class Operand, class T>
concept CoefficientFor = DeviceScalarFor<Operand, T> || std::constructible_from<Scalar<T>, Operand>;

}  // namespace v1
}  // namespace clblast
