#pragma once

#include <algorithm>
#include <optional>

#include <clblast/detail/base/compiler.hpp>
#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/arguments.hpp>
#include <clblast/detail/plan/gemm_packed.hpp>
#include <clblast/detail/plan/gemm_problem.hpp>
#include <clblast/detail/plan/gemm_tensor.hpp>
#include <clblast/detail/plan/gemm_tiled.hpp>
#include <clblast/detail/plan/gemm_variant.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/plan/product_launch.hpp>
#include <clblast/detail/plan/target.hpp>
#include <clblast/kernels/gemm_combine.hpp>
#include <clblast/kernels/gemm_direct.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

// A product as one launch of a given variant, and a second that adds its slices if it splits k.

inline Launch direct_launch(const GemmProblem& problem, Index slice_depth,
                            const DeviceFacts& device) {
  // At most 16 reals of 32 bits, which the smallest register files hold.
  const int item_m = compute_bytes(problem.input) <= 8 ? 4 : 2;
  const int item_n = compute_bytes(problem.input) == 4 ? 4 : 2;
  Launch launch = product_launch(kernels::kGemmDirect, problem, slice_depth, 0);
  define(launch, {{"ITEM_M", item_m}, {"ITEM_N", item_n}});
  const Index blocks = ceil_div(problem.c.rows, item_m) * ceil_div(problem.c.cols, item_n);
  cover_items(launch, pass_batch(launch, problem, blocks), device);
  return launch;
}

/// The first of `slices` matrices like C, of scalars, for each item of its batch, at the start of
/// the target's scratch.
CLBLAST_DETAIL_NOINLINE constexpr Matrix partial_sums_of(const GemmProblem& problem, Index slices, const Target& target) {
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
  return launch;
}

/// The same product, unscaled, into its `partial_sums_of`.
CLBLAST_DETAIL_NOINLINE inline GemmProblem into_partial_sums(GemmProblem problem, Index slices, const Target& target) {
  problem.c = partial_sums_of(problem, slices, target);
  problem.output = compute_type(problem.input);
  problem.alpha = {.value = 1.0};
  problem.beta = {};
  problem.is_hermitian = false;
  problem.epilogue = {};
  return problem;
}

/// Nothing if the variant needs more of the device, or more scratch, than the target has.
inline std::optional<Plan> plan_variant(const GemmProblem& problem, const GemmVariant& variant,
                                        const Target& target) {
  const Index k = problem.a.cols;
  Index tile_k = variant.kernel == GemmKernel::kTiled ? variant.tile.tile_k : 1;
  if (variant.kernel == GemmKernel::kTensor) tile_k = tile_depth(variant.tensor, problem.input);
  const Index slice_depth = round_up(ceil_div(k, variant.slices), tile_k);
  const Index slices = ceil_div(k, slice_depth);
  const GemmProblem product = slices == 1 ? problem : into_partial_sums(problem, slices, target);

  Plan plan{.launches = {}, .scratch_bytes = partial_sum_bytes(problem, slices)};
  if (plan.scratch_bytes > target.scratch_bytes) return std::nullopt;
  const Index offset = round_up(plan.scratch_bytes, kScratchAlignment);
  if (variant.kernel == GemmKernel::kTiled) {
    if (!can_run(variant.tile, target.device, problem.input)) return std::nullopt;
    plan.launches.push_back(tiled_launch(product, variant.tile, slice_depth));
  } else if (variant.kernel == GemmKernel::kPacked) {
    const std::optional<Blocking> blocking =
        fit_blocking(product, variant.panel, slice_depth,
                     std::max<Index>(target.device.compute_units / slices, 1),
                     (target.scratch_bytes - offset) / slices);
    if (!blocking) return std::nullopt;
    plan.launches.push_back(packed_launch(product, variant.panel, slice_depth, *blocking,
                                          target.scratch_offset + offset));
    plan.scratch_bytes = offset + slices * blocking->workers * workspace_bytes(*blocking);
  } else if (variant.kernel == GemmKernel::kTensor) {
    if (variant.tensor.is_wgmma)
      plan.scratch_bytes = offset + map_bytes(variant.tensor, slices, target.device);
    if (plan.scratch_bytes > target.scratch_bytes) return std::nullopt;
    plan.launches.push_back(tensor_launch(product, variant.tensor, slice_depth,
                                          target.scratch_offset + offset, target.device));
  } else {
    plan.launches.push_back(direct_launch(product, slice_depth, target.device));
  }
  plan.launches.back().reason = variant.reason;
  if (slices > 1) plan.launches.push_back(combine_launch(problem, slices, target));
  if (plan.scratch_bytes > 0) plan.scratch_bytes += target.scratch_offset;
  return plan;
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
