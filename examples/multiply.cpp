// Multiplies two matrices on the default device, checks the result and prints the speed.

#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <random>
#include <vector>

#include <clblast/clblast.hpp>

namespace {

/// Small integers, so that every sum is exact in float, in any order.
std::vector<float> random_integers(std::size_t count, std::mt19937& random) {
  std::uniform_int_distribution digit(-9, 9);
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(digit(random));
  return values;
}

/// M x, for a row-major square M.
std::vector<double> times(const std::vector<float>& matrix, const std::vector<double>& x) {
  std::vector<double> y(x.size());
  for (std::size_t i = 0; i < matrix.size(); ++i) y[i / x.size()] += matrix[i] * x[i % x.size()];
  return y;
}

bool multiply() {
  using namespace clblast;

  const Device device = default_device();
  const Queue queue{device};
  std::cout << "Device: " << device.name() << std::endl;

  const int n = device.type() == DeviceType::kGpu ? 4096 : 1536;
  const auto size = static_cast<std::size_t>(n);
  std::mt19937 random;
  const std::vector<float> host_a = random_integers(size * size, random);
  const std::vector<float> host_b = random_integers(size * size, random);

  const Buffer<float> a(queue, host_a);
  const Buffer<float> b(queue, host_b);
  Buffer<float> c(queue, size * size);
  const auto product = [&] {
    return gemm(queue, 1, a.matrix(n, n, Layout::kRowMajor), b.matrix(n, n, Layout::kRowMajor), 0,
                c.matrix(n, n, Layout::kRowMajor));
  };

  product().wait();  // The first call compiles its kernel.
  constexpr int kCalls = 10;
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < kCalls; ++i) product();
  queue.finish();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  // C x = A (B x) for an x with no zeros involves every element of C, in n^2 steps.
  std::vector<double> x(size);
  for (double& value : x) value = std::uniform_int_distribution(1, 99)(random);
  const bool is_right = times(c.read(queue), x) == times(host_a, times(host_b, x));

  std::cout << "C = A B, " << n << " x " << n << " in float: " << (is_right ? "correct" : "WRONG")
            << ", " << 2e-9 * n * n * n * kCalls / elapsed.count() << " GFLOP/s\n";
  return is_right;
}

}  // namespace

int main() {
  try {
    return multiply() ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
