// A program with its own context, queue, buffers, kernel and events, which hands one step to the
// library: its kernel fills A, the library computes C = A A^T, and it reads C back itself.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120

#include <cstddef>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <vector>

#include <CL/opencl.hpp>

#include <clblast/clblast.hpp>

namespace {

constexpr std::size_t kRows = 48;
constexpr std::size_t kCols = 32;

constexpr const char* kSource = R"cl(
kernel void fill(global float* a) {
  const size_t i = get_global_id(0), j = get_global_id(1);
  a[i * get_global_size(1) + j] = i + 2 * j;
})cl";

/// The library's part. Wrapping copies nothing, and shares ownership with the program.
cl::Event enqueue_gram(const cl::CommandQueue& queue, const cl::Buffer& a, const cl::Buffer& c,
                       const cl::Event& filled) {
  using namespace clblast;
  const auto factor = Buffer<float>(a).matrix(kRows, kCols, Layout::kRowMajor);
  const auto result = Buffer<float>(c).matrix(kRows, kRows, Layout::kRowMajor);
  return gemm(Queue(queue).after(filled), 1, factor, transposed(factor), 0, result).native();
}

/// The sums are integers below 2^24, so float holds them exactly.
bool is_right(const std::vector<float>& c) {
  for (std::size_t i = 0; i < kRows; ++i) {
    for (std::size_t j = 0; j < kRows; ++j) {
      std::size_t sum = 0;
      for (std::size_t k = 0; k < kCols; ++k) sum += (i + 2 * k) * (j + 2 * k);
      if (c[i * kRows + j] != static_cast<float>(sum)) return false;
    }
  }
  return true;
}

bool run() {
  const cl::Device device = clblast::default_device().native();  // Or any other.
  const cl::Context context(device);
  // Out of order where the device offers it, so that only the events order the three steps.
  const cl::CommandQueue queue(
      context, device,
      device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const cl::Buffer a(context, CL_MEM_READ_WRITE, kRows * kCols * sizeof(float));
  const cl::Buffer c(context, CL_MEM_READ_WRITE, kRows * kRows * sizeof(float));

  cl::Kernel fill(cl::Program(context, kSource, /*build=*/true), "fill");
  fill.setArg(0, a);
  cl::Event filled;
  queue.enqueueNDRangeKernel(fill, cl::NullRange, {kRows, kCols}, cl::NullRange, nullptr, &filled);

  const std::vector<cl::Event> multiplied{enqueue_gram(queue, a, c, filled)};

  std::vector<float> host(kRows * kRows);
  queue.enqueueReadBuffer(c, CL_TRUE, 0, host.size() * sizeof(float), host.data(), &multiplied);

  clblast::clear_cache();  // Lets go of this context, and the programs that were built in it.
  return is_right(host);
}

}  // namespace

int main() {
  try {
    const bool passed = run();
    std::cout << "C = A A^T in the program's own context: " << (passed ? "correct\n" : "WRONG\n");
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
