#pragma once

#include <vector>

#include <clblast/detail/ops/copy/swap_rows.hpp>
#include <clblast/detail/ops/solve/panels.hpp>

namespace clblast::inline v1::detail {

/// P A = L U, with partial pivoting.
inline void plan_getrf(PlanBuilder plan, const SolverProblem& problem) {
  const Matrix& a = problem.a;
  const PanelFactoring panels(plan, problem);
  if (plan_at_once(plan, problem, panels)) return;

  const auto exchange = [&](Span steps, Span reached, Span skipped = {}) {
    plan_swap_rows(plan, {.a = cols_of(a, reached),
                          .pivots = rows_of(problem.pivots, steps),
                          .first = steps.first,
                          .skipped = {skipped.first - reached.first, skipped.count}});
  };
  // A panel has exchanged its own rows. On a GPU, one launch takes those exchanges to all other
  // columns. A CPU fetches a column less often: one right of a block after the whole block, and one
  // left of it at the very end.
  std::vector<Span> finished_blocks;
  const auto factor = [&](Span cols, Span block) {
    panels.factor(plan, panel_of(problem, cols));
    if (!is_cpu(plan.device())) return exchange(cols, {0, a.cols}, cols);
    exchange(cols, block, cols);
    if (after(cols, block.first + block.count).count > 0) return;
    exchange(block, after(block, a.cols));
    finished_blocks.push_back(block);
  };
  // U12 = L11^-1 A12, and A22 = A22 - L21 U12.
  const auto update = [&](Span factored, Span pending) {
    const Matrix u = part(a, factored, pending);
    const Span below = after(factored, a.rows);
    plan_trsm(plan, {{1.0}, triangle(part(a, factored, factored), Triangle::kLower, true), u});
    plan_gemm(plan, {{-1.0}, part(a, below, factored), u, {1.0}, part(a, below, pending)});
  };
  for_each_panel(a, panels.width(), plan.device(), factor, update);
  for (const Span block : finished_blocks) exchange(after(block, problem.pivots.rows), block);
}

/// B = U^-1 L^-1 P B, or B = P^T L^-H U^-H B.
inline void plan_getrs(PlanBuilder plan, const SolverProblem& problem) {
  const Matrix& b = problem.b;
  const Matrix l = triangle(problem.a, Triangle::kLower, true);
  const Matrix u = triangle(problem.a, Triangle::kUpper);
  if (problem.is_adjoint) {
    solve_triangular(plan, mirrored(u, is_complex(b.format)), b);
    solve_triangular(plan, mirrored(l, is_complex(b.format)), b);
    plan_swap_rows(plan, {.a = b, .pivots = problem.pivots, .is_backward = true});
  } else {
    plan_swap_rows(plan, {b, problem.pivots});
    solve_triangular(plan, l, b);
    solve_triangular(plan, u, b);
  }
}

}  // namespace clblast::inline v1::detail
