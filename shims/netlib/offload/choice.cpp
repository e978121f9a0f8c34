#include "choice.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <limits>
#include <vector>

#include <clblast/buffer.hpp>
#include <clblast/detail/runtime/device_query.hpp>
#include <clblast/device.hpp>
#include <clblast/queue.hpp>
#include <clblast/routines/level3/gemm.hpp>

#include "../device/accelerator.hpp"
#include "other_blas.hpp"

// Speeds differ a hundredfold among BLAS libraries, and among GPUs in double, and neither reports
// its own. So each side is timed on one gemm, once for each real type.

namespace netlib {
namespace {

/// In bytes a second: what PCIe 3 with 16 lanes carries from ordinary memory.
constexpr double kTransferRate = 10e9;

/// In seconds: from one small kernel to the next.
constexpr double kLaunchTime = 6e-6;

/// The estimates are rough, so the device must seem this many times as fast.
constexpr double kMargin = 2;

/// In seconds: about what starting a driver and loading its kernels takes.
constexpr double kStartTime = 0.5;

/// Counts a call that a device might do sooner. The driver starts only once such calls add up to
/// its own cost, so a program with just a few never pays that.
bool repays_starting_driver(double host_seconds) {
  static constinit std::atomic<Index> microseconds = 0;
  return as_double(microseconds += static_cast<Index>(host_seconds * 1e6)) >= kStartTime * 1e6;
}

/// In operations a second. The first of the two runs also pays for threads, pages and kernels.
template <class Gemm>
double measured_rate(Index order, Gemm run) {
  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double> best = Clock::duration::max();
  for (int turn = 0; turn < 2; ++turn) {
    const Clock::time_point start = Clock::now();
    run();
    best = std::min<decltype(best)>(best, Clock::now() - start);
  }
  return 2 * as_double(order * order * order) / best.count();
}

/// A BLAS with no Fortran gemm to time keeps all of its calls.
template <class T>
double measure_other_blas() {
  using Gemm =
      void(const char*, const char*, const int*, const int*, const int*, const T*, const T*,
           const int*, const T*, const int*, const T*, T*, const int*, std::size_t, std::size_t);
  auto* other = reinterpret_cast<Gemm*>(
      definition_in_other_blas(std::same_as<T, double> ? "dgemm_" : "sgemm_"));
  if (other == nullptr) return std::numeric_limits<double>::infinity();

  const int n = 768;  // Both runs together have under half the work of the least call.
  const std::vector<T> a(std::size_t{n} * n, 1);
  std::vector<T> c(a.size());
  const T one = 1;
  return measured_rate(n, [&] {
    other("N", "N", &n, &n, &n, &one, a.data(), &n, a.data(), &n, &one, c.data(), &n, 1, 1);
  });
}

template <class T>
double measure_device(const Device& device) {
  constexpr Index kOrder = 2048;  // It fills a large GPU.
  const Queue q(device);
  const Buffer<T> ones(q, std::vector<T>(kOrder * kOrder, 1));
  const auto a = ones.matrix(kOrder, kOrder, Layout::kColMajor);
  const auto c = Buffer<T>(q, ones.size()).matrix(kOrder, kOrder, Layout::kColMajor);
  return measured_rate(kOrder, [&] { gemm(q, 1, a, a, 0, c).wait(); });
}

/// Each core has at most two vector units, which do a multiplication and an addition in a cycle.
template <class T>
double peak_rate_of_cpu(const Device& device) {
  cl_device_id native = device.native().get();
  const Index megahertz = detail::device_number<cl_uint>(native, CL_DEVICE_MAX_CLOCK_FREQUENCY);
  const double lanes = as_double(detail::facts_of(native).vector_bytes) / sizeof(T);
  return as_double(device.compute_units() * megahertz) * 1e6 * lanes * 2 * 2;
}

/// Each step costs more than the one before, and is taken only if the device may still win.
template <class T>
bool is_worth_offloading_in(const Demand& demand) {
  static const double host_rate = measure_other_blas<T>();
  const double host_seconds = demand.flops / host_rate;
  const double seconds_to_compute =
      host_seconds / kMargin - demand.bytes / kTransferRate - demand.launches * kLaunchTime;
  if (seconds_to_compute <= 0 || !repays_starting_driver(host_seconds)) return false;
  const double needed_rate = demand.flops / seconds_to_compute;

  const Device& device = accelerators().front()->device;
  if (!device.supports<T>()) return false;
  if (device.type() == DeviceType::kCpu && peak_rate_of_cpu<T>(device) < needed_rate) return false;

  static const double device_rate = measure_device<T>(device);
  return device_rate >= needed_rate;
}

}  // namespace

bool is_worth_offloading(const Demand& demand) {
  if (demand.flops < kLeastFlops) return false;
  return as_device_work([&] {
    return demand.is_double ? is_worth_offloading_in<double>(demand)
                            : is_worth_offloading_in<float>(demand);
  });
}

}  // namespace netlib
