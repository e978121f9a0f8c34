#pragma once

#include <algorithm>

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/ops/map/map.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/copy/indexed_rows.hpp>

namespace clblast::inline v1::detail {

/// With no more indices than this, each work-item of a scatter looks for a later equal one itself.
inline constexpr Index kMostComparedIndices = 32;

inline kernels::IndexArguments index_arguments(const IndexedRowsProblem& problem, Span rows,
                                               const Matrix& claims) {
  return {.index_bytes = element_bytes(problem.indices),
          .count = problem.indices.rows,
          .first = rows.first,
          .end = rows.first + rows.count,
          .indices = problem.indices,
          .claims = {claims, !problem.gathers}};
}

/// Moves what the indices name among `rows`. `claims` may be empty.
inline Launch move_rows_launch(const IndexedRowsProblem& problem, Span rows, const Matrix& claims,
                               const DeviceFacts& device) {
  const auto& [gathers, a, indices, b] = problem;
  return {kernels::kMoveRows,
          covering(indices.rows * b.cols, device, kMostComparedIndices),
          {.types = kernels::types_of(a.format, b.format, /*wide_index=*/true),
           .gathers = gathers,
           .cols = b.cols,
           .runs_along_rows = !runs_down_columns(gathers ? b : a),
           .conjugates = a.conjugated != b.conjugated,
           .has_claims = !is_empty(claims),
           .a = a,
           .b = b,
           .index = index_arguments(problem, rows, claims)}};
}

inline void pose_indexed_rows(KnownProblem& known);

/// Of equal indices in a scatter the last one wins, so that the result is the same on every run.
inline void plan_indexed_rows(PlanBuilder plan, const IndexedRowsProblem& problem) {
  constexpr Index kMostClaimants = Index{1} << 31;
  const auto& [gathers, a, indices, b] = problem;
  if (is_batch(b)) return plan_each_item(plan, plan_indexed_rows, problem, b);
  if (is_empty(b) || is_empty(indices)) return;
  plan.check_with({pose_indexed_rows, a.format});
  if (gathers || indices.rows <= kMostComparedIndices)
    return plan.add(move_rows_launch(problem, {0, gathers ? a.rows : b.rows}, {}, plan.device()));

  // A float's zero is an integer's too.
  plan.allow_least_scratch();
  const Matrix claims = plan.reserve(formats::kFloat, std::min(b.rows, plan.scratch_left() / 4));
  for (const Span some : Spans(indices.rows, kMostClaimants)) {
    const IndexedRowsProblem share{false, rows_of(a, some), rows_of(indices, some), b};
    for (const Span rows : Spans(b.rows, claims.rows)) {
      plan_map(plan, {.operation = MapOperation::kFill, .u = claims});
      plan.add({kernels::kClaimRows,
                covering(some.count, plan.device(), 0),
                {.wide_index = true, .index = index_arguments(share, rows, claims)}});
      plan.add(move_rows_launch(share, rows, claims, plan.device()));
    }
  }
}

/// Each row of B is named twice, by a scatter.
inline void pose_indexed_rows(KnownProblem& known) {
  const Matrix b = known.operand(kMostComparedIndices, 9);
  const Matrix a = known.operand(2 * b.rows, b.cols);
  const Matrix indices = known.operand(a.rows, 1, kOpaque<8>);
  for (Index i = 0; i < a.rows; ++i) known.set(indices, i, 0, as_double(i / 2));
  if (!known.plan(plan_indexed_rows, IndexedRowsProblem{false, a, indices, b})) return;
  for (Index j = 0; j < b.cols; ++j) {
    for (Index i = 0; i < b.rows; ++i) known.expect(b, i, j, KnownProblem::at(a, 2 * i + 1, j));
  }
}

}  // namespace clblast::inline v1::detail
