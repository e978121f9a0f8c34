#pragma once

#include <algorithm>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/product/gemm.hpp>
#include <clblast/detail/ops/triangular/solve_order.hpp>
#include <clblast/detail/ops/triangular/trsm_leaf.hpp>

namespace clblast::inline v1::detail {

/// A block of a triangle that lies clear of its diagonal.
constexpr Matrix coupling(const Matrix& triangle, Span rows, Span cols) {
  Matrix block = part(triangle, rows, cols);
  block.structure = {};
  return block;
}

/// Halves the triangle recursively, with what is left of the right-hand side in B itself.
inline Plan plan_trsm_in_place(const TriangularProblem& problem, const LeafShape& shape,
                               const Target& target) {
  const auto& [type, alpha, a, b] = problem;
  Plan plan;
  for (Index i = 0; i < ceil_div(b.rows, shape.block); ++i) {
    const SolveStep step = solve_step(i, b.rows, shape.block, !a.structure.is_lower);
    plan.launches.push_back(
        leaf_launch({type, alpha, part(a, step.leaf, step.leaf), rows_of(b, step.leaf)}, i == 0, {},
                    shape, target.device));
    // Rows are first touched when all that is solved so far is taken out of them.
    const bool is_first_touch = floor_power_of_two(i + 1) == i + 1;
    append(plan, plan_gemm({.input = type,
                            .output = type,
                            .alpha = {-1.0},
                            .a = coupling(a, step.pending, step.solved),
                            .b = rows_of(b, step.solved),
                            .beta = is_first_touch ? alpha : Coefficient{1.0},
                            .c = rows_of(b, step.pending)},
                           target));
  }
  return plan;
}

/// Takes each block's sums over all earlier unknowns at once, into scratch: a 16-bit B could not
/// hold them. It goes in panels of `panel_cols` columns.
inline Plan plan_trsm_through_scratch(const TriangularProblem& problem, const LeafShape& shape,
                                      Index panel_cols, const Target& target) {
  const auto& [type, alpha, a, b] = problem;
  const Index count = item_count(b.batch);
  const Index sums_bytes = count * shape.block * panel_cols * compute_bytes(type);
  Plan plan{.launches = {}, .scratch_bytes = sums_bytes};
  for (Index col = 0; col < b.cols; col += panel_cols) {
    const Matrix panel = part(b, {0, b.rows}, {col, std::min(panel_cols, b.cols - col)});
    for (Index i = 0; i < ceil_div(b.rows, shape.block); ++i) {
      const Span leaf = solve_step(i, b.rows, shape.block, !a.structure.is_lower).leaf;
      const Index after = leaf.first + leaf.count;
      const Span earlier = a.structure.is_lower ? Span{0, leaf.first} : Span{after, b.rows - after};
      const Matrix sums = i == 0 ? Matrix{} : scratch_like(rows_of(panel, leaf));
      if (i > 0) {
        append(plan, plan_gemm({.input = type,
                                .output = compute_type(type),
                                .alpha = {1.0},
                                .a = coupling(a, leaf, earlier),
                                .b = rows_of(panel, earlier),
                                .c = sums},
                               without_scratch(target, sums_bytes)));
      }
      plan.launches.push_back(leaf_launch({type, alpha, part(a, leaf, leaf), rows_of(panel, leaf)},
                                          true, sums, shape, target.device));
    }
  }
  return plan;
}

constexpr TriangularProblem items_of(TriangularProblem problem, Span items) {
  problem.alpha.offset += items.first * problem.alpha.stride;
  problem.a.batch.window = problem.b.batch.window = items;
  return problem;
}

inline Plan plan_trsm(const TriangularProblem& problem, const Target& given) {
  const Matrix& b = problem.b;
  const Index count = item_count(b.batch);
  if (is_empty(b) || count == 0) return {};
  const LeafShape shape = leaf_shape(problem.type, b.rows, given.device);
  if (!is_16_bit(problem.type) || b.rows <= shape.block)
    return plan_trsm_in_place(problem, shape, given);

  // Half of the scratch holds columns of sums, and the products have the rest.
  const Target target = with_least_scratch(given);
  const Index room = target.scratch_bytes / 2 / compute_bytes(problem.type) / shape.block;
  const Index panel_cols = std::min(room, b.cols);
  const Index panel_items = room / panel_cols;
  if (count <= panel_items) return plan_trsm_through_scratch(problem, shape, panel_cols, target);
  Plan plan;
  for (Index first = 0; first < count; first += panel_items) {
    const Span items{first, std::min(panel_items, count - first)};
    append(plan, plan_trsm_through_scratch(items_of(problem, items), shape, panel_cols, target));
  }
  return plan;
}

}  // namespace clblast::inline v1::detail
