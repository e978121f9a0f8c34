#pragma once

#include <clblast/convolution.hpp>
#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/element.hpp>
#include <clblast/epilogue.hpp>
#include <clblast/event.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

// An image is a vector of `image_size()` elements. The matrix of its patches is `patch_size()` x
// `positions()`: a column holds what the kernel meets at one place, with zeros for the padding.

/// patches = the matrix of the image's patches
template <VectorOperand Image, WritableMatrix Patches>
  requires SameElement<Image, Patches>
Event im2col(const Queue& queue, const Convolution& convolution, const Image& image,
             const Patches& patches) {
  return Event(detail::enqueue_patch_copy(
      "im2col", detail::Internals::of(queue),
      {true, &convolution, detail::describe(image), detail::describe(patches)}));
}

/// Adds each element of `patches` to the pixel that im2col would take it from. The image is not
/// cleared first.
template <MatrixOperand Patches, WritableVector Image>
  requires SameElement<Image, Patches>
Event col2im(const Queue& queue, const Convolution& convolution, const Patches& patches,
             Image&& image) {
  return Event(detail::enqueue_patch_copy(
      "col2im", detail::Internals::of(queue),
      {false, &convolution, detail::describe(image), detail::describe(patches)}));
}

/// result = kernels (the matrix of the image's patches), without making that matrix. `kernels` has
/// a row for each kernel, and so has the result, with a column for each position. As in gemm, each
/// may be a batch, and the result may be `fused`, or float where the others are 16-bit.
template <MatrixOrBatch Kernels, VectorOrBatch Image, ProductOutput Output>
  requires SameElement<Kernels, Image> && ProductElement<ElementOf<Output>, ElementOf<Image>>
Event convgemm(const Queue& queue, const Convolution& convolution, const Kernels& kernels,
               const Image& image, const Output& result) {
  return Event(detail::enqueue_convgemm("convgemm", detail::Internals::of(queue), convolution,
                                        {.alpha = {1.0},
                                         .a = detail::describe(kernels),
                                         .b = detail::describe(image),
                                         .c = detail::describe_output(result),
                                         .epilogue = detail::epilogue_of("convgemm", result)}));
}

}  // namespace clblast::inline v1
