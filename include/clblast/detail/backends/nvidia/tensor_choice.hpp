#pragma once

#include <optional>
#include <span>

#include <clblast/detail/backends/gemm_choice.hpp>
#include <clblast/detail/backends/nvidia/gemm_tensor.hpp>
#include <clblast/detail/backends/nvidia/tensor_cost.hpp>
#include <clblast/detail/backends/nvidia/tensor_pack.hpp>
#include <clblast/detail/backends/nvidia/tensor_panels.hpp>
#include <clblast/detail/backends/nvidia/tensor_shapes.hpp>
#include <clblast/detail/backends/portable/tile_cost.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/core/tuning.hpp>

namespace clblast::inline v1::detail {

/// The listed shape that a profile names, if there is one and it can run.
inline const TensorShape* tuned_tensor_shape(const GemmProblem& problem, const Target& target) {
  const Parameters* parameters = tuned(target, TunedKernel::kGemmTensor, problem);
  if (parameters == nullptr) return nullptr;
  for (const TensorShape& shape : tensor_shapes(problem.input, Math::kDefault)) {
    if (parameters_of(shape) == *parameters &&
        can_run(fitted(shape, target.device), problem, target))
      return &shape;
  }
  return nullptr;
}

/// The direct kernel, at a prohibitive cost, if no shape can run.
inline Choice choose_tensor_shape(const GemmProblem& problem, const Target& target) {
  std::span<const TensorShape> shapes = tensor_shapes(problem.input, target.math);
  const char* reason = "it is the fastest of the kernels that the chip and the queue allow";
  if (target.tensor_shape) {
    shapes = shapes.subspan(*target.tensor_shape % shapes.size(), 1);
  } else if (const TensorShape* shape = tuned_tensor_shape(problem, target)) {
    shapes = {shape, 1};
    reason = kTunedReason;
  }
  const TensorFactors factors = factors_of(problem);
  Choice best;
  for (const TensorShape& listed : shapes) {
    const TensorShape shape = fitted(listed, target.device);
    if (!can_run(shape, problem, target)) continue;
    consider(best, {.kernel = GemmKernel::kTensor, .tensor = shape, .reason = reason},
             TensorCost(problem, factors, shape, target.device), tile_depth(shape, problem.input),
             problem, target);
  }
  return best;
}

/// Nothing if a portable kernel should run instead.
inline std::optional<Plan> plan_on_tensor_cores(const GemmProblem& problem, const Target& target) {
  if (reason_against_tensor_cores(problem.input, target) != nullptr) return std::nullopt;
  const Choice best =
      target.gemm_variant ? Choice{*target.gemm_variant} : choose_tensor_shape(problem, target);
  if (best.variant.kernel != GemmKernel::kTensor) return std::nullopt;
  if (target.gemm_variant || target.tensor_shape)
    return plan_panels(problem, best.variant, target, as_double(kMaxIndex));

  // The lower bound usually settles it, and is far quicker to find.
  constexpr double kCloseCall = 1.25;
  double portable_cycles = TileCost::least_cycles(problem, target.device.compute_units);
  if (portable_cycles < kCloseCall * best.cycles)
    portable_cycles = choose_tiles(problem, target).cycles;
  if (portable_cycles <= best.cycles) return std::nullopt;
  constexpr double kPanelCycles = 3 * TensorCost::kLaunchCycles;
  return plan_panels(problem, best.variant, target,
                     1 + (portable_cycles - best.cycles) / kPanelCycles);
}

}  // namespace clblast::inline v1::detail
