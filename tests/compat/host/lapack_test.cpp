// libclblast_lapack's LU, on systems whose factors are known.

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <limits>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "expect.hpp"

namespace {

using Complex = std::complex<double>;

std::string last_error;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names of LAPACK.
extern "C" {

void dgetrf_(const int*, const int*, double*, const int*, int*, int*);
void zgesv_(const int*, const int*, Complex*, const int*, int*, Complex*, const int*, int*);

void xerbla_(const char* name, const int* position, std::size_t length) {
  last_error = std::string(name, length) + std::to_string(*position);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

namespace {

template <class T>
struct Array {
  Array(int pitch_in_elements, int cols)
      : pitch(pitch_in_elements), elements(static_cast<std::size_t>(pitch * cols), -7) {}

  T& operator()(int i, int j) { return elements.data()[i + j * pitch]; }

  int pitch;
  std::vector<T> elements;
};

/// A = P^-1 L U. L's elements are 0 or +-1/2, so each pivot is the only choice, and U's are small
/// integers with powers of two on the diagonal, so the arithmetic is exact.
template <class T>
struct System {
  /// U has a zero at `singular_at`, if that is within it, counted from 1.
  System(int m, int n, int pitch, int singular_at = 0) : factors(pitch, n), a(pitch, n) {
    std::mt19937 random;
    const auto draw = [&](int least, int most) {
      return std::uniform_int_distribution(least, most)(random);
    };
    const int order = std::min(m, n);
    for (int j = 0; j < n; ++j) {
      const bool is_zero = j + 1 == singular_at;
      for (int i = 0; i < m; ++i) {
        if (i < j) factors(i, j) = draw(-3, 3);
        if (i == j) factors(i, j) = is_zero ? 0 : 2 << draw(0, 2);
        if (i > j) factors(i, j) = is_zero ? 0 : draw(-1, 1) / 2.0;
      }
      if (j < order) ipiv.push_back(is_zero ? j + 1 : draw(j + 1, m));
    }
    for (int j = 0; j < n; ++j) {
      for (int i = 0; i < m; ++i) {
        a(i, j) = i <= j ? factors(i, j) : 0;
        for (int k = 0; k < i && k <= j; ++k) a(i, j) += factors(i, k) * factors(k, j);
      }
      for (int i = order - 1; i >= 0; --i)
        std::swap(a(i, j), a(ipiv[static_cast<std::size_t>(i)] - 1, j));
    }
  }

  Array<T> factors;
  Array<T> a;
  std::vector<int> ipiv;
};

void getrf_finds_the_factors(int m, int n, int pitch, int singular_at = 0) {
  System<double> known(m, n, pitch, singular_at);
  std::vector<int> ipiv(known.ipiv.size());
  int info = -1;
  dgetrf_(&m, &n, known.a.elements.data(), &pitch, ipiv.data(), &info);
  EXPECT(info == singular_at && ipiv == known.ipiv);
  EXPECT(known.a.elements == known.factors.elements);
}

/// A singular system leaves B as it was.
void gesv_solves(int singular_at) {
  const int n = 70;
  const int nrhs = 2;
  System<Complex> known(n, n, n, singular_at);
  Array<Complex> x(n + 1, nrhs);
  Array<Complex> b = x;
  for (int j = 0; j < nrhs; ++j) {
    for (int i = 0; i < n; ++i) x(i, j) = Complex(i % 5, j - i % 3);
    for (int i = 0; i < n; ++i) {
      b(i, j) = 0;
      for (int k = 0; k < n; ++k) b(i, j) += known.a(i, k) * x(k, j);
    }
  }
  const std::vector<Complex> expected = singular_at == 0 ? x.elements : b.elements;
  std::vector<int> ipiv(known.ipiv.size());
  int info = -1;
  zgesv_(&n, &nrhs, known.a.elements.data(), &n, ipiv.data(), b.elements.data(), &b.pitch, &info);
  EXPECT(info == singular_at && ipiv == known.ipiv && b.elements == expected);
  EXPECT(known.a.elements == known.factors.elements);
}

/// The first exchange reverses the rows, and two of them then have equal claims to the next pivot.
void a_tie_goes_to_the_row_that_is_then_first() {
  const int n = 3;
  std::vector<double> a{0, 0, 1, 1, -1, 0, 1, 1, 0};
  std::vector<int> ipiv(n);
  int info = -1;
  dgetrf_(&n, &n, a.data(), &n, ipiv.data(), &info);
  EXPECT(info == 0 && ipiv == std::vector{3, 2, 3});
  EXPECT(a == std::vector<double>{1, 0, 0, 0, -1, -1, 0, 1, 2});
}

void nans_give_valid_pivots() {
  const int n = 3;
  std::vector<double> a(9, std::numeric_limits<double>::quiet_NaN());
  std::vector<int> ipiv(n);
  int info = -1;
  dgetrf_(&n, &n, a.data(), &n, ipiv.data(), &info);
  EXPECT(info == 0 && ipiv == std::vector{1, 2, 3} && std::isnan(a.back()));
}

void a_bad_argument_is_reported() {
  const int one = 1;
  const int two = 2;
  int info = 0;
  zgesv_(&two, &one, nullptr, &two, nullptr, nullptr, &one, &info);
  EXPECT(info == -7 && last_error == "ZGESV 7");
}

}  // namespace

int main() {
  getrf_finds_the_factors(300, 34, 303);
  a_tie_goes_to_the_row_that_is_then_first();
  nans_give_valid_pivots();
  getrf_finds_the_factors(170, 170, 170);
  getrf_finds_the_factors(40000, 40, 40001);  // It is copied in several pieces.
  getrf_finds_the_factors(70, 150, 70, 41);
  getrf_finds_the_factors(1, 5, 2);
  getrf_finds_the_factors(1, 1, 1);
  gesv_solves(0);
  gesv_solves(35);
  a_bad_argument_is_reported();
  return exit_status();
}
