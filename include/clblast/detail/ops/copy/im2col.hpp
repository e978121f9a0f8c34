#pragma once

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/kernels/copy/im2col.hpp>

namespace clblast::inline v1::detail {

inline void plan_patch_copy(PlanBuilder plan, const PatchCopyProblem& problem) {
  const auto& [to_matrix, convolution, image, matrix] = problem;
  const Matrix& output = to_matrix ? matrix : image;
  if (is_batch(output)) return plan_each_item(plan, plan_patch_copy, problem, output);
  if (is_empty(output)) return;
  const Index count = output.rows * output.cols;
  const Index iterations =
      to_matrix ? 0 : convolution->kernel.height * (convolution->kernel.width + 2);
  const bool is_wide =
      kernels::image_needs_wide_index(*convolution, image.row_stride) || needs_wide_index(matrix);
  plan.add({to_matrix ? kernels::kIm2col : kernels::kCol2im,
            covering(count, plan.device(), iterations),
            {.types = kernels::types_of(image.format, image.format, is_wide),
             .patches = kernels::geometry_of(*convolution),
             .image = image,
             .matrix = matrix,
             .count = count,
             .rows = matrix.rows,
             .cols = matrix.cols,
             .runs_down_columns = runs_down_columns(matrix),
             .conjugates = image.conjugated != matrix.conjugated}});
}

}  // namespace clblast::inline v1::detail
