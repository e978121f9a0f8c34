#pragma once

#include <algorithm>

#include <clblast/detail/core/families.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/ops/chunks.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/reduce/reduce.hpp>

namespace clblast::inline v1::detail {

constexpr const kernels::KernelOf<kernels::ReduceArguments>& kernel_of(Reduction operation) {
  if (operation == Reduction::kNrm2) return kernels::kReduceNorm;
  return operation >= Reduction::kIamax ? kernels::kReduceSearch : kernels::kReduceSum;
}

inline void pose_reductions(KnownProblem& known);

/// Many work-groups keep each sum short, and so accurate. A second launch merges their summaries. A
/// short vector takes one work-group, and one launch.
inline void plan_reduce(PlanBuilder plan, const ReduceProblem& problem) {
  constexpr Index kSummaryBytes = 32;
  constexpr Index kGpuChunksInFlight = 4;
  const Index items = item_count(problem.result.batch);
  if (items == 0) return;
  const Matrix& x = problem.x;
  plan.check_with({pose_reductions, x.format});
  const DeviceFacts& device = plan.device();
  const bool on_cpu = is_cpu(device);
  const VectorLayout layout = vector_layout(x.format, x.format, {x, problem.y}, device);
  const Index chunks = std::max<Index>(ceil_div(x.rows, layout.chunk), 1);
  // The items of a batch are often too short for a whole work-group.
  constexpr Index kSmallGroup = 32;
  const bool is_short = items > 1 && chunks <= kSmallGroup * 2 * kGpuChunksInFlight;
  const Index group_size = cooperating_group(
      device, is_short ? kSmallGroup : defaults_of(device).group_size, kSummaryBytes);

  const Index all_groups =
      std::min(plan.scratch_left() / kSummaryBytes, on_cpu ? 1024 : 16 * device.compute_units);
  const Index most_groups = std::max<Index>(all_groups / items, 1);
  const Index unit = on_cpu ? 2048 : group_size * 2 * kGpuChunksInFlight;
  const Index span = round_up(ceil_div(chunks, most_groups), unit);
  const Index groups = ceil_div(chunks, span);
  const Matrix summaries =
      plan.reserve(kOpaque<1>, groups > 1 ? items * groups * kSummaryBytes : 0);

  const auto add_launch = [&](Index size, Index summary_count, Index group_count) {
    // Each chunk takes up to four loops over its lanes, to load and to accumulate it.
    const Index iterations = 4 * (layout.chunk + 2) * ceil_div(size > 0 ? span : 0, group_size) +
                             ceil_div(summary_count, group_size);
    plan.add({kernel_of(problem.operation),
              {group_size, items * group_count, 1, iterations},
              {.types = layout.types,
               .chunks = layout.chunks,
               .operation = problem.operation,
               .group_size = group_size,
               .in_flight = on_cpu ? 1 : kGpuChunksInFlight,
               // Folding takes registers that a GPU would miss, so there only long sums fold.
               .folds = on_cpu || std::max(span, groups) > group_size * kernels::kLongestRun,
               .x_conjugated = x.conjugated,
               .y_conjugated = problem.y.conjugated,
               .result_conjugated = problem.result.conjugated,
               .size = size,
               .span = span,
               .summary_count = summary_count,
               .x = x,
               .y = problem.y,
               .summaries = summaries,
               .result = problem.result,
               .batch = kernels::batching_of(group_count, x, problem.y, problem.result)}});
  };
  add_launch(x.rows, 0, groups);
  if (groups > 1) add_launch(0, groups, 1);
}

/// One problem for each kernel, long enough for several work-groups.
inline void pose_reductions(KnownProblem& known) {
  constexpr Index kRoot = 256;
  constexpr Index kLargestAt = 40001;
  const Format accumulator = accumulator_of(known.format());
  const Matrix x = known.operand(kRoot * kRoot);
  const Matrix sum = known.operand(1, 1, accumulator);
  const Matrix norm = known.operand(1, 1, real_format(accumulator));
  const Matrix place = known.operand(1, 1, kOpaque<8>);
  if (known.plan(plan_reduce, ReduceProblem{Reduction::kDot, x, x, sum})) {
    known.expect(sum, 0, 0, KnownProblem::product(transpose(x), x, 0));
  } else if (known.plan(plan_reduce, ReduceProblem{Reduction::kIamax, x, {}, place})) {
    known.set(x, kLargestAt, 0, -3);
    known.expect(place, 0, 0, kLargestAt);
  } else if (known.plan(plan_reduce, ReduceProblem{Reduction::kNrm2, x, {}, norm})) {
    for (Index i = 0; i < x.rows; ++i) known.set(x, i, 0, i % 3 == 0 ? -1 : 1);
    known.expect(norm, 0, 0, kRoot);
  }
}

}  // namespace clblast::inline v1::detail
