#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include <clblast/detail/backends/gemm_choice.hpp>
#include <clblast/detail/backends/gemm_slices.hpp>
#include <clblast/detail/backends/nvidia/tensor_choice.hpp>
#include <clblast/detail/backends/portable/gemm_packed.hpp>
#include <clblast/detail/backends/portable/gemm_tiled.hpp>
#include <clblast/detail/backends/product_launch.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/kernels/product/gemm_direct.hpp>

namespace clblast::inline v1::detail {

inline Launch direct_launch(const GemmProblem& problem, Index slice_depth,
                            const DeviceFacts& device) {
  // At most 16 reals of 32 bits, which the smallest register files hold.
  const int item_m = compute_bytes(problem.input) <= 8 ? 4 : 2;
  const int item_n = compute_bytes(problem.input) == 4 ? 4 : 2;
  Launch launch = product_launch(kernels::kGemmDirect, problem, slice_depth, 0);
  define(launch, {{"ITEM_M", item_m}, {"ITEM_N", item_n}});
  const Index blocks = ceil_div(problem.c.rows, item_m) * ceil_div(problem.c.cols, item_n);
  cover_items(launch, pass_batch(launch, problem, blocks), device);
  launch.loop_iterations = saturated_product(slice_depth, kDirectIterationsPerStep);
  return launch;
}

/// With a portable kernel. Nothing if the variant needs more of the device, or more scratch, than
/// the target has.
inline std::optional<Plan> plan_variant(const GemmProblem& problem, const GemmVariant& variant,
                                        const Target& target) {
  const auto planner = [&](const GemmProblem& product, Index slice_depth, Index slices,
                           const Target& rest) -> std::optional<Plan> {
    Plan plan;
    if (variant.kernel == GemmKernel::kDirect) {
      plan.launches.push_back(direct_launch(product, slice_depth, rest.device));
    } else if (variant.kernel == GemmKernel::kPacked) {
      const std::optional<Blocking> blocking = fit_blocking(
          product, variant.panel, slice_depth,
          std::max<Index>(rest.device.compute_units / slices, 1), rest.scratch_bytes / slices);
      if (!blocking) return std::nullopt;
      plan.launches.push_back(
          packed_launch(product, variant.panel, slice_depth, *blocking, rest.scratch_offset));
      plan.scratch_bytes =
          rest.scratch_offset + slices * blocking->workers * workspace_bytes(*blocking);
    } else if (variant.kernel == GemmKernel::kTiled &&
               can_run(variant.tile, rest.device, problem.input)) {
      plan.launches.push_back(tiled_launch(product, variant.tile, slice_depth));
    } else {
      return std::nullopt;
    }
    return plan;
  };
  return plan_slices(problem, variant,
                     variant.kernel == GemmKernel::kTiled ? variant.tile.tile_k : 1, target,
                     planner);
}

inline Plan plan_gemm(const GemmProblem& given, const Target& target) {
  const GemmProblem problem = with_column_major_output(given);
  if (is_empty(problem.c) || item_count(problem.c.batch) == 0) return {};
  if (problem.a.cols == 0 || is_known(problem.alpha, 0)) {
    Plan plan;
    if (!is_known(problem.beta, 1) || !is_identity(problem.epilogue))
      plan.launches.push_back(combine_launch(problem, 0, target));
    return plan;
  }

  if (std::optional<Plan> plan = plan_on_tensor_cores(problem, target)) return std::move(*plan);

  GemmVariant variant =
      target.gemm_variant ? *target.gemm_variant : choose_gemm_variant(problem, target);
  for (;;) {
    if (std::optional<Plan> plan = plan_variant(problem, variant, target)) return std::move(*plan);
    if (target.gemm_variant) {
      fail(StatusCode::kInvalidValue, {"gemm: the forced variant exceeds the device's limits"});
    }
    variant = {.reason = "the scratch limit is too low for any other kernel"};
  }
}

}  // namespace clblast::inline v1::detail
