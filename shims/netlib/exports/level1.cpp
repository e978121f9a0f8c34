#include "../routines/level1.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "macros.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): these are not expressions.

/// i?amax, which finds the first NaN whichever BLAS gets the call. Positions count from `first`.
#define SEARCH_SYMBOL(symbol, convention, T, first)                                              \
  extern "C" convention::Returned<Index> symbol(LIST(PARAMETER, 3, convention, first_nan<T>)) {  \
    using Position = convention::Returned<Index>;                                                \
    static constinit Symbol state(#symbol);                                                      \
    if (const auto nan = first_nan<T>(LIST(AS_VALUE, 3, convention, first_nan<T>)))              \
      return static_cast<Position>(*nan + first);                                                \
    return state.call(                                                                           \
        {},                                                                                      \
        [=](void* other) {                                                                       \
          return call_address<Position>(other, argument0, argument1, argument2);                 \
        },                                                                                       \
        [=] {                                                                                    \
          return static_cast<Position>(                                                          \
              search<T, Reduction::kIamax, first>(LIST(AS_VALUE, 3, convention, first_nan<T>))); \
        });                                                                                      \
  }

#define SEARCH(name, T)                                       \
  SEARCH_SYMBOL(name##_, Fortran<std::int32_t>, T, 1)         \
  SEARCH_SYMBOL(name##_64_, Fortran<std::int64_t>, T, 1)      \
  SEARCH_SYMBOL(cblas_##name, Cblas<std::int32_t>, T, 0)      \
  SEARCH_SYMBOL(cblas_##name##_64, Cblas<std::int64_t>, T, 0) \
  SUBROUTINE(name, 3)

/// Reference CBLAS calls each Fortran function through a subroutine that stores its result.
#define ADDRESS(unused, i) void* argument##i
#define STORES_RESULT(symbol, function, count)                      \
  extern "C" void symbol(LIST(ADDRESS, count, , ), void* address) { \
    const auto result = function(LIST(AS_PASSED, count, , ));       \
    std::memcpy(address, &result, sizeof(result));                  \
  }
#define SUBROUTINE(name, count) \
  STORES_RESULT(name##sub_, name##_, count) STORES_RESULT(name##sub_64_, name##_64_, count)

#define FORTRAN_FUNCTION(name, count, ...) \
  FORTRAN_ONLY(name, count, __VA_ARGS__) SUBROUTINE(name, count)
#define FUNCTION(...) FORTRAN_FUNCTION(__VA_ARGS__) CBLAS_ONLY(__VA_ARGS__)

// NOLINTEND(bugprone-macro-parentheses)

namespace netlib {

ALL(ON_VECTORS, copy, 5, move, MapOperation::kCopy)
ALL(ON_VECTORS, swap, 5, move, MapOperation::kSwap)
ALL(ON_VECTORS, axpy, 6, axpy)
ALL(ON_VECTORS, axpby, 7, axpby)
ALL(ON_VECTORS, scal, 4, scal)
ON_VECTORS(csscal, 4, scal, C, S)
ON_VECTORS(zdscal, 4, scal, Z, D)

ALL(ON_VECTORS, rotg, 4, rotg)
REAL(ON_VECTORS, rotmg, 5, rotmg)
REAL(ON_VECTORS, rotm, 6, rotm)
REAL(ON_VECTORS, rot, 7, rot)
ON_VECTORS(csrot, 7, rot, C)
ON_VECTORS(zdrot, 7, rot, Z)

REAL(FUNCTION, dot, 5, dot)
COMPLEX(FORTRAN_FUNCTION, dotu, 5, dot_returned, false)
COMPLEX(FORTRAN_FUNCTION, dotc, 5, dot_returned, true)
COMPLEX(CBLAS_ONLY, dotu_sub, 6, dot_stored, false)
COMPLEX(CBLAS_ONLY, dotc_sub, 6, dot_stored, true)
FUNCTION(dsdot, 5, dsdot)
FUNCTION(sdsdot, 6, sdsdot)

ALL_TO_REAL(FUNCTION, nrm2, 3, nrm2)
ALL_TO_REAL(FUNCTION, asum, 3, asum)
FUNCTION(scabs1, 1, abs1, C)
FUNCTION(dcabs1, 1, abs1, Z)

SEARCH(isamax, S)
SEARCH(idamax, D)
SEARCH(icamax, C)
SEARCH(izamax, Z)

}  // namespace netlib
