#pragma once

#include <clblast/detail/core/problems/storage.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// As `Scales`.
CLBLAST_DETAIL_STRUCT(ScalesPlace,
    Long exist, offset, row_stride, col_stride, row_shift, col_shift, first_row, first_col;
);

constexpr ScalesPlace place_of(As<ScalesPlace>, const Scales& scales) {
  return {.exist = !is_empty(scales),
          .offset = scales.values.offset,
          .row_stride = scales.values.row_stride,
          .col_stride = scales.values.col_stride,
          .row_shift = scales.row_shift,
          .col_shift = scales.col_shift,
          .first_row = scales.first_row,
          .first_col = scales.first_col};
}

inline constexpr Piece kScales{"scales", {&kBasics}, R"cl(
// `item_offset` locates the item's scales in their batch.
INLINE float scale_at(global const float* buffer, scales_place s, long item_offset, long row,
                      long col) {
  if (!s.exist) return 1;
  return buffer[s.offset + item_offset + (s.first_row + row >> s.row_shift) * s.row_stride +
                (s.first_col + col >> s.col_shift) * s.col_stride];
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
