#include "support/expectation.hpp"

#include <cmath>
#include <cstddef>

#include "support/catch.hpp"

namespace test {

void poison(HostMatrix& matrix) {
  matrix.elements.assign(matrix.elements.size(), {kNotANumber, kNotANumber});
}

HostMatrix expanded(HostMatrix matrix, const Pattern& pattern, Symmetry symmetry) {
  const bool is_hermitian = symmetry == Symmetry::kHermitian;
  for (std::int64_t j = 0; j < matrix.cols; ++j) {
    for (std::int64_t i = 0; i < matrix.rows; ++i) {
      Exact& element = matrix(i, j);
      if (pattern.stores(i, j)) {
        if (is_hermitian && i == j) element = element.real();
      } else if (symmetry != Symmetry::kNone && pattern.stores(j, i)) {
        element = is_hermitian ? std::conj(matrix(j, i)) : matrix(j, i);
      } else {
        element = i == j ? 1 : 0;
      }
    }
  }
  return matrix;
}

void poison_imaginary_diagonal(HostMatrix& matrix) {
  for (std::int64_t i = 0; i < matrix.rows; ++i) matrix(i, i).imag(kNotANumber);
}

HostMatrix transpose(const HostMatrix& matrix, bool conjugate) {
  HostMatrix result{matrix.cols, matrix.rows, matrix.elements};
  for (std::int64_t j = 0; j < matrix.cols; ++j) {
    for (std::int64_t i = 0; i < matrix.rows; ++i) {
      result(j, i) = conjugate ? std::conj(matrix(i, j)) : matrix(i, j);
    }
  }
  return result;
}

void add_product(ReferenceResult& result, Exact alpha, const HostMatrix& a, const HostMatrix& b) {
  const ReferenceResult product = reference_gemm(alpha, a, b, 0, {a.rows, b.cols, {}});
  for (std::size_t i = 0; i < result.values.size(); ++i) {
    result.values[i] += product.values[i];
    result.magnitudes[i] += product.magnitudes[i];
  }
}

void keep_stored(ReferenceResult& result, std::int64_t rows, const Pattern& pattern) {
  for (std::size_t i = 0; i < result.values.size(); ++i) {
    const auto index = static_cast<std::int64_t>(i);
    if (!pattern.stores(index % rows, index / rows)) result.values[i] = result.magnitudes[i] = 0;
  }
}

long double sum_error(const Rounding& rounding, std::int64_t terms) {
  const long double roundings = (rounding.is_complex ? 3 : 1) * static_cast<long double>(terms + 3);
  const long double roundoff = roundings * rounding.sum_roundoff + rounding.factor_roundoff;
  return roundoff / (1 - roundoff);
}

long double allowed_error(const Rounding& rounding, std::int64_t terms, Exact wanted,
                          long double magnitude) {
  const long double in_sum = sum_error(rounding, terms) * magnitude;
  return in_sum + rounding.output_roundoff * (std::abs(wanted) + in_sum) +
         rounding.output_underflow;
}

void check_result(const Rounding& rounding, const Contents& actual, const ReferenceResult& expected,
                  std::int64_t rows, std::int64_t terms, Data data) {
  CHECK(actual.damaged_margins == 0);
  REQUIRE(actual.elements.size() == expected.values.size());
  for (std::size_t i = 0; i < actual.elements.size(); ++i) {
    Exact wanted = expected.values[i];
    long double allowed = 0;
    if (data == Data::kRandom) {
      allowed = allowed_error(rounding, terms, wanted, expected.magnitudes[i]);
    } else {
      wanted = rounding.to_output(wanted);
    }
    if (actual.elements[i] == wanted || std::abs(actual.elements[i] - wanted) <= allowed) continue;
    const auto index = static_cast<std::int64_t>(i);
    FAIL_CHECK("(" << index % rows << ", " << index / rows << ") is " << actual.elements[i]
                   << " but should be within " << allowed << " of " << wanted);
    return;
  }
}

}  // namespace test
