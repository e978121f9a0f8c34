#include "../routines/level3.hpp"

#include <cstdint>

#include "../routines/gemm_batch.hpp"
#include "macros.hpp"

namespace netlib {

ALL(WEIGHED, gemm, 13, gemm)
ALL(WEIGHED, gemmt, 13, gemmt)
ALL(WEIGHED, gemmtr, 13, gemmt)
ALL(WEIGHED, symm, 12, symm, Symmetry::kSymmetric)
ALL(WEIGHED, syrk, 10, syrk, Symmetry::kSymmetric)
ALL(WEIGHED, syr2k, 12, syr2k, Symmetry::kSymmetric)
COMPLEX(WEIGHED, hemm, 12, symm, Symmetry::kHermitian)
COMPLEX(WEIGHED, herk, 10, syrk, Symmetry::kHermitian)
COMPLEX(WEIGHED, her2k, 12, syr2k, Symmetry::kHermitian)
ALL(WEIGHED, trmm, 11, trmm, TriangularOperation::kMultiply)
ALL(WEIGHED, trsm, 11, trmm, TriangularOperation::kSolve)

// NOLINTBEGIN(bugprone-macro-parentheses): these are not expressions.
// A batch has arrays of the caller's integers, and calls the symbol for one item.
#define BATCH(name, count, routine, T)                                    \
  SYMBOL(cblas_##name##_batch, Cblas<std::int32_t>, count,                \
         (routine<T, std::int32_t, cblas_##name>), no_demand, (), (), ()) \
  SYMBOL(cblas_##name##_batch_64, Cblas<std::int64_t>, count,             \
         (routine<T, std::int64_t, cblas_##name##_64>), no_demand, (), (), ())
// NOLINTEND(bugprone-macro-parentheses)

ALL(BATCH, gemm, 16, gemm_batch)

}  // namespace netlib
