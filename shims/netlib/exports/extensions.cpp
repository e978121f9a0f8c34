#include "../routines/extensions.hpp"

#include "../routines/level1.hpp"
#include "macros.hpp"

#define CBLAS_SEARCH(name, reduction)              \
  CBLAS_ONLY(is##name, 3, search, S, reduction, 0) \
  CBLAS_ONLY(id##name, 3, search, D, reduction, 0) \
  CBLAS_ONLY(ic##name, 3, search, C, reduction, 0) \
  CBLAS_ONLY(iz##name, 3, search, Z, reduction, 0)

namespace netlib {

ALL(CBLAS_ON_MATRICES, omatcopy, 8, omatcopy)
ALL(CBLAS_ON_MATRICES, imatcopy, 7, imatcopy)

// The rest of <clblast_netlib_c.h>.
ALL_TO_REAL(CBLAS_ONLY, sum, 3, sum)
CBLAS_SEARCH(amin, Reduction::kIamin)
CBLAS_SEARCH(max, Reduction::kImax)
CBLAS_SEARCH(min, Reduction::kImin)
ALL(CBLAS_ONLY, had, 9, had)
ALL(CBLAS_ONLY, im2col, 14, copy_patches, true)
ALL(CBLAS_ONLY, col2im, 14, copy_patches, false)

}  // namespace netlib
