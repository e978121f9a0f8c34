#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <span>

#include <clblast/clblast.hpp>

#include "../netlib/device/accelerator.hpp"
#include "../netlib/errors.hpp"
#include "../netlib/offload/demand.hpp"
#include "../netlib/offload/other_blas.hpp"
#include "lu.hpp"

namespace netlib {

/// As in BLAS, but LAPACK also stores the bad argument's position, negated, in `info`.
inline bool accepts(const Entry& entry, std::initializer_list<Requirement> requirements,
                    int* info) {
  *info = -first_unmet(requirements);
  return accepts(entry, requirements);
}

template <class T>
Getrf<T>* other_getrf() {
  constexpr bool kIsDouble = sizeof(Real<T>) == sizeof(double);
  constexpr const char* kComplexName = kIsDouble ? "zgetrf_" : "cgetrf_";
  constexpr const char* kRealName = kIsDouble ? "dgetrf_" : "sgetrf_";
  return reinterpret_cast<Getrf<T>*>(
      definition_in_other_blas(ComplexElement<T> ? kComplexName : kRealName));
}

/// Calls `copy(block, elements)` for each block of A's columns that has no gaps in the array.
template <class T, class Copy>
void for_each_run(const MatrixView<T>& a, T* array, Index leading_dimension, Copy copy) {
  const Index width = leading_dimension == a.rows() ? a.cols() : 1;
  for (Index col = 0; col < a.cols(); col += width) {
    copy(a.block(0, col, a.rows(), width),
         std::span(array + col * leading_dimension, static_cast<std::size_t>(a.rows() * width)));
  }
}

/// Factors the m x n matrix A. Unless it is singular, B = A^-1 B, which has columns only if A is
/// square. It returns LAPACK's `info`.
template <class T>
int factor_and_solve(Index m, Index n, T* a, Index lda, int* ipiv, Index nrhs, T* b, Index ldb) {
  if (m == 0 || n == 0) return 0;
  return as_device_work([&] {
    const Queue q(accelerators().front()->device);
    // Factoring [A B] leaves L^-1 P B in the place of B.
    const auto both = Buffer<T>(q, m * (n + nrhs)).matrix(m, n + nrhs, Layout::kColMajor);
    const auto factors = both.block(0, 0, m, n);
    const auto solution = both.block(0, n, m, nrhs);
    const auto upload = [&](const auto& block, auto run) {
      block.write(q, run, Layout::kColMajor);
    };
    for_each_run(factors, a, lda, upload);
    for_each_run(solution, b, ldb, upload);

    const int info = factor_lu(q, both, ipiv, other_getrf<T>());
    const bool has_solution = nrhs > 0 && info == 0;
    if (has_solution) trsm(q, Side::kLeft, 1, upper(factors), solution);

    const auto download = [&](const auto& block, auto run) {
      block.read(q, run, Layout::kColMajor);
    };
    without_fallback([&] {
      for_each_run(factors, a, lda, download);
      if (has_solution) for_each_run(solution, b, ldb, download);
    });
    return info;
  });
}

template <class T>
void getrf(const Entry& entry, Index m, Index n, T* a, Index lda, int* ipiv, int* info) {
  if (accepts(entry, {{1, m >= 0}, {2, n >= 0}, {4, lda >= std::max<Index>(m, 1)}}, info))
    *info = factor_and_solve<T>(m, n, a, lda, ipiv, 0, nullptr, m);
}

template <class T>
void gesv(const Entry& entry, Index n, Index nrhs, T* a, Index lda, int* ipiv, T* b, Index ldb,
          int* info) {
  const Index least = std::max<Index>(n, 1);
  if (accepts(entry, {{1, n >= 0}, {2, nrhs >= 0}, {4, lda >= least}, {7, ldb >= least}}, info))
    *info = factor_and_solve(n, n, a, lda, ipiv, nrhs, b, ldb);
}

// What these calls would ask of a device. The panels' round trips are counted as inputs.

template <class T>
Demand getrf_demand(Index m, Index n, auto...) {
  const double k = as_double(std::min(m, n));
  const double elements = as_double(m) * as_double(n);
  const double multiply_adds = k * k * (as_double(std::max(m, n)) - k / 3) / 2;
  return demand_of<T>(T{1}, multiply_adds, k * (2 * as_double(m) - k), elements);
}

template <class T>
Demand gesv_demand(Index n, Index nrhs, auto...) {
  const double order = as_double(n);
  const double columns = as_double(nrhs);
  return demand_of<T>(T{1}, order * order * (order / 3 + columns), order * order,
                      order * (order + columns));
}

}  // namespace netlib
