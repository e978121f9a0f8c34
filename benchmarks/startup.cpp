// Times a process from having a queue to holding its first gemm's result, in float or in Half.

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <string_view>
#include <vector>

#include <clblast/clblast.hpp>

namespace {

template <class T>
bool time_first_gemm() {
  using namespace clblast;
  constexpr std::size_t kOrder = 256;
  const std::vector<T> ones(kOrder * kOrder, T(1));
  const Queue q{default_device()};

  const auto start = std::chrono::steady_clock::now();
  const Buffer<T> factor(q, ones);
  Buffer<T> c(q, factor.size());
  const auto a = factor.matrix(kOrder, kOrder, Layout::kColMajor);
  gemm(q, 1, a, a, 0, c.matrix(kOrder, kOrder, Layout::kColMajor));
  const std::vector<T> result = c.read(q);
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;

  const bool is_right = result == std::vector<T>(ones.size(), T(kOrder));
  std::printf("%s: %s result after %.1f ms\n", q.device().name().c_str(),
              is_right ? "the right" : "a WRONG", taken.count());
  return is_right;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view type = argc > 1 ? argv[1] : "float";
  if (argc > 2 || (type != "float" && type != "half"))
    throw std::invalid_argument("the one argument is float or half");
  const bool is_right =
      type == "half" ? time_first_gemm<clblast::Half>() : time_first_gemm<float>();
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::fprintf(stderr, "clblast-startup: %s\n", error.what());
  return EXIT_FAILURE;
}
