#pragma once

#include <complex>
#include <concepts>

#include <clblast/compat/options.hpp>
#include <clblast/detail/compat/level2.hpp>
#include <clblast/layout.hpp>
#include <clblast/status.hpp>
#include <clblast/triangle.hpp>

// In a name, b stands for a band and p for a packed triangle.

namespace clblast::inline v1 {

// NOLINTBEGIN(readability-identifier-naming): CLBlast's names.

// y = alpha op(A) x + beta y, with A m x n.

template <class T>
StatusCode Gemv(Layout layout, Transpose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::matvec(
      {"Gemv", detail::compat::kTypeOf<T>, queue, event}, detail::Symmetry::kNone,
      detail::Shape::general(layout, m, n).op(a_transpose), alpha, {a_buffer, a_offset, a_ld},
      {x_buffer, x_offset, x_inc}, beta, {y_buffer, y_offset, y_inc});
}

template <class T>
StatusCode Gbmv(Layout layout, Transpose a_transpose, size_t m, size_t n, size_t kl, size_t ku,
                T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer,
                size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::matvec(
      {"Gbmv", detail::compat::kTypeOf<T>, queue, event}, detail::Symmetry::kNone,
      detail::Shape::general(layout, m, n).band(kl, ku).op(a_transpose), alpha,
      {a_buffer, a_offset, a_ld}, {x_buffer, x_offset, x_inc}, beta, {y_buffer, y_offset, y_inc});
}

// y = alpha A x + beta y, with A Hermitian.

template <class T>
StatusCode Hemv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::matvec(
      {"Hemv", detail::compat::kTypeOf<T>, queue, event}, detail::Symmetry::kHermitian,
      detail::Shape::triangle(layout, triangle, n), alpha, {a_buffer, a_offset, a_ld},
      {x_buffer, x_offset, x_inc}, beta, {y_buffer, y_offset, y_inc});
}

template <class T>
StatusCode Hbmv(Layout layout, Triangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::matvec(
      {"Hbmv", detail::compat::kTypeOf<T>, queue, event}, detail::Symmetry::kHermitian,
      detail::Shape::triangle(layout, triangle, n).band(k), alpha, {a_buffer, a_offset, a_ld},
      {x_buffer, x_offset, x_inc}, beta, {y_buffer, y_offset, y_inc});
}

template <class T>
StatusCode Hpmv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem ap_buffer,
                size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::matvec(
      {"Hpmv", detail::compat::kTypeOf<T>, queue, event}, detail::Symmetry::kHermitian,
      detail::Shape::triangle(layout, triangle, n).packed(), alpha, {ap_buffer, ap_offset},
      {x_buffer, x_offset, x_inc}, beta, {y_buffer, y_offset, y_inc});
}

// y = alpha A x + beta y, with A symmetric.

template <class T>
StatusCode Symv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::matvec(
      {"Symv", detail::compat::kTypeOf<T>, queue, event}, detail::Symmetry::kSymmetric,
      detail::Shape::triangle(layout, triangle, n), alpha, {a_buffer, a_offset, a_ld},
      {x_buffer, x_offset, x_inc}, beta, {y_buffer, y_offset, y_inc});
}

template <class T>
StatusCode Sbmv(Layout layout, Triangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::matvec(
      {"Sbmv", detail::compat::kTypeOf<T>, queue, event}, detail::Symmetry::kSymmetric,
      detail::Shape::triangle(layout, triangle, n).band(k), alpha, {a_buffer, a_offset, a_ld},
      {x_buffer, x_offset, x_inc}, beta, {y_buffer, y_offset, y_inc});
}

template <class T>
StatusCode Spmv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem ap_buffer,
                size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::matvec(
      {"Spmv", detail::compat::kTypeOf<T>, queue, event}, detail::Symmetry::kSymmetric,
      detail::Shape::triangle(layout, triangle, n).packed(), alpha, {ap_buffer, ap_offset},
      {x_buffer, x_offset, x_inc}, beta, {y_buffer, y_offset, y_inc});
}

// x = op(A) x, with A triangular.

template <class T>
StatusCode Trmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                size_t n, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer,
                size_t x_offset, size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::triangular(
      {"Trmv", detail::compat::kTypeOf<T>, queue, event}, detail::TriangularOperation::kMultiply,
      detail::Shape::triangle(layout, triangle, n, diagonal).op(a_transpose),
      {a_buffer, a_offset, a_ld}, {x_buffer, x_offset, x_inc});
}

template <class T>
StatusCode Tbmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                size_t n, size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer,
                size_t x_offset, size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::triangular(
      {"Tbmv", detail::compat::kTypeOf<T>, queue, event}, detail::TriangularOperation::kMultiply,
      detail::Shape::triangle(layout, triangle, n, diagonal).band(k).op(a_transpose),
      {a_buffer, a_offset, a_ld}, {x_buffer, x_offset, x_inc});
}

template <class T>
StatusCode Tpmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                size_t n, cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::triangular(
      {"Tpmv", detail::compat::kTypeOf<T>, queue, event}, detail::TriangularOperation::kMultiply,
      detail::Shape::triangle(layout, triangle, n, diagonal).packed().op(a_transpose),
      {ap_buffer, ap_offset}, {x_buffer, x_offset, x_inc});
}

// x = op(A)^-1 x, with A triangular.

template <class T>
StatusCode Trsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                size_t n, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer,
                size_t x_offset, size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::triangular(
      {"Trsv", detail::compat::kTypeOf<T>, queue, event}, detail::TriangularOperation::kSolve,
      detail::Shape::triangle(layout, triangle, n, diagonal).op(a_transpose),
      {a_buffer, a_offset, a_ld}, {x_buffer, x_offset, x_inc});
}

template <class T>
StatusCode Tbsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                size_t n, size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer,
                size_t x_offset, size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::triangular(
      {"Tbsv", detail::compat::kTypeOf<T>, queue, event}, detail::TriangularOperation::kSolve,
      detail::Shape::triangle(layout, triangle, n, diagonal).band(k).op(a_transpose),
      {a_buffer, a_offset, a_ld}, {x_buffer, x_offset, x_inc});
}

template <class T>
StatusCode Tpsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                size_t n, cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::triangular(
      {"Tpsv", detail::compat::kTypeOf<T>, queue, event}, detail::TriangularOperation::kSolve,
      detail::Shape::triangle(layout, triangle, n, diagonal).packed().op(a_transpose),
      {ap_buffer, ap_offset}, {x_buffer, x_offset, x_inc});
}

/// A = A + alpha x y^T
template <class T>
StatusCode Ger(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer,
               size_t a_offset, size_t a_ld, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_update({"Ger", detail::compat::kTypeOf<T>, queue, event}, 1,
                                     detail::Symmetry::kNone, detail::Shape::general(layout, m, n),
                                     alpha, {x_buffer, x_offset, x_inc},
                                     {y_buffer, y_offset, y_inc}, {a_buffer, a_offset, a_ld});
}

/// Ger, by its name for complex types.
template <class T>
StatusCode Geru(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_update({"Geru", detail::compat::kTypeOf<T>, queue, event}, 1,
                                     detail::Symmetry::kNone, detail::Shape::general(layout, m, n),
                                     alpha, {x_buffer, x_offset, x_inc},
                                     {y_buffer, y_offset, y_inc}, {a_buffer, a_offset, a_ld});
}

/// A = A + alpha x y^H
template <class T>
StatusCode Gerc(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_update(
      {"Gerc", detail::compat::kTypeOf<T>, queue, event}, 1, detail::Symmetry::kNone,
      detail::Shape::general(layout, m, n), alpha, {x_buffer, x_offset, x_inc},
      {y_buffer, y_offset, y_inc}, {a_buffer, a_offset, a_ld}, /*conjugates_y=*/true);
}

// A = A + alpha x x^H. T is alpha's type, and the elements are std::complex<T>.

template <std::floating_point T>
StatusCode Her(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
               size_t x_offset, size_t x_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,
               cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_update(
      {"Her", detail::compat::kTypeOf<std::complex<T>>, queue, event}, 1,
      detail::Symmetry::kHermitian, detail::Shape::triangle(layout, triangle, n), alpha,
      {x_buffer, x_offset, x_inc}, {x_buffer, x_offset, x_inc}, {a_buffer, a_offset, a_ld});
}

template <std::floating_point T>
StatusCode Hpr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
               size_t x_offset, size_t x_inc, cl_mem ap_buffer, size_t ap_offset,
               cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_update(
      {"Hpr", detail::compat::kTypeOf<std::complex<T>>, queue, event}, 1,
      detail::Symmetry::kHermitian, detail::Shape::triangle(layout, triangle, n).packed(), alpha,
      {x_buffer, x_offset, x_inc}, {x_buffer, x_offset, x_inc}, {ap_buffer, ap_offset});
}

// A = A + alpha x y^H + conj(alpha) y x^H

template <class T>
StatusCode Her2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::rank_update(
      {"Her2", detail::compat::kTypeOf<T>, queue, event}, 2, detail::Symmetry::kHermitian,
      detail::Shape::triangle(layout, triangle, n), alpha, {x_buffer, x_offset, x_inc},
      {y_buffer, y_offset, y_inc}, {a_buffer, a_offset, a_ld});
}

template <class T>
StatusCode Hpr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                cl_mem ap_buffer, size_t ap_offset, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::rank_update(
      {"Hpr2", detail::compat::kTypeOf<T>, queue, event}, 2, detail::Symmetry::kHermitian,
      detail::Shape::triangle(layout, triangle, n).packed(), alpha, {x_buffer, x_offset, x_inc},
      {y_buffer, y_offset, y_inc}, {ap_buffer, ap_offset});
}

// A = A + alpha x x^T

template <class T>
StatusCode Syr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
               size_t x_offset, size_t x_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,
               cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_update(
      {"Syr", detail::compat::kTypeOf<T>, queue, event}, 1, detail::Symmetry::kSymmetric,
      detail::Shape::triangle(layout, triangle, n), alpha, {x_buffer, x_offset, x_inc},
      {x_buffer, x_offset, x_inc}, {a_buffer, a_offset, a_ld});
}

template <class T>
StatusCode Spr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
               size_t x_offset, size_t x_inc, cl_mem ap_buffer, size_t ap_offset,
               cl_command_queue* queue, cl_event* event = nullptr) {
  return detail::compat::rank_update(
      {"Spr", detail::compat::kTypeOf<T>, queue, event}, 1, detail::Symmetry::kSymmetric,
      detail::Shape::triangle(layout, triangle, n).packed(), alpha, {x_buffer, x_offset, x_inc},
      {x_buffer, x_offset, x_inc}, {ap_buffer, ap_offset});
}

// A = A + alpha x y^T + alpha y x^T

template <class T>
StatusCode Syr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::rank_update(
      {"Syr2", detail::compat::kTypeOf<T>, queue, event}, 2, detail::Symmetry::kSymmetric,
      detail::Shape::triangle(layout, triangle, n), alpha, {x_buffer, x_offset, x_inc},
      {y_buffer, y_offset, y_inc}, {a_buffer, a_offset, a_ld});
}

template <class T>
StatusCode Spr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer,
                size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc,
                cl_mem ap_buffer, size_t ap_offset, cl_command_queue* queue,
                cl_event* event = nullptr) {
  return detail::compat::rank_update(
      {"Spr2", detail::compat::kTypeOf<T>, queue, event}, 2, detail::Symmetry::kSymmetric,
      detail::Shape::triangle(layout, triangle, n).packed(), alpha, {x_buffer, x_offset, x_inc},
      {y_buffer, y_offset, y_inc}, {ap_buffer, ap_offset});
}

// NOLINTEND(readability-identifier-naming)

}  // namespace clblast::inline v1
