#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include <clblast/detail/ops/product/gemm.hpp>
#include <clblast/detail/ops/storage/panels.hpp>
#include <clblast/detail/runtime/checks/known_blocks.hpp>
#include <clblast/kernels/storage/gemm_decoding.hpp>
#include <clblast/kernels/storage/rounded_format.hpp>

// Products whose factors are decoded and scaled on their way to the multiplications.

namespace clblast::inline v1::detail {

inline void pose_decoding(KnownProblem& known);
inline void pose_rounding(KnownProblem& known);

/// Whether the product has few columns, and a matrix that gemm_decoding can read.
inline bool has_few_columns(const Target& target, const GemmProblem& problem) {
  const bool on_cpu = is_cpu(target.device);
  const bool has_blocks = problem.a.format->block > 1;
  // A GPU streams single elements with gemm_stream.
  return (problem.c.cols <= (on_cpu ? 16 : 8) || (is_grouped(problem) && has_blocks)) &&
         problem.a.col_stride == 1 && problem.b.format->block == 1 && (has_blocks || on_cpu) &&
         target.device.loop_limit == 0 && allows(target, kernels::kGemmDecoding, problem.a.format);
}

/// One launch of gemm_decoding. B has single elements, or is rounded already.
inline void plan_few_columns(PlanBuilder plan, const GemmProblem& problem) {
  const DeviceFacts& device = plan.device();
  const bool on_cpu = is_cpu(device);
  const Matrix& a = problem.a;
  const Index block = a.format->block;
  const bool is_rounded = problem.b.format == formats::kRounded;
  const Index item_cols = problem.c.cols == 1 ? 1 : 4;
  // With more rows, compilers run out of registers for the decoded weights.
  const Index item_rows = on_cpu ? 1 : 2;
  const Index group_size = cooperating_group(device, 128, 4 * (item_rows * item_cols + 1));
  const Index team_size = std::min<Index>(group_size, 32);
  const Index turns = on_cpu ? 16 : 1;
  const Index groups = ceil_div(a.rows, turns * item_rows * group_size / team_size) *
                       ceil_div(problem.c.cols, item_cols);
  plan.check_with(is_rounded ? KernelCheck{pose_rounding, formats::kRounded}
                             : KernelCheck{pose_decoding, a.format});
  Launch launch(
      kernels::kGemmDecoding, {group_size, groups * item_count(problem.c.batch)},
      {.product = product_arguments(
           problem, {1, a.cols}, {a, true, Access::kContiguous},
           factor_layout(transpose(problem.b), Form::kPlain, on_cpu ? 0 : 4), Access::kStrided),
       .lanes = 16,
       .uses_byte_dots = is_rounded && has_byte_dots(plan.target()),
       .group_size = group_size,
       .team_size = team_size,
       .item_rows = item_rows,
       .item_cols = item_cols,
       .step = block == 1 ? 32
               : on_cpu   ? block
                          : std::min<Index>(block, 32),
       .turns = turns,
       .batch = batching_of(problem, groups)});
  launch.reason = "the product has so few columns that it decodes its matrix in registers";
  plan.add(std::move(launch));
}

/// Whether B is rounded to bytes, whose products with the weights' codes take a CPU fewer
/// instructions than those of floats. It is optional, so it takes no scratch beyond the limit.
inline bool rounds_activations(const PlanBuilder& plan, const GemmProblem& problem) {
  constexpr Index kLeastWeights = 1 << 20;  // Fewer do not repay the launch that rounds.
  const Matrix& a = problem.a;
  const Format rounded = formats::kRounded;
  const bool has_whole_blocks = a.format->block % rounded->block == 0;
  const Index scratch = std::max(kLeastScratchBytes, 2 * a.cols * element_bytes(rounded));
  return plan.target().math == Math::kInt8 && is_cpu(plan.device()) && has_whole_blocks &&
         !is_grouped(problem) && a.rows >= ceil_div(kLeastWeights, a.cols) &&
         scratch <= plan.scratch_left() && allows(plan.target(), kernels::kGemmDecoding, rounded);
}

inline void plan_rounded_columns(PlanBuilder plan, const GemmProblem& problem) {
  plan_in_panels(plan, {problem}, std::nullopt, formats::kRounded,
                 [](PlanBuilder inner, const StorageProduct& panel) {
                   plan_few_columns(inner, panel.product);
                 });
}

inline void pose_decoding(KnownProblem& known) {
  pose_blocks_times(known, formats::kFloat, plan_few_columns);
}

/// Activations of -127, 0 and 127 lose nothing in rounding.
inline void pose_rounding(KnownProblem& known) {
  pose_blocks_times(known, formats::kFloat, plan_rounded_columns, 127);
}

/// The format that a factor is decoded to, or none if the product kernels do as well without.
///
/// A CPU multiplies floats. A GPU is fastest if both factors have one 16-bit format: the other
/// factor's, or if both are bytes, Half, which holds them exactly.
inline std::optional<Format> decoded_format(const Matrix& factor, const Scales& scales,
                                            const Matrix& other, const Scales& other_scales,
                                            bool may_use_matrix_unit) {
  const auto is_plain_of = [](Index bits, const Matrix& matrix, const Scales& its_scales) {
    return matrix.format->block == 1 && matrix.format->bits == bits && is_empty(its_scales);
  };
  const bool is_bytes = is_plain_of(8, factor, scales);
  if (factor.format->block == 1 && is_empty(scales) && !is_bytes) return std::nullopt;
  if (may_use_matrix_unit && is_plain_of(16, other, other_scales)) return other.format;
  if (!is_bytes) return formats::kFloat;
  if (may_use_matrix_unit && is_plain_of(8, other, other_scales)) return formats::kHalf;
  return std::nullopt;
}

/// Returns whether a back end has planned it, with a kernel for just such factors.
inline bool offer_to_backends(const PlanBuilder& plan, const StorageProduct& problem) {
  for (const Backend* backend : backends_of(plan.target())) {
    const auto planner = [&](PlanBuilder inner) { return backend->plan_storage(inner, problem); };
    if (plan.attempt(*backend, "the chip has a matrix unit for these formats", planner))
      return true;
  }
  return false;
}

/// Few columns, or few rows, are multiplied as the matrix is decoded. Otherwise panels of it are
/// decoded, for ordinary products. Any scales must change along k.
inline void plan_decoded_product(PlanBuilder plan, const StorageProduct& problem) {
  constexpr Index kLeastSideOfTiles = 17;
  const auto& [product, a_scales, b_scales] = problem;
  const Matrix& c = product.c;
  if (offer_to_backends(plan, problem)) return;
  if (!has_scales(problem)) {
    const bool b_leads = product.a.format->block == product.b.format->block
                             ? c.cols > c.rows
                             : product.b.format->block > product.a.format->block;
    const GemmProblem led = b_leads ? transpose(product) : product;
    if (has_few_columns(plan.target(), led))
      return (rounds_activations(plan, led) ? plan_rounded_columns : plan_few_columns)(plan, led);
  }
  if (is_grouped(product)) return plan_gemm(plan, product);

  const bool may_use_matrix_unit =
      !is_cpu(plan.device()) && std::min(c.rows, c.cols) >= kLeastSideOfTiles;
  plan_in_panels(
      plan, problem, decoded_format(product.a, a_scales, product.b, b_scales, may_use_matrix_unit),
      decoded_format(product.b, b_scales, product.a, a_scales, may_use_matrix_unit),
      [](PlanBuilder inner, const StorageProduct& panel) { plan_gemm(inner, panel.product); });
}

}  // namespace clblast::inline v1::detail
