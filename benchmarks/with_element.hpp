#pragma once

#include <complex>
#include <type_traits>

#include <clblast/element.hpp>
#include <clblast/half.hpp>

#include "case.hpp"

namespace bench {

/// The type of T's real and imaginary parts.
template <class T>
using Part = std::conditional_t<clblast::ComplexElement<T>, clblast::Real<T>, T>;

/// Calls `function` with a value of the element type that `type` names.
template <class Function>
auto with_element(Type type, Function function) {
  switch (type) {
    case Type::kDouble:
      return function(double{});
    case Type::kComplexFloat:
      return function(std::complex<float>{});
    case Type::kComplexDouble:
      return function(std::complex<double>{});
    case Type::kHalf:
      return function(clblast::Half{});
    case Type::kBFloat16:
      return function(clblast::BFloat16{});
    default:
      return function(float{});
  }
}

}  // namespace bench
