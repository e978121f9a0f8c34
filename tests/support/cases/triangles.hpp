#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/placed_matrix.hpp"
#include "support/reference.hpp"

// Triangular systems, and how to judge their solutions.

namespace test {

/// Signs, with pivots that divide exactly. Any order of substitution finds a solution of signs.
template <class T>
HostMatrix exact_triangle(std::int64_t order, std::mt19937& random) {
  constexpr std::array<Exact, 4> kPivots{{{1, 1}, {-1, 0}, {2, 0}, {-2, 2}}};
  HostMatrix a = make_matrix<T>(order, order, Data::kSigns, random);
  for (std::int64_t i = 0; i < order; ++i)
    a(i, i) = widened(narrowed<T>(kPivots.at(random() % kPivots.size())));
  return a;
}

/// Either triangle of it has a condition number above `condition`, all of it from 16 neighbouring
/// rows. Multiplying by the inverse of a diagonal block would lose that many digits.
template <class T>
HostMatrix ill_conditioned_triangle(std::int64_t order, long double condition,
                                    std::mt19937& random) {
  constexpr std::int64_t kCoupledRows = 16;
  const std::int64_t first = order / 2 / kCoupledRows * kCoupledRows;
  // With ones on the diagonal and -c beside it, the inverse has c (1 + c)^14 in its corner.
  const long double coupling = std::pow(condition, 1.0L / (kCoupledRows - 2));
  HostMatrix a = make_matrix<T>(order, order, Data::kRandom, random);
  for (std::int64_t col = 0; col < order; ++col) {
    for (std::int64_t row = 0; row < order; ++row) {
      const bool is_coupled =
          row >= first && row < first + kCoupledRows && col >= first && col < first + kCoupledRows;
      const Exact noise = a(row, col) / static_cast<long double>(order);
      a(row, col) = widened(narrowed<T>(noise + (row == col ? 1 : is_coupled ? 1 - coupling : 0)));
    }
  }
  return a;
}

/// A X for a random X, rounded. Unlike a random B, it has a solution of ordinary size.
template <class T>
HostMatrix ordinary_right_hand_sides(const HostMatrix& a, std::int64_t count,
                                     std::mt19937& random) {
  HostMatrix b = make_matrix<T>(a.rows, count, Data::kRandom, random);
  b.elements = reference_gemm(1, a, b, 0, b).values;
  for (Exact& element : b.elements) element = widened(narrowed<T>(element));
  return b;
}

/// Checks |A X - B| <= gamma |A| |X| in each element, as holds for substitution.
inline void check_backward_error(const Rounding& rounding, const HostMatrix& a, const HostMatrix& x,
                                 const HostMatrix& b) {
  const ReferenceResult product = reference_gemm(1, a, x, 0, b);
  long double worst = 0;
  for (std::size_t i = 0; i < b.elements.size(); ++i) {
    const long double error = std::abs(product.values[i] - b.elements[i]) / product.magnitudes[i];
    if (std::isnan(error) || error > worst) worst = error;
  }
  CHECK(worst <= sum_error(rounding, a.rows));
}

}  // namespace test
