// Every symbol of BLAS and CBLAS: its name, how many arguments it takes in Fortran, and its
// routine.

#include <complex>
#include <cstddef>

#include "conventions.hpp"
#include "level1.hpp"
#include "level2.hpp"
#include "level3.hpp"

// A routine in two or four precisions. What follows its template are more template arguments.
#define REAL(define, name, count, routine, ...)                   \
  define(s##name, count, (routine<S __VA_OPT__(, ) __VA_ARGS__>)) \
      define(d##name, count, (routine<D __VA_OPT__(, ) __VA_ARGS__>))
#define COMPLEX(define, name, count, routine, ...)                \
  define(c##name, count, (routine<C __VA_OPT__(, ) __VA_ARGS__>)) \
      define(z##name, count, (routine<Z __VA_OPT__(, ) __VA_ARGS__>))
#define ALL(...) REAL(__VA_ARGS__) COMPLEX(__VA_ARGS__)

#define SEARCH(name, T)                     \
  FORTRAN_ONLY(name, 3, (iamax<T, int, 1>)) \
  CBLAS_ONLY(name, 3, (iamax<T, std::size_t, 0>))

namespace netlib {

using S = float;
using D = double;
using C = std::complex<float>;
using Z = std::complex<double>;

ALL(ON_VECTORS, copy, 5, move, MapOperation::kCopy)
ALL(ON_VECTORS, swap, 5, move, MapOperation::kSwap)
ALL(ON_VECTORS, axpy, 6, axpy)
ALL(ON_VECTORS, scal, 4, scal)
ON_VECTORS(csscal, 4, (scal<C, S>))
ON_VECTORS(zdscal, 4, (scal<Z, D>))

ALL(ON_VECTORS, rotg, 4, rotg)
REAL(ON_VECTORS, rotmg, 5, rotmg)
REAL(ON_VECTORS, rotm, 6, rotm)
REAL(ON_VECTORS, rot, 7, rot)
ON_VECTORS(csrot, 7, (rot<C>))
ON_VECTORS(zdrot, 7, (rot<Z>))

REAL(ON_VECTORS, dot, 5, dot)
COMPLEX(FORTRAN_ONLY, dotu, 5, dot_returned, false)
COMPLEX(FORTRAN_ONLY, dotc, 5, dot_returned, true)
COMPLEX(CBLAS_ONLY, dotu_sub, 6, dot_stored, false)
COMPLEX(CBLAS_ONLY, dotc_sub, 6, dot_stored, true)
ON_VECTORS(dsdot, 5, (dsdot))
ON_VECTORS(sdsdot, 6, (sdsdot))

REAL(ON_VECTORS, nrm2, 3, nrm2)
ON_VECTORS(scnrm2, 3, (nrm2<C>))
ON_VECTORS(dznrm2, 3, (nrm2<Z>))
REAL(ON_VECTORS, asum, 3, asum)
ON_VECTORS(scasum, 3, (asum<C>))
ON_VECTORS(dzasum, 3, (asum<Z>))
ON_VECTORS(scabs1, 1, (abs1<C>))
ON_VECTORS(dcabs1, 1, (abs1<Z>))

SEARCH(isamax, S)
SEARCH(idamax, D)
SEARCH(icamax, C)
SEARCH(izamax, Z)

ALL(ON_MATRICES, gemv, 11, gemv)
ALL(ON_MATRICES, gbmv, 13, gbmv)
REAL(ON_MATRICES, symv, 10, hemv)
REAL(ON_MATRICES, sbmv, 11, hbmv)
REAL(ON_MATRICES, spmv, 9, hpmv)
COMPLEX(ON_MATRICES, hemv, 10, hemv)
COMPLEX(ON_MATRICES, hbmv, 11, hbmv)
COMPLEX(ON_MATRICES, hpmv, 9, hpmv)

ALL(ON_MATRICES, trmv, 8, trmv, TriangularOperation::kMultiply)
ALL(ON_MATRICES, tbmv, 9, tbmv, TriangularOperation::kMultiply)
ALL(ON_MATRICES, tpmv, 7, tpmv, TriangularOperation::kMultiply)
ALL(ON_MATRICES, trsv, 8, trmv, TriangularOperation::kSolve)
ALL(ON_MATRICES, tbsv, 9, tbmv, TriangularOperation::kSolve)
ALL(ON_MATRICES, tpsv, 7, tpmv, TriangularOperation::kSolve)

REAL(ON_MATRICES, ger, 9, ger)
REAL(ON_MATRICES, syr, 7, her)
REAL(ON_MATRICES, spr, 6, hpr)
REAL(ON_MATRICES, syr2, 9, her2)
REAL(ON_MATRICES, spr2, 8, hpr2)
COMPLEX(ON_MATRICES, geru, 9, ger)
COMPLEX(ON_MATRICES, gerc, 9, ger, true)
COMPLEX(ON_MATRICES, her, 7, her)
COMPLEX(ON_MATRICES, hpr, 6, hpr)
COMPLEX(ON_MATRICES, her2, 9, her2)
COMPLEX(ON_MATRICES, hpr2, 8, hpr2)

ALL(ON_MATRICES, gemm, 13, gemm)
ALL(ON_MATRICES, symm, 12, symm, Symmetry::kSymmetric)
ALL(ON_MATRICES, syrk, 10, syrk, Symmetry::kSymmetric)
ALL(ON_MATRICES, syr2k, 12, syr2k, Symmetry::kSymmetric)
COMPLEX(ON_MATRICES, hemm, 12, symm, Symmetry::kHermitian)
COMPLEX(ON_MATRICES, herk, 10, syrk, Symmetry::kHermitian)
COMPLEX(ON_MATRICES, her2k, 12, syr2k, Symmetry::kHermitian)
ALL(ON_MATRICES, trmm, 11, trmm, TriangularOperation::kMultiply)
ALL(ON_MATRICES, trsm, 11, trmm, TriangularOperation::kSolve)

}  // namespace netlib
