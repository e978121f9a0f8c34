#pragma once

#include <clblast/compat/options.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/compat/call.hpp>
#include <clblast/detail/compat/convolution.hpp>
#include <clblast/kernel_mode.hpp>
#include <clblast/layout.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1 {

// NOLINTBEGIN(readability-identifier-naming): CLBlast's names.

/// z = alpha x y + beta z, element by element.
template <class T>
StatusCode Had(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
               size_t y_offset, size_t y_inc, T beta, cl_mem z_buffer, size_t z_offset,
               size_t z_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  using namespace detail::compat;
  return submit({"Had", kTypeOf<T>, queue, event}, [&](Call& call) {
    return enqueue_map(
        call.stream(),
        {call.routine(), detail::kOperandZ, {}, detail::kOperandX, detail::kOperandY},
        {detail::MapOperation::kHadamard, coefficient(alpha), coefficient(beta),
         call.vector(kX, n, {x_buffer, x_offset, x_inc}),
         call.vector(kY, n, {y_buffer, y_offset, y_inc}),
         call.vector(kZ, n, {z_buffer, z_offset, z_inc})});
  });
}

/// B = alpha op(A), with A m x n.
template <class T>
StatusCode Omatcopy(Layout layout, Transpose a_transpose, size_t m, size_t n, T alpha,
                    cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset,
                    size_t b_ld, cl_command_queue* queue, cl_event* event = nullptr) {
  using namespace detail::compat;
  using detail::Shape;
  return submit({"Omatcopy", kTypeOf<T>, queue, event}, [&](Call& call) {
    const auto a =
        call.matrix(kA, Shape::general(layout, m, n).op(a_transpose), {a_buffer, a_offset, a_ld});
    const auto b =
        call.matrix(kB, Shape::general(layout, a.rows, a.cols), {b_buffer, b_offset, b_ld});
    return enqueue_matrix_copy(call.routine(), call.stream(), {coefficient(alpha), a, b});
  });
}

/// col = the row-major matrix of the image's patches, with a column for each position.
template <class T>
StatusCode Im2col(KernelMode kernel_mode, size_t channels, size_t height, size_t width,
                  size_t kernel_h, size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h,
                  size_t stride_w, size_t dilation_h, size_t dilation_w, cl_mem im_buffer,
                  size_t im_offset, cl_mem col_buffer, size_t col_offset, cl_command_queue* queue,
                  cl_event* event = nullptr) {
  return detail::compat::patch_copy({"Im2col", detail::compat::kTypeOf<T>, queue, event}, true,
                                    {kernel_mode, channels, height, width, kernel_h, kernel_w,
                                     pad_h, pad_w, stride_h, stride_w, dilation_h, dilation_w},
                                    {im_buffer, im_offset}, {col_buffer, col_offset});
}

/// Adds each element of col to the pixel that Im2col would take it from.
template <class T>
StatusCode Col2im(KernelMode kernel_mode, size_t channels, size_t height, size_t width,
                  size_t kernel_h, size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h,
                  size_t stride_w, size_t dilation_h, size_t dilation_w, cl_mem col_buffer,
                  size_t col_offset, cl_mem im_buffer, size_t im_offset, cl_command_queue* queue,
                  cl_event* event = nullptr) {
  return detail::compat::patch_copy({"Col2im", detail::compat::kTypeOf<T>, queue, event}, false,
                                    {kernel_mode, channels, height, width, kernel_h, kernel_w,
                                     pad_h, pad_w, stride_h, stride_w, dilation_h, dilation_w},
                                    {im_buffer, im_offset}, {col_buffer, col_offset});
}

/// For each image of a batch, result = kernels (the matrix of its patches).
template <class T>
StatusCode Convgemm(KernelMode kernel_mode, size_t channels, size_t height, size_t width,
                    size_t kernel_h, size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h,
                    size_t stride_w, size_t dilation_h, size_t dilation_w, size_t num_kernels,
                    size_t batch_count, cl_mem im_buffer, size_t im_offset, cl_mem kernel_buffer,
                    size_t kernel_offset, cl_mem result_buffer, size_t result_offset,
                    cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::convgemm({"Convgemm", detail::compat::kTypeOf<T>, queue, event},
                                  {kernel_mode, channels, height, width, kernel_h, kernel_w, pad_h,
                                   pad_w, stride_h, stride_w, dilation_h, dilation_w},
                                  num_kernels, batch_count, {im_buffer, im_offset},
                                  {kernel_buffer, kernel_offset}, {result_buffer, result_offset});
}

// NOLINTEND(readability-identifier-naming)

}  // namespace clblast::inline v1
