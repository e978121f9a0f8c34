// The headers after macros that other headers define. scripts/test-packaging compiles this.

// libstdc++ removes `min` and `max` when it is first included, so they are defined after that.
#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming): the other headers' names.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define check(assertion) ((void)(assertion))
#define require(assertion, label) \
  if (!(assertion)) goto label
#define slots
#define signals public
#define emit
#define None 0L
#define TileShape 1
#define Status int
#define Bool int
#define Success 0
// NOLINTEND(readability-identifier-naming)

#include <clblast.h>
#include <clblast/clblast.hpp>
#undef Success  // Eigen itself refuses this one.
#include <clblast/eigen.hpp>

#if !defined(min) || !defined(max) || !defined(check) || !defined(require) || !defined(slots)
#error "The headers must leave the program's macros as they were."
#endif

static_assert(max(CLBLAST_HPP_VERSION_MAJOR, CLBLAST_HPP_VERSION_MINOR) > 0);

void multiply(const clblast::Queue& q, const clblast::MatrixView<clblast::Half>& a) {
  gemm(q, min(1, 2), a, a, 0, a);
}
