#pragma once

#include <algorithm>

#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/plan.hpp>

namespace clblast::inline v1::detail {

// The host's half of kernels/common/patches.hpp.

/// A `convolution`; zeros for none.
inline void pass_convolution(Launch& launch, const Convolution* convolution) {
  if (convolution == nullptr) return pass(launch, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  const Convolution& c = *convolution;
  const Extent output = c.output();
  pass(launch, {c.image.height, c.kernel.height, output.height, c.padding.height, c.stride.height,
                c.dilation.height});
  pass(launch, {c.image.width, c.kernel.width, output.width, c.padding.width, c.stride.width,
                c.dilation.width});
  pass(launch, {flag(c.mode == KernelMode::kConvolution)});
}

inline bool needs_wide_index(const Convolution& c, Index image_stride) {
  const Index padded =
      std::max(c.image.height + 2 * c.padding.height, c.image.width + 2 * c.padding.width);
  return padded >= Index{1} << 30 ||
         needs_wide_index({.rows = c.image_size(), .cols = 1, .row_stride = image_stride});
}

}  // namespace clblast::inline v1::detail
