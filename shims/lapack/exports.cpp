// What libclblast_lapack adds to the host BLAS.

#include <cstdint>

#include "../netlib/exports/macros.hpp"
#include "routines.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): these are not expressions.
#define LAPACK(name, count, routine, T)                                                    \
  SYMBOL(name##_, Fortran<std::int32_t>, count, (routine<T>), routine##_demand<T>, (), (), \
         ({#name}, ))
// NOLINTEND(bugprone-macro-parentheses)

namespace netlib {

ALL(LAPACK, getrf, 6, getrf)
ALL(LAPACK, gesv, 8, gesv)

}  // namespace netlib
