#pragma once

#include <algorithm>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/chunks.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/reduce/reduce.hpp>

namespace clblast::inline v1::detail {

constexpr const kernels::KernelText& kernel_of(Reduction operation) {
  if (operation == Reduction::kNrm2) return kernels::kReduceNorm;
  return operation >= Reduction::kIamax ? kernels::kReduceSearch : kernels::kReduceSum;
}

inline Plan plan_reduce(const ReduceProblem& problem, const Target& target) {
  constexpr Index kSummaryBytes = 32;
  constexpr int kInFlight = 4;
  const DeviceFacts& device = target.device;
  const bool on_cpu = device.type == DeviceType::kCpu;

  Launch common;
  common.kernel.text = &kernel_of(problem.operation);
  if (!on_cpu) common.group_size = group_size_within(256, kSummaryBytes, device);
  const Index chunk =
      define_chunks(common, problem.type, problem.type, {problem.x, problem.y}, device);
  define(common, {{"OPERATION", static_cast<int>(problem.operation)},
                  {"GROUP_SIZE", static_cast<int>(common.group_size)},
                  {"IN_FLIGHT", on_cpu ? 1 : kInFlight},
                  {"X_CONJUGATED", flag(problem.x.conjugated)},
                  {"Y_CONJUGATED", flag(problem.y.conjugated)},
                  {"RESULT_CONJUGATED", flag(problem.result.conjugated)}});

  // Many groups keep each sum short, and so accurate. A short vector takes one group, and one
  // launch.
  const Index most_groups = std::clamp<Index>(target.scratch_bytes / kSummaryBytes, 1,
                                              on_cpu ? 1024 : 16 * device.compute_units);
  const Index unit = on_cpu ? 2048 : common.group_size * 2 * kInFlight;
  const Index chunks = std::max<Index>(ceil_div(problem.x.rows, chunk), 1);
  const Index span = round_up(ceil_div(chunks, most_groups), unit);
  const Index groups = ceil_div(chunks, span);
  // Folding takes registers that a GPU would miss, so there it is a variant for long sums alone.
  const bool is_long = std::max(span, groups) > common.group_size * kernels::kLongestRun;
  define(common, {{"FOLDS", flag(on_cpu || is_long)}});

  Plan plan;
  const auto add_launch = [&](Index size, Index summary_count, Index group_count) {
    Launch& launch = plan.launches.emplace_back(common);
    launch.groups[0] = group_count;
    // Each chunk takes up to four loops over its lanes, to load and to count it.
    launch.loop_iterations = 4 * (chunk + 2) * ceil_div(size > 0 ? span : 0, common.group_size) +
                             ceil_div(summary_count, common.group_size);
    pass(launch, {size, span, summary_count});
    pass_vector(launch, problem.x);
    pass_vector(launch, problem.y);
    pass(launch, kScratch);
    pass_scalar(launch, problem.result);
  };
  add_launch(problem.x.rows, 0, groups);
  if (groups > 1) {
    plan.scratch_bytes = groups * kSummaryBytes;
    add_launch(0, groups, 1);
  }
  return plan;
}

}  // namespace clblast::inline v1::detail
