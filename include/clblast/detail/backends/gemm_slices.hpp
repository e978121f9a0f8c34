#pragma once

#include <algorithm>
#include <optional>

#include <clblast/detail/backends/product_launch.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/kernels/product/gemm_combine.hpp>

namespace clblast::inline v1::detail {

// A product whose sums go to scratch first, such as one that is split along k.

/// The first of `slices` matrices like C, of scalars, for each item of its batch, at the start of
/// the target's scratch.
constexpr Matrix partial_sums_of(const GemmProblem& problem, Index slices, const Target& target) {
  const Matrix& c = problem.c;
  return {.offset = target.scratch_offset / compute_bytes(problem.input),
          .rows = c.rows,
          .cols = c.cols,
          .col_stride = c.rows,
          .in_scratch = true,
          .structure = c.structure,
          .batch = {.inner_count = item_count(c.batch), .inner_stride = slices * c.rows * c.cols}};
}

/// C = alpha (the sum of the `partial_sums_of` it) + beta C, and the epilogue.
inline Launch combine_launch(const GemmProblem& problem, Index slices, const Target& target) {
  const Matrix& c = problem.c;
  const Matrix all_slices{.rows = c.rows * c.cols, .cols = slices, .col_stride = c.rows * c.cols};
  Launch launch;
  launch.kernel.text = &kernels::kGemmCombine;
  define_types(launch, compute_type(problem.input), problem.output,
               needs_wide_index(c) || needs_wide_index(all_slices));
  pass(launch, {c.rows, c.cols, slices, partial_sums_of(problem, slices, target).offset});
  pass(launch, slices == 0 ? Coefficient{} : problem.alpha, needs_fp64(problem.input));
  pass(launch, kScratch);
  pass(launch, problem.beta, needs_fp64(problem.input));
  pass_result(launch, problem);
  cover_items(launch, pass_batch(launch, problem, c.rows * c.cols), target.device);
  launch.loop_iterations = 3 * slices;
  return launch;
}

/// The same product, unscaled, into its `partial_sums_of`.
inline GemmProblem into_partial_sums(GemmProblem problem, Index slices, const Target& target) {
  problem.c = partial_sums_of(problem, slices, target);
  problem.output = compute_type(problem.input);
  problem.alpha = {.value = 1.0};
  problem.beta = {};
  problem.is_hermitian = false;
  problem.epilogue = {};
  return problem;
}

/// The plan of `planner(product, slice_depth, slices, target)`, which sums slices of whole tiles
/// along k, and then a launch that adds them if there are several. Nothing if the planner gives
/// nothing, or the sums need more scratch than the target has.
template <class Planner>
std::optional<Plan> plan_slices(const GemmProblem& problem, const GemmVariant& variant,
                                Index tile_k, const Target& target, Planner planner) {
  const Index slice_depth = round_up(ceil_div(problem.a.cols, variant.slices), tile_k);
  const Index slices = ceil_div(problem.a.cols, slice_depth);
  const Index bytes = partial_sum_bytes(problem, slices);
  if (bytes > target.scratch_bytes) return std::nullopt;
  std::optional<Plan> plan =
      planner(slices == 1 ? problem : into_partial_sums(problem, slices, target), slice_depth,
              slices, without_scratch(target, bytes));
  if (!plan) return plan;
  plan->launches.back().reason = variant.reason;
  if (slices > 1) {
    plan->launches.push_back(combine_launch(problem, slices, target));
    plan->scratch_bytes = std::max(plan->scratch_bytes, target.scratch_offset + bytes);
  }
  return plan;
}

}  // namespace clblast::inline v1::detail
