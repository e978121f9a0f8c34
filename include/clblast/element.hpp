#pragma once

#include <complex>
#include <concepts>
#include <type_traits>

#include <clblast/half.hpp>
#include <clblast/kernels/common/formats.hpp>

namespace clblast::inline v1 {

namespace detail {

/// `ScalarType` is the type of alpha and of sums, and `RealType` is that of a norm.
template <const FormatRow& Row, class ScalarType, class RealType>
struct ElementDescription {
  static constexpr Format kFormat = Row;
  using Scalar = ScalarType;
  using Real = RealType;
};

template <class T>
struct ElementTraits {};
template <>
struct ElementTraits<float> : ElementDescription<formats::kFloat, float, float> {};
template <>
struct ElementTraits<double> : ElementDescription<formats::kDouble, double, double> {};
template <>
struct ElementTraits<std::complex<float>>
    : ElementDescription<formats::kComplexFloat, std::complex<float>, float> {};
template <>
struct ElementTraits<std::complex<double>>
    : ElementDescription<formats::kComplexDouble, std::complex<double>, double> {};
template <>
struct ElementTraits<Half> : ElementDescription<formats::kHalf, float, float> {};
template <>
struct ElementTraits<BFloat16> : ElementDescription<formats::kBFloat16, float, float> {};

template <class T>
struct ElementTraits<const T> : ElementTraits<T> {};

/// The format of any type that a Buffer holds.
template <class T>
inline constexpr Format kFormatOf = [] {
  if constexpr (requires { ElementTraits<T>::kFormat; })
    return ElementTraits<T>::kFormat;
  else
    return Format(kOpaque<sizeof(T)>);
}();

}  // namespace detail

/// A type that routines compute on: float, double, std::complex of both, Half or BFloat16.
template <class T>
concept Element = requires { detail::ElementTraits<T>::kFormat; };

template <class T>
concept ComplexElement = Element<T> && detail::is_complex(detail::kFormatOf<T>);

template <class T>
concept RealElement = Element<T> && !ComplexElement<T>;

/// The type of alpha and beta, and of arithmetic on T: float for the 16-bit types, else T.
template <Element T>
using Scalar = typename detail::ElementTraits<T>::Scalar;

/// The type of a norm: Scalar<T> without its imaginary part.
template <Element T>
using Real = typename detail::ElementTraits<T>::Real;

/// Whether a product of `In` can be stored as `Out`: as itself, or 16-bit types as float.
template <class Out, class In>
concept ProductElement = Element<In> && (std::same_as<Out, In> || std::same_as<Out, Scalar<In>>);

/// Whether `copy` takes these: any one type that a Buffer holds, or two real element types.
template <class From, class To>
concept CopiesTo = (std::same_as<From, To> && std::is_trivially_copyable_v<From>) ||
                   (RealElement<From> && RealElement<To>);

}  // namespace clblast::inline v1
