#pragma once

#include <algorithm>

#include <clblast/detail/core/problems/storage.hpp>
#include <clblast/kernels/nvidia/tensor_tile.hpp>

namespace clblast::inline v1::detail::kernels {

/// When a factor's scales are applied: to the whole sum, or to that of each stage of 128 k.
CLBLAST_DETAIL_ENUM(Scaling, kNone, kOfSums, kOfStages);

/// The scales of a factor that is rows x k. Its first row and k start a block of them.
CLBLAST_DETAIL_STRUCT(RowScalesPlace, Long offset, row_stride, stage_stride, row_shift;);

constexpr RowScalesPlace place_of(As<RowScalesPlace>, const Scales& scales) {
  const Matrix& values = scales.values;
  return {.offset = values.offset + (scales.first_row >> scales.row_shift) * values.row_stride +
                    (scales.first_col >> scales.col_shift) * values.col_stride,
          .row_stride = values.row_stride,
          .stage_stride = values.col_stride,
          .row_shift = std::min(scales.row_shift, 31)};
}

CLBLAST_DETAIL_STRUCT(TensorScales,
    Constant a_scaling, b_scaling;
    Global<"const float* restrict", RowScalesPlace> a_scales, b_scales;
);

/// The scales of 8-bit factors. Those of A's stages must be shared by 128 rows, so that a lane has
/// only a few to load in each step.
inline constexpr Piece kTensorScales{"tensor_scales", {&kTensorTile, &kScalingEnum}, R"cl(
typedef struct { global const float* data; int row_stride, stage_stride, row_shift; } row_scales;
typedef struct { row_scales a, b; } factor_scales;

#define ROW_SCALES(x)                                                  \
  {(global const float*)x##_buffer + given.scales.x.offset, (int)given.scales.x.row_stride, \
   (int)given.scales.x.stage_stride, (int)given.scales.x.row_shift}
#define FACTOR_SCALES (factor_scales){ROW_SCALES(a_scales), ROW_SCALES(b_scales)}

// Rows past the edge repeat the last one.
INLINE float scale_of(row_scales s, index_t row, index_t rows, int stage) {
  return s.data[(int)(min(row, rows - 1) >> s.row_shift) * s.row_stride + stage * s.stage_stride];
}

// For a warp whose accumulators start at (row, col). With no terms, no scale may reach C.
INLINE void finish_sums(sum_block* sums, accumulator_block* accumulators, factor_scales scales,
                        product p, index_t row, index_t col) {
  UNROLL for (int i = 0; i < ACCUMULATOR_BLOCKS; ++i) {
    UNROLL for (int e = 0; e < 4; ++e) sums[i][e] = accumulators[i][e];
  }
#if A_SCALING == SCALING_OF_SUMS || B_SCALING == SCALING_OF_SUMS
  if (p.k == 0) return;
  UNROLL for (int i = 0; i < ACCUMULATOR_BLOCKS; ++i) {
    UNROLL for (int e = 0; e < 4; ++e) {
      const index_t own_row = row + (i % ROW_BLOCKS * 8 + e % 2) + lane() % 4 * 2;
      const index_t own_col = col + (i / ROW_BLOCKS * 16 + e / 2 * 8) + lane() / 4;
      if (A_SCALING == SCALING_OF_SUMS) sums[i][e] *= scale_of(scales.a, own_row, p.m, 0);
      if (B_SCALING == SCALING_OF_SUMS) sums[i][e] *= scale_of(scales.b, own_col, p.n, 0);
    }
  }
#endif
}

// A's scale for the rows from `row` on, and B's for the two columns that a lane has.
typedef struct { float a, b[2]; } stage_scales;

INLINE stage_scales scales_of_stage(factor_scales scales, product p, index_t row, index_t col,
                                    int stage) {
  stage_scales found = {1, {1, 1}};
  if (A_SCALING == SCALING_OF_STAGES) found.a = scale_of(scales.a, row, p.m, stage);
  UNROLL for (int h = 0; h < 2 * (B_SCALING == SCALING_OF_STAGES); ++h) {
    found.b[h] = scale_of(scales.b, col + lane() / 4 + 8 * h, p.n, stage);
  }
  return found;
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
