#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include <clblast/detail/ops/storage/decoded_product.hpp>
#include <clblast/kernels/storage/byte_formats.hpp>
#include <clblast/kernels/storage/scale_sums.hpp>

namespace clblast::inline v1::detail {

/// A product of two bytes is at most 2^14, so an int32 holds a sum of this many.
inline constexpr Index kMostIntegerTerms = (Index{1} << 17) - 1;

/// And a float holds every sum of this many exactly.
inline constexpr Index kIntegerTermsInFloat = 1024;

/// Whether the scales of A, or of the transpose of B, can wait until the sums are taken.
constexpr bool is_same_along_k(const Scales& scales) { return scales.col_shift == Scales::kAll; }

constexpr bool has_integer_sums(const StorageProduct& problem) {
  return problem.product.a.format == formats::kInt8 && problem.product.b.format == formats::kInt8 &&
         is_same_along_k(problem.a_scales) && is_same_along_k(transpose(problem.b_scales));
}

/// Takes the scales that can wait out of `problem`, and gives it with only those.
inline StorageProduct take_outer_scales(StorageProduct& problem) {
  StorageProduct outer{problem.product};
  if (is_same_along_k(problem.a_scales)) std::swap(outer.a_scales, problem.a_scales);
  if (is_same_along_k(transpose(problem.b_scales))) std::swap(outer.b_scales, problem.b_scales);
  return outer;
}

inline Launch scale_sums_launch(const StorageProduct& problem, bool are_integers,
                                const Matrix& sums, Index slices, const DeviceFacts& device) {
  const auto& [product, a_scales, b_scales] = problem;
  const Matrix& c = product.c;
  const bool has_integer_output = c.format == formats::kInt32;
  const auto integer = [&](const Coefficient& coefficient) {
    const auto value = std::bit_cast<double>(coefficient.value.double_bits(0));
    return has_integer_output ? static_cast<Index>(value) : 0;
  };
  return {kernels::kScaleSums,
          covering(output_count(product), device, slices),
          {.arithmetic = kernels::arithmetic_in(formats::kFloat, /*wide_index=*/true),
           .has_integer_sums = are_integers,
           .has_integer_output = has_integer_output,
           .rows = c.rows,
           .cols = c.cols,
           .slices = slices,
           .integer_alpha = integer(product.alpha),
           .integer_beta = integer(product.beta),
           .alpha = product.alpha,
           .beta = product.beta,
           .partial_sums = sums,
           .a_scales = a_scales,
           .b_scales = b_scales,
           .result = kernels::result_of(product),
           .batch = kernels::batching_of(c.rows * c.cols, a_scales.values, b_scales.values, c)}};
}

inline void pose_scaled_sums(KnownProblem& known);

/// A product of integers is taken in slices of k so short that any kernel's floats are exact, and
/// the slices are then added as integers. That step also applies the scales that do not change
/// along k. The sums wait for it in scratch, a block of C at a time.
inline void plan_storage_product(PlanBuilder plan, const StorageProduct& given) {
  if (output_count(given.product) == 0) return;
  StorageProduct inner = runs_down_columns(given.product.c) ? given : transpose(given);
  const Matrix c = inner.product.c;
  const Index k = is_known(inner.product.alpha, 0) ? 0 : inner.product.a.cols;
  if (k == 0 && c.format != formats::kInt32) return plan_gemm(plan, given.product);
  const bool are_integers = has_integer_sums(inner);
  const StorageProduct outer = take_outer_scales(inner);
  const bool has_outer_scales = !is_empty(outer.a_scales) || !is_empty(outer.b_scales);
  const Index depth = are_integers ? kIntegerTermsInFloat : k;
  if (!has_outer_scales && k <= depth && c.format != formats::kInt32)
    return plan_decoded_product(plan, inner);

  plan.check_with({pose_scaled_sums, formats::kFloat});
  plan.allow_least_scratch();
  const Index slices = ceil_div(k, depth);
  const Index room = plan.scratch_left() / 2 / 4 / std::max<Index>(slices, 1);
  const Index height = std::min(c.rows, room);
  const Index width = std::min(c.cols, room / height);
  const Index count = std::min(item_count(c.batch), room / (height * width));
  const Matrix sums = plan.reserve(formats::kFloat, count * slices * height * width);

  const auto add_block = [&](const auto& some_of, Span rows, Span cols) {
    Matrix slice = sums;
    for (const Span some_k : Spans(k, depth)) {
      StorageProduct block = block_of(some_of(inner), rows, cols, some_k);
      block.product = into_partial_sums(block.product, slice, slices);
      plan_decoded_product(plan, block);
      slice.offset += rows.count * cols.count;
    }
    plan.add(scale_sums_launch(block_of(some_of(outer), rows, cols, {}), are_integers, sums, slices,
                               plan.device()));
  };
  for (const Span items : Spans(item_count(c.batch), count)) {
    const auto some_of = [&](const StorageProduct& all) {
      return items.count == item_count(c.batch) ? all : items_of(all, items);
    };
    for (const Span cols : Spans(c.cols, width)) {
      for (const Span rows : Spans(c.rows, height)) add_block(some_of, rows, cols);
    }
  }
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
