#pragma once

#include <optional>
#include <utility>

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/plan/gemm_choice.hpp>
#include <clblast/detail/plan/gemm_panels.hpp>
#include <clblast/detail/plan/gemm_problem.hpp>
#include <clblast/detail/plan/gemm_slices.hpp>
#include <clblast/detail/plan/gemm_tensor.hpp>
#include <clblast/detail/plan/gemm_variant.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/plan/target.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

inline Plan plan_gemm(const GemmProblem& given, const Target& target) {
  const GemmProblem problem = with_column_major_output(given);
  if (is_empty(problem.c) || item_count(problem.c.batch) == 0) return {};
  if (problem.a.cols == 0 || is_known(problem.alpha, 0)) {
    Plan plan;
    if (!is_known(problem.beta, 1) || !is_identity(problem.epilogue))
      plan.launches.push_back(combine_launch(problem, 0, target));
    return plan;
  }

  GemmVariant variant =
      target.gemm_variant ? *target.gemm_variant : choose_gemm_variant(problem, target);
  for (;;) {
    const bool on_tensor_cores = variant.kernel == GemmKernel::kTensor;
    std::optional<Plan> plan = on_tensor_cores ? plan_panels(problem, variant, target)
                                               : plan_variant(problem, variant, target);
    if (plan) return std::move(*plan);
    if (target.gemm_variant) {
      fail(StatusCode::kInvalidValue, {"gemm: the forced variant exceeds the device's limits"});
    }
    // The direct kernel has no limits.
    variant = on_tensor_cores ? choose_tiles(problem, target).variant : GemmVariant{};
    variant.reason = "the scratch limit is too low for a faster kernel";
  }
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
