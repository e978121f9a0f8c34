#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include <clblast/detail/ops/product/gemm.hpp>
#include <clblast/detail/ops/storage/convert.hpp>
#include <clblast/kernels/storage/gemm_decoding.hpp>

// Products whose factors are decoded and scaled on their way to the multiplications.

namespace clblast::inline v1::detail {

inline void pose_decoding(KnownProblem& known);

/// Plans gemm_decoding, and returns true, if the product has few columns and a matrix that suits.
inline bool plan_few_columns(PlanBuilder plan, const GemmProblem& problem) {
  const DeviceFacts& device = plan.device();
  const bool on_cpu = is_cpu(device);
  const Matrix& a = problem.a;
  const Index block = a.format->block;
  // A GPU streams single elements with gemm_stream.
  if (problem.c.cols > (on_cpu ? 16 : 8) || a.col_stride != 1 || problem.b.format->block > 1 ||
      (block == 1 && !on_cpu) || device.loop_limit > 0 ||
      !allows(plan.target(), kernels::kGemmDecoding, a.format)) {
    return false;
  }
  const Index item_cols = problem.c.cols == 1 ? 1 : 4;
  // With more rows, a CPU's compiler spills the decoded vectors.
  const Index item_rows = on_cpu ? 1 : 4;
  const Index group_size = cooperating_group(device, 128, 4 * (item_rows * item_cols + 1));
  const Index team_size = std::min<Index>(group_size, 32);
  const Index groups =
      ceil_div(a.rows, item_rows * group_size / team_size) * ceil_div(problem.c.cols, item_cols);
  plan.check_with({pose_decoding, a.format});
  Launch launch(kernels::kGemmDecoding, {group_size, groups * item_count(problem.c.batch)},
                {.product = product_arguments(problem, {1, a.cols}, {a, true, Access::kContiguous},
                                              factor_layout(transpose(problem.b), Form::kPlain, 0),
                                              Access::kStrided),
                 .lanes = 16,
                 .group_size = group_size,
                 .team_size = team_size,
                 .item_rows = item_rows,
                 .item_cols = item_cols,
                 .step = on_cpu ? std::max<Index>(block, 32) : std::min<Index>(block, 32),
                 .batch = batching_of(problem, groups)});
  launch.reason = "the product has so few columns that it decodes its matrix in registers";
  plan.add(std::move(launch));
  return true;
}

/// C = 2 A B - C, on a CPU. A GPU's variants need blocks, which only kernels can decode.
inline void pose_decoding(KnownProblem& known) {
  const Matrix a = transpose(known.operand(75, 19));
  const Matrix b = known.operand(a.cols, 3);
  const Matrix c = known.operand(a.rows, b.cols);
  const Planner<GemmProblem> planner = [](PlanBuilder plan, const GemmProblem& problem) {
    plan_few_columns(plan, problem);
  };
  if (!known.plan(planner, GemmProblem{{2.0}, a, b, {-1.0}, c})) return;
  for (Index j = 0; j < c.cols; ++j) {
    for (Index i = 0; i < c.rows; ++i)
      known.expect(c, i, j, 2.0 * KnownProblem::product(a, b, i, j) - KnownProblem::at(c, i, j));
  }
}

/// A, or the transpose of B, so rows x k. It decodes panels of those rows into scratch.
class DecodedFactor {
 public:
  /// The panels take at most `room` bytes. With no `format`, the factor is read where it lies.
  DecodedFactor(PlanBuilder& plan, const Matrix& factor, std::optional<Format> format, Index room)
      : height(factor.rows) {
    constexpr Index kTile = 256;  // Panels of whole tiles waste no work at their edges.
    if (!format) return;
    const Index pitch = round_up(factor.cols, kPacketBytes);
    const Index row_bytes = pitch * element_bytes(*format);
    const Index most = std::max<Index>(room / row_bytes, 1);
    if (row_bytes > plan.scratch_left() / 2) {
      fail(StatusCode::kInsufficientMemoryTemp,
           {"a product needs ", 2 * row_bytes, " bytes of scratch to decode one row of a factor, ",
            "but only ", plan.scratch_left(), " are left under the limit; see set_scratch_limit"});
    }
    if (most < height) height = most > kTile ? most / kTile * kTile : most;
    panel_ = plan.reserve(*format, height * pitch);
    panel_.row_stride = pitch;
  }

  /// Rows `first` onwards of the factor, as the product is to read them.
  Matrix readable(const PlanBuilder& plan, const Matrix& rows, const Scales& scales, Index first) {
    if (!panel_.in_scratch) return rows;
    panel_.rows = rows.rows;
    panel_.cols = rows.cols;
    if (std::exchange(held_, first) != first) plan_conversion(plan, {rows, panel_, scales});
    return panel_;
  }

  Index height;

 private:
  Matrix panel_{};
  Index held_ = -1;
};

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

/// Few columns, or few rows, are multiplied as the matrix is decoded. Otherwise panels of it are
/// decoded into scratch, where the cache keeps them for the ordinary product that follows.
inline void plan_decoded_product(PlanBuilder plan, const StorageProduct& problem) {
  constexpr Index kLeastSideOfTiles = 17;
  constexpr Index kCachedBytes = 16 << 20;
  const auto& [product, a_scales, b_scales] = problem;
  const Matrix& c = product.c;
  if (is_empty(a_scales) && is_empty(b_scales)) {
    const bool b_leads = product.a.format->block == product.b.format->block
                             ? c.cols > c.rows
                             : product.b.format->block > product.a.format->block;
    if (plan_few_columns(plan, b_leads ? transpose(product) : product)) return;
  }

  const bool may_use_matrix_unit =
      !is_cpu(plan.device()) && std::min(c.rows, c.cols) >= kLeastSideOfTiles;
  const auto a_format =
      decoded_format(product.a, a_scales, product.b, b_scales, may_use_matrix_unit);
  const auto b_format =
      decoded_format(product.b, b_scales, product.a, a_scales, may_use_matrix_unit);
  if (!a_format && !b_format) return plan_gemm(plan, product);
  if (is_batch(c)) return plan_each_item(plan, plan_decoded_product, problem, c);

  plan.allow_least_scratch();
  const Index room = std::min(plan.scratch_left() / 4, kCachedBytes);
  DecodedFactor a(plan, product.a, a_format, room);
  DecodedFactor b(plan, transpose(product.b), b_format, room);
  for (const Span cols : Spans(c.cols, b.height)) {
    for (const Span rows : Spans(c.rows, a.height)) {
      auto [panel, of_a, of_b] = block_of(problem, rows, cols, {0, product.a.cols});
      panel.a = a.readable(plan, panel.a, of_a, rows.first);
      panel.b = transpose(b.readable(plan, transpose(panel.b), transpose(of_b), cols.first));
      plan_gemm(plan, panel);
    }
  }
}

}  // namespace clblast::inline v1::detail
