#pragma once

#include <clblast/detail/base/convolution.hpp>
#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/copy/im2col.hpp>
#include <clblast/detail/ops/product/enqueue_gemm.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

inline constexpr OperandName kOperandImage{"the image", StatusCode::kInvalidMatrixA};

CLBLAST_DETAIL_ENTRY CallEvent enqueue_patch_copy(const char* routine, const Stream& stream,
                                                  const PatchCopyProblem& problem) {
  const Convolution& convolution = *problem.convolution;
  const Matrix& image = problem.image;
  const Matrix& matrix = problem.matrix;
  constexpr OperandName kPatches{"the matrix", StatusCode::kInvalidMatrixB};
  const Checks checks(routine, stream);
  checks.size(kOperandImage, image, convolution.image_size());
  if (matrix.rows != convolution.patch_size() || matrix.cols != convolution.positions()) {
    fail(StatusCode::kInvalidDimension,
         {routine, ": the patches are ", convolution.patch_size(), "x", convolution.positions(),
          " but the matrix is ", matrix.rows, "x", matrix.cols});
  }
  checks.arithmetic(image);
  checks.input(kOperandImage, *image.memory);
  if (problem.to_matrix) {
    checks.output(kPatches, matrix);
    checks.apart(kPatches, matrix, kOperandImage, image);
  } else {
    checks.input(kPatches, *matrix.memory);
    checks.output(kOperandImage, image);
    checks.apart(kOperandImage, image, kPatches, matrix);
  }
  return run({routine, image.format, {{kOperandImage.name, image}, {kPatches.name, matrix}}},
             stream, plan_patch_copy, problem);
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_convgemm(const char* routine, const Stream& stream,
                                                const Convolution& convolution,
                                                GemmProblem problem) {
  const ProductNames names{routine,
                           {"the kernel matrix", StatusCode::kInvalidMatrixB},
                           kOperandImage,
                           "the product",
                           {"the result", StatusCode::kInvalidMatrixC}};
  const Checks checks(routine, stream);
  Matrix& patches = problem.b;
  checks.size(kOperandImage, patches, convolution.image_size());
  if (problem.a.cols != convolution.patch_size()) {
    fail(StatusCode::kInvalidDimension, {routine, ": a kernel has ", problem.a.cols,
                                         " elements but a patch has ", convolution.patch_size()});
  }
  checks.apart(names.c, problem.c, kOperandImage, patches);
  patches.rows = convolution.patch_size();
  patches.cols = convolution.positions();
  patches.col_stride = patches.row_stride;
  problem.b_form = Form::kPatches;
  problem.convolution = &convolution;
  return enqueue_gemm(names, stream, problem);
}

}  // namespace clblast::inline v1::detail
