#pragma once

#include <algorithm>

#include <clblast/detail/ops/product/gemm.hpp>
#include <clblast/detail/ops/triangular/known_solve.hpp>
#include <clblast/detail/ops/triangular/solve_order.hpp>
#include <clblast/detail/ops/triangular/trsm_leaf.hpp>

namespace clblast::inline v1::detail {

/// Halves the triangle recursively. What is left of the right-hand side stays in B itself.
inline void plan_trsm_in_place(PlanBuilder plan, const TriangularProblem& problem,
                               const LeafShape& shape) {
  const auto& [alpha, a, b] = problem;
  for (Index i = 0; i < ceil_div(b.rows, shape.block); ++i) {
    const auto [leaf, solved, pending] = solve_step(i, b.rows, shape.block, !a.structure.is_lower);
    plan.add(leaf_launch({alpha, part(a, leaf, leaf), rows_of(b, leaf)}, i == 0, {}, shape,
                         plan.device()));
    // Rows are first touched, and so scaled by alpha, when all that is solved so far is taken out.
    const bool is_first_touch = floor_power_of_two(i + 1) == i + 1;
    plan_gemm(plan, {.alpha = {-1.0},
                     .a = general_part(a, pending, solved),
                     .b = rows_of(b, solved),
                     .beta = is_first_touch ? alpha : Coefficient{1.0},
                     .c = rows_of(b, pending)});
  }
}

/// The left-looking form, for a narrow B, which could not hold the partial sums. Each block's sums
/// over all earlier unknowns are taken at once, into scratch, in panels of `width` columns.
inline void plan_trsm_through_scratch(PlanBuilder plan, const TriangularProblem& problem,
                                      const LeafShape& shape, Index width) {
  const auto& [alpha, a, b] = problem;
  const Matrix scratch =
      plan.reserve(accumulator_of(b.format), item_count(b.batch) * shape.block * width);
  for (const Span cols : Spans(b.cols, width)) {
    for (Index i = 0; i < ceil_div(b.rows, shape.block); ++i) {
      const Span leaf = solve_step(i, b.rows, shape.block, !a.structure.is_lower).leaf;
      const Index after = leaf.first + leaf.count;
      const Span earlier = a.structure.is_lower ? Span{0, leaf.first} : Span{after, b.rows - after};
      const Matrix sums = i == 0 ? Matrix{} : shaped_like(part(b, leaf, cols), scratch);
      if (i > 0) {
        plan_gemm(plan, {.alpha = {1.0},
                         .a = general_part(a, leaf, earlier),
                         .b = part(b, earlier, cols),
                         .c = sums});
      }
      plan.add(leaf_launch({alpha, part(a, leaf, leaf), part(b, leaf, cols)}, true, sums, shape,
                           plan.device()));
    }
  }
}

inline void pose_trsm(KnownProblem& known);

/// B = alpha A^-1 B
inline void plan_trsm(PlanBuilder plan, const TriangularProblem& problem) {
  const Matrix& b = problem.b;
  const Index count = item_count(b.batch);
  if (is_empty(b) || count == 0) return;
  plan.check_with({pose_trsm, b.format});
  const LeafShape shape = leaf_shape(b.format, b.rows, plan.device());
  if (!is_narrow(b.format) || b.rows <= shape.block)
    return plan_trsm_in_place(plan, problem, shape);

  // Half of the scratch holds columns of partial sums, and the products have the rest.
  plan.allow_least_scratch();
  const Index room = plan.scratch_left() / 2 / accumulator_bytes(b.format) / shape.block;
  const Index width = std::min(room, b.cols);
  for (const Span items : Spans(count, room / width))
    plan_trsm_through_scratch(plan, some_items(problem, items, count), shape, width);
}

inline void pose_trsm(KnownProblem& known) { pose_solve(known, plan_trsm, 29, 37); }

}  // namespace clblast::inline v1::detail
