#pragma once

#include <algorithm>

#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/basics.hpp>

namespace clblast::inline v1::detail::kernels {

/// A convolution's geometry along the height or the width. `taps` is the size of its kernel.
CLBLAST_DETAIL_STRUCT(Axis, Long image, taps, output, padding, stride, dilation;);
CLBLAST_DETAIL_STRUCT(Geometry, Axis y, x; Long is_flipped;);

inline Geometry geometry_of(const Convolution& c) {
  const Extent output = c.output();
  const auto along = [&](Index Extent::* size, Index padding) -> Axis {
    return {.image = c.image.*size,
            .taps = c.kernel.*size,
            .output = output.*size,
            .padding = padding,
            .stride = c.stride.*size,
            .dilation = c.dilation.*size};
  };
  return {.y = along(&Extent::height, c.padding.height),
          .x = along(&Extent::width, c.padding.width),
          .is_flipped = c.mode == KernelMode::kConvolution};
}

inline bool image_needs_wide_index(const Convolution& c, Index image_stride) {
  const Index padded =
      std::max(c.image.height + 2 * c.padding.height, c.image.width + 2 * c.padding.width);
  return padded >= Index{1} << 30 ||
         needs_wide_index({.rows = c.image_size(), .cols = 1, .row_stride = image_stride});
}

/// The matrix of an image's patches, which a convolution multiplies its kernels by.
inline constexpr Piece kPatches{"patches", {&kBasics}, R"cl(
#if WIDE_INDEX
typedef ulong count_t;
#else
typedef uint count_t;
#endif

// Whether a place along an axis is outside the padding, and which pixel it is.
INLINE bool locate_pixel(index_t* pixel, axis along, index_t output, index_t tap) {
  *pixel = output * (index_t)along.stride + tap * (index_t)along.dilation - (index_t)along.padding;
  return (count_t)*pixel < (count_t)along.image;
}

// Whether element k of the patch at `position` is in the image, and where.
INLINE bool locate_in_image(index_t* at, geometry c, count_t position, count_t k) {
  const count_t taps_across = c.x.taps, taps = (count_t)c.y.taps * taps_across, width = c.x.output;
  const count_t tap = c.is_flipped ? taps - 1 - k % taps : k % taps;
  index_t y, x;
  const bool has_row = locate_pixel(&y, c.y, position / width, tap / taps_across);
  const bool has_col = locate_pixel(&x, c.x, position % width, tap % taps_across);
  *at = (k / taps * (count_t)c.y.image + y) * (count_t)c.x.image + x;
  return has_row && has_col;
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
