// Factors a Hermitian positive definite matrix as L L^H, in place on blocks of one buffer, and
// solves a system with it.

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <limits>
#include <random>
#include <stdexcept>
#include <vector>

#include <clblast/clblast.hpp>

namespace {

using namespace clblast;

/// A small block is quicker to factor on the host.
template <Element T>
void factor_block(const Queue& q, const TriangleView<T>& block) {
  const auto order = static_cast<std::size_t>(block.rows());
  std::vector<T> elements = block.read(q, Layout::kRowMajor);
  const auto at = [&](std::size_t i, std::size_t j) -> T& { return elements[i * order + j]; };
  for (std::size_t i = 0; i < order; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      T rest = at(i, j);
      for (std::size_t k = 0; k < j; ++k) {
        if constexpr (ComplexElement<T>) {
          rest -= at(i, k) * std::conj(at(j, k));
        } else {
          rest -= at(i, k) * at(j, k);
        }
      }
      if (j == i && !(std::real(rest) > 0))
        throw std::domain_error("the matrix is not positive definite");
      at(i, j) = j == i ? std::sqrt(std::real(rest)) : rest / at(j, j);
    }
  }
  block.write(q, elements, Layout::kRowMajor);
}

/// Replaces the lower triangle of A with L.
template <Element T>
void cholesky(const Queue& q, const MatrixView<T>& a) {
  constexpr std::int64_t kBlock = 128;
  for (std::int64_t first = 0; first < a.rows(); first += kBlock) {
    const std::int64_t size = std::min(kBlock, a.rows() - first);
    const std::int64_t next = first + size;
    const std::int64_t rest = a.rows() - next;
    const auto corner = lower(a.block(first, first, size, size));
    const auto panel = a.block(next, first, rest, size);
    factor_block(q, corner);
    trsm(q, Side::kRight, 1, adjoint(corner), panel);
    herk(q, -1, panel, 1, lower(a.block(next, next, rest, rest)));
  }
}

/// B = (L L^H)^-1 B
template <Element T>
Event solve(const Queue& q, const TriangleView<T>& l, const MatrixView<T>& b) {
  trsm(q, Side::kLeft, 1, l, b);
  return trsm(q, Side::kLeft, 1, adjoint(l), b);
}

/// Solves a system whose answer is known.
template <Element T>
bool solves(const Queue& q, const char* name) {
  constexpr std::int64_t kOrder = 512;
  constexpr std::int64_t kSystems = 8;
  std::mt19937 random;
  std::uniform_real_distribution<Real<T>> uniform(-1, 1);
  std::vector<T> values(kOrder * (kOrder + kSystems));
  for (T& value : values) {
    value = uniform(random);
    if constexpr (ComplexElement<T>) value.imag(uniform(random));
  }

  // The rest of the matrix has eigenvalues within 2 sqrt(order).
  const auto all = Buffer<T>(q, values).matrix(kOrder, kOrder + kSystems, Layout::kColMajor);
  const auto a = all.block(0, 0, kOrder, kOrder);
  const auto answer = all.block(0, kOrder, kOrder, kSystems);
  fill(q, 50, a.diagonal());
  const auto b = Buffer<T>(q, kOrder * kSystems).matrix(kOrder, kSystems, Layout::kColMajor);
  hemm(q, Side::kLeft, 1, lower(a), answer, 0, b);

  cholesky(q, a);
  solve(q, lower(a), b);

  const std::vector<T> found = b.read(q, Layout::kColMajor);
  const bool is_right =
      std::equal(found.begin(), found.end(), values.begin() + kOrder * kOrder, [](T one, T other) {
        return std::abs(one - other) <= 200 * std::numeric_limits<Real<T>>::epsilon();
      });
  std::cout << name << ": " << (is_right ? "correct" : "WRONG") << '\n';
  return is_right;
}

}  // namespace

int main() {
  try {
    const Queue q{default_device()};
    bool is_right = solves<float>(q, "float");
    if (q.device().supports<double>())
      is_right &= solves<std::complex<double>>(q, "complex double");
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
