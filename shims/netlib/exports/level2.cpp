#include "../routines/level2.hpp"

#include "macros.hpp"

namespace netlib {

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

}  // namespace netlib
