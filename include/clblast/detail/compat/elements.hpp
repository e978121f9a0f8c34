#pragma once

#include <complex>
#include <concepts>

#include <clblast/detail/base/float16.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/kernels/common/formats.hpp>

// CLBlast's element types. <clblast/element.hpp> is not used: its public names, such as Real and
// Scalar, could be ambiguous with those of a program that says `using namespace clblast`.

namespace clblast::inline v1::detail::compat {

template <class T>
constexpr Format type_of() {
  if constexpr (std::same_as<T, float>)
    return formats::kFloat;
  else if constexpr (std::same_as<T, double>)
    return formats::kDouble;
  else if constexpr (std::same_as<T, std::complex<float>>)
    return formats::kComplexFloat;
  else if constexpr (std::same_as<T, std::complex<double>>)
    return formats::kComplexDouble;
  else {
    static_assert(std::same_as<T, cl_half> || std::same_as<T, facade::Half>,
                  "T must be float, double, std::complex of either, half or clblast::Half");
    return formats::kHalf;
  }
}

template <class T>
inline constexpr Format kTypeOf = type_of<T>();

/// A number as the type that arithmetic on it is done in. A `cl_half` holds a number's bits.
template <class T>
auto widened(const T& number) {
  if constexpr (std::same_as<T, cl_half>)
    return widened(facade::Half::from_bits(number));
  else if constexpr (is_narrow(kTypeOf<T>))
    return static_cast<float>(number);
  else
    return number;
}

template <class T>
Coefficient coefficient(const T& number) {
  return {exactly(widened(number))};
}

}  // namespace clblast::inline v1::detail::compat
