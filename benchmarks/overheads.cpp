// Times what a program pays besides arithmetic: small calls beside a raw launch, the way back of a
// reduction's value, and transfers.

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <vector>

#include <clblast/clblast.hpp>

namespace {

using namespace clblast;

struct Row {
  const char* name;
  std::function<void()> call;
  std::vector<double> turns{};

  [[nodiscard]] double median_seconds() {
    std::sort(turns.begin(), turns.end());
    return turns[turns.size() / 2];
  }
};

/// The rows take turns, so that a drifting clock affects all alike. The first round only warms up.
void time_rows(std::vector<Row>& rows, int rounds, int calls, const std::function<void()>& finish) {
  for (int round = 0; round <= rounds; ++round) {
    for (Row& row : rows) {
      const auto start = std::chrono::steady_clock::now();
      for (int i = 0; i < calls; ++i) row.call();
      finish();
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      if (round > 0) row.turns.push_back(taken.count() / calls);
    }
  }
}

void require(bool condition, const char* failure) {
  if (!condition) throw std::runtime_error(failure);
}

void time_calls(const Queue& q) {
  constexpr std::size_t kSize = 1024;
  constexpr std::size_t kOrder = 64;
  const Buffer<float> x(q, std::vector<float>(kSize, 1));
  Buffer<float> y(q, std::vector<float>(kSize, 0));
  const Buffer<Half> ones(q, std::vector<Half>(kOrder * kOrder, Half(1)));
  Buffer<Half> product(q, ones.size());
  const auto a = ones.matrix(kOrder, kOrder, Layout::kColMajor);
  const auto c = product.matrix(kOrder, kOrder, Layout::kColMajor);

  // The least that a call can cost: its arguments, and a launch with no event.
  const Queue raw_queue = q.sibling();
  const cl::CommandQueue raw = raw_queue.native();
  const cl::Program program(q.context(),
                            R"(kernel void add(global const float* x, global float* y) {
    y[get_global_id(0)] += x[get_global_id(0)];
  })");
  require(program.build("-cl-std=CL1.2") == CL_SUCCESS, "the raw kernel does not build");
  cl::Kernel kernel(program, "add");
  const auto raw_launch = [&, in = x.native(), out = y.native()] {
    kernel.setArg(0, in);
    kernel.setArg(1, out);
    require(raw.enqueueNDRangeKernel(kernel, cl::NullRange, kSize) == CL_SUCCESS,
            "the raw launch failed");
  };

  std::vector<Row> rows{
      {"A raw launch with two buffers and no event", raw_launch},
      {"axpy of 1024", [&] { axpy(q, 1, x, y); }},
      {"axpy of 1024, its Event kept", [&, kept = Event()]() mutable { kept = axpy(q, 1, x, y); }},
      {"transform of 1024, to the same effect",
       [&] { transform(q, [](auto u, auto v) { return 1 * u + v; }, x, y, y); }},
      {"Half gemm of order 64", [&] { gemm(q, 1, a, a, 0, c); }},
      {"nrm2(q, x).get() of 1024", [&] { require(nrm2(q, x).get() == 32, "nrm2 is wrong"); }}};
  time_rows(rows, 21, 1000, [&] {
    q.finish();
    raw_queue.finish();
  });
  require(y.read(q) == std::vector<float>(kSize, 4 * 22 * 1000), "axpy or transform is wrong");
  require(product.read(q) == std::vector<Half>(kOrder * kOrder, Half(kOrder)), "gemm is wrong");

  std::printf("\n| Call | µs | Over the raw launch |\n|---|--:|--:|\n");
  for (Row& row : rows) {
    std::printf("| %s | %.2f | %.2f |\n", row.name, row.median_seconds() * 1e6,
                row.median_seconds() / rows.front().median_seconds());
  }
}

void time_transfers(const Queue& q) {
  constexpr std::size_t kBytes = std::size_t{512} << 20;
  Buffer<int> device(q, kBytes / sizeof(int));
  PinnedArray<int> pinned(q, device.size());
  std::vector<int> ordinary(pinned.size());
  std::iota(pinned.begin(), pinned.end(), 0);
  std::vector<Row> rows{{"write from a PinnedArray", [&] { device.write(q, pinned); }},
                        {"read into ordinary memory", [&] { device.read(q, ordinary); }},
                        {"write from ordinary memory", [&] { device.write(q, ordinary); }},
                        {"read into a PinnedArray", [&] { device.read(q, pinned); }}};
  time_rows(rows, 5, 1, [] {});
  int expected = 0;
  require(std::all_of(pinned.begin(), pinned.end(), [&](int value) { return value == expected++; }),
          "a transfer is wrong");

  std::printf("\n| 512 MiB | GB/s |\n|---|--:|\n");
  for (Row& row : rows)
    std::printf("| %s | %.1f |\n", row.name, kBytes / row.median_seconds() * 1e-9);
}

}  // namespace

int main() try {
  const Queue q{default_device()};
  std::printf("Device: %s\n", q.device().name().c_str());
  time_calls(q);
  time_transfers(q);
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::fprintf(stderr, "clblast-overheads: %s\n", error.what());
  return EXIT_FAILURE;
}
