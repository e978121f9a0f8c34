#pragma once

#include <complex>
#include <concepts>

#include <clblast/compat/options.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/compat/level3.hpp>
#include <clblast/layout.hpp>
#include <clblast/side.hpp>
#include <clblast/status.hpp>
#include <clblast/triangle.hpp>

namespace clblast::inline v1 {

// NOLINTBEGIN(readability-identifier-naming): CLBlast's names.

/// C = alpha op(A) op(B) + beta C, with C m x n. Scratch is pooled, so `temp_buffer` is not used.
template <class T>
StatusCode Gemm(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n,
                size_t k, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                size_t b_offset, size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld,
                cl_command_queue* queue, cl_event* event = nullptr,
                [[maybe_unused]] cl_mem temp_buffer = nullptr) {
  using namespace detail::compat;
  return submit({"Gemm", kTypeOf<T>, queue, event}, [&](Call& call) {
    const ProductShapes shapes = gemm_shapes(layout, a_transpose, b_transpose, m, n, k);
    return enqueue_gemm({call.routine()}, call.stream(),
                        {coefficient(alpha), call.matrix(kA, shapes.a, {a_buffer, a_offset, a_ld}),
                         call.matrix(kB, shapes.b, {b_buffer, b_offset, b_ld}), coefficient(beta),
                         call.matrix(kC, shapes.c, {c_buffer, c_offset, c_ld})});
  });
}

/// Gemm needs no `temp_buffer`. This gives the bytes of one element, as OpenCL has no empty
/// buffers.
template <class T>
StatusCode GemmTempBufferSize(Layout /*layout*/, Transpose /*a_transpose*/,
                              Transpose /*b_transpose*/, size_t /*m*/, size_t /*n*/, size_t /*k*/,
                              size_t /*a_offset*/, size_t /*a_ld*/, size_t /*b_offset*/,
                              size_t /*b_ld*/, size_t /*c_offset*/, size_t /*c_ld*/,
                              cl_command_queue* queue, size_t& temp_buffer_size) {
  if (queue == nullptr || *queue == nullptr) return StatusCode::kInvalidCommandQueue;
  temp_buffer_size = sizeof(T);
  return StatusCode::kSuccess;
}

// C = alpha A B + beta C (kLeft) or alpha B A + beta C (kRight), with A symmetric or Hermitian.

template <class T>
StatusCode Symm(Layout layout, Side side, Triangle triangle, size_t m, size_t n, T alpha,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset,
                size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld,
                cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::symm({"Symm", detail::compat::kTypeOf<T>, queue, event},
                              detail::Symmetry::kSymmetric, layout, side, triangle, m, n, alpha,
                              {a_buffer, a_offset, a_ld}, {b_buffer, b_offset, b_ld}, beta,
                              {c_buffer, c_offset, c_ld});
}

template <class T>
StatusCode Hemm(Layout layout, Side side, Triangle triangle, size_t m, size_t n, T alpha,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset,
                size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld,
                cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::symm({"Hemm", detail::compat::kTypeOf<T>, queue, event},
                              detail::Symmetry::kHermitian, layout, side, triangle, m, n, alpha,
                              {a_buffer, a_offset, a_ld}, {b_buffer, b_offset, b_ld}, beta,
                              {c_buffer, c_offset, c_ld});
}

// In these four, A and B stand for op(A) and op(B), which are n x k.

/// C = alpha A A^T + beta C
template <class T>
StatusCode Syrk(Layout layout, Triangle triangle, Transpose a_transpose, size_t n, size_t k,
                T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer,
                size_t c_offset, size_t c_ld, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_k({"Syrk", detail::compat::kTypeOf<T>, queue, event}, 1,
                                detail::Symmetry::kSymmetric, layout, triangle, a_transpose, n, k,
                                alpha, {a_buffer, a_offset, a_ld}, {a_buffer, a_offset, a_ld}, beta,
                                {c_buffer, c_offset, c_ld});
}

/// C = alpha A A^H + beta C. T is the type of alpha and beta, and the elements are std::complex<T>.
template <std::floating_point T>
StatusCode Herk(Layout layout, Triangle triangle, Transpose a_transpose, size_t n, size_t k,
                T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer,
                size_t c_offset, size_t c_ld, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_k({"Herk", detail::compat::kTypeOf<std::complex<T>>, queue, event}, 1,
                                detail::Symmetry::kHermitian, layout, triangle, a_transpose, n, k,
                                alpha, {a_buffer, a_offset, a_ld}, {a_buffer, a_offset, a_ld}, beta,
                                {c_buffer, c_offset, c_ld});
}

/// C = alpha A B^T + alpha B A^T + beta C
template <class T>
StatusCode Syr2k(Layout layout, Triangle triangle, Transpose ab_transpose, size_t n, size_t k,
                 T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                 size_t b_offset, size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset,
                 size_t c_ld, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_k({"Syr2k", detail::compat::kTypeOf<T>, queue, event}, 2,
                                detail::Symmetry::kSymmetric, layout, triangle, ab_transpose, n, k,
                                alpha, {a_buffer, a_offset, a_ld}, {b_buffer, b_offset, b_ld}, beta,
                                {c_buffer, c_offset, c_ld});
}

/// C = alpha A B^H + conj(alpha) B A^H + beta C
template <class T, std::floating_point U>
StatusCode Her2k(Layout layout, Triangle triangle, Transpose ab_transpose, size_t n, size_t k,
                 T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                 size_t b_offset, size_t b_ld, U beta, cl_mem c_buffer, size_t c_offset,
                 size_t c_ld, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_k({"Her2k", detail::compat::kTypeOf<T>, queue, event}, 2,
                                detail::Symmetry::kHermitian, layout, triangle, ab_transpose, n, k,
                                alpha, {a_buffer, a_offset, a_ld}, {b_buffer, b_offset, b_ld}, beta,
                                {c_buffer, c_offset, c_ld});
}

/// B = alpha op(A) B (kLeft) or alpha B op(A) (kRight), with A triangular.
template <class T>
StatusCode Trmm(Layout layout, Side side, Triangle triangle, Transpose a_transpose,
                Diagonal diagonal, size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset,
                size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::triangular({"Trmm", detail::compat::kTypeOf<T>, queue, event},
                                    detail::TriangularOperation::kMultiply, layout, side, triangle,
                                    a_transpose, diagonal, m, n, alpha, {a_buffer, a_offset, a_ld},
                                    {b_buffer, b_offset, b_ld});
}

/// B = alpha op(A)^-1 B (kLeft) or alpha B op(A)^-1 (kRight), with A triangular.
template <class T>
StatusCode Trsm(Layout layout, Side side, Triangle triangle, Transpose a_transpose,
                Diagonal diagonal, size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset,
                size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::triangular({"Trsm", detail::compat::kTypeOf<T>, queue, event},
                                    detail::TriangularOperation::kSolve, layout, side, triangle,
                                    a_transpose, diagonal, m, n, alpha, {a_buffer, a_offset, a_ld},
                                    {b_buffer, b_offset, b_ld});
}

// NOLINTEND(readability-identifier-naming)

}  // namespace clblast::inline v1
