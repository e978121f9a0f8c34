#pragma once

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/compat/call.hpp>
#include <clblast/detail/compat/shape.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/layout.hpp>
#include <clblast/status.hpp>

// Images, kernels and results lie in their buffers by rows, with no gaps.

namespace clblast::inline v1::detail::compat {

/// In the order of CLBlast's arguments.
struct Geometry {
  KernelMode mode;
  Count channels, height, width, kernel_h, kernel_w, pad_h, pad_w, stride_h, stride_w, dilation_h,
      dilation_w;
};

inline Convolution convolution_of(const Geometry& g) {
  require_sizes({g.channels});
  return {g.channels,
          {g.height, g.width},
          {g.kernel_h, g.kernel_w},
          {g.pad_h, g.pad_w},
          {g.stride_h, g.stride_w},
          {g.dilation_h, g.dilation_w},
          g.mode};
}

/// Im2col if `to_matrix`, else Col2im. The input has A's status codes, and the output B's.
inline StatusCode patch_copy(const Request& request, bool to_matrix, const Geometry& geometry,
                             const Array& image, Array patches) {
  return submit(request, [&](Call& call) {
    const Convolution convolution = convolution_of(geometry);
    patches.step = convolution.positions();
    const Shape shape = Shape::general(Layout::kRowMajor, convolution.patch_size(), patches.step);
    const Matrix pixels = call.vector(to_matrix ? kA : kB, convolution.image_size(), image);
    return enqueue_patch_copy(
        call.routine(), call.stream(),
        {to_matrix, &convolution, pixels, call.matrix(to_matrix ? kB : kA, shape, patches)});
  });
}

inline StatusCode convgemm(const Request& request, const Geometry& geometry, Count kernel_count,
                           Count batch_count, const Array& images, Array kernels, Array results) {
  return submit(request, [&](Call& call) {
    require(batch_count > 0, StatusCode::kInvalidBatchCount);
    require_sizes({kernel_count});
    const Convolution convolution = convolution_of(geometry);
    const Index pixels = convolution.image_size();
    kernels.step = convolution.patch_size();
    results.step = convolution.positions();
    const Shape result = Shape::general(Layout::kRowMajor, kernel_count, results.step);

    GemmProblem problem{.alpha = {1.0}};
    problem.b = call.strided(kA, Shape::vector(pixels), images, pixels, batch_count);
    problem.a =
        call.matrix(kB, Shape::general(Layout::kRowMajor, kernel_count, kernels.step), kernels);
    problem.c = call.strided(kC, result, results, result.extent(results.step), batch_count);
    return enqueue_convgemm(call.routine(), call.stream(), convolution, problem);
  });
}

}  // namespace clblast::inline v1::detail::compat
