// Solves a Hermitian positive definite system by conjugate gradients. Every scalar of the iteration
// stays on the device, so the host only enqueues, and reads a residual now and then.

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
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

namespace {

using namespace clblast;

/// x = A^-1 b. Returns the number of iterations.
template <Element T>
int conjugate_gradient(const Queue& q, const TriangleView<const T>& a, const Buffer<T>& b,
                       Buffer<T>& x, Real<T> tolerance) {
  constexpr int kIterationsPerCheck = 10;
  Buffer<T> residual(q, b.size());
  Buffer<T> direction(q, b.size());
  Buffer<T> image(q, b.size());
  Buffer<T> scalars(q, 3);
  auto squares = scalars.scalar(0);  // Of the residual.
  auto new_squares = scalars.scalar(1);
  const auto curvature = scalars.scalar(2);

  // Past convergence both are 0, and x must not become NaN.
  const auto ratio = [](auto top, auto bottom) { return select(bottom == 0, 0, top / bottom); };
  const auto advance = [=](auto solution, auto r, auto p, auto ap, auto rr, auto pap) {
    const auto step = ratio(rr, pap);
    return std::pair{solution + step * p, r - step * ap};
  };
  const auto turn = [=](auto r, auto p, auto new_rr, auto rr) { return r + ratio(new_rr, rr) * p; };

  fill(q, 0, x);
  copy(q, b, residual);
  copy(q, b, direction);
  dotc(q, residual, residual, squares);
  const Real<T> goal = tolerance * nrm2(q, b).get();

  int iterations = 0;
  while (iterations < b.size() && nrm2(q, residual).get() > goal) {
    for (int i = 0; i < kIterationsPerCheck; ++i, ++iterations) {
      hemv(q, 1, a, direction, 0, image);
      dotc(q, direction, image, curvature);
      transform(q, advance, x, residual, direction, image, squares, curvature, x, residual);
      dotc(q, residual, residual, new_squares);
      transform(q, turn, residual, direction, new_squares, squares, direction);
      std::swap(squares, new_squares);
    }
  }
  return iterations;
}

template <Element T>
std::vector<T> random_values(std::int64_t count, std::mt19937& random) {
  std::uniform_real_distribution<Real<T>> uniform(-1, 1);
  std::vector<T> values(static_cast<std::size_t>(count));
  for (T& value : values) {
    value = uniform(random);
    if constexpr (ComplexElement<T>) value.imag(uniform(random));
  }
  return values;
}

/// Solves a system whose answer is known. With no `coupling` the first iteration is exact.
template <Element T>
bool solves(const Queue& q, const char* name, Real<T> coupling) {
  constexpr std::int64_t kOrder = 1000;
  std::mt19937 random;
  const std::vector<T> answer = random_values<T>(kOrder, random);

  // The rest of the matrix has eigenvalues within 2 sqrt(order) times the coupling.
  Buffer<T> elements(q, random_values<T>(kOrder * kOrder, random));
  const auto a = elements.matrix(kOrder, kOrder, Layout::kColMajor);
  scal(q, coupling, elements);
  fill(q, 64, a.diagonal());
  Buffer<T> b(q, kOrder);
  hemv(q, 1, lower(a), Buffer<T>(q, answer), 0, b);

  const Real<T> epsilon = std::numeric_limits<Real<T>>::epsilon();
  Buffer<T> x(q, kOrder);
  const int iterations = conjugate_gradient<T>(q, lower(a), b, x, 10 * epsilon);

  const std::vector<T> found = x.read(q);
  const bool is_right = std::equal(found.begin(), found.end(), answer.begin(), [&](T one, T other) {
    return std::abs(one - other) <= 1000 * epsilon;
  });
  std::cout << name << ": " << (is_right ? "correct" : "WRONG") << " after " << iterations
            << " iterations\n";
  return is_right;
}

}  // namespace

int main() {
  try {
    const Queue q{default_device()};
    bool is_right = solves<float>(q, "float", 1);
    is_right &= solves<float>(q, "float, a diagonal matrix", 0);
    is_right &= solves<std::complex<float>>(q, "complex float", 1);
    if (q.device().supports<double>()) is_right &= solves<double>(q, "double", 1);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
