#pragma once

#include <string_view>
#include <type_traits>

#include <clblast/detail/api/with_element.hpp>
#include <clblast/element.hpp>

#include "case.hpp"

namespace bench {

/// The type of T's real and imaginary parts.
template <class T>
using Part = std::conditional_t<clblast::ComplexElement<T>, clblast::Real<T>, T>;

/// Calls `function` with a value of the element type that `type` names.
template <class Function>
auto with_element(Type type, Function function) {
  constexpr std::string_view kLetters = "sdczhb";  // In the order of kElementFormats.
  return clblast::detail::with_element(
      clblast::detail::kElementFormats.at(kLetters.find(static_cast<char>(type))), function);
}

}  // namespace bench
