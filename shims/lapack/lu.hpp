#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <clblast/clblast.hpp>
#include <clblast/detail/ops/triangular/solve_order.hpp>

#include "panel.hpp"

// LU with partial pivoting, all on the device. Nearly all of its arithmetic is gemm and trsm. The
// rest is in narrow panels, where each column must wait for the last one's pivot.

namespace netlib {

using namespace clblast;
using detail::Index;

/// A wider panel has more arithmetic outside gemm, and a narrower one more launches between panels.
inline constexpr Index kPanelWidth = 32;

/// P A = L U, in place. It returns LAPACK's `ipiv`. The steps are those of Toledo's recursion:
/// factor the left half, update the right half, and factor that.
template <class T>
std::vector<int> factor_lu(const Queue& q, const MatrixView<T>& a) {
  const Index order = std::min(a.rows(), a.cols());
  const Buffer<std::int64_t> pivots(q, order);  // Each counts from its own panel's first row.
  const Buffer<std::int64_t> positions(q, a.rows());

  const auto factor = [&](detail::Span panel) {
    const auto [first, count] = panel;
    const auto own_pivots = pivots.slice(first, count);
    factor_panel(detail::Internals::of(q),
                 {detail::describe(a.block(first, first, a.rows() - first, count)),
                  detail::describe(own_pivots), detail::describe(positions)});
    laswp(q, a.block(first, 0, a.rows() - first, a.cols()), own_pivots);
  };
  // U12 = L11^-1 A12, and A22 = A22 - L21 U12.
  const auto update = [&](detail::Span factored, detail::Span pending) {
    const auto [first, count] = factored;
    const Index below = a.rows() - first - count;
    const auto u = a.block(first, pending.first, count, pending.count);
    trsm(q, Side::kLeft, 1, unit_lower(a.block(first, first, count, count)), u);
    gemm(q, -1, a.block(first + count, first, below, count), u, 1,
         a.block(first + count, pending.first, below, pending.count));
  };

  for (Index step = 0; step * kPanelWidth < order; ++step) {
    const auto [panel, factored, pending] = detail::solve_step(step, order, kPanelWidth, false);
    factor(panel);
    if (pending.count > 0) update(factored, pending);
  }
  if (a.cols() > order) update({0, order}, {order, a.cols() - order});

  std::vector<int> ipiv;
  for (const std::int64_t pivot : pivots.read(q))
    ipiv.push_back(static_cast<int>(std::ssize(ipiv) / kPanelWidth * kPanelWidth + pivot + 1));
  return ipiv;
}

}  // namespace netlib
