// What libclblast_lapack adds to the host BLAS.

#include <cstdint>

#include "../netlib/exports/macros.hpp"
#include "cholesky.hpp"
#include "lu.hpp"
#include "qr.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): these are not expressions.
#define LAPACK(name, count, routine, T)                                                    \
  SYMBOL(name##_, Fortran<std::int32_t>, count, (routine<T>), routine##_demand<T>, (), (), \
         ({#name}, ))
// NOLINTEND(bugprone-macro-parentheses)

namespace netlib {

ALL(LAPACK, potrf, 5, potrf)
ALL(LAPACK, potrs, 8, potrs)
ALL(LAPACK, posv, 8, posv)
ALL(LAPACK, getrf, 6, getrf)
ALL(LAPACK, getrs, 9, getrs)
ALL(LAPACK, gesv, 8, gesv)
ALL(LAPACK, getri, 7, getri)
ALL(LAPACK, trtri, 6, trtri)
ALL(LAPACK, geqrf, 8, geqrf)
ALL(LAPACK, gels, 11, gels)
REAL(LAPACK, ormqr, 13, unmqr)
COMPLEX(LAPACK, unmqr, 13, unmqr)
REAL(LAPACK, orgqr, 9, ungqr)
COMPLEX(LAPACK, ungqr, 9, ungqr)

}  // namespace netlib
