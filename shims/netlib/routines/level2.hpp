#pragma once

#include <clblast/detail/api/engine.hpp>
#include <clblast/element.hpp>

#include "../device/accelerator.hpp"
#include "../device/host_array.hpp"
#include "../errors.hpp"
#include "../options.hpp"

// Each routine checks its arguments and hands over to its family. On real types Hermitian means
// symmetric, so hemv is also symv, and so on.

namespace netlib {

template <class T>
void matvec(const Entry& entry, Symmetry symmetry, T alpha, const HostArray& a, const T* x,
            Index incx, T beta, T* y, Index incy) {
  const bool has_product = exactly(alpha) != 0;
  if (a.shape.is_empty() || (!has_product && exactly(beta) == 1)) return;
  on_device([&](Workspace& device) {
    const Matrix matrix = device.input(a, has_product);
    return enqueue_matvec(
        entry.name, device.stream(),
        {coefficient(alpha), matrix, symmetry,
         device.input(vector(matrix.cols, x, incx), has_product), coefficient(beta),
         device.output(vector(matrix.rows, y, incy), exactly(beta) != 0)});
  });
}

template <class T>
void gemv(const Entry& entry, Transpose trans, Index m, Index n, T alpha, const T* a, Index lda,
          const T* x, Index incx, T beta, T* y, Index incy) {
  const HostArray matrix = array(Shape::general(entry.layout, m, n).op(trans), a, lda);
  if (accepts(entry, {{1, is_valid(trans)},
                      {2, m >= 0},
                      {3, n >= 0},
                      {6, has_valid_step(matrix)},
                      {8, incx != 0},
                      {11, incy != 0}}))
    matvec(entry, Symmetry::kNone, alpha, matrix, x, incx, beta, y, incy);
}

template <class T>
void gbmv(const Entry& entry, Transpose trans, Index m, Index n, Index kl, Index ku, T alpha,
          const T* a, Index lda, const T* x, Index incx, T beta, T* y, Index incy) {
  const HostArray matrix = array(Shape::general(entry.layout, m, n).band(kl, ku).op(trans), a, lda);
  if (accepts(entry, {{1, is_valid(trans)},
                      {2, m >= 0},
                      {3, n >= 0},
                      {4, kl >= 0},
                      {5, ku >= 0},
                      {8, has_valid_step(matrix)},
                      {10, incx != 0},
                      {13, incy != 0}}))
    matvec(entry, Symmetry::kNone, alpha, matrix, x, incx, beta, y, incy);
}

template <class T>
void hemv(const Entry& entry, Triangle uplo, Index n, T alpha, const T* a, Index lda, const T* x,
          Index incx, T beta, T* y, Index incy) {
  const HostArray matrix = array(Shape::triangle(entry.layout, uplo, n), a, lda);
  if (accepts(entry, {{1, is_valid(uplo)},
                      {2, n >= 0},
                      {5, has_valid_step(matrix)},
                      {7, incx != 0},
                      {10, incy != 0}}))
    matvec(entry, Symmetry::kHermitian, alpha, matrix, x, incx, beta, y, incy);
}

template <class T>
void hbmv(const Entry& entry, Triangle uplo, Index n, Index k, T alpha, const T* a, Index lda,
          const T* x, Index incx, T beta, T* y, Index incy) {
  const HostArray matrix = array(Shape::triangle(entry.layout, uplo, n).band(k), a, lda);
  if (accepts(entry, {{1, is_valid(uplo)},
                      {2, n >= 0},
                      {3, k >= 0},
                      {6, has_valid_step(matrix)},
                      {8, incx != 0},
                      {11, incy != 0}}))
    matvec(entry, Symmetry::kHermitian, alpha, matrix, x, incx, beta, y, incy);
}

template <class T>
void hpmv(const Entry& entry, Triangle uplo, Index n, T alpha, const T* ap, const T* x, Index incx,
          T beta, T* y, Index incy) {
  const HostArray matrix = array(Shape::triangle(entry.layout, uplo, n).packed(), ap);
  if (accepts(entry, {{1, is_valid(uplo)}, {2, n >= 0}, {6, incx != 0}, {9, incy != 0}}))
    matvec(entry, Symmetry::kHermitian, alpha, matrix, x, incx, beta, y, incy);
}

// With kSolve, these three are the solves.

inline void triangular(const Entry& entry, TriangularOperation operation, const HostArray& a,
                       const HostArray& x) {
  if (a.shape.is_empty()) return;
  on_device([&](Workspace& device) {
    const Matrix matrix = device.input(a);
    return enqueue_triangular(entry.name, device.stream(), operation, matrix, device.output(x));
  });
}

template <class T, TriangularOperation Operation>
void trmv(const Entry& entry, Triangle uplo, Transpose trans, Diagonal diag, Index n, const T* a,
          Index lda, T* x, Index incx) {
  const HostArray matrix = array(Shape::triangle(entry.layout, uplo, n, diag).op(trans), a, lda);
  if (accepts(entry, {{1, is_valid(uplo)},
                      {2, is_valid(trans)},
                      {3, is_valid(diag)},
                      {4, n >= 0},
                      {6, has_valid_step(matrix)},
                      {8, incx != 0}}))
    triangular(entry, Operation, matrix, vector(n, x, incx));
}

template <class T, TriangularOperation Operation>
void tbmv(const Entry& entry, Triangle uplo, Transpose trans, Diagonal diag, Index n, Index k,
          const T* a, Index lda, T* x, Index incx) {
  const HostArray matrix =
      array(Shape::triangle(entry.layout, uplo, n, diag).band(k).op(trans), a, lda);
  if (accepts(entry, {{1, is_valid(uplo)},
                      {2, is_valid(trans)},
                      {3, is_valid(diag)},
                      {4, n >= 0},
                      {5, k >= 0},
                      {7, has_valid_step(matrix)},
                      {9, incx != 0}}))
    triangular(entry, Operation, matrix, vector(n, x, incx));
}

template <class T, TriangularOperation Operation>
void tpmv(const Entry& entry, Triangle uplo, Transpose trans, Diagonal diag, Index n, const T* ap,
          T* x, Index incx) {
  const HostArray matrix =
      array(Shape::triangle(entry.layout, uplo, n, diag).packed().op(trans), ap);
  if (accepts(entry, {{1, is_valid(uplo)},
                      {2, is_valid(trans)},
                      {3, is_valid(diag)},
                      {4, n >= 0},
                      {7, incx != 0}}))
    triangular(entry, Operation, matrix, vector(n, x, incx));
}

/// A Hermitian update of rank 1 has x as y too.
inline void rank_update(const Entry& entry, int rank, Symmetry symmetry, const Coefficient& alpha,
                        const HostArray& x, const HostArray& y, const HostArray& a,
                        bool conjugates_y = false) {
  if (a.shape.is_empty() || is_known(alpha, 0)) return;
  on_device([&](Workspace& device) {
    const Matrix left = device.input(x);
    const Matrix right = &y == &x ? left : device.input(y);
    return enqueue_rank_update(
        entry.name, device.stream(),
        {rank, symmetry, alpha, left, conjugate_if(conjugates_y, right), device.output(a)});
  });
}

template <class T, bool ConjugatesY = false>
void ger(const Entry& entry, Index m, Index n, T alpha, const T* x, Index incx, const T* y,
         Index incy, T* a, Index lda) {
  const HostArray matrix = array(Shape::general(entry.layout, m, n), a, lda);
  if (accepts(
          entry,
          {{1, m >= 0}, {2, n >= 0}, {5, incx != 0}, {7, incy != 0}, {9, has_valid_step(matrix)}}))
    rank_update(entry, 1, Symmetry::kNone, coefficient(alpha), vector(m, x, incx),
                vector(n, y, incy), matrix, ConjugatesY);
}

template <class T>
void her(const Entry& entry, Triangle uplo, Index n, Real<T> alpha, const T* x, Index incx, T* a,
         Index lda) {
  const HostArray matrix = array(Shape::triangle(entry.layout, uplo, n), a, lda);
  const HostArray xs = vector(n, x, incx);
  if (accepts(entry,
              {{1, is_valid(uplo)}, {2, n >= 0}, {5, incx != 0}, {7, has_valid_step(matrix)}}))
    rank_update(entry, 1, Symmetry::kHermitian, coefficient(alpha), xs, xs, matrix);
}

template <class T>
void hpr(const Entry& entry, Triangle uplo, Index n, Real<T> alpha, const T* x, Index incx, T* ap) {
  const HostArray matrix = array(Shape::triangle(entry.layout, uplo, n).packed(), ap);
  const HostArray xs = vector(n, x, incx);
  if (accepts(entry, {{1, is_valid(uplo)}, {2, n >= 0}, {5, incx != 0}}))
    rank_update(entry, 1, Symmetry::kHermitian, coefficient(alpha), xs, xs, matrix);
}

template <class T>
void her2(const Entry& entry, Triangle uplo, Index n, T alpha, const T* x, Index incx, const T* y,
          Index incy, T* a, Index lda) {
  const HostArray matrix = array(Shape::triangle(entry.layout, uplo, n), a, lda);
  if (accepts(entry, {{1, is_valid(uplo)},
                      {2, n >= 0},
                      {5, incx != 0},
                      {7, incy != 0},
                      {9, has_valid_step(matrix)}}))
    rank_update(entry, 2, Symmetry::kHermitian, coefficient(alpha), vector(n, x, incx),
                vector(n, y, incy), matrix);
}

template <class T>
void hpr2(const Entry& entry, Triangle uplo, Index n, T alpha, const T* x, Index incx, const T* y,
          Index incy, T* ap) {
  const HostArray matrix = array(Shape::triangle(entry.layout, uplo, n).packed(), ap);
  if (accepts(entry, {{1, is_valid(uplo)}, {2, n >= 0}, {5, incx != 0}, {7, incy != 0}}))
    rank_update(entry, 2, Symmetry::kHermitian, coefficient(alpha), vector(n, x, incx),
                vector(n, y, incy), matrix);
}

}  // namespace netlib
