#include <vector>

#include <clblast/clblast.hpp>

int main() try {
  using namespace clblast;
  const Queue q{default_device()};
  Buffer<float> a(q, {1, 2, 3, 4, 5, 6});
  Buffer<float> c(q, 4);
  const auto left = a.matrix(2, 3, Layout::kRowMajor);
  gemm(q, 1, left, transposed(left), 0, c.matrix(2, 2, Layout::kRowMajor));
  return c.read(q) == std::vector<float>{14, 32, 32, 77} ? 0 : 1;
} catch (...) {
  return 2;
}
