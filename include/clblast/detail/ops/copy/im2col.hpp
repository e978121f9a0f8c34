#pragma once

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/copy/im2col.hpp>

namespace clblast::inline v1::detail {

inline void pose_patch_copies(KnownProblem& known);

inline void plan_patch_copy(PlanBuilder plan, const PatchCopyProblem& problem) {
  const auto& [to_matrix, convolution, image, matrix] = problem;
  const Matrix& output = to_matrix ? matrix : image;
  if (is_batch(output)) return plan_each_item(plan, plan_patch_copy, problem, output);
  if (is_empty(output)) return;
  plan.check_with({pose_patch_copies, image.format});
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

/// Patches of 2 x 3 that tile an image of 8 x 12, so that each pixel is in one of them.
inline void pose_patch_copies(KnownProblem& known) {
  static constexpr Convolution kTiling{.image = {8, 12}, .kernel = {2, 3}, .stride = {2, 3}};
  const Matrix image = known.operand(kTiling.image_size());
  const Matrix patches = known.operand(kTiling.patch_size(), kTiling.positions());
  const bool to_matrix =
      known.plan(plan_patch_copy, PatchCopyProblem{true, &kTiling, image, patches});
  if (!to_matrix && !known.plan(plan_patch_copy, PatchCopyProblem{false, &kTiling, image, patches}))
    return;
  for (Index j = 0; j < patches.cols; ++j) {
    for (Index i = 0; i < patches.rows; ++i) {
      const Index pixel = (j / 4 * 2 + i / 3) * 12 + j % 4 * 3 + i % 3;
      if (to_matrix) {
        known.expect(patches, i, j, KnownProblem::at(image, pixel));
      } else {
        known.expect(image, pixel, 0,
                     KnownProblem::at(image, pixel) + KnownProblem::at(patches, i, j));
      }
    }
  }
}

}  // namespace clblast::inline v1::detail
