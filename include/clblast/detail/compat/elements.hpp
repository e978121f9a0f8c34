#pragma once

#include <complex>
#include <concepts>

#include <clblast/detail/base/float16.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>

// CLBlast's element types. <clblast/element.hpp> is not used: its public names, such as Real and
// Scalar, could be ambiguous with those of a program that says `using namespace clblast`.

namespace clblast::inline v1::detail::compat {

template <class T>
constexpr ElementType type_of() {
  if constexpr (std::same_as<T, float>)
    return ElementType::kFloat;
  else if constexpr (std::same_as<T, double>)
    return ElementType::kDouble;
  else if constexpr (std::same_as<T, std::complex<float>>)
    return ElementType::kComplexFloat;
  else if constexpr (std::same_as<T, std::complex<double>>)
    return ElementType::kComplexDouble;
  else {
    static_assert(std::same_as<T, cl_half> || std::same_as<T, facade::Half>,
                  "T must be float, double, std::complex of either, half or clblast::Half");
    return ElementType::kHalf;
  }
}

template <class T>
inline constexpr ElementType kTypeOf = type_of<T>();

/// The type of either part of a complex element, or a real type itself.
constexpr ElementType real_type(ElementType type) {
  if (!is_complex(type)) return type;
  return needs_fp64(type) ? ElementType::kDouble : ElementType::kFloat;
}

/// A number as the type that arithmetic on it is done in. A `cl_half` holds a number's bits.
template <class T>
auto widened(const T& number) {
  if constexpr (std::same_as<T, cl_half>)
    return widened(facade::Half::from_bits(number));
  else if constexpr (is_16_bit(kTypeOf<T>))
    return static_cast<float>(number);
  else
    return number;
}

template <class T>
Coefficient coefficient(const T& number) {
  return {exactly(widened(number))};
}

}  // namespace clblast::inline v1::detail::compat
