#pragma once

#include <algorithm>

#include "../netlib/options.hpp"
#include "device_call.hpp"

namespace netlib {

/// A real routine takes N and T, and a complex one N and C.
template <class T>
constexpr bool is_plain_or_adjoint(Transpose trans) {
  return trans == Transpose::kNo ||
         trans == (ComplexElement<T> ? Transpose::kConjugate : Transpose::kYes);
}

template <class T>
void geqrf(const Entry& entry, Index m, Index n, T* a, Index lda, T* tau, T* work, Index lwork,
           int* info) {
  const WorkArray<T> space{work, lwork, m == 0 ? 0 : n};
  const Index k = std::min(m, n);
  if (!accepts(entry, {{1, m >= 0}, {2, n >= 0}, {4, holds(lda, m)}, {7, space.is_large_enough()}},
               info) ||
      space.answer_query() || k == 0)
    return;
  solve_on_device([&](const DeviceCall& call) {
    const auto factors = call.upload(m, n, a, lda);
    const auto scales = call.upload(k, 1, tau, k);
    clblast::geqrf(call.q, factors.device, scales.device.col(0));
    return [=, &call] {
      call.download(factors);
      call.download(scales);
    };
  });
}

template <class T>
void unmqr(const Entry& entry, Side side, Transpose trans, Index m, Index n, Index k, const T* a,
           Index lda, const T* tau, T* c, Index ldc, T* work, Index lwork, int* info) {
  const Index order = side == Side::kLeft ? m : n;
  const WorkArray<T> space{work, lwork, side == Side::kLeft ? n : m};
  if (!accepts(entry,
               {{1, is_valid(side)},
                {2, is_plain_or_adjoint<T>(trans)},
                {3, m >= 0},
                {4, n >= 0},
                {5, k >= 0 && k <= order},
                {7, holds(lda, order)},
                {10, holds(ldc, m)},
                {12, space.is_large_enough()}},
               info) ||
      space.answer_query() || std::min({m, n, k}) == 0) {
    return;
  }
  solve_on_device([&](const DeviceCall& call) {
    const auto product = call.upload(m, n, c, ldc);
    clblast::unmqr(call.q, side, trans, call.upload(order, k, a, lda).device,
                   call.upload(k, 1, tau, k).device.col(0), product.device);
    return [=, &call] { call.download(product); };
  });
}

template <class T>
void ungqr(const Entry& entry, Index m, Index n, Index k, T* a, Index lda, const T* tau, T* work,
           Index lwork, int* info) {
  const WorkArray<T> space{work, lwork, n};
  if (!accepts(entry,
               {{1, m >= 0},
                {2, n >= 0 && n <= m},
                {3, k >= 0 && k <= n},
                {5, holds(lda, m)},
                {8, space.is_large_enough()}},
               info) ||
      space.answer_query() || n == 0) {
    return;
  }
  solve_on_device([&](const DeviceCall& call) {
    const auto matrix = call.upload(m, n, a, lda);
    clblast::ungqr(call.q, matrix.device, call.upload(k, 1, tau, n).device.col(0));
    return [=, &call] { call.download(matrix); };
  });
}

/// As in LAPACK, a matrix of zeros gives a solution of zeros, and is no failure.
template <class T>
void gels(const Entry& entry, Transpose trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b,
          Index ldb, T* work, Index lwork, int* info) {
  const Index k = std::min(m, n);
  const Index rows = std::max(m, n);
  const WorkArray<T> space{work, lwork, k + std::max(k, nrhs)};
  if (!accepts(entry,
               {{1, is_plain_or_adjoint<T>(trans)},
                {2, m >= 0},
                {3, n >= 0},
                {4, nrhs >= 0},
                {6, holds(lda, m)},
                {8, holds(ldb, rows)},
                {10, space.is_large_enough()}},
               info) ||
      space.answer_query() || nrhs == 0) {
    return;
  }
  bool is_zero = true;
  for (Index j = 0; j < n && is_zero; ++j)
    is_zero =
        std::all_of(a + j * lda, a + j * lda + m, [](T element) { return exactly(element) == 0; });
  for (Index j = 0; j < nrhs && is_zero; ++j) std::fill_n(b + j * ldb, rows, T{});
  if (is_zero) return;
  solve_on_device([&](const DeviceCall& call) {
    const auto factors = call.upload(m, n, a, lda);
    const auto x = call.upload(rows, nrhs, b, ldb);
    const auto failure = as_result<Index>(call.q, [&](const auto& found) {
      return solve("gels", call.q,
                   {.routine = Solver::kGels,
                    .a = describe(factors.device),
                    .b = describe(x.device),
                    .info = describe(found)},
                   trans);
    });
    return [=, &call] {
      *info = static_cast<int>(failure.get());
      call.download(factors);
      if (*info == 0) call.download(x);
    };
  });
}

/// The other LAPACK answers a query, since it may get the call.
template <class T>
Demand qr_demand(Index lwork, Index m, Index n, double more_multiply_adds = 0,
                 double more_elements = 0) {
  if (lwork < 0) return {};
  return solver_demand<T>(2 * elimination_work(m, n) + more_multiply_adds,
                          as_double(m) * as_double(n) + more_elements, std::min(m, n));
}

template <class T>
Demand geqrf_demand(Index m, Index n, auto, auto, auto, auto, Index lwork, auto) {
  return qr_demand<T>(lwork, m, n);
}

template <class T>
Demand ungqr_demand(Index m, Index, Index k, auto, auto, auto, auto, Index lwork, auto) {
  return qr_demand<T>(lwork, m, k);
}

template <class T>
Demand gels_demand(Transpose, Index m, Index n, Index nrhs, auto, auto, auto, auto, auto,
                   Index lwork, auto) {
  return qr_demand<T>(lwork, m, n, 2 * as_double(m) * as_double(n) * as_double(nrhs),
                      as_double(std::max(m, n)) * as_double(nrhs));
}

template <class T>
Demand unmqr_demand(Side side, Transpose, Index m, Index n, Index k, auto, auto, auto, auto, auto,
                    auto, Index lwork, auto) {
  const double outputs = as_double(m) * as_double(n);
  return lwork < 0 ? Demand{}
                   : demand_of<T>(T{1}, 2 * outputs * as_double(k),
                                  as_double(side == Side::kLeft ? m : n) * as_double(k), outputs);
}

}  // namespace netlib
