#pragma once

#include <algorithm>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/copy/matrix_copy.hpp>
#include <clblast/detail/ops/product/gemm.hpp>

namespace clblast::inline v1::detail {

/// The product goes to scratch and is copied back, a panel at a time. Panels of rows start from the
/// end at which no other row needs them.
inline Plan plan_trmm(const TriangularProblem& problem, const Target& given) {
  const Matrix& b = problem.b;
  const ElementType type = problem.type;
  if (is_empty(b)) return {};

  // A quarter is left for the product's own use.
  const Target target = with_least_scratch(given);
  const Index room = target.scratch_bytes / 4 * 3 / element_bytes(type);
  const auto even_parts = [](Index size, Index most) {
    constexpr Index kTile = 128;
    if (size <= most) return size;
    const Index part = ceil_div(size, ceil_div(size, most));
    return round_up(part, kTile) <= most ? round_up(part, kTile) : part;
  };
  const Index panel_cols =
      even_parts(b.cols, std::max<Index>(room / b.rows, std::min<Index>(room / 128, 1024)));
  const Index panel_rows = even_parts(b.rows, room / panel_cols);
  const Index panel_bytes = panel_rows * panel_cols * element_bytes(type);

  Plan plan{.launches = {}, .scratch_bytes = panel_bytes};
  for (Index col = 0; col < b.cols; col += panel_cols) {
    const Span cols{col, std::min(panel_cols, b.cols - col)};
    const Matrix columns = part(b, {0, b.rows}, cols);
    for (Index done = 0; done < b.rows; done += panel_rows) {
      const Index count = std::min(panel_rows, b.rows - done);
      const Span rows{problem.a.structure.is_lower ? b.rows - done - count : done, count};
      // The sums stop short of rows that already hold results, which a zero must not multiply.
      const Span depth{problem.a.structure.is_lower ? 0 : done, b.rows - done};
      const Matrix panel = scratch_like(rows_of(columns, rows));
      append(plan, plan_gemm({.input = type,
                              .output = type,
                              .alpha = problem.alpha,
                              .a = part(problem.a, rows, depth),
                              .b = rows_of(columns, depth),
                              .c = panel,
                              .a_form = Form::kTriangular},
                             without_scratch(target, panel_bytes)));
      append(plan, plan_matrix_copy({type, type, {1.0}, panel, rows_of(columns, rows)}, target));
    }
  }
  return plan;
}

}  // namespace clblast::inline v1::detail
