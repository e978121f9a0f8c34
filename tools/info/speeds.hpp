#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iomanip>
#include <ostream>
#include <random>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>
#include <clblast/detail/base/clock.hpp>
#include <clblast/detail/runtime/device_query.hpp>

namespace info {

using namespace clblast;

/// `arithmetic` keeps CHAINS independent multiply-adds in flight, and `stream` copies.
inline constexpr const char* kPeakKernels = R"cl(
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
kernel void arithmetic(global const VECTOR* from, global VECTOR* to) {
  const VECTOR factor = from[0], term = from[1];
  VECTOR chains[CHAINS], total = 0;
  _Pragma("unroll") for (int i = 0; i < CHAINS; ++i) chains[i] = (int)get_global_id(0) + i;
  for (int step = 0; step < STEPS; ++step) {
    _Pragma("unroll") for (int i = 0; i < CHAINS; ++i) chains[i] = chains[i] * factor + term;
  }
  _Pragma("unroll") for (int i = 0; i < CHAINS; ++i) total += chains[i];
  to[get_global_id(0)] = total;
}

kernel void stream(global const VECTOR* from, global VECTOR* to) {
  to[get_global_id(0)] = from[get_global_id(0)];
}
)cl";

/// Times the main routines beside what plain kernels get from the same device.
class Speeds {
 public:
  Speeds(std::ostream& out, const Queue& queue, double seconds)
      : out_(out), queue_(queue), row_seconds_(seconds / kRows) {}

  /// Returns false if any row failed. A failure is reported in its row.
  bool print() {
    out_ << "Speeds on " << queue_.device().name() << std::endl;
    const double bandwidth = peak<float>("bandwidth, read and written", "stream");
    const double float_peak = peak<float>("float multiply-adds", "arithmetic");
    products<float>("float", float_peak);
    products<Half>("half", float_peak);
    if (queue_.device().supports<double>())
      products<double>("double", peak<double>("double multiply-adds", "arithmetic"));
    streams(bandwidth);
    return has_worked_;
  }

 private:
  using Index = std::int64_t;
  using Call = std::function<void()>;

  static constexpr double kRows = 17;
  static constexpr Index kChains = 10;
  static constexpr Index kSteps = 1024;

  /// The elements of an operand that no cache holds, if the device has room for a few such.
  template <class T>
  [[nodiscard]] Index large_count() const {
    const Device device = queue_.device();
    return std::min(
               {Index{256} << 20, device.max_buffer_bytes(), device.global_memory_bytes() / 8}) /
           Index{sizeof(T)};
  }

  /// Constant data would let a chip run faster than it does on real data.
  template <class T>
  [[nodiscard]] Buffer<T> random(Index count) const {
    std::minstd_rand generator;
    std::uniform_real_distribution<float> uniform(-0.5F, 0.5F);
    std::vector<T> host(static_cast<std::size_t>(count));
    for (T& element : host) element = T(uniform(generator));
    return Buffer<T>(queue_, host);
  }

  /// Prints and gives the rate of `work`, in billions per second, for the call that `prepare`
  /// makes.
  double row(const std::string& title, double work, const char* unit, double peak,
             const std::function<Call()>& prepare) try {
    out_ << "  " << std::left << std::setw(36) << title << std::flush;
    const Call call = prepare();
    call();  // It builds the kernels.
    queue_.finish();
    double best = 0;
    const double end = detail::seconds_now() + row_seconds_;
    for (Index calls = 1; best == 0 || detail::seconds_now() < end;) {
      const double start = detail::seconds_now();
      for (Index i = 0; i < calls; ++i) call();
      queue_.finish();
      const double taken = detail::seconds_now() - start;
      best = std::max(best, work * static_cast<double>(calls) / taken / 1e9);
      if (taken < row_seconds_ / 20) calls *= 2;
    }
    out_ << std::right << std::fixed << std::setprecision(1) << std::setw(10) << best << ' '
         << unit;
    if (peak > 0) out_ << ", " << std::lround(100 * best / peak) << "% of the peak";
    out_ << std::endl;
    return best;
  } catch (const Error& error) {
    out_ << "FAILED: " << error.what() << std::endl;
    has_worked_ = false;
    return 0;
  }

  template <class T>
  double peak(const char* title, const std::string& kernel_name) {
    const detail::DeviceFacts facts = detail::query_facts(queue_.device().native().get());
    const bool streams = kernel_name == "stream";
    const Index lanes = facts.vector_bytes / Index{sizeof(T)};
    const Index items =
        streams ? large_count<T>() / lanes : facts.compute_units * (is_cpu(facts) ? 1024 : 8192);
    const Index work = items * lanes * 2 * (streams ? Index{sizeof(T)} : kChains * kSteps);
    return row(std::string("peak: ") + title, static_cast<double>(work),
               streams ? "GB/s" : "GFLOP/s", 0, [&]() -> Call {
                 const cl::Program program(queue_.context(), kPeakKernels);
                 const std::string options =
                     detail::concat({"-cl-std=CL1.2 -DCHAINS=", kChains, " -DSTEPS=", kSteps,
                                     " -DVECTOR=", name_of(detail::kFormatOf<T>), lanes});
                 detail::check(program.build(options.c_str()), "peak", "clBuildProgram");
                 cl::Kernel kernel(program, kernel_name.c_str());
                 const cl::Buffer from = random<T>(items * lanes).native();
                 const cl::Buffer to = Buffer<T>(queue_, items * lanes).native();
                 return [=, this]() mutable {
                   kernel.setArg(0, from);
                   kernel.setArg(1, to);
                   const cl::NDRange grid(static_cast<std::size_t>(items));
                   detail::check(queue_.native().enqueueNDRangeKernel(kernel, {}, grid), "peak",
                                 "clEnqueueNDRangeKernel");
                 };
               });
  }

  /// The large product takes up to a tenth of a second at the peak, since a GPU that also draws the
  /// screen may end a longer kernel.
  template <class T>
  void products(const char* type, double peak) {
    const double most = std::min(
        {std::cbrt(peak * 1e8 / 2), 4096.0, std::sqrt(static_cast<double>(large_count<T>()))});
    const Index large = std::max<Index>(static_cast<Index>(most) / 256, 1) * 256;
    for (const Index order : {large, large - 1, large / 4}) {
      const double flops = 2 * std::pow(static_cast<double>(order), 3);
      row(detail::concat({"gemm ", type, ", order ", order}), flops, "GFLOP/s", peak,
          [&]() -> Call {
            const auto matrix = [&] {
              return random<T>(order * order).matrix(order, order, Layout::kColMajor);
            };
            return
                [this, a = matrix(), b = matrix(), c = matrix()] { gemm(queue_, 1, a, b, 0, c); };
          });
    }
  }

  void streams(double bandwidth) {
    const auto order =
        static_cast<Index>(std::sqrt(static_cast<double>(large_count<float>()))) / 8 * 8;
    const auto bytes = static_cast<double>(order * order * 4);
    Buffer<float> x = random<float>(order * order);
    Buffer<float> y = random<float>(order * order);
    const auto a = x.matrix(order, order, Layout::kColMajor);
    const auto vectors = y.matrix(order, order, Layout::kColMajor);
    const auto add_row = [&](const char* routine, double work, const Call& call) {
      row(detail::concat({routine, ", ", order * order * 4 >> 20, " MiB"}), work, "GB/s", bandwidth,
          [&] { return call; });
    };
    add_row("gemv float", bytes, [&] { gemv(queue_, 1, a, vectors.col(0), 0, vectors.col(1)); });
    add_row("gemv float, transposed", bytes,
            [&] { gemv(queue_, 1, transposed(a), vectors.col(0), 0, vectors.col(1)); });
    add_row("symv float", bytes / 2,
            [&] { symv(queue_, 1, lower(a), vectors.col(0), 0, vectors.col(1)); });
    add_row("nrm2 float", bytes, [&] { nrm2(queue_, x, y.scalar(0)); });
    add_row("axpy float", 3 * bytes, [&] { axpy(queue_, 1, x, y); });
  }

  std::ostream& out_;
  const Queue& queue_;
  double row_seconds_;
  bool has_worked_ = true;
};

}  // namespace info
