// How time and scratch grow with the work. It needs a GPU with 27 GiB.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>

#include <clblast/clblast.hpp>

#include "robustness/formulas.hpp"
#include "robustness/usage.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;
using std::int64_t;

/// The least time of a few calls.
double seconds_for(const std::function<Event()>& call) {
  std::chrono::duration<double> least = std::chrono::hours(1);
  for (int round = 0; round < 4; ++round) {
    const auto start = std::chrono::steady_clock::now();
    call().wait();
    least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
  }
  return least.count();
}

template <class T>
void check_scaling(const char* type) {
  constexpr int64_t kMost = int64_t{51'840} * 51'840;
  const Queue q = make_queue();
  std::array buffers{Buffer<T>(q, kMost), Buffer<T>(q, kMost), Buffer<T>(q, kMost / 2)};
  Buffer<float> sum(q, 1);
  const auto vector = [&](std::size_t i, int64_t n) { return buffers.at(i).slice(0, n); };
  const auto matrix = [&](std::size_t i, int64_t m, int64_t n) {
    return buffers.at(i).matrix(m, n, Layout::kColMajor);
  };
  const auto a = [&](int64_t n) { return matrix(0, n, n); };
  const auto b = [&](int64_t n) { return matrix(1, n, n); };
  const auto c = [&](int64_t n) { return matrix(2, n, n); };
  for (const Buffer<T>& buffer : buffers) Formulas(q, "").assign(buffer, {buffer.size()}, "h(i)");

  const auto row = [&](const char* name, int64_t usual, int64_t tenfold,
                       const std::function<Event(int64_t)>& call) {
    const double before = seconds_for([&] { return call(usual); });
    {
      const ScopedScratchLimit empty_pool(0);
    }
    const Usage usage;
    const double after = seconds_for([&] { return call(tenfold); });
    std::printf("%-5s %-13s %9.3f ms %9.3f ms  x%5.2f  scratch %6.1f MiB\n", type, name,
                1e3 * before, 1e3 * after, after / before,
                static_cast<double>(usage.allocated) / (1 << 20));
    CAPTURE(type, name);
    CHECK(after < 15 * before);
    CHECK(usage.allocated <= scratch_limit());
  };
  // The benchmark's sizes, and those with ten times the work.
  constexpr int64_t kLong = 1 << 27;
  row("axpy", kLong, 10 * kLong, [&](int64_t n) { return axpy(q, 1, vector(0, n), vector(1, n)); });
  row("dot", kLong, 10 * kLong,
      [&](int64_t n) { return dot(q, vector(0, n), vector(1, n), sum.scalar(0)); });
  row("gemv", 16384, 51840,
      [&](int64_t n) { return gemv(q, 1, a(n), vector(1, n), 0, vector(2, n)); });
  row("symv", 16384, 51840,
      [&](int64_t n) { return symv(q, 1, lower(a(n)), vector(1, n), 0, vector(2, n)); });
  row("ger", 16384, 51840, [&](int64_t n) { return ger(q, 1, vector(0, n), vector(0, n), b(n)); });
  row("omatcopy", 16384, 51840, [&](int64_t n) { return omatcopy(q, 1, transposed(a(n)), b(n)); });
  row("trsv", 8192, 25920, [&](int64_t n) { return trsv(q, unit_lower(a(n)), vector(2, n)); });
  row("gemm", 8192, 17664, [&](int64_t n) { return gemm(q, 1, a(n), b(n), 0, c(n)); });
  row("deep gemm", 65536, 655360,
      [&](int64_t k) { return gemm(q, 1, matrix(0, 128, k), matrix(1, k, 128), 0, c(128)); });
  row("batched gemm", 4096, 40960, [&](int64_t count) {
    return gemm(q, 1, batch(a(64), count, 4096), batch(b(64), count, 4096), 0,
                batch(c(64), count, 4096));
  });
  row("convgemm", 32, 320, [&](int64_t count) {
    constexpr int64_t kImage = int64_t{64} * 56 * 56;
    return convgemm(q, {.channels = 64, .image = {56, 56}, .kernel = {3, 3}, .padding = {1, 1}},
                    transposed(matrix(0, 576, 64)), batch(vector(1, kImage), count, kImage),
                    batch(transposed(matrix(2, kImage / 64, 64)), count, kImage));
  });
  row("symm", 4096, 8832,
      [&](int64_t n) { return symm(q, Side::kLeft, 1, lower(a(n)), b(n), 0, c(n)); });
  row("syr2k", 4096, 8832, [&](int64_t n) { return syr2k(q, 1, a(n), b(n), 0, lower(c(n))); });
  row("trmm", 4096, 8832, [&](int64_t n) { return trmm(q, Side::kLeft, 1, lower(a(n)), c(n)); });
  row("trsm", 4096, 8832,
      [&](int64_t n) { return trsm(q, Side::kLeft, 1, unit_lower(a(n)), c(n)); });
}

TEST_CASE("ten times the benchmark's work takes about ten times as long", "[.scaling]") {
  check_scaling<float>("float");
  check_scaling<Half>("Half");
}

}  // namespace
}  // namespace test
