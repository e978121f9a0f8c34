#pragma once

#include <type_traits>

#include <clblast/detail/api/engine.hpp>
#include <clblast/element.hpp>

#include "errors.hpp"
#include "host_array.hpp"
#include "options.hpp"
#include "workspace.hpp"

namespace netlib {

/// C = alpha (what `enqueue(stream, problem)` makes of A and B) + beta C. B may be A itself.
template <class Enqueue>
void product(const Coefficient& alpha, const HostArray& a, const HostArray& b,
             const Coefficient& beta, const HostArray& c, Enqueue enqueue) {
  const bool has_product = !is_known(alpha, 0) && !a.shape.is_empty();
  if (c.shape.is_empty() || (!has_product && is_known(beta, 1))) return;
  on_device([&](Workspace& device) {
    const Matrix left = device.input(a, has_product);
    const Matrix right = &b == &a ? left : device.input(b, has_product);
    return enqueue(device.stream(),
                   {alpha, left, right, beta, device.output(c, !is_known(beta, 0))});
  });
}

template <class T>
void gemm(const Entry& entry, Transpose transa, Transpose transb, int m, int n, int k, T alpha,
          const T* a, int lda, const T* b, int ldb, T beta, T* c, int ldc) {
  const HostArray left = array(Shape::factor(entry.layout, transa, m, k), a, lda);
  const HostArray right = array(Shape::factor(entry.layout, transb, k, n), b, ldb);
  const HostArray result = array(Shape::general(entry.layout, m, n), c, ldc);
  if (!accepts(entry, {{1, is_valid(transa)},
                       {2, is_valid(transb)},
                       {3, m >= 0},
                       {4, n >= 0},
                       {5, k >= 0},
                       {8, has_valid_step(left)},
                       {10, has_valid_step(right)},
                       {13, has_valid_step(result)}}))
    return;
  product(coefficient(alpha), left, right, coefficient(beta), result,
          [&](const Stream& stream, const GemmProblem& problem) {
            return enqueue_gemm({entry.name}, stream, problem);
          });
}

template <class T, Symmetry Kind>
void symm(const Entry& entry, Side side, Triangle uplo, int m, int n, T alpha, const T* a, int lda,
          const T* b, int ldb, T beta, T* c, int ldc) {
  const HostArray square =
      array(Shape::triangle(entry.layout, uplo, side == Side::kLeft ? m : n), a, lda);
  const HostArray other = array(Shape::general(entry.layout, m, n), b, ldb);
  const HostArray result = array(other.shape, c, ldc);
  if (!accepts(entry, {{1, is_valid(side)},
                       {2, is_valid(uplo)},
                       {3, m >= 0},
                       {4, n >= 0},
                       {7, has_valid_step(square)},
                       {9, has_valid_step(other)},
                       {12, has_valid_step(result)}}))
    return;
  product(coefficient(alpha), square, other, coefficient(beta), result,
          [&](const Stream& stream, const GemmProblem& problem) {
            return enqueue_symm(entry.name, stream, side, Kind, problem);
          });
}

/// The type of a coefficient that must be real in a Hermitian update.
template <class T, Symmetry Kind>
using RealIfHermitian = std::conditional_t<Kind == Symmetry::kHermitian, Real<T>, T>;

/// A complex update takes only the transposition that keeps its symmetry.
template <class T, Symmetry Kind>
constexpr bool suits(Transpose trans) {
  const Transpose other = Kind == Symmetry::kHermitian ? Transpose::kYes : Transpose::kConjugate;
  return is_valid(trans) && (RealElement<T> || trans != other);
}

inline auto update(const Entry& entry, int rank, Symmetry symmetry) {
  return [=](const Stream& stream, const GemmProblem& problem) {
    return enqueue_rank_k(entry.name, stream, rank, symmetry, problem);
  };
}

template <class T, Symmetry Kind>
void syrk(const Entry& entry, Triangle uplo, Transpose trans, int n, int k,
          RealIfHermitian<T, Kind> alpha, const T* a, int lda, RealIfHermitian<T, Kind> beta, T* c,
          int ldc) {
  const HostArray factor = array(Shape::factor(entry.layout, trans, n, k), a, lda);
  const HostArray result = array(Shape::triangle(entry.layout, uplo, n), c, ldc);
  if (accepts(entry, {{1, is_valid(uplo)},
                      {2, suits<T, Kind>(trans)},
                      {3, n >= 0},
                      {4, k >= 0},
                      {7, has_valid_step(factor)},
                      {10, has_valid_step(result)}}))
    product(coefficient(alpha), factor, factor, coefficient(beta), result, update(entry, 1, Kind));
}

template <class T, Symmetry Kind>
void syr2k(const Entry& entry, Triangle uplo, Transpose trans, int n, int k, T alpha, const T* a,
           int lda, const T* b, int ldb, RealIfHermitian<T, Kind> beta, T* c, int ldc) {
  const HostArray left = array(Shape::factor(entry.layout, trans, n, k), a, lda);
  const HostArray right = array(left.shape, b, ldb);
  const HostArray result = array(Shape::triangle(entry.layout, uplo, n), c, ldc);
  if (accepts(entry, {{1, is_valid(uplo)},
                      {2, suits<T, Kind>(trans)},
                      {3, n >= 0},
                      {4, k >= 0},
                      {7, has_valid_step(left)},
                      {9, has_valid_step(right)},
                      {12, has_valid_step(result)}}))
    product(coefficient(alpha), left, right, coefficient(beta), result, update(entry, 2, Kind));
}

/// With kSolve, it is the solve.
template <class T, TriangularOperation Operation>
void trmm(const Entry& entry, Side side, Triangle uplo, Transpose trans, Diagonal diag, int m,
          int n, T alpha, const T* a, int lda, T* b, int ldb) {
  const HostArray square = array(
      Shape::triangle(entry.layout, uplo, side == Side::kLeft ? m : n, diag).op(trans), a, lda);
  const HostArray result = array(Shape::general(entry.layout, m, n), b, ldb);
  if (!accepts(entry, {{1, is_valid(side)},
                       {2, is_valid(uplo)},
                       {3, is_valid(trans)},
                       {4, is_valid(diag)},
                       {5, m >= 0},
                       {6, n >= 0},
                       {9, has_valid_step(square)},
                       {11, has_valid_step(result)}}) ||
      result.shape.is_empty())
    return;
  on_device([&](Workspace& device) {
    const bool is_read = exactly(alpha) != 0;
    return enqueue_triangular(
        entry.name, device.stream(), Operation, side,
        {coefficient(alpha), device.input(square, is_read), device.output(result, is_read)});
  });
}

}  // namespace netlib
