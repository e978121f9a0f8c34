#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <clblast/clblast.hpp>
#include <clblast/detail/ops/triangular/solve_order.hpp>

// LU with partial pivoting, of a matrix that stays on the device. Nearly all of its work is gemm
// and trsm. The rest is in narrow panels, where each column must wait for the last one's pivot, and
// those visit the host.

namespace netlib {

using namespace clblast;
using detail::Index;

/// LAPACK's getrf.
template <class T>
using Getrf = void(const int* m, const int* n, T* a, const int* lda, int* ipiv, int* info);

/// The getrf of one column, for a program that has no other LAPACK.
template <class T>
void factor_column(const int* m, const int* /*n*/, T* a, const int* /*lda*/, int* ipiv, int* info) {
  const auto magnitude = [](const T& x) { return std::abs(std::real(x)) + std::abs(std::imag(x)); };
  T* pivot = std::max_element(a, a + *m, [&](T x, T y) { return magnitude(x) < magnitude(y); });
  *ipiv = static_cast<int>(pivot - a) + 1;
  *info = *pivot == T{} ? 1 : 0;
  if (*info != 0) return;
  std::swap(*a, *pivot);
  for (int i = 1; i < *m; ++i) a[i] /= *a;
}

/// Factors panels of a matrix on the device, on the host.
template <class T>
class PanelFactoriser {
 public:
  /// `getrf` is the other LAPACK's, or null.
  PanelFactoriser(const Queue& q, Index rows, Getrf<T>* getrf)
      : q_(q),
        getrf_(getrf != nullptr ? getrf : factor_column<T>),
        width_(getrf != nullptr ? kWidth : 1),
        elements_(q, rows * width_),
        pivots_(q, width_),
        pivots_on_device_(q, width_) {}

  /// A copy from the pinned arrays may still be under way.
  ~PanelFactoriser() { clFinish(detail::Internals::of(q_).queue->native.get()); }

  [[nodiscard]] Index width() const { return width_; }

  /// Factors those columns of A from the diagonal down, and exchanges whole rows of A to match. It
  /// sets those entries of LAPACK's `ipiv`, and returns the `info` of these columns.
  int factor(const MatrixView<T>& a, detail::Span cols, int* ipiv) {
    const Index rows = a.rows() - cols.first;
    const auto panel = a.block(cols.first, cols.first, rows, cols.count);
    const std::span elements(elements_.data(), static_cast<std::size_t>(rows * cols.count));
    panel.read(q_, elements, Layout::kColMajor);

    const int m = static_cast<int>(rows);
    const int n = static_cast<int>(cols.count);
    const int rows_above = static_cast<int>(cols.first);
    int info = 0;
    getrf_(&m, &n, elements.data(), &m, ipiv + rows_above, &info);
    for (int i = 0; i < n; ++i) {
      pivots_.data()[i] = ipiv[rows_above + i] - 1;
      ipiv[rows_above + i] += rows_above;
    }

    pivots_on_device_.write_async(q_, pivots_);
    laswp(q_, a.block(cols.first, 0, rows, a.cols()), pivots_on_device_.slice(0, n));
    panel.write_async(q_, elements, Layout::kColMajor);
    return info == 0 ? 0 : rows_above + info;
  }

 private:
  /// The host's work grows with the width, and the number of round trips falls with it. At this
  /// width a panel of a few thousand rows fits a core's L2 cache, and takes a few round trips'
  /// time.
  static constexpr Index kWidth = 32;

  Queue q_;
  Getrf<T>* getrf_;
  Index width_;
  PinnedArray<T> elements_;
  PinnedArray<std::int64_t> pivots_;
  Buffer<std::int64_t> pivots_on_device_;
};

/// P A = L U, in place, with LAPACK's `ipiv`. It returns LAPACK's `info`. The steps are those of
/// Toledo's recursion: factor the left half, update the right half, and factor that.
template <class T>
int factor_lu(const Queue& q, const MatrixView<T>& a, int* ipiv, Getrf<T>* getrf) {
  const Index order = std::min(a.rows(), a.cols());
  const auto update = [&](detail::Span factored, detail::Span pending) {
    const auto [first, count] = factored;
    const Index below = a.rows() - first - count;
    const auto u = a.block(first, pending.first, count, pending.count);
    trsm(q, Side::kLeft, 1, unit_lower(a.block(first, first, count, count)), u);
    gemm(q, -1, a.block(first + count, first, below, count), u, 1,
         a.block(first + count, pending.first, below, pending.count));
  };

  PanelFactoriser<T> panels(q, a.rows(), getrf);
  int info = 0;
  for (Index step = 0; step * panels.width() < order; ++step) {
    const auto [panel, factored, pending] = detail::solve_step(step, order, panels.width(), false);
    const int panel_info = panels.factor(a, panel, ipiv);
    if (info == 0) info = panel_info;
    if (pending.count > 0) update(factored, pending);
  }
  if (a.cols() > order) update({0, order}, {order, a.cols() - order});
  return info;
}

}  // namespace netlib
