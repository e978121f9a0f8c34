#pragma once

#include <type_traits>
#include <utility>

#include <clblast/element.hpp>

#include "../device/host_array.hpp"
#include "../device/tiled.hpp"
#include "../errors.hpp"
#include "../options.hpp"

namespace netlib {

template <class T>
void gemm(const Entry& entry, Transpose transa, Transpose transb, Index m, Index n, Index k,
          T alpha, const T* a, Index lda, const T* b, Index ldb, T beta, T* c, Index ldc) {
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
  const Term term{coefficient(alpha), {dense(left)}, {dense(right)}};
  multiply_in_tiles(entry.name, {{term}, coefficient(beta), dense(result)});
}

/// A gemm that updates one triangle of C. Reference BLAS calls it gemmtr.
template <class T>
void gemmt(const Entry& entry, Triangle uplo, Transpose transa, Transpose transb, Index n, Index k,
           T alpha, const T* a, Index lda, const T* b, Index ldb, T beta, T* c, Index ldc) {
  const HostArray left = array(Shape::factor(entry.layout, transa, n, k), a, lda);
  const HostArray right = array(Shape::factor(entry.layout, transb, k, n), b, ldb);
  const HostArray result = array(Shape::triangle(entry.layout, uplo, n), c, ldc);
  if (!accepts(entry, {{1, is_valid(uplo)},
                       {2, is_valid(transa)},
                       {3, is_valid(transb)},
                       {4, n >= 0},
                       {5, k >= 0},
                       {8, has_valid_step(left)},
                       {10, has_valid_step(right)},
                       {13, has_valid_step(result)}}))
    return;
  const Term term{coefficient(alpha), {dense(left)}, {dense(right)}};
  multiply_in_tiles(entry.name, {{term}, coefficient(beta), dense(result)});
}

template <class T, Symmetry Kind>
void symm(const Entry& entry, Side side, Triangle uplo, Index m, Index n, T alpha, const T* a,
          Index lda, const T* b, Index ldb, T beta, T* c, Index ldc) {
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
  const Form form = Kind == Symmetry::kHermitian ? Form::kHermitian : Form::kSymmetric;
  Term term{coefficient(alpha), {dense(square), form}, {dense(other)}};
  if (side == Side::kRight) std::swap(term.a, term.b);
  multiply_in_tiles(entry.name, {{term}, coefficient(beta), dense(result)});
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

/// alpha A B^T, or alpha A B^H for a Hermitian update.
template <Symmetry Kind>
Term outer_product(const Coefficient& alpha, const HostArray& a, const HostArray& b) {
  return {alpha, {dense(a)}, {{b.data, mirrored(host_layout(b), Kind == Symmetry::kHermitian)}}};
}

template <class T, Symmetry Kind>
void syrk(const Entry& entry, Triangle uplo, Transpose trans, Index n, Index k,
          RealIfHermitian<T, Kind> alpha, const T* a, Index lda, RealIfHermitian<T, Kind> beta,
          T* c, Index ldc) {
  const HostArray factor = array(Shape::factor(entry.layout, trans, n, k), a, lda);
  const HostArray result = array(Shape::triangle(entry.layout, uplo, n), c, ldc);
  if (!accepts(entry, {{1, is_valid(uplo)},
                       {2, suits<T, Kind>(trans)},
                       {3, n >= 0},
                       {4, k >= 0},
                       {7, has_valid_step(factor)},
                       {10, has_valid_step(result)}}))
    return;
  const Term term = outer_product<Kind>(coefficient(alpha), factor, factor);
  multiply_in_tiles(entry.name,
                    {{term}, coefficient(beta), dense(result), Kind == Symmetry::kHermitian});
}

template <class T, Symmetry Kind>
void syr2k(const Entry& entry, Triangle uplo, Transpose trans, Index n, Index k, T alpha,
           const T* a, Index lda, const T* b, Index ldb, RealIfHermitian<T, Kind> beta, T* c,
           Index ldc) {
  const HostArray left = array(Shape::factor(entry.layout, trans, n, k), a, lda);
  const HostArray right = array(left.shape, b, ldb);
  const HostArray result = array(Shape::triangle(entry.layout, uplo, n), c, ldc);
  if (!accepts(entry, {{1, is_valid(uplo)},
                       {2, suits<T, Kind>(trans)},
                       {3, n >= 0},
                       {4, k >= 0},
                       {7, has_valid_step(left)},
                       {9, has_valid_step(right)},
                       {12, has_valid_step(result)}}))
    return;
  constexpr bool kIsHermitian = Kind == Symmetry::kHermitian;
  const Term first = outer_product<Kind>(coefficient(alpha), left, right);
  const Term second = outer_product<Kind>(conjugate_if(kIsHermitian, first.alpha), right, left);
  multiply_in_tiles(entry.name, {{first, second}, coefficient(beta), dense(result), kIsHermitian});
}

/// With kSolve, it is the solve.
template <class T, TriangularOperation Operation>
void trmm(const Entry& entry, Side side, Triangle uplo, Transpose trans, Diagonal diag, Index m,
          Index n, T alpha, const T* a, Index lda, T* b, Index ldb) {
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
                       {11, has_valid_step(result)}}))
    return;
  // B A is (A^T B^T)^T.
  const auto on_left = [&](const HostArray& operand) -> HostMatrix {
    const Matrix layout = host_layout(operand);
    return {operand.data, side == Side::kLeft ? layout : transpose(layout)};
  };
  apply_triangle_in_tiles(entry.name, Operation, coefficient(alpha), on_left(square),
                          on_left(result));
}

}  // namespace netlib
