#pragma once

#include <complex>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/element.hpp>
#include <clblast/half.hpp>

namespace clblast::inline v1::detail {

/// The way back from a value to its type: calls `function(T{})`. For the tools and tests.
template <class Function>
auto with_element(Format type, Function function) {
  if (type == formats::kDouble) return function(double{});
  if (type == formats::kComplexFloat) return function(std::complex<float>{});
  if (type == formats::kComplexDouble) return function(std::complex<double>{});
  if (type == formats::kHalf) return function(Half{});
  if (type == formats::kBFloat16) return function(BFloat16{});
  if (type != formats::kFloat) fail(StatusCode::kUnexpectedError, {"no type for ", name_of(type)});
  return function(float{});
}

}  // namespace clblast::inline v1::detail
