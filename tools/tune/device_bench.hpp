#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>
#include <clblast/detail/base/clock.hpp>

#include "tune/job.hpp"
#include "tune/sample.hpp"
#include "tune/search.hpp"

namespace tune {

/// Plans calls with its own tuning, in place of any profile's.
struct TuningPolicy final : PlanningPolicy {
  void adjust(Target& target) const override {
    if (earlier) earlier->adjust(target);
    target.tuning = &tuning;
  }

  std::shared_ptr<const PlanningPolicy> earlier;
  Tuning tuning;
};

/// A job's samples on a device. Candidates reach the planner as a profile's lines would.
class DeviceBench final : public Bench {
 public:
  DeviceBench(const clblast::Queue& queue, const Job& job)
      : queue_(queue),
        job_(job),
        sizes_(samples_of(job.shape, queue.device().type() == clblast::DeviceType::kCpu)) {
    policy_->earlier = std::exchange(Internals::of(queue_).policy, policy_);
    const Layout layout =
        job.shape == ShapeClass::kTransposed ? Layout::kRowMajor : Layout::kColMajor;
    for (std::size_t i = 0; i < samples_.size(); ++i)
      samples_.at(i) = make_sample(queue_, job, sizes_.at(i), layout);
  }

  DeviceBench(const DeviceBench&) = delete;
  DeviceBench& operator=(const DeviceBench&) = delete;

  /// The kernel that the planner takes, and then its rivals. There are none if it has no
  /// parameters.
  [[nodiscard]] std::vector<TunedKernel> kernels() const {
    using enum TunedKernel;
    for (const clblast::KernelChoice& choice : choices()) {
      const std::string& name = choice.kernel;
      if (name == "gemm_tiled") return {kGemmTiled, kGemmRegisters};
      if (name == "gemm_registers") return {kGemmRegisters, kGemmTiled};
      if (name == "gemm_packed") return {kGemmPacked};
      if (name == "gemm_mma" || name == "gemm_wgmma") return {kGemmTensor};
      if (name == "gemm_wmma" || name == "gemm_mfma" || name == "gemm_dpas")
        return {kGemmMatrixUnit, kGemmTiled, kGemmRegisters};
      // A profile's line for gemv takes the place of gemm_stream, which has no parameters.
      if (name == "matvec_across" || name == "matvec_down" ||
          (name == "gemm_stream" && is_matvec(job_.shape)))
        return {kMatvec};
    }
    return {};
  }

  /// Candidates are for this kernel from now on.
  void select(TunedKernel kernel) {
    use(kDefault);
    kernel_ = kernel;
  }
  [[nodiscard]] const Sizes& first_sizes() const { return sizes_[0]; }

  Verdict check(const Parameters& candidate, bool is_final) override try {
    use(candidate);
    if (candidate != kDefault && !is_obeyed()) {
      // Else a vendor kernel that failed would slow the default down too, until any line beat it.
      Internals::of(queue_).queue->context->withdrawn.clear();
      return Verdict::kDoesNotRun;
    }
    const bool is_right = is_final ? odd_sample()->is_right(queue_)
                                   : samples_[1]->is_right(queue_) && samples_[0]->is_right(queue_);
    return is_right ? Verdict::kRight : Verdict::kWrong;
  } catch (const clblast::Error&) {
    return Verdict::kDoesNotRun;
  }

  std::array<double, 2> seconds(const Parameters& candidate) override {
    use(candidate);
    return {seconds_per_call(*samples_[0]), seconds_per_call(*samples_[1])};
  }

 private:
  void use(const Parameters& candidate) {
    policy_->tuning.at(kernel_, job_.type, job_.shape) = candidate;
  }

  [[nodiscard]] std::vector<clblast::KernelChoice> choices() const {
    return explain(queue_, [&](const clblast::Queue& q) { samples_[0]->enqueue(q); });
  }

  /// The planner passes over parameters that the device's or the built kernel's limits do not
  /// allow.
  [[nodiscard]] bool is_obeyed() const {
    const std::vector<clblast::KernelChoice> taken = choices();
    return std::any_of(taken.begin(), taken.end(),
                       [](const auto& choice) { return choice.reason.starts_with(kTunedReason); });
  }

  [[nodiscard]] std::unique_ptr<Sample> odd_sample() const {
    const auto [m, n, k] = sizes_[1];
    return make_sample(queue_, job_, {m + 1, is_matvec(job_.shape) ? 1 : n + 1, k + 1},
                       job_.shape == ShapeClass::kPlain ? Layout::kColMajor : Layout::kRowMajor);
  }

  /// Doubles the calls until they last long enough to hide the wait for the last.
  [[nodiscard]] double seconds_per_call(const Sample& sample) const {
    constexpr double kLeastSeconds = 0.002;
    for (int calls = 1;; calls *= 2) {
      const double start = seconds_now();
      for (int i = 0; i < calls; ++i) sample.enqueue(queue_);
      queue_.finish();
      if (const double taken = seconds_now() - start; taken >= kLeastSeconds) return taken / calls;
    }
  }

  clblast::Queue queue_;
  Job job_;
  std::array<Sizes, 2> sizes_;
  std::array<std::unique_ptr<Sample>, 2> samples_;
  TunedKernel kernel_{};
  std::shared_ptr<TuningPolicy> policy_ = std::make_shared<TuningPolicy>();
};

}  // namespace tune
