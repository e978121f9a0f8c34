#pragma once

#include <algorithm>

#include <clblast/detail/ops/solve/panels.hpp>
#include <clblast/kernels/solve/cholesky_panel.hpp>

namespace clblast::inline v1::detail {

/// A = L L^H, in A's lower triangle.
inline void plan_potrf(PlanBuilder plan, const SolverProblem& problem) {
  constexpr Index kUnblockedWidth = 64;
  const Matrix a = whole(problem.a);
  const Index order = a.rows;
  const DeviceFacts& device = plan.device();
  // A lone matrix leaves most of the GPU idle, and so may have more of its registers.
  const TeamShape shape =
      team_shape(problem, device, (is_batch(a) ? 1 : 2) * register_row_bytes(device));
  const bool has_teams =
      shape.group_size > 0 && allows(plan.target(), kernels::kCholeskyPanel, a.format);
  if (is_small(problem) && !(has_teams && order <= shape.width))
    return plan_unblocked(plan, problem);

  Index unfactored_blocks = 0;
  const auto factor = [&](Span cols, Span /*block*/) {
    SolverProblem panel = panel_of(problem, cols);
    if (has_teams) {
      const Index team_rows = shape.team_size - shape.width;
      const Index shares =
          panel.a.rows <= shape.team_size ? 1 : ceil_div(panel.a.rows - shape.width, team_rows);
      unfactored_blocks += shares > 1 ? 1 : 0;
      return plan.add(panel_launch(kernels::kCholeskyPanel, panel, shape, {shares, team_rows}));
    }
    // L21 = A21 L11^-H, which is solved as its adjoint.
    panel.a = part(a, cols, cols);
    plan_unblocked(plan, panel);
    plan_trsm(plan, {{1.0},
                     triangle(panel.a, Triangle::kLower),
                     mirrored(part(a, after(cols, order), cols), is_complex(a.format))});
  };
  // A22 = A22 - L21 L21^H, in the pending columns.
  const auto update = [&](Span factored, Span pending) {
    const Matrix l = part(a, pending, factored);
    GemmProblem product{{-1.0},
                        l,
                        mirrored(l, is_complex(a.format)),
                        {1.0},
                        triangle(part(a, pending, pending), Triangle::kLower)};
    product.is_hermitian = is_complex(a.format);
    plan_gemm(plan, product);
    const Span below = after(pending, order);
    plan_gemm(plan, {{-1.0}, part(a, below, factored), product.b, {1.0}, part(a, below, pending)});
  };
  for_each_panel(problem.a, has_teams ? shape.width : kUnblockedWidth, device, factor, update);

  if (unfactored_blocks == 0) return;
  SolverProblem blocks = problem;
  blocks.a = part(a, {0, shape.width}, {0, shape.width});
  plan.add(panel_launch(kernels::kCholeskyPanel, blocks, shape,
                        {.count = unfactored_blocks, .step = 1}));
}

/// B = L^-H L^-1 B
inline void plan_potrs(PlanBuilder plan, const SolverProblem& problem) {
  solve_triangular(plan, problem.a, problem.b);
  solve_triangular(plan, mirrored(problem.a, is_complex(problem.a.format)), problem.b);
}

}  // namespace clblast::inline v1::detail
