#pragma once

#include <span>

#include <clblast/detail/backends/nvidia/decoding.hpp>
#include <clblast/detail/backends/nvidia/tensor_cost.hpp>
#include <clblast/detail/backends/nvidia/tensor_panels.hpp>
#include <clblast/detail/backends/nvidia/trial.hpp>
#include <clblast/detail/backends/portable/streaming.hpp>

namespace clblast::inline v1::detail::nvidia {

/// Why no product of this format runs on tensor cores, or null if some may.
inline const char* reason_against_tensor_cores(Format format, const Target& target) {
  if (target.device.compute_capability < 80)
    return "the device has no matrix unit that the library can use";
  if (target.vendor_kernels == VendorKernels::kNone) return "vendor kernels are off";
  if (needs_fp64(format) && !has_full_tensor_cores(target.device))
    return "this chip has no fast tensor cores for double";
  if (tensor_shapes(format, target.math).empty())
    return "the queue's Math does not allow tensor cores for this type";
  return nullptr;
}

/// The cheapest of those shapes that can run, with its split of k. It tries them from the last.
inline Candidate cheapest_of(std::span<const TensorShape> shapes, const char* reason,
                             const PlanBuilder& plan, const GemmProblem& problem) {
  TensorSearch search(plan, problem);
  for (; !shapes.empty(); shapes = shapes.first(shapes.size() - 1)) {
    if (!search.may_improve(shapes.back())) continue;
    const TensorShape shape = fitted(shapes.back(), plan.device());
    if (can_run(shape, plan, problem)) search.consider(shape, reason);
    if (search.best.cycles <= kLaunchCycles) break;
  }
  return search.best;
}

/// The listed shape that a profile or a Candidate means, or null if there is none that can run.
inline const TensorShape* find_shape(Parameters parameters, const PlanBuilder& plan,
                                     const GemmProblem& problem) {
  parameters.back() = 0;  // The list has full heights.
  for (const TensorShape& shape : tensor_shapes(problem.a.format, plan.target().math)) {
    if ((name_of(shape) == parameters || parameters_of(shape) == parameters) &&
        can_run(fitted(shape, plan.device()), plan, problem)) {
      return &shape;
    }
  }
  return nullptr;
}

/// Whether the operands' formats go together on tensor cores. The factors have one format, or are
/// both FP8. C has theirs or their accumulator's, and after 8-bit factors may have a 16-bit one.
constexpr bool formats_go_together(const GemmProblem& problem) {
  const Format a = problem.a.format;
  const Format c = problem.c.format;
  if (is_float8(a) && is_float8(problem.b.format)) return element_bytes(c) > 1;
  return problem.b.format == a && (c == a || c == accumulator_of(a) || is_integer(a));
}

/// Whether kernels::kTensorScales can apply the scales of a factor that is rows x k. Those that
/// change along k must be shared by 2 to the power `least_row_shift` rows.
constexpr bool suits_tensor_cores(const Scales& scales, int least_row_shift) {
  const auto starts_block = [](Index first, int shift) {
    return shift == Scales::kAll || first % (Index{1} << shift) == 0;
  };
  return is_empty(scales) || (scales.values.batch.levels == 0 && !needs_wide_index(scales.values) &&
                              starts_block(scales.first_row, scales.row_shift) &&
                              starts_block(scales.first_col, scales.col_shift) &&
                              (is_same_along_k(scales) || (scales.col_shift == Scales::kBlock &&
                                                           scales.row_shift >= least_row_shift)));
}

/// The products on the tensor cores of compute capability 8.0 and later, under NVIDIA's own driver.
class TensorCores final : public Backend {
 public:
  [[nodiscard]] Candidate choose(const PlanBuilder& plan,
                                 const GemmProblem& problem) const override {
    const Format format = problem.a.format;
    if (const char* reason = reason_against_tensor_cores(format, plan.target()))
      return {.reason = reason};
    if (!formats_go_together(problem)) return {.reason = "tensor cores do not mix these formats"};
    const Parameters* given = tuned(plan.target(), TunedKernel::kGemmTensor, problem);
    if (const TensorShape* shape = given != nullptr ? find_shape(*given, plan, problem) : nullptr)
      return cheapest_of({shape, 1}, kTunedReason, plan, problem);
    return cheapest_of(tensor_shapes(format, plan.target().math),
                       "it is the fastest of the kernels that the chip and the queue allow", plan,
                       problem);
  }

  [[nodiscard]] bool plan(PlanBuilder plan, const GemmProblem& problem, const Candidate& candidate,
                          double spare_cycles) const override {
    constexpr double kPanelCycles = 3 * kLaunchCycles;  // Two to pack, one to multiply.
    const TensorShape* listed = find_shape(candidate.shape, plan, problem);
    if (listed == nullptr) return false;
    TensorShape shape = fitted(*listed, plan.device());
    shape.unused_rows = candidate.shape.back();
    return plan_panels(plan, problem, shape, candidate, 1 + spare_cycles / kPanelCycles);
  }

  [[nodiscard]] bool plan_storage(PlanBuilder plan, const StorageProduct& given) const override {
    if (plan.device().compute_capability < 80) return false;
    const GemmProblem& whole = given.product;
    if (whole.a.format->block > 1 || whole.b.format->block > 1)
      return !has_scales(given) && plan_mma_decoding(plan, whole);
    if (!(is_float8(whole.a.format) || is_integer(whole.a.format)) ||
        std::min(whole.c.rows, whole.c.cols) <= kMostStreamedColumns) {
      return false;
    }
    // The trial of wgmma stands in for a known problem.
    plan.check_with({nullptr, whole.a.format});
    const bool as_given = runs_down_columns(whole.c);
    return plan_scaled(plan, as_given ? given : transpose(given)) ||
           (has_scales(given) && plan_scaled(plan, as_given ? transpose(given) : given));
  }

  [[nodiscard]] cl::Program finish_build(const ProgramBuilder& builder,
                                         const cl::Program& compiled) const override {
    if (&builder.kernel() != &kernels::kGemmWgmma) return compiled;
    return builder.load(patched_for_sm_90a(builder.binary_of(compiled)));
  }

  void check_known_answer(const char* caller, const Launch& launch, Context& context,
                          cl_command_queue queue) const override {
    if (launch.text == &kernels::kGemmWgmma) check_wgmma(caller, launch, context, queue);
  }

 private:
  /// A product of 8-bit factors, with its scales in the same launch.
  [[nodiscard]] bool plan_scaled(const PlanBuilder& plan, const StorageProduct& scaled) const {
    const GemmProblem& problem = scaled.product;
    if (!suits_tensor_cores(scaled.a_scales, Scales::kBlock) ||
        !suits_tensor_cores(transpose(scaled.b_scales), 0)) {
      return false;
    }
    const Candidate candidate = choose(plan, problem);
    if (candidate.cycles >= kProhibitiveCost) return false;
    const bool rounds_integers = is_integer(problem.a.format) && !is_integer(problem.c.format);
    if (!has_scales(scaled) && !rounds_integers)
      return this->plan(plan, problem, candidate, kUnestimatedCost);
    // Slices of integers would be rounded before they are added.
    const TensorShape shape = fitted(*find_shape(candidate.shape, plan, problem), plan.device());
    return !(rounds_integers && candidate.slices > 1) &&
           !needs_packing(factors_of(problem), shape) &&
           plan_tensor_product(plan, problem, shape, candidate, &scaled);
  }
};

inline constexpr TensorCores kTensorCores{};

}  // namespace clblast::inline v1::detail::nvidia
