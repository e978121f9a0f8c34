#pragma once

#include <clblast/detail/base/convolution.hpp>
#include <clblast/kernel_mode.hpp>

namespace clblast::inline v1 {

/// The geometry of a two-dimensional convolution: `channels`, `image`, `kernel`, `padding`,
/// `stride`, `dilation` and `mode`. An image is a vector that holds its channels one after another,
/// each by rows. A patch, and so a kernel, is ordered likewise.
///
/// `output()` is the Extent of the result, and `image_size()` and `patch_size()` count elements.
/// `positions()` counts an image's patches, of which there is one for each element of the output,
/// by rows. All four throw if the geometry is not valid.
using detail::Convolution;

/// A size as {height, width}. Both are 1 unless they are given.
using detail::Extent;

/// The zeros on each side of an image, as {height, width}. Both are 0 unless they are given.
using detail::Padding;

}  // namespace clblast::inline v1
