#pragma once

#include <algorithm>

#include <clblast/detail/ops/copy/matrix_copy.hpp>
#include <clblast/detail/ops/matvec/matvec.hpp>
#include <clblast/detail/ops/product/gemm.hpp>

namespace clblast::inline v1::detail {

/// Both routines here overwrite their input, so they go in panels of rows, from the end at which no
/// other row needs the panel's old values. This gives the rows of the panel that comes in that
/// turn.
constexpr Span rows_in_turn(const Matrix& triangle, Span turn) {
  return triangle.structure.is_lower ? Span{triangle.rows - turn.first - turn.count, turn.count}
                                     : turn;
}

/// x = A x. A panel has as many rows as scratch holds.
inline void plan_trmv(PlanBuilder plan, const TriangularProblem& problem) {
  const auto& [alpha, a, x] = problem;
  if (is_batch(x)) return plan_each_item(plan, plan_trmv, problem, x);
  plan.allow_least_scratch();
  const bool is_unit = a.structure.unit_diagonal;
  for (const Span turn : Spans(x.rows, plan.scratch_left() / accumulator_bytes(x.format))) {
    const Span rows = rows_in_turn(a, turn);
    plan_matvec(plan, {.alpha = {1.0},
                       .a = rows_of(is_unit ? off_diagonal(a) : a, rows),
                       .x = x,
                       .beta = {is_unit ? 1.0 : 0.0},
                       .y = rows_of(x, rows),
                       .overwrites_x = true});
  }
}

/// B = alpha A B. Each panel's product goes to scratch, and is copied back.
inline void plan_trmm(PlanBuilder plan, const TriangularProblem& problem) {
  const auto& [alpha, a, b] = problem;
  if (is_batch(b)) return plan_each_item(plan, plan_trmm, problem, b);
  if (is_empty(b)) return;

  // A quarter of the scratch is left for the product's own use.
  plan.allow_least_scratch();
  const Index room = plan.scratch_left() / 4 * 3 / element_bytes(b);
  const auto even_parts = [](Index size, Index most) {
    constexpr Index kTile = 128;
    if (size <= most) return size;
    const Index part = ceil_div(size, ceil_div(size, most));
    return round_up(part, kTile) <= most ? round_up(part, kTile) : part;
  };
  const Index width =
      even_parts(b.cols, std::max<Index>(room / b.rows, std::min<Index>(room / 128, 1024)));
  const Index height = even_parts(b.rows, room / width);
  const Matrix scratch = plan.reserve(b.format, height * width);

  for (const Span cols : Spans(b.cols, width)) {
    for (const Span turn : Spans(b.rows, height)) {
      const Span rows = rows_in_turn(a, turn);
      // The sums stop short of the rows that already hold results, which a zero must not multiply.
      const Span depth{a.structure.is_lower ? 0 : turn.first, b.rows - turn.first};
      const Matrix panel = shaped_like(part(b, rows, cols), scratch);
      plan_gemm(plan, {.alpha = alpha,
                       .a = part(a, rows, depth),
                       .b = part(b, depth, cols),
                       .c = panel,
                       .a_form = Form::kTriangular});
      plan_matrix_copy(plan, {{1.0}, panel, part(b, rows, cols)});
    }
  }
}

}  // namespace clblast::inline v1::detail
