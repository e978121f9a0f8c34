#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <stdexcept>
#include <utility>
#include <vector>

#include "support/expectation.hpp"

// The solvers' test matrices, and the arithmetic on the host that checks their results.

namespace test::solvers {

using Index = std::int64_t;

template <class Element>
HostMatrix tabulated(Index rows, Index cols, Element element) {
  HostMatrix matrix{rows, cols, std::vector<Exact>(static_cast<std::size_t>(rows * cols))};
  for (Index j = 0; j < cols; ++j) {
    for (Index i = 0; i < rows; ++i) matrix(i, j) = element(i, j);
  }
  return matrix;
}

inline HostMatrix identity(Index rows, Index cols) {
  return tabulated(rows, cols, [](Index i, Index j) { return i == j ? 1 : 0; });
}

inline HostMatrix block(const HostMatrix& a, Index first_col, Index rows, Index cols) {
  return tabulated(rows, cols, [&](Index i, Index j) { return a(i, first_col + j); });
}

inline HostMatrix adjoint(const HostMatrix& a) { return transpose(a, true); }

inline HostMatrix operator*(const HostMatrix& a, const HostMatrix& b) {
  return {a.rows, b.cols, reference_gemm(1, a, b, 0, identity(a.rows, b.cols)).values};
}

inline HostMatrix operator-(const HostMatrix& a, const HostMatrix& b) {
  return tabulated(a.rows, a.cols, [&](Index i, Index j) { return a(i, j) - b(i, j); });
}

/// The largest sum of a column. It keeps a NaN.
inline long double norm(const HostMatrix& a) {
  long double largest = 0;
  for (Index j = 0; j < a.cols; ++j) {
    long double sum = 0;
    for (Index i = 0; i < a.rows; ++i) sum += std::abs(a(i, j));
    if (std::isnan(sum)) return sum;
    largest = std::max(largest, sum);
  }
  return largest;
}

inline HostMatrix upper_part(const HostMatrix& a, Index rows) {
  return tabulated(rows, a.cols, [&](Index i, Index j) { return i <= j ? a(i, j) : 0; });
}

inline HostMatrix unit_lower_part(const HostMatrix& a, Index cols) {
  return tabulated(a.rows, cols,
                   [&](Index i, Index j) { return i > j ? a(i, j) : Exact(i == j ? 1 : 0); });
}

/// Q C, for the Q of the reflections that geqrf stored, or for that of them in reverse order.
inline HostMatrix times_q(const HostMatrix& factors, const HostMatrix& tau, HostMatrix c,
                          bool is_reversed = false) {
  const HostMatrix v = unit_lower_part(factors, tau.rows);
  for (Index step = 0; step < tau.rows; ++step) {
    const Index k = is_reversed ? step : tau.rows - 1 - step;
    for (Index j = 0; j < c.cols; ++j) {
      Exact sum = 0;
      for (Index i = k; i < c.rows; ++i) sum += std::conj(v(i, k)) * c(i, j);
      for (Index i = k; i < c.rows; ++i) c(i, j) -= v(i, k) * tau(k, 0) * sum;
    }
  }
  return c;
}

enum class Kind { kRandom, kIllConditioned, kHuge, kTiny, kGraded, kRankDeficient };

inline constexpr int kKinds = 6;

/// Where a rank-deficient matrix has its column of zeros.
constexpr Index zero_column(Index rows, Index cols) { return std::min(rows, cols) * 2 / 3; }

/// A matrix of that kind, rounded to T. With `is_positive`, it is Hermitian and positive definite,
/// but for a rank-deficient one's row and column of zeros.
template <class T>
HostMatrix test_matrix(Kind kind, Index rows, Index cols, std::mt19937& random,
                       bool is_positive = false) {
  using Limits = std::numeric_limits<clblast::Real<T>>;
  const Index order = std::min(rows, cols);
  const auto fraction = [](Index i, Index count) {
    return static_cast<long double>(i) / static_cast<long double>(count);
  };
  HostMatrix a = make_matrix<T>(rows, cols, Data::kRandom, random);
  if (kind == Kind::kIllConditioned && order > 0) {
    // Its singular values fall from 1 to about the root of epsilon.
    const auto reflected = [&](const HostMatrix& c) {
      const HostMatrix v = make_matrix<T>(c.rows, 1, Data::kRandom, random);
      const HostMatrix unit = unit_lower_part(v, 1);
      return times_q(v, {1, 1, {Exact(2) / (adjoint(unit) * unit)(0, 0)}}, c);
    };
    const long double least =
        std::pow(static_cast<long double>(Limits::epsilon()), is_positive ? 0.25L : 0.5L);
    const HostMatrix diagonal = tabulated(rows, cols, [&](Index i, Index j) {
      return i == j ? std::pow(least, fraction(i, order)) : 0;
    });
    a = reflected(adjoint(reflected(adjoint(diagonal))));
  }
  if (is_positive) {
    a = a * adjoint(a);
    for (Index i = 0; kind != Kind::kIllConditioned && i < order; ++i) a(i, i) += 1;
  }
  // As in LAPACK's tests, the largest and the least leave room for one over epsilon.
  const long double tiny = Limits::min() / Limits::epsilon();
  const long double scale = kind == Kind::kHuge   ? 1 / tiny / (1 + norm(a))
                            : kind == Kind::kTiny ? tiny
                                                  : 1;
  const auto grade = [&](Index i, Index count) {
    return kind == Kind::kGraded ? std::pow(1e-6L, fraction(i * 7 % count, count)) : 1;
  };
  const Index zeros = kind == Kind::kRankDeficient ? zero_column(rows, cols) : -1;
  return tabulated(rows, cols, [&](Index i, Index j) {
    const Exact element = is_positive && i == j ? a(i, j).real() : a(i, j);
    const bool is_zero = j == zeros || (is_positive && i == zeros);
    return is_zero ? 0
                   : widened(narrowed<T>(element * (scale * (grade(i, rows) * grade(j, cols)))));
  });
}

/// The items of a batch, side by side in one placed matrix.
template <class T>
class Items {
 public:
  Items(const clblast::Queue& queue, const std::vector<HostMatrix>& items, Placement placement)
      : rows_(items[0].rows),
        cols_(items[0].cols),
        count_(std::ssize(items)),
        placed_(queue,
                tabulated(rows_, cols_ * count_,
                          [&](Index i, Index j) {
                            return items[static_cast<std::size_t>(j / cols_)](i, j % cols_);
                          }),
                placement, guard<T>()) {}

  auto matrices() {
    return batch(placed_.view().block(0, 0, rows_, cols_), count_,
                 cols_ * placed_.view().col_stride());
  }

  /// Each item must be one column.
  auto vectors() { return batch(placed_.view().col(0), count_, placed_.view().col_stride()); }

  /// It throws if anything around them has changed.
  [[nodiscard]] std::vector<HostMatrix> read(const clblast::Queue& queue) const {
    Contents contents = placed_.read(queue);
    if (contents.damaged_margins != 0) throw std::runtime_error("a margin was written");
    const HostMatrix all{rows_, cols_ * count_, std::move(contents.elements)};
    std::vector<HostMatrix> items;
    for (Index item = 0; item < count_; ++item)
      items.push_back(block(all, item * cols_, rows_, cols_));
    return items;
  }

 private:
  Index rows_, cols_, count_;
  PlacedMatrix<T> placed_;
};

}  // namespace test::solvers
