#pragma once

#include <clblast/detail/base/convolution.hpp>
#include <clblast/kernel_mode.hpp>

namespace clblast::inline v1 {

/// The geometry of a two-dimensional convolution: `channels`, `image`, `kernel`, `padding`,
/// `stride`, `dilation` and `mode`.
using detail::Convolution;

/// {height, width}, 1 unless given.
using detail::Extent;

/// {height, width} of the zeros on each side of an image, 0 unless given.
using detail::Padding;

}  // namespace clblast::inline v1
