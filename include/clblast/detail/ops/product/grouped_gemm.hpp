#pragma once

#include <algorithm>

#include <clblast/detail/ops/storage/decoded_product.hpp>

namespace clblast::inline v1::detail {

/// The rows of A and C from bounds[g] up to bounds[g + 1] take item g of B.
struct GroupedProduct {
  GemmProblem product{};
  Matrix bounds{};

  // For PlanCache.
  bool operator==(const GroupedProduct&) const = default;
  void view_operands(auto view) const {
    product.view_operands(view);
    view(bounds);
  }
};

/// About as high as the mean group, so that few strips read the same B and few rows are wasted. A
/// strip is at most a tile on a GPU, and a block of the packed kernel on a CPU. Blocks are decoded
/// in registers, for a few rows at a time.
constexpr Index strip_height(const GemmProblem& product, const DeviceFacts& device) {
  constexpr Index kLeast = 16;
  const Index most = product.b.format->block > 1 ? 32 : is_cpu(device) ? 512 : 128;
  const Index mean = ceil_div(product.c.rows, item_count(product.b.batch));
  return std::min(std::clamp(ceil_power_of_two(mean), kLeast, most), product.c.rows);
}

/// One launch, of a batch of strips. See `Groups`.
inline void plan_grouped_gemm(PlanBuilder plan, const GroupedProduct& problem) {
  GemmProblem strips = problem.product;
  const Index groups = item_count(strips.b.batch);
  if (is_empty(strips.c) || groups == 0) return;
  const Index length = strips.c.rows;
  const Index height = strip_height(strips, plan.device());
  strips.groups = {Grouping::kRows, &problem.bounds, length};
  for (Matrix* matrix : {&strips.a, &strips.c}) {
    matrix->rows = height;
    matrix->batch = {.inner_count = length / height + groups, .inner_stride = matrix->row_stride};
  }
  if (strips.a.cols == 0) {
    // A back end needs some k, and with alpha = 0 it reads none of it.
    strips.alpha = {};
    strips.a.cols = strips.b.rows = 1;
    static_cast<void>(kBackends.back()->plan(plan, with_column_major_output(strips), {}, 0));
  } else if (strips.a.format == strips.b.format && strips.a.format->bits > 8 && is_plain(strips)) {
    plan_gemm(plan, strips);
  } else {
    plan_decoded_product(plan, {strips});
  }
}

}  // namespace clblast::inline v1::detail
