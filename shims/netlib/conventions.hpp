#pragma once

#include <bit>
#include <complex>
#include <cstddef>
#include <type_traits>

#include <clblast/detail/compat/forwarding.hpp>
#include <clblast/element.hpp>

#include "errors.hpp"
#include "options.hpp"

// How Fortran and CBLAS pass the arguments of a routine that is written in plain C++, and the
// macros that define its symbols. In them, `routine` is in parentheses and `count` is Fortran's.

namespace netlib {

/// The parameters that a caller passes: an Entry is not among them.
template <class Function>
struct Passed : clblast::detail::compat::Signature<std::remove_pointer_t<Function>> {};
template <class... Parameters>
struct Passed<void (*)(const Entry&, Parameters...)> : Passed<void (*)(Parameters...)> {};

template <auto Routine, std::size_t Position>
using Parameter = typename Passed<decltype(Routine)>::template Parameter<Position>;

template <auto Routine>
using Result = typename Passed<decltype(Routine)>::Result;

/// Fortran passes every argument by address. The lengths of its strings come last, and are not
/// used.
template <class Value>
Value from_fortran(void* address) {
  if constexpr (std::is_pointer_v<Value>)
    return static_cast<Value>(address);
  else if constexpr (std::is_enum_v<Value>)
    return option_named<Value>(*static_cast<const char*>(address));
  else
    return *static_cast<const Value*>(address);
}

// Fortran returns a complex number as C's complex type does, which a class need not match.
__extension__ using ComplexFloat = _Complex float;
__extension__ using ComplexDouble = _Complex double;

inline ComplexFloat to_fortran(std::complex<float> z) { return std::bit_cast<ComplexFloat>(z); }
inline ComplexDouble to_fortran(std::complex<double> z) { return std::bit_cast<ComplexDouble>(z); }

/// CBLAS passes only complex numbers by address.
template <class Value>
using FromCblas = std::conditional_t<clblast::ComplexElement<Value>, const Value&, Value>;

}  // namespace netlib

// NOLINTBEGIN(bugprone-macro-parentheses): these are not expressions.
#define FORTRAN_PARAMETER(routine, i) void* argument##i
#define FORTRAN_ARGUMENT(routine, i) from_fortran<Parameter<routine, i>>(argument##i)
#define CBLAS_PARAMETER(routine, i) FromCblas<Parameter<routine, i>> argument##i
#define CBLAS_ARGUMENT(routine, i) argument##i
// NOLINTEND(bugprone-macro-parentheses)
#define LIST(item, routine, count) CLBLAST_DETAIL_LIST_##count(item, routine)

#define FORTRAN_ONLY(name, count, routine)                                      \
  extern "C" Result<routine> name##_(LIST(FORTRAN_PARAMETER, routine, count)) { \
    return routine(LIST(FORTRAN_ARGUMENT, routine, count));                     \
  }

#define CBLAS_ONLY(name, count, routine)                                           \
  extern "C" Result<routine> cblas_##name(LIST(CBLAS_PARAMETER, routine, count)) { \
    return routine(LIST(CBLAS_ARGUMENT, routine, count));                          \
  }

/// Both symbols of a routine on vectors.
#define ON_VECTORS(name, count, routine) \
  FORTRAN_ONLY(name, count, routine) CBLAS_ONLY(name, count, routine)

/// Both symbols of a routine that takes an Entry.
#define ON_MATRICES(name, count, routine)                                              \
  extern "C" void name##_(LIST(FORTRAN_PARAMETER, routine, count)) {                   \
    routine({#name}, LIST(FORTRAN_ARGUMENT, routine, count));                          \
  }                                                                                    \
  extern "C" void cblas_##name(Layout layout, LIST(CBLAS_PARAMETER, routine, count)) { \
    routine({#name, true, layout}, LIST(CBLAS_ARGUMENT, routine, count));              \
  }
