#pragma once

#include <complex>

#include <clblast/half.hpp>

#include "case.hpp"

namespace bench {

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
