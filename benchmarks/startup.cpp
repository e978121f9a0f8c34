// Times a process from having a queue to holding its first gemm's result.

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <vector>

#include <clblast/clblast.hpp>

int main() try {
  using namespace clblast;
  constexpr std::size_t kOrder = 256;
  const std::vector<float> ones(kOrder * kOrder, 1);
  const Queue q{default_device()};

  const auto start = std::chrono::steady_clock::now();
  const Buffer<float> factor(q, ones);
  Buffer<float> c(q, factor.size());
  const auto a = factor.matrix(kOrder, kOrder, Layout::kColMajor);
  gemm(q, 1, a, a, 0, c.matrix(kOrder, kOrder, Layout::kColMajor));
  const std::vector<float> result = c.read(q);
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;

  const bool is_right = result == std::vector<float>(ones.size(), kOrder);
  std::printf("%s: %s result after %.1f ms\n", q.device().name().c_str(),
              is_right ? "the right" : "a WRONG", taken.count());
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::fprintf(stderr, "clblast-startup: %s\n", error.what());
  return EXIT_FAILURE;
}
