#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/basics.hpp>

namespace clblast::inline v1::detail::kernels {

/// The matrix of an image's patches, which a convolution multiplies its kernels by.
inline constexpr Piece kPatches{"patches", {&kBasics}, R"cl(
// Along the height or the width.
typedef struct { long image, taps, output, padding, stride, dilation; } axis;

typedef struct {
  axis y, x;
  long is_flipped;
} convolution;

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
INLINE bool locate_in_image(index_t* at, convolution c, count_t position, count_t k) {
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
