#pragma once

#include <algorithm>
#include <initializer_list>
#include <vector>

#include <clblast/clblast.hpp>

#include "../netlib/device/accelerator.hpp"
#include "../netlib/device/whole_copies.hpp"
#include "../netlib/errors.hpp"
#include "../netlib/offload/demand.hpp"
#include "lu.hpp"

namespace netlib {

/// As in BLAS, but LAPACK also stores the bad argument's position, negated, in `info`.
inline bool accepts(const Entry& entry, std::initializer_list<Requirement> requirements,
                    int* info) {
  *info = -first_unmet(requirements);
  return accepts(entry, requirements);
}

/// LAPACK's `info`: where U's diagonal has its first zero, from 1, or else 0.
template <class T>
int first_zero_pivot(Index order, const T* a, Index lda) {
  for (Index j = 0; j < order; ++j)
    if (exactly(a[j + j * lda]) == 0) return static_cast<int>(j + 1);
  return 0;
}

/// Factors the m x n matrix A. Unless it is singular, B = A^-1 B, which has columns only if A is
/// square. It returns LAPACK's `info`.
template <class T>
int factor_and_solve(Index m, Index n, T* a, Index lda, int* ipiv, Index nrhs, T* b, Index ldb) {
  if (m == 0 || n == 0) return 0;
  const HostMatrix host_a = dense(array(Shape::general(Layout::kColMajor, m, n), a, lda));
  const HostMatrix host_b = dense(array(Shape::general(Layout::kColMajor, m, nrhs), b, ldb));
  int info = 0;
  as_device_work([&] {
    Accelerator& first = *accelerators().front();
    first.lanes.lend(first.device, [&](const Lane& lane) {
      const Queue& q = lane.queue();
      // Factoring [A B] leaves L^-1 P B in the place of B.
      const auto both = Buffer<T>(q, m * (n + nrhs)).matrix(m, n + nrhs, Layout::kColMajor);
      const auto factors = both.block(0, 0, m, n);
      const auto solution = both.block(0, n, m, nrhs);
      upload_whole(lane.stream(), host_a, describe(factors));
      upload_whole(lane.stream(), host_b, describe(solution));

      const std::vector<int> pivots = factor_lu(q, both);
      if (nrhs > 0) trsm(q, Side::kLeft, 1, upper(factors), solution).wait();

      without_fallback([&] {
        download_whole(lane.stream(), describe(factors), host_a);
        std::copy(pivots.begin(), pivots.end(), ipiv);
        info = first_zero_pivot(std::min(m, n), a, lda);
        if (info == 0) download_whole(lane.stream(), describe(solution), host_b);
      });
    });
  });
  return info;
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

/// What an LU of `columns` columns would ask of a device. All of its elements go there and back.
template <class T>
Demand lu_demand(double multiply_adds, double elements, Index columns) {
  // Pivoting keeps either side at about half of its speed in gemm.
  constexpr double kSlowdown = 2;
  Demand demand = demand_of<T>(T{1}, multiply_adds, 0, elements);
  demand.flops *= kSlowdown;
  demand.launches = as_double(columns);
  return demand;
}

template <class T>
Demand getrf_demand(Index m, Index n, auto...) {
  const double k = as_double(std::min(m, n));
  return lu_demand<T>(k * k * (as_double(std::max(m, n)) - k / 3) / 2, as_double(m) * as_double(n),
                      std::min(m, n));
}

template <class T>
Demand gesv_demand(Index n, Index nrhs, auto...) {
  const double order = as_double(n);
  const double columns = as_double(nrhs);
  return lu_demand<T>(order * order * (order / 3 + columns), order * (order + columns), n);
}

}  // namespace netlib
