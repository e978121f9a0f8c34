#pragma once

#include <complex>
#include <cstdint>

#include "../conventions.hpp"
#include "../offload/demand.hpp"
#include "../offload/symbol.hpp"
#include "../options.hpp"

// The macros that define the exported symbols. A row of this folder's tables reads
//
//     precisions(kind, name, count, routine, further template arguments...)
//
// where `count` is the number of arguments in Fortran. Each symbol is defined twice: with 32-bit
// integers, and with 64-bit ones under the suffix _64.

namespace netlib {

using S = float;
using D = double;
using C = std::complex<float>;
using Z = std::complex<double>;

/// The demand of a routine that is never worth offloading.
constexpr Demand no_demand(auto...) { return {}; }

/// An option that is not valid here may be an extension of the other BLAS, which then gets the
/// call.
Demand if_options_are_valid(const Demand& demand, auto... arguments) {
  const auto is_acceptable = []<class Value>(Value argument) {
    if constexpr (requires { spelling_of(argument); })
      return is_valid(argument);
    else
      return true;
  };
  return demand.flops > 0 && (is_acceptable(arguments) && ...) ? demand : Demand{};
}

}  // namespace netlib

// NOLINTBEGIN(bugprone-macro-parentheses): these are not expressions.

// A `form` is (convention, routine), and these take it apart.
#define UNPACK(...) __VA_ARGS__
#define CONVENTION_OF(convention, routine) convention
#define ROUTINE_OF(convention, routine) routine
#define PARAMETER(form, i) CONVENTION_OF form::Argument<Parameter<ROUTINE_OF form, i>> argument##i
#define AS_PASSED(form, i) argument##i
#define AS_VALUE(form, i) CONVENTION_OF form::value_of<Parameter<ROUTINE_OF form, i>>(argument##i)
#define LIST(item, count, convention, routine) \
  CLBLAST_DETAIL_LIST_##count(item, (convention, routine))

/// One symbol. The last three are lists in parentheses, each empty or ending in a comma: what comes
/// first among its parameters, in a forwarded call, and in a call of the routine.
#define SYMBOL(symbol, convention, count, routine, demand, first, forwarded, entry) \
  extern "C" convention::Returned<Result<routine>> symbol(                          \
      UNPACK first LIST(PARAMETER, count, convention, routine)) {                   \
    static constinit Symbol state(#symbol);                                         \
    return state.call(                                                              \
        if_options_are_valid(demand(LIST(AS_VALUE, count, convention, routine)),    \
                             LIST(AS_VALUE, count, convention, routine)),           \
        [=](void* other) {                                                          \
          return convention::forward<routine>(                                      \
              other, UNPACK forwarded LIST(AS_PASSED, count, convention, routine)); \
        },                                                                          \
        [=] {                                                                       \
          return static_cast<convention::Returned<Result<routine>>>(                \
              routine(UNPACK entry LIST(AS_VALUE, count, convention, routine)));    \
        });                                                                         \
  }

// The kinds of routine. Those on matrices take an Entry, and in CBLAS a layout.

#define FORTRAN_ONLY(name, count, routine, ...)                                                    \
  SYMBOL(name##_, Fortran<std::int32_t>, count, (routine __VA_OPT__(<__VA_ARGS__>)), no_demand,    \
         (), (), ())                                                                               \
  SYMBOL(name##_64_, Fortran<std::int64_t>, count, (routine __VA_OPT__(<__VA_ARGS__>)), no_demand, \
         (), (), ())

#define CBLAS_ONLY(name, count, routine, ...)                                                      \
  SYMBOL(cblas_##name, Cblas<std::int32_t>, count, (routine __VA_OPT__(<__VA_ARGS__>)), no_demand, \
         (), (), ())                                                                               \
  SYMBOL(cblas_##name##_64, Cblas<std::int64_t>, count, (routine __VA_OPT__(<__VA_ARGS__>)),       \
         no_demand, (), (), ())

#define ON_VECTORS(...) FORTRAN_ONLY(__VA_ARGS__) CBLAS_ONLY(__VA_ARGS__)

#define FORTRAN_WITH_ENTRY(name, count, routine, demand)                              \
  SYMBOL(name##_, Fortran<std::int32_t>, count, routine, demand, (), (), ({#name}, )) \
  SYMBOL(name##_64_, Fortran<std::int64_t>, count, routine, demand, (), (), ({#name, true}, ))

#define CBLAS_WITH_ENTRY(name, count, routine, demand)                                             \
  SYMBOL(cblas_##name, Cblas<std::int32_t>, count, routine, demand, (Layout layout, ), (layout, ), \
         ({#name, false, true, layout}, ))                                                         \
  SYMBOL(cblas_##name##_64, Cblas<std::int64_t>, count, routine, demand, (Layout layout, ),        \
         (layout, ), ({#name, true, true, layout}, ))

#define ON_MATRICES(name, count, routine, ...)                       \
  FORTRAN_WITH_ENTRY(name, count, (routine<__VA_ARGS__>), no_demand) \
  CBLAS_WITH_ENTRY(name, count, (routine<__VA_ARGS__>), no_demand)

#define CBLAS_ON_MATRICES(name, count, routine, ...) \
  CBLAS_WITH_ENTRY(name, count, (routine<__VA_ARGS__>), no_demand)

/// A routine whose calls are weighed, by its function in offload/demand.hpp.
#define WEIGHED(name, count, routine, T, ...)                                                   \
  FORTRAN_WITH_ENTRY(name, count, (routine<T __VA_OPT__(, ) __VA_ARGS__>), routine##_demand<T>) \
  CBLAS_WITH_ENTRY(name, count, (routine<T __VA_OPT__(, ) __VA_ARGS__>), routine##_demand<T>)

// The precisions.

#define REAL(kind, name, count, routine, ...)                 \
  kind(s##name, count, routine, S __VA_OPT__(, ) __VA_ARGS__) \
      kind(d##name, count, routine, D __VA_OPT__(, ) __VA_ARGS__)
#define COMPLEX(kind, name, count, routine, ...)              \
  kind(c##name, count, routine, C __VA_OPT__(, ) __VA_ARGS__) \
      kind(z##name, count, routine, Z __VA_OPT__(, ) __VA_ARGS__)
#define ALL(...) REAL(__VA_ARGS__) COMPLEX(__VA_ARGS__)

/// All four, for a routine whose result is real: snrm2, dnrm2, scnrm2 and dznrm2.
#define ALL_TO_REAL(kind, name, count, routine) \
  REAL(kind, name, count, routine)              \
  kind(sc##name, count, routine, C) kind(dz##name, count, routine, Z)

// NOLINTEND(bugprone-macro-parentheses)
