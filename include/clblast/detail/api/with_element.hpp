#pragma once

#include <complex>

#include <clblast/detail/core/element_type.hpp>
#include <clblast/half.hpp>

namespace clblast::inline v1::detail {

/// The way back from a value to its type: calls `function(T{})`. For the tools and tests.
template <class Function>
auto with_element(ElementType type, Function function) {
  if (type == ElementType::kDouble) return function(double{});
  if (type == ElementType::kComplexFloat) return function(std::complex<float>{});
  if (type == ElementType::kComplexDouble) return function(std::complex<double>{});
  if (type == ElementType::kHalf) return function(Half{});
  if (type == ElementType::kBFloat16) return function(BFloat16{});
  return function(float{});
}

}  // namespace clblast::inline v1::detail
