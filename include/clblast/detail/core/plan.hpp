#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/launch.hpp>
#include <clblast/detail/core/parts.hpp>
#include <clblast/detail/core/target.hpp>

namespace clblast::inline v1::detail {

/// Launches that run in order, sharing one scratch buffer.
struct Plan {
  std::vector<Launch> launches;
  Index scratch_bytes = 0;
  bool uses_counters = false;
};

inline constexpr Index kMostCounters = 128 << 10;
inline constexpr Index kCounterBytes = kMostCounters * Index{sizeof(cl_uint)};

/// Each reservation of scratch starts on a page, and so on a cache line and a vector.
inline constexpr Index kScratchAlignment = 4096;

/// What a plan that cannot do without scratch takes, whatever the limit is. With none, it would
/// need a launch for each element.
inline constexpr Index kLeastScratchBytes = 64 << 10;

/// A planner's handle to the plan that is being made. A planner is a function
/// `void plan_x(PlanBuilder plan, const XProblem& problem)`, which adds launches and makes no
/// OpenCL call. It may call any other planner, on any part of its operands or of their batch.
///
/// Planners take the handle by value, which gives scratch its scope. What one reserves is out of
/// reach of the planners that it calls, and is free again when it returns.
class PlanBuilder {
 public:
  PlanBuilder(Plan& plan, const Target& target)
      : plan_(&plan), target_(&target), scratch_left_(target.scratch_bytes) {}

  [[nodiscard]] const Target& target() const { return *target_; }
  [[nodiscard]] const DeviceFacts& device() const { return target_->device; }

  void add(Launch launch) const {
    launch.backend = backend_;
    launch.check = check_;
    launch.groups_per_part =
        std::max<Index>(device().max_grid_size / (launch.group_size * launch.slices), 1);
    if (launch.reason == nullptr) launch.reason = reason_;
    plan_->launches.push_back(std::move(launch));
  }

  /// The launches that this planner adds are checked so. Each planner that adds any calls it first.
  void check_with(const KernelCheck& check) { check_ = check; }

  /// How many bytes can still be reserved.
  [[nodiscard]] Index scratch_left() const { return scratch_left_; }

  /// Raises a lower limit to kLeastScratchBytes. That is for the whole plan, so an outer planner
  /// must leave some of it to its steps.
  void allow_least_scratch() {
    scratch_left_ = std::max(scratch_left_, kLeastScratchBytes - scratch_start_);
  }

  /// A vector of `count` elements in scratch.
  [[nodiscard]] Matrix reserve(Format format, Index count) {
    const Index bytes = count * element_bytes(format);
    if (bytes > scratch_left_) fail(StatusCode::kUnexpectedError, {"a plan exceeds its scratch"});
    const Matrix vector{.offset = scratch_start_ / element_bytes(format),
                        .rows = count,
                        .cols = 1,
                        .in_scratch = true,
                        .format = format};
    if (bytes > 0) plan_->scratch_bytes = std::max(plan_->scratch_bytes, scratch_start_ + bytes);
    scratch_start_ += round_up(bytes, kScratchAlignment);
    scratch_left_ = std::max<Index>(scratch_left_ - round_up(bytes, kScratchAlignment), 0);
    return vector;
  }

  /// kMostCounters 32-bit counters, for a launch that also reserves scratch. They are zero when a
  /// launch starts, and it must leave them so, which saves a launch that clears them.
  [[nodiscard]] Counters counters() const {
    plan_->uses_counters = true;
    return {true};
  }

  /// Calls `planner(plan)` on behalf of a back end, whose launches get that `reason` unless they
  /// have their own. If the planner returns false, nothing that it did stays in the plan.
  template <class Planner>
  [[nodiscard]] bool attempt(const Backend& backend, const char* reason, Planner planner) const {
    const auto launch_count = std::ssize(plan_->launches);
    const Index scratch_bytes = plan_->scratch_bytes;
    PlanBuilder inner = *this;
    inner.backend_ = &backend;
    inner.reason_ = reason;
    if (planner(inner)) return true;
    while (std::ssize(plan_->launches) > launch_count) plan_->launches.pop_back();
    plan_->scratch_bytes = scratch_bytes;
    return false;
  }

 private:
  Plan* plan_;
  const Target* target_;
  Index scratch_start_ = 0;
  Index scratch_left_;
  const Backend* backend_ = nullptr;
  const char* reason_ = "";
  KernelCheck check_{};
};

template <class Problem>
using Planner = void (*)(PlanBuilder, const Problem&);

/// For a planner whose kernels take no batch: plans the items one after another. `output` is the
/// operand that has all of them.
template <class Problem>
void plan_each_item(PlanBuilder plan, Planner<Problem> planner, const Problem& batch,
                    const Matrix& output) {
  for (Index item = 0; item < item_count(output.batch); ++item) {
    Problem one = batch;
    one.edit_operands([=](auto&... operand) { ((operand = item_of(operand, item)), ...); });
    planner(plan, one);
  }
}

}  // namespace clblast::inline v1::detail
