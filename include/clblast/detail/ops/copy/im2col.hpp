#pragma once

#include <clblast/detail/backends/patches.hpp>
#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/kernels/copy/im2col.hpp>

namespace clblast::inline v1::detail {

/// im2col if `to_matrix`, else col2im.
inline Plan plan_patch_copy(bool to_matrix, ElementType type, const Convolution& convolution,
                            const Matrix& image, const Matrix& matrix, const Target& target) {
  const Index count = to_matrix ? matrix.rows * matrix.cols : image.rows;
  if (count == 0) return {};
  Plan plan;
  Launch& launch = plan.launches.emplace_back();
  launch.kernel.text = to_matrix ? &kernels::kIm2col : &kernels::kCol2im;
  define_types(launch, type, type,
               needs_wide_index(convolution, image.row_stride) || needs_wide_index(matrix));
  pass_convolution(launch, &convolution);
  pass_vector(launch, image);
  pass(launch, matrix);
  pass(launch, {count, matrix.rows, matrix.cols, flag(runs_down_columns(matrix)),
                flag(image.conjugated != matrix.conjugated)});
  cover_items(launch, count, target.device);
  launch.loop_iterations =
      to_matrix ? 0 : convolution.kernel.height * (convolution.kernel.width + 2);
  return plan;
}

}  // namespace clblast::inline v1::detail
