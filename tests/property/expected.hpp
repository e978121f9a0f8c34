#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include "property/draws.hpp"
#include "support/expectation.hpp"
#include "support/reference.hpp"

// The arithmetic that results are worked out in. It carries the bound on their error along, and
// takes Inf and NaN just where docs/numerics.md says that they go.

namespace test::property {

inline constexpr long double kInfinity = std::numeric_limits<long double>::infinity();

inline bool is_finite(Exact x) { return std::isfinite(x.real()) && std::isfinite(x.imag()); }

inline long double magnitude(Exact x) { return is_finite(x) ? std::sqrt(std::norm(x)) : 0; }

/// Real numbers stay real, also if one is Inf.
inline Exact times(Exact a, Exact b) {
  if (a.imag() == 0 && b.imag() == 0) return a.real() * b.real();
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

inline Exact quotient(Exact a, Exact b) {
  if (b.imag() == 0) return a.imag() == 0 ? Exact(a.real() / b.real()) : a / b.real();
  if (std::isinf(b.real())) return times(a, 0);
  return times(a, std::conj(b)) / std::norm(b);
}

inline HostMatrix zeros(Index rows, Index cols) {
  return {rows, cols, std::vector<Exact>(static_cast<std::size_t>(rows * cols))};
}

struct Expected {
  /// Elements that are only moved, or rounded once to the output's type.
  Expected(HostMatrix exact) : values(std::move(exact)) {
    for (const Exact& value : values.elements) magnitudes.push_back(magnitude(value));
  }

  long double& magnitude_at(Index row, Index col) {
    return magnitudes[static_cast<std::size_t>(row + col * values.rows)];
  }

  HostMatrix values;
  /// What the errors scale with. Where one is Inf, the result may also be NaN.
  std::vector<long double> magnitudes;
  Index terms = 0;  ///< The result is as accurate as a sum of this many products.
  bool is_exact_on_integers = true;
};

/// Of results whose relative error is that of a sum of `terms`, also on integers.
inline Expected roughly(HostMatrix values, Index terms) {
  Expected result(std::move(values));
  result.terms = terms;
  result.is_exact_on_integers = false;
  return result;
}

inline Expected scalar(Exact value) { return HostMatrix{1, 1, {value}}; }

/// Multiplies, also by 0.
inline Expected multiplied(Exact factor, Expected x) {
  for (Exact& value : x.values.elements) value = times(factor, value);
  for (long double& size : x.magnitudes) size *= magnitude(factor);
  x.terms = std::max<Index>(x.terms, 1);
  return x;
}

/// A coefficient of 0 hides x.
inline Expected operator*(Exact coefficient, Expected x) {
  if (coefficient == Exact(0)) return zeros(x.values.rows, x.values.cols);
  return multiplied(coefficient, std::move(x));
}

inline Expected operator+(Expected x, const Expected& y) {
  for (std::size_t i = 0; i < x.magnitudes.size(); ++i) {
    x.values.elements[i] += y.values.elements[i];
    x.magnitudes[i] += y.magnitudes[i];
  }
  x.terms += y.terms;
  return x;
}

/// `formula(x, y)` for each pair of elements.
template <class Formula>
HostMatrix elementwise(HostMatrix x, const HostMatrix& y, Formula formula) {
  for (std::size_t i = 0; i < x.elements.size(); ++i)
    x.elements[i] = formula(x.elements[i], y.elements[i]);
  return x;
}

/// A whole matrix. The zeros outside its band are never multiplied.
struct Factor {
  Factor(HostMatrix dense) : values(std::move(dense)) {}

  Factor(const HostMatrix& stored, const Pattern& pattern, Symmetry symmetry = Symmetry::kNone)
      : values(expanded(stored, pattern, symmetry)),
        band{.below = pattern.below, .above = pattern.above} {
    if (symmetry != Symmetry::kNone) band.below = band.above = std::max(band.below, band.above);
  }

  HostMatrix values;
  Pattern band;
};

inline Factor transposed(const Factor& factor) {
  Factor result(transpose(factor.values));
  result.band = {.below = factor.band.above, .above = factor.band.below};
  return result;
}

/// Eigen sums the finite terms, and the few others are added to that.
inline Expected product(const Factor& a, const Factor& b) {
  const auto finite_part = [](const HostMatrix& matrix) {
    return elementwise(matrix, matrix, [](Exact x, Exact) { return is_finite(x) ? x : Exact(0); });
  };
  const Index rows = a.values.rows;
  const Index cols = b.values.cols;
  ReferenceResult finite =
      reference_gemm(1, finite_part(a.values), finite_part(b.values), 0, {rows, cols, {}});
  Expected result(HostMatrix{rows, cols, std::move(finite.values)});
  result.magnitudes = std::move(finite.magnitudes);
  result.terms = a.values.cols;

  const auto add_term = [&](Index i, Index k, Index j) {
    Exact& sum = result.values(i, j);
    // A sum that is NaN stays so, and arithmetic on NaN is very slow.
    if (a.band.stores(i, k) && b.band.stores(k, j) && !std::isnan(sum.real()))
      sum += times(a.values(i, k), b.values(k, j));
  };
  for (Index k = 0; k < a.values.cols; ++k) {
    for (Index i = 0; i < rows; ++i) {
      for (Index j = 0; j < cols && !is_finite(a.values(i, k)); ++j) add_term(i, k, j);
    }
    for (Index j = 0; j < cols; ++j) {
      for (Index i = 0; i < rows && !is_finite(b.values(k, j)); ++i) add_term(i, k, j);
    }
  }
  return result;
}

inline Expected scaled_product(Exact alpha, const Factor& a, const Factor& b) {
  return alpha == Exact(0) ? zeros(a.values.rows, b.values.cols) : alpha * product(a, b);
}

/// A^-1 B by substitution, for a triangle. A residual within gamma |A| |X| is an error within
/// gamma M^-1 |A| |X|, where M has the diagonal of |A| and the rest of -|A|.
inline Expected solution(const Factor& a, Expected b) {
  const Index order = a.values.rows;
  const bool is_lower = a.band.is_lower();
  const Index bandwidth = std::max(a.band.below, a.band.above);
  const auto line = [&](Index step) { return is_lower ? step : order - 1 - step; };
  Expected triangle(a.values);
  for (Index col = 0; col < b.values.cols; ++col) {
    for (Index row = 0; row < order; ++row) b.magnitude_at(row, col) = 0;
    for (Index step = 0; step < order; ++step) {
      const Index k = line(step);
      const Exact x = b.values(k, col) = quotient(b.values(k, col), a.values(k, k));
      long double& error = b.magnitude_at(k, col);
      error = error / triangle.magnitude_at(k, k) + magnitude(x);
      const long double passed_on = error + magnitude(x);
      for (Index later = step + 1; later < order && later - step <= bandwidth; ++later) {
        Exact& rest = b.values(line(later), col);
        if (!std::isnan(rest.real())) rest -= times(a.values(line(later), k), x);
        b.magnitude_at(line(later), col) += triangle.magnitude_at(line(later), k) * passed_on;
      }
    }
  }
  b.terms = order;
  return b;
}

inline Expected transposed(Expected x) {
  Expected result(transpose(x.values));
  for (Index j = 0; j < x.values.cols; ++j) {
    for (Index i = 0; i < x.values.rows; ++i) result.magnitude_at(j, i) = x.magnitude_at(i, j);
  }
  result.terms = x.terms;
  return result;
}

inline void make_diagonal_real(HostMatrix& x) {
  for (Index i = 0; i < x.rows; ++i) x(i, i).imag(0);
}

}  // namespace test::property
