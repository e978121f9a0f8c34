#pragma once

#include <algorithm>
#include <cstdint>

#include "../netlib/options.hpp"
#include "device_call.hpp"

namespace netlib {

/// With no right-hand sides, this is getrf. B stays as it is if A is singular.
template <class T>
void factor_lu(Index m, Index n, T* a, Index lda, int* ipiv, Index nrhs, T* b, Index ldb,
               int* info) {
  if (m == 0 || n == 0) return;
  solve_on_device([&](const DeviceCall& call) {
    const auto factors = call.upload(m, n, a, lda);
    const auto x = call.upload(m, nrhs, b, ldb);
    Buffer<std::int64_t> pivots(call.q, std::min(m, n));
    const auto failure = nrhs == 0 ? clblast::getrf(call.q, factors.device, pivots)
                                   : clblast::gesv(call.q, factors.device, pivots, x.device);
    return [=, &call, found = pivots.as_const()] {
      *info = static_cast<int>(failure.get());
      call.download(factors);
      call.download_pivots(found, ipiv);
      if (*info == 0) call.download(x);
    };
  });
}

template <class T>
void getrf(const Entry& entry, Index m, Index n, T* a, Index lda, int* ipiv, int* info) {
  if (accepts(entry, {{1, m >= 0}, {2, n >= 0}, {4, holds(lda, m)}}, info))
    factor_lu<T>(m, n, a, lda, ipiv, 0, nullptr, lda, info);
}

template <class T>
void gesv(const Entry& entry, Index n, Index nrhs, T* a, Index lda, int* ipiv, T* b, Index ldb,
          int* info) {
  if (accepts(entry, {{1, n >= 0}, {2, nrhs >= 0}, {4, holds(lda, n)}, {7, holds(ldb, n)}}, info))
    factor_lu(n, n, a, lda, ipiv, nrhs, b, ldb, info);
}

template <class T>
void getrs(const Entry& entry, Transpose trans, Index n, Index nrhs, const T* a, Index lda,
           const int* ipiv, T* b, Index ldb, int* info) {
  if (!accepts(entry,
               {{1, is_valid(trans)},
                {2, n >= 0},
                {3, nrhs >= 0},
                {5, holds(lda, n)},
                {8, holds(ldb, n)}},
               info) ||
      n == 0 || nrhs == 0)
    return;
  solve_on_device([&](const DeviceCall& call) {
    const auto x = call.upload(n, nrhs, b, ldb);
    clblast::getrs(call.q, trans, call.upload(n, n, a, lda).device, call.upload_pivots(ipiv, n),
                   x.device);
    return [=, &call] { call.download(x); };
  });
}

/// A singular matrix stays as it is.
template <class T>
auto download_inverse(const DeviceCall& call, const Mirror<T>& inverse,
                      const clblast::Result<std::int64_t>& failure, int* info) {
  return [=, &call] {
    *info = static_cast<int>(failure.get());
    if (*info == 0) call.download(inverse);
  };
}

template <class T>
void getri(const Entry& entry, Index n, T* a, Index lda, const int* ipiv, T* work, Index lwork,
           int* info) {
  const WorkArray<T> space{work, lwork, n};
  if (!accepts(entry, {{1, n >= 0}, {3, holds(lda, n)}, {6, space.is_large_enough()}}, info) ||
      space.answer_query() || n == 0)
    return;
  solve_on_device([&](const DeviceCall& call) {
    const auto matrix = call.upload(n, n, a, lda);
    return download_inverse(
        call, matrix, clblast::getri(call.q, matrix.device, call.upload_pivots(ipiv, n)), info);
  });
}

template <class T>
void trtri(const Entry& entry, Triangle uplo, Diagonal diag, Index n, T* a, Index lda, int* info) {
  if (!accepts(entry, {{1, is_valid(uplo)}, {2, is_valid(diag)}, {3, n >= 0}, {5, holds(lda, n)}},
               info) ||
      n == 0)
    return;
  solve_on_device([&](const DeviceCall& call) {
    const auto matrix = call.upload(uplo, n, a, lda);
    return download_inverse(call, matrix, clblast::trtri(call.q, triangle_in(matrix, uplo, diag)),
                            info);
  });
}

template <class T>
Demand getrf_demand(Index m, Index n, auto...) {
  return solver_demand<T>(elimination_work(m, n), as_double(m) * as_double(n), std::min(m, n));
}

template <class T>
Demand gesv_demand(Index n, Index nrhs, auto...) {
  return square_demand<T>(1.0 / 3, n, nrhs);
}

template <class T>
Demand getrs_demand(Transpose, Index n, Index nrhs, auto...) {
  return square_demand<T>(0, n, nrhs);
}

/// The other LAPACK answers a query, since it may get the call.
template <class T>
Demand getri_demand(Index n, auto, auto, auto, auto, Index lwork, auto) {
  return lwork < 0 ? Demand{} : square_demand<T>(2.0 / 3, n, 0);
}

template <class T>
Demand trtri_demand(Triangle, Diagonal, Index n, auto...) {
  return square_demand<T>(1.0 / 6, n, 0);
}

}  // namespace netlib
