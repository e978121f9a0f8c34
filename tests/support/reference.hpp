#pragma once

#include <complex>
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
};

struct ReferenceResult {
  std::vector<Exact> values;
  std::vector<long double> magnitudes;  ///< |alpha| |A| |B| + |beta| |C|, which errors scale with.
};

/// alpha A B + beta C, from Eigen. A term with a zero coefficient is left out.
ReferenceResult reference_gemm(Exact alpha, const HostMatrix& a, const HostMatrix& b, Exact beta,
                               const HostMatrix& c);

}  // namespace test
