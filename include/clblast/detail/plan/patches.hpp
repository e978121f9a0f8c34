#pragma once

#include <algorithm>

#include <clblast/detail/base/compiler.hpp>
#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/arguments.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/plan/target.hpp>
#include <clblast/kernels/im2col.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

// The host's half of kernels/patches.hpp and kernels/im2col.hpp.

/// A `convolution`; zeros for none.
CLBLAST_DETAIL_NOINLINE inline void pass_convolution(Launch& launch,
                                                     const Convolution* convolution) {
  if (convolution == nullptr) return pass(launch, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  const Convolution& c = *convolution;
  const Extent output = c.output();
  pass(launch, {c.image.height, c.kernel.height, output.height, c.padding.height, c.stride.height,
                c.dilation.height});
  pass(launch, {c.image.width, c.kernel.width, output.width, c.padding.width, c.stride.width,
                c.dilation.width});
  pass(launch, {flag(c.mode == KernelMode::kConvolution)});
}

inline bool needs_wide_index(const Convolution& c, Index image_stride) {
  const Index padded =
      std::max(c.image.height + 2 * c.padding.height, c.image.width + 2 * c.padding.width);
  return padded >= Index{1} << 30 ||
         needs_wide_index({.rows = c.image_size(), .cols = 1, .row_stride = image_stride});
}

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

}  // namespace detail
}  // namespace v1
}  // namespace clblast
