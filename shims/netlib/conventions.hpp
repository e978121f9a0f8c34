#pragma once

#include <bit>
#include <complex>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/compat/forwarding.hpp>
#include <clblast/element.hpp>

#include "errors.hpp"
#include "options.hpp"

// How Fortran and CBLAS pass the arguments of a routine that is written in plain C++. A routine's
// integers are all `Index`, and a caller's are the convention's `Integer`, of 32 or 64 bits.

namespace netlib {

using clblast::detail::Index;

/// The parameters that a caller passes: an Entry is not among them.
template <class Function>
struct Passed : clblast::detail::compat::Signature<std::remove_pointer_t<Function>> {};
template <class... Parameters>
struct Passed<void (*)(const Entry&, Parameters...)> : Passed<void (*)(Parameters...)> {};

template <auto Routine, std::size_t Position>
using Parameter = typename Passed<decltype(Routine)>::template Parameter<Position>;

template <auto Routine>
using Result = typename Passed<decltype(Routine)>::Result;

template <class Value, class Replacement>
using IfIndex = std::conditional_t<std::is_same_v<Value, Index>, Replacement, Value>;

template <class R, class... Arguments>
R call_address(void* function, Arguments... arguments) {
  return reinterpret_cast<R (*)(Arguments...)>(function)(arguments...);
}

/// Every argument goes by address, and an option is a letter.
template <class Integer>
struct Fortran {
  template <class Value>
  using Argument = void*;

  template <class Value>
  using Returned = IfIndex<Value, Integer>;

  template <class Value>
  static Value value_of(void* address) {
    if constexpr (std::is_pointer_v<Value>)
      return static_cast<Value>(address);
    else if constexpr (std::is_enum_v<Value>)
      return option_named<Value>(*static_cast<const char*>(address));
    else
      return *static_cast<const IfIndex<Value, Integer>*>(address);
  }

  /// Only the first letter of an option's string counts.
  template <std::size_t Letter>
  static constexpr std::size_t kLength = 1;

  /// Calls another BLAS's function. The lengths of a call's strings come last. Ours do not use
  /// them, and callers in C leave them out, but compiled Fortran counts on their being there.
  template <auto Routine, class... Arguments>
  static auto forward(void* other, Arguments... arguments) {
    constexpr std::size_t kLetters = []<std::size_t... Position>(std::index_sequence<Position...>) {
      return (std::size_t{std::is_enum_v<Parameter<Routine, Position>>} + ...);
    }(std::index_sequence_for<Arguments...>{});
    return [=]<std::size_t... Letter>(std::index_sequence<Letter...>) {
      return call_address<Returned<Result<Routine>>>(other, arguments..., kLength<Letter>...);
    }(std::make_index_sequence<kLetters>{});
  }
};

/// Only complex numbers go by address.
template <class Integer>
struct Cblas {
  template <class Value>
  using Argument =
      std::conditional_t<clblast::ComplexElement<Value>, const Value*, IfIndex<Value, Integer>>;

  template <class Value>
  using Returned = IfIndex<Value, std::size_t>;

  template <class Value>
  static Value value_of(Argument<Value> argument) {
    if constexpr (clblast::ComplexElement<Value>)
      return *argument;
    else
      return argument;
  }

  template <auto Routine, class... Arguments>
  static auto forward(void* other, Arguments... arguments) {
    return call_address<Returned<Result<Routine>>>(other, arguments...);
  }
};

// Fortran returns a complex number as C's complex type does, which a class need not match.
__extension__ using ComplexFloat = _Complex float;
__extension__ using ComplexDouble = _Complex double;

inline ComplexFloat to_fortran(std::complex<float> z) { return std::bit_cast<ComplexFloat>(z); }
inline ComplexDouble to_fortran(std::complex<double> z) { return std::bit_cast<ComplexDouble>(z); }

}  // namespace netlib
