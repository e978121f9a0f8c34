#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace test {

/// More precise than every element type.
using Exact = std::complex<long double>;

/// Column-major.
struct HostMatrix {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::vector<Exact> elements;

  Exact& operator()(std::int64_t row, std::int64_t col) {
    return elements[static_cast<std::size_t>(row + col * rows)];
  }
  const Exact& operator()(std::int64_t row, std::int64_t col) const {
    return elements[static_cast<std::size_t>(row + col * rows)];
  }
};

struct ReferenceResult {
  std::vector<Exact> values;
  std::vector<long double> magnitudes;  ///< |alpha| |A| |B| + |beta| |C|, which errors scale with.
};

/// alpha A B + beta C, from Eigen. A term with a zero coefficient is left out.
ReferenceResult reference_gemm(Exact alpha, const HostMatrix& a, const HostMatrix& b, Exact beta,
                               const HostMatrix& c);

}  // namespace test
