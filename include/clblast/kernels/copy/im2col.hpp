#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/operands.hpp>
#include <clblast/kernels/common/patches.hpp>

namespace clblast::inline v1::detail::kernels {

/// The matrix has a row for each element of a patch, and a column for each position. A work-item
/// writes one of `count` elements.
CLBLAST_DETAIL_STRUCT(PatchCopyArguments,
    Types types;
    Geometry patches;
    Global<"input_t* restrict", VectorPlace> image;
    Global<"input_t* restrict", MatrixPlace> matrix;
    Long count, rows, cols, runs_down_columns, conjugates;
);

inline constexpr Piece kPatchMatrix{"patch_matrix", {&kArithmetic, &kPatches}, R"cl(
INLINE long place_in_matrix(arguments given, index_t k, index_t position) {
  return given.matrix.offset + k * given.matrix.row_stride + position * given.matrix.col_stride;
}
)cl"};

inline constexpr Piece kIm2colBody{"im2col", {&kPatchMatrix}, R"cl(
kernel void im2col(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.count) return;
  const count_t item = ITEM_INDEX, line = given.runs_down_columns ? given.rows : given.cols;
  const count_t k = given.runs_down_columns ? item % line : item / line;
  const count_t position = given.runs_down_columns ? item / line : item % line;
  index_t at;
  input_t element = 0;
  if (locate_in_image(&at, given.patches, position, k)) {
    element = image_buffer[given.image.offset + at * given.image.stride];
  }
#if COMPLEX
  element = conjugate_if(given.conjugates != 0, element);
#endif
  matrix_buffer[place_in_matrix(given, k, position)] = element;
}
)cl"};

/// Each pixel gathers its own terms, in a fixed order.
inline constexpr Piece kCol2imBody{"col2im", {&kPatchMatrix}, R"cl(
// Whether a tap meets the pixel at any output, and at which.
INLINE bool locate_output(index_t* output, axis along, index_t pixel, index_t tap) {
  const index_t shifted = pixel + (index_t)along.padding - tap * (index_t)along.dilation;
  *output = shifted / (index_t)along.stride;
  return shifted >= 0 && shifted % (index_t)along.stride == 0 && *output < along.output;
}

kernel void col2im(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.count) return;
  const geometry c = given.patches;
  const index_t at = ITEM_INDEX, width = c.x.image, height = c.y.image;
  const index_t x = at % width, y = at / width % height, channel = at / width / height;
  const index_t taps = c.y.taps * c.x.taps;

  global output_t* pixel = image_buffer + given.image.offset + at * given.image.stride;
  scalar sum = from_output(*pixel);
  for (index_t tap_y = 0; tap_y < c.y.taps; ++tap_y) {
    index_t output_y, output_x;
    if (!locate_output(&output_y, c.y, y, tap_y)) continue;
    for (index_t tap_x = 0; tap_x < c.x.taps; ++tap_x) {
      if (!locate_output(&output_x, c.x, x, tap_x)) continue;
      const index_t tap = tap_y * c.x.taps + tap_x;
      const index_t k = channel * taps + (c.is_flipped ? taps - 1 - tap : tap);
      const input_t term =
          matrix_buffer[place_in_matrix(given, k, output_y * c.x.output + output_x)];
      sum += conjugate_if(given.conjugates != 0, from_input(term));
    }
  }
  *pixel = to_output(sum);
}
)cl"};

inline constexpr KernelOf<PatchCopyArguments> kIm2col{{"im2col", {&kIm2colBody}}};
inline constexpr KernelOf<PatchCopyArguments> kCol2im{{"col2im", {&kCol2imBody}}};

}  // namespace clblast::inline v1::detail::kernels
