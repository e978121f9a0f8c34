#pragma once

#include <algorithm>

#include <clblast/detail/ops/copy/swap_rows.hpp>
#include <clblast/detail/ops/expression/elementwise.hpp>
#include <clblast/detail/ops/solve/steps.hpp>

namespace clblast::inline v1::detail {

/// B = -B X for a triangle X, through scratch, for a whole batch at once.
inline void multiply_by_minus(PlanBuilder plan, const Matrix& b, const Matrix& x) {
  const Index room = times_in_scratch(plan, b.cols * element_bytes(b));
  const Index height = std::min(room, b.rows);
  for (const Span items : Spans(item_count(b.batch), room / height)) {
    for (const Span rows : Spans(b.rows, height)) {
      PlanBuilder inner = plan;
      const Matrix some = rows_of(some_items(b, items), rows);
      const Matrix product = reserve_matrices(inner, b.format, rows.count, b.cols, items.count);
      plan_gemm(inner, {.alpha = {-1.0},
                        .a = some,
                        .b = some_items(x, items),
                        .c = product,
                        .b_form = Form::kTriangular});
      plan_elementwise(inner, some, elementwise::first, {{product}});
    }
  }
}

/// X = L^-1 in place, by halves: X11 = L11^-1, X21 = -L22^-1 L21 X11, and X22 = L22^-1. In that
/// order, L X - I is as small as after substitution (Du Croz and Higham, 1992).
inline void invert_lower(PlanBuilder plan, const Matrix& l) {  // NOLINT(misc-no-recursion)
  if (l.rows <= kernels::kSmallOrder)
    return plan_unblocked(plan, {.routine = Solver::kTrtri, .a = l, .first = 1});
  const Span left{0, round_up(l.rows / 2, kernels::kSmallOrder)};
  const Span right = after(left, l.rows);
  const Matrix corner = general_part(l, right, left);
  invert_lower(plan, part(l, left, left));
  multiply_by_minus(plan, corner, part(l, left, left));
  plan_trsm(plan, {{1.0}, part(l, right, right), corner});
  invert_lower(plan, part(l, right, right));
}

inline void plan_trtri(PlanBuilder plan, const SolverProblem& problem) {
  plan_unblocked(plan, as(Solver::kFindZero, problem));
  invert_lower(plan, problem.a);
}

/// A^-1 = X P, where X L = U^-1. Blocks of X are solved for from the last, each after its columns
/// of L have moved to scratch.
inline void plan_getri(PlanBuilder plan, const SolverProblem& problem) {
  constexpr Index kBlock = 256;
  const Index order = problem.a.rows;
  plan_unblocked(plan, as(Solver::kFindZero, problem));
  invert_lower(plan, transpose(triangle(problem.a, Triangle::kUpper)));

  const Index room = times_in_scratch(plan, order * element_bytes(problem.a));
  const Index width = std::min({room, kBlock, order});
  for (const Span items : Spans(item_count(problem), room / width)) {
    const Matrix a = some_items(problem.a, items);
    for (Index block = ceil_div(order, width); block-- > 0;) {
      PlanBuilder inner = plan;
      const Span cols{block * width, std::min(width, order - block * width)};
      const Span top{0, cols.count};
      const Matrix from = part(a, {cols.first, order - cols.first}, cols);
      const Matrix l = reserve_matrices(inner, a.format, from.rows, from.cols, items.count);
      plan_elementwise(inner, l, elementwise::first, {{from}});
      plan_elementwise(inner, from, elementwise::upper, {{from}});
      const Matrix x = cols_of(a, cols);
      plan_gemm(inner,
                {{-1.0}, cols_of(a, after(cols, order)), rows_of(l, after(top, l.rows)), {1.0}, x});
      plan_trsm(
          inner,
          {{1.0}, transpose(triangle(rows_of(l, top), Triangle::kLower, true)), transpose(x)});
    }
  }
  plan_swap_rows(plan, {.a = transpose(problem.a), .pivots = problem.pivots, .is_backward = true});
}

}  // namespace clblast::inline v1::detail
