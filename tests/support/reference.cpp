#include "reference.hpp"

#include <Eigen/Core>

namespace test {
namespace {

using Matrix = Eigen::Matrix<Exact, Eigen::Dynamic, Eigen::Dynamic>;
using RealMatrix = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic>;

Matrix to_eigen(const HostMatrix& matrix) {
  return Eigen::Map<const Matrix>(matrix.elements.data(), matrix.rows, matrix.cols);
}

RealMatrix magnitudes_of(const Matrix& matrix) { return matrix.cwiseAbs2().cwiseSqrt(); }

/// From real products, which are several times faster than long double's complex one.
Matrix product(const Matrix& a, const Matrix& b) {
  const RealMatrix a_real = a.real();
  const RealMatrix a_imaginary = a.imag();
  const RealMatrix b_real = b.real();
  const RealMatrix b_imaginary = b.imag();
  Matrix result = (a_real * b_real).eval().cast<Exact>();
  if (a_imaginary.isZero(0) && b_imaginary.isZero(0)) return result;
  result.real() -= (a_imaginary * b_imaginary).eval();
  result.imag() = (a_real * b_imaginary).eval() + (a_imaginary * b_real).eval();
  return result;
}

}  // namespace

ReferenceResult reference_gemm(Exact alpha, const HostMatrix& a, const HostMatrix& b, Exact beta,
                               const HostMatrix& c) {
  Matrix values = Matrix::Zero(c.rows, c.cols);
  RealMatrix magnitudes = RealMatrix::Zero(c.rows, c.cols);
  if (alpha != Exact(0)) {
    values = alpha * product(to_eigen(a), to_eigen(b));
    magnitudes = std::abs(alpha) * (magnitudes_of(to_eigen(a)) * magnitudes_of(to_eigen(b))).eval();
  }
  if (beta != Exact(0)) {
    values += beta * to_eigen(c);
    magnitudes += std::abs(beta) * magnitudes_of(to_eigen(c));
  }
  return {{values.data(), values.data() + values.size()},
          {magnitudes.data(), magnitudes.data() + magnitudes.size()}};
}

}  // namespace test
