#pragma once

#include "../netlib/options.hpp"
#include "device_call.hpp"

namespace netlib {

/// With no right-hand sides, this is potrf. B stays as it is if A is not positive definite.
template <class T>
void factor_cholesky(Triangle uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb,
                     int* info) {
  if (n == 0) return;
  solve_on_device([&](const DeviceCall& call) {
    const auto factor = call.upload(uplo, n, a, lda);
    const auto x = call.upload(n, nrhs, b, ldb);
    const auto failure = nrhs == 0 ? clblast::potrf(call.q, triangle_in(factor, uplo))
                                   : clblast::posv(call.q, triangle_in(factor, uplo), x.device);
    return [=, &call] {
      *info = static_cast<int>(failure.get());
      call.download(factor);
      if (*info == 0) call.download(x);
    };
  });
}

template <class T>
void potrf(const Entry& entry, Triangle uplo, Index n, T* a, Index lda, int* info) {
  if (accepts(entry, {{1, is_valid(uplo)}, {2, n >= 0}, {4, holds(lda, n)}}, info))
    factor_cholesky<T>(uplo, n, 0, a, lda, nullptr, lda, info);
}

inline bool accepts_system(const Entry& entry, Triangle uplo, Index n, Index nrhs, Index lda,
                           Index ldb, int* info) {
  return accepts(
      entry,
      {{1, is_valid(uplo)}, {2, n >= 0}, {3, nrhs >= 0}, {5, holds(lda, n)}, {7, holds(ldb, n)}},
      info);
}

template <class T>
void posv(const Entry& entry, Triangle uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb,
          int* info) {
  if (accepts_system(entry, uplo, n, nrhs, lda, ldb, info))
    factor_cholesky(uplo, n, nrhs, a, lda, b, ldb, info);
}

template <class T>
void potrs(const Entry& entry, Triangle uplo, Index n, Index nrhs, const T* a, Index lda, T* b,
           Index ldb, int* info) {
  if (!accepts_system(entry, uplo, n, nrhs, lda, ldb, info) || n == 0 || nrhs == 0) return;
  solve_on_device([&](const DeviceCall& call) {
    const auto x = call.upload(n, nrhs, b, ldb);
    clblast::potrs(call.q, triangle_in(call.upload(uplo, n, a, lda), uplo), x.device);
    return [=, &call] { call.download(x); };
  });
}

template <class T>
Demand potrf_demand(Triangle, Index n, auto...) {
  return square_demand<T>(1.0 / 6, n, 0);
}

template <class T>
Demand posv_demand(Triangle, Index n, Index nrhs, auto...) {
  return square_demand<T>(1.0 / 6, n, nrhs);
}

template <class T>
Demand potrs_demand(Triangle, Index n, Index nrhs, auto...) {
  return square_demand<T>(0, n, nrhs);
}

}  // namespace netlib
