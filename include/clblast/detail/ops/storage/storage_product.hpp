#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include <clblast/detail/ops/storage/decoded_product.hpp>
#include <clblast/kernels/storage/byte_formats.hpp>
#include <clblast/kernels/storage/integer_formats.hpp>
#include <clblast/kernels/storage/scale_sums.hpp>

namespace clblast::inline v1::detail {

/// A product of two bytes is at most 2^14, so an int32 holds a sum of this many.
inline constexpr Index kMostIntegerTerms = (Index{1} << 17) - 1;

constexpr bool has_integer_sums(const StorageProduct& problem) {
  return problem.product.a.format == formats::kInt8 && problem.product.b.format == formats::kInt8 &&
         is_same_along_k(problem.a_scales) && is_same_along_k(transpose(problem.b_scales));
}

/// Whether either factor has scales that can wait until the sums are taken.
constexpr bool has_outer_scales(const StorageProduct& problem) {
  return (!is_empty(problem.a_scales) && is_same_along_k(problem.a_scales)) ||
         (!is_empty(problem.b_scales) && is_same_along_k(transpose(problem.b_scales)));
}

/// Takes the scales that can wait out of `problem`, and gives it with only those.
inline StorageProduct take_outer_scales(StorageProduct& problem) {
  StorageProduct outer{problem.product};
  if (is_same_along_k(problem.a_scales)) std::swap(outer.a_scales, problem.a_scales);
  if (is_same_along_k(transpose(problem.b_scales))) std::swap(outer.b_scales, problem.b_scales);
  return outer;
}

inline Launch scale_sums_launch(const StorageProduct& problem, const Matrix& sums,
                                const DeviceFacts& device) {
  const auto& [product, a_scales, b_scales] = problem;
  const Matrix& c = product.c;
  return {kernels::kScaleSums,
          covering(output_count(product), device, 1),
          {.arithmetic = kernels::arithmetic_in(formats::kFloat, needs_wide_index(c)),
           .has_integer_sums = is_integer(sums.format),
           .rows = c.rows,
           .alpha = product.alpha,
           .beta = product.beta,
           .sums = sums,
           .a_scales = a_scales,
           .b_scales = b_scales,
           .result = kernels::result_of(product),
           .batch = kernels::batching_of(c.rows * c.cols, a_scales.values, b_scales.values, c)}};
}

inline void pose_scaled_sums(KnownProblem& known);

/// For a product whose sums are integers, or have scales that can wait, and that ends in floats.
/// Unless a back end does all that in one launch, the sums wait in scratch, a block of C at a time.
inline void plan_scaled_sums(PlanBuilder plan, const StorageProduct& given) {
  if (offer_to_backends(plan, given)) return;
  StorageProduct inner = runs_down_columns(given.product.c) ? given : transpose(given);
  const StorageProduct outer = take_outer_scales(inner);
  const Matrix& c = outer.product.c;
  const Span all_k{0, inner.product.a.cols};

  plan.check_with({pose_scaled_sums, formats::kFloat});
  plan.allow_least_scratch();
  const Format format = accumulator_of(inner.product.a.format);
  const Index room = plan.scratch_left() / 2 / element_bytes(format);
  const Index height = std::min(c.rows, room);
  const Index width = std::min(c.cols, room / height);
  const Index count = std::min(item_count(c.batch), room / (height * width));
  const Matrix sums = plan.reserve(format, count * height * width);
  for (const Span items : Spans(item_count(c.batch), count)) {
    const StorageProduct some_inner = some_items(inner, items, item_count(c.batch));
    const StorageProduct some_outer = some_items(outer, items, item_count(c.batch));
    for (const Span cols : Spans(c.cols, width)) {
      for (const Span rows : Spans(c.rows, height)) {
        StorageProduct block = block_of(some_inner, rows, cols, all_k);
        block.product = into_partial_sums(block.product, sums);
        if (is_integer(format)) {
          plan_gemm(plan, block.product);
        } else {
          plan_decoded_product(plan, block);
        }
        plan.add(scale_sums_launch(block_of(some_outer, rows, cols, {}), sums, plan.device()));
      }
    }
  }
}

/// Whether each four bytes along k of a factor that is rows x k make an aligned element of kInt8x4.
constexpr bool has_byte_quads(const Matrix& factor) {
  return factor.col_stride == 1 && factor.cols % 4 == 0 && factor.memory->alignment >= 4 &&
         (factor.rows == 1 || factor.row_stride % 4 == 0) && starts_at_multiple(factor, 4) &&
         !factor.batch.is_listed;
}

/// For such a factor, or for a panel, whose rows end in zeros.
constexpr Matrix as_byte_quads(Matrix factor) {
  factor.format = formats::kInt8x4;
  factor.offset /= 4;
  factor.cols = ceil_div(factor.cols, 4);
  factor.row_stride = factor.rows == 1 ? round_up(factor.cols, 4) : factor.row_stride / 4;
  factor.batch.inner_stride /= 4;
  factor.batch.outer_stride /= 4;
  return factor;
}

inline void plan_integer_product(PlanBuilder plan, const StorageProduct& problem) {
  const auto copied_as = [](const Matrix& factor) {
    return has_byte_quads(factor) ? std::nullopt : std::optional<Format>(formats::kInt8);
  };
  plan_in_panels(plan, problem, copied_as(problem.product.a),
                 copied_as(transpose(problem.product.b)),
                 [](PlanBuilder inner, const StorageProduct& panel) {
                   StorageProduct quads = panel;
                   quads.product.a = as_byte_quads(panel.product.a);
                   quads.product.b = transpose(as_byte_quads(transpose(panel.product.b)));
                   if (is_integer(panel.product.c.format)) return plan_gemm(inner, quads.product);
                   plan_scaled_sums(inner, quads);
                 });
}

inline void plan_storage_product(PlanBuilder plan, const StorageProduct& problem) {
  const GemmProblem& product = problem.product;
  if (output_count(product) == 0) return;
  if (product.a.cols == 0 || is_known(product.alpha, 0)) return plan_gemm(plan, product);
  if (has_integer_sums(problem)) return plan_integer_product(plan, problem);
  if (has_outer_scales(problem)) return plan_scaled_sums(plan, problem);
  plan_decoded_product(plan, problem);
}

/// C = 2 A B - C, where each row of A has a scale.
inline void pose_scaled_sums(KnownProblem& known) {
  const Matrix a = known.operand(37, 5);
  const Matrix b = known.operand(a.cols, 21);
  const Matrix c = known.operand(a.rows, b.cols);
  const Matrix scales = known.operand(a.rows);
  if (!known.plan(plan_storage_product, StorageProduct{{{2.0}, a, b, {-1.0}, c}, {scales, 0}}))
    return;
  for (Index j = 0; j < c.cols; ++j) {
    for (Index i = 0; i < c.rows; ++i) {
      const auto sum = KnownProblem::at(scales, i) * KnownProblem::product(a, b, i, j);
      known.expect(c, i, j, 2.0 * sum - KnownProblem::at(c, i, j));
    }
  }
}

}  // namespace clblast::inline v1::detail
