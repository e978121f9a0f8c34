#pragma once

#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail::kernels {

/// The host's name for LONGEST_RUN.
inline constexpr int kLongestRun = 1024;

/// Keeps long sums accurate. Each addition to a float loses up to 2^-24 of the sum so far, and with
/// equal terms the losses do not cancel: after 2^24 terms the sum stops growing. So a sum is kept
/// as total + partial. The terms go to `partial`, which is folded into `total` after each run of
/// them.
inline constexpr Piece kLongSums{"long_sums", {}, R"cl(
// The most terms that an accumulator takes between folds. Such a run is within 2e-5 of its sum.
#define LONGEST_RUN 1024

// Moves `partial` into `total`, and leaves in it what rounding lost (Dekker's Fast2Sum), so that
// the error does not grow with the number of runs. If the total is not finite, there is nothing to
// keep.
#define FOLD(type, total, partial)                                                  \
  do {                                                                              \
    const type rounded = (total) + (partial), lost = (partial) - (rounded - (total)); \
    (total) = rounded;                                                              \
    (partial) = isfinite(lost) ? lost : (type)0;                                    \
  } while (0)
)cl"};

}  // namespace clblast::inline v1::detail::kernels
