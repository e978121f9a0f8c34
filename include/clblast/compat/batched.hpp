#pragma once

#include <clblast/compat/options.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/compat/call.hpp>
#include <clblast/detail/compat/elementwise.hpp>
#include <clblast/detail/compat/level3.hpp>
#include <clblast/layout.hpp>
#include <clblast/status.hpp>

// Lists have `batch_count` entries, and are copied before the call returns.

namespace clblast::inline v1 {

// NOLINTBEGIN(readability-identifier-naming): CLBlast's names.

template <class T>
StatusCode AxpyBatched(size_t n, const T* alphas, cl_mem x_buffer, const size_t* x_offsets,
                       size_t x_inc, cl_mem y_buffer, const size_t* y_offsets, size_t y_inc,
                       size_t batch_count, cl_command_queue* queue, cl_event* event = nullptr) {
  using namespace detail::compat;
  return submit({"AxpyBatched", kTypeOf<T>, queue, event}, [&](Call& call) {
    require(batch_count > 0, StatusCode::kInvalidBatchCount);
    const auto shape = detail::Shape::vector(n);
    const auto x = call.listed(kX, shape, x_buffer, {x_offsets, batch_count}, x_inc);
    const auto y = call.listed(kY, shape, y_buffer, {y_offsets, batch_count}, y_inc);
    return enqueue_elementwise(call.routine(), call.stream(), detail::MapOperation::kAxpby,
                               call.coefficients<T>({alphas, batch_count}), x, {1.0}, y);
  });
}

template <class T>
StatusCode GemmBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m,
                       size_t n, size_t k, const T* alphas, cl_mem a_buffer,
                       const size_t* a_offsets, size_t a_ld, cl_mem b_buffer,
                       const size_t* b_offsets, size_t b_ld, const T* betas, cl_mem c_buffer,
                       const size_t* c_offsets, size_t c_ld, size_t batch_count,
                       cl_command_queue* queue, cl_event* event = nullptr) {
  using namespace detail::compat;
  return submit({"GemmBatched", kTypeOf<T>, queue, event}, [&](Call& call) {
    require(batch_count > 0, StatusCode::kInvalidBatchCount);
    const ProductShapes shapes = gemm_shapes(layout, a_transpose, b_transpose, m, n, k);
    return enqueue_gemm(
        {call.routine()}, call.stream(),
        {call.coefficients<T>({alphas, batch_count}),
         call.listed(overlapping(kA), shapes.a, a_buffer, {a_offsets, batch_count}, a_ld),
         call.listed(overlapping(kB), shapes.b, b_buffer, {b_offsets, batch_count}, b_ld),
         call.coefficients<T>({betas, batch_count}),
         call.listed(kC, shapes.c, c_buffer, {c_offsets, batch_count}, c_ld)});
  });
}

template <class T>
StatusCode GemmStridedBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m,
                              size_t n, size_t k, T alpha, cl_mem a_buffer, size_t a_offset,
                              size_t a_ld, size_t a_stride, cl_mem b_buffer, size_t b_offset,
                              size_t b_ld, size_t b_stride, T beta, cl_mem c_buffer,
                              size_t c_offset, size_t c_ld, size_t c_stride, size_t batch_count,
                              cl_command_queue* queue, cl_event* event = nullptr) {
  using namespace detail::compat;
  return submit({"GemmStridedBatched", kTypeOf<T>, queue, event}, [&](Call& call) {
    require(batch_count > 0, StatusCode::kInvalidBatchCount);
    const ProductShapes shapes = gemm_shapes(layout, a_transpose, b_transpose, m, n, k);
    return enqueue_gemm(
        {call.routine()}, call.stream(),
        {coefficient(alpha),
         call.strided(kA, shapes.a, {a_buffer, a_offset, a_ld}, a_stride, batch_count),
         call.strided(kB, shapes.b, {b_buffer, b_offset, b_ld}, b_stride, batch_count),
         coefficient(beta),
         call.strided(kC, shapes.c, {c_buffer, c_offset, c_ld}, c_stride, batch_count)});
  });
}

// NOLINTEND(readability-identifier-naming)

}  // namespace clblast::inline v1
