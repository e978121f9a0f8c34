#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <clblast/detail/core/overlap.hpp>
#include <clblast/detail/ops/map/map.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/copy/transpose.hpp>

namespace clblast::inline v1::detail {

/// The columns of a matrix as a batch of vectors, or as one vector if they are `joined`.
constexpr Matrix columns_of(Matrix matrix, bool joined) {
  if (joined) {
    matrix.rows *= matrix.cols;
  } else {
    matrix.batch = {.levels = 1, .inner_count = matrix.cols, .inner_stride = matrix.col_stride};
  }
  matrix.cols = 1;
  return matrix;
}

/// The same copy, with a B that runs down its columns, or that is a single column.
constexpr MatrixCopyProblem with_column_major_output(const MatrixCopyProblem& problem) {
  const auto& [alpha, a, b] = problem;
  if (b.rows > 1 && (b.cols == 1 || runs_down_columns(b))) return problem;
  return {alpha, transpose(a), transpose(b)};
}

inline bool transposes_in_place(const MatrixCopyProblem& problem) {
  return problem.a.format == problem.b.format && is_own_transpose(problem.a, problem.b);
}

/// B runs down its columns.
inline Launch transpose_launch(const MatrixCopyProblem& problem, const DeviceFacts& device) {
  const auto& [alpha, a, b] = problem;
  const bool in_place = transposes_in_place(problem);
  const Index held_bytes = element_bytes(a) * (in_place ? 2 : 1);
  Index tile = held_bytes <= 4 ? 64 : 32;
  while (tile > 1 && tile * (tile + 1) * held_bytes > device.local_bytes) tile /= 2;
  const Index area = tile * tile;

  // A square tile would be mostly empty on a thin matrix, so the tile becomes as thin.
  const bool is_thin =
      !in_place && (runs_down_columns(a) ||
                    (std::min(b.rows, b.cols) <= tile / 2 && b.rows * b.cols > 4 * area));
  Index height = tile;
  if (is_thin) {
    height = b.rows <= b.cols ? std::min(ceil_power_of_two(b.rows), tile)
                              : area / std::min(ceil_power_of_two(b.cols), tile);
  }
  const Index tiles_down = ceil_div(b.rows, height);
  const Index tiles =
      in_place ? tiles_down * (tiles_down + 1) / 2 : tiles_down * ceil_div(b.cols, area / height);
  const Index group_size = cooperating_group(device, std::min<Index>(256, area));

  return {
      kernels::kTranspose,
      {group_size, tiles, 1, 4 * area / group_size},
      {.types = kernels::types_of(a.format, b.format, needs_wide_index(a) || needs_wide_index(b)),
       .tile = tile,
       .group_size = group_size,
       .scales = !is_known(alpha, 1),
       .thin = is_thin,
       .in_place = in_place,
       .alpha = alpha,
       .a = a,
       .b = b,
       .rows = b.rows,
       .cols = b.cols,
       .height_bits = std::countr_zero(static_cast<std::uint64_t>(height)),
       .a_runs_down_columns = runs_down_columns(a),
       .a_conjugated = a.conjugated,
       .b_conjugated = b.conjugated}};
}

inline void pose_transposition(KnownProblem& known);

inline void plan_matrix_copy(PlanBuilder plan, const MatrixCopyProblem& given) {
  if (is_batch(given.b)) return plan_each_item(plan, plan_matrix_copy, given, given.b);
  if (is_empty(given.b)) return;
  const MatrixCopyProblem problem = with_column_major_output(given);
  const auto& [alpha, a, b] = problem;
  plan.check_with({pose_transposition, a.format});
  const auto is_gapless = [](const Matrix& matrix) {
    return matrix.col_stride == matrix.rows * matrix.row_stride;
  };
  const bool joined = b.cols == 1 || (is_gapless(a) && is_gapless(b));
  const bool transposes = b.cols > 1 && !runs_down_columns(a) && a.col_stride != 0;
  // `map` takes each column as a vector of its own, which does not pay for many short ones.
  constexpr Index kShortColumn = 32;
  constexpr Index kManyColumns = 1024;
  if (transposes || (!joined && b.rows <= kShortColumn && b.cols >= kManyColumns))
    return plan.add(transpose_launch(problem, plan.device()));
  plan_map(plan, {.operation = is_known(alpha, 1) ? MapOperation::kCopy : MapOperation::kAxpby,
                  .alpha = alpha,
                  .x = columns_of(a, joined),
                  .u = columns_of(b, joined)});
}

/// B = A^T, by a planner that copies.
inline void pose_transposed_copy(KnownProblem& known, Planner<MatrixCopyProblem> planner) {
  const Matrix a = transpose(known.operand(67, 75));
  const Matrix b = known.operand(a.rows, a.cols);
  if (!known.plan(planner, MatrixCopyProblem{{1.0}, a, b})) return;
  for (Index j = 0; j < b.cols; ++j) {
    for (Index i = 0; i < b.rows; ++i) known.expect(b, i, j, KnownProblem::at(a, i, j));
  }
}

inline void pose_transposition(KnownProblem& known) {
  pose_transposed_copy(known, plan_matrix_copy);
}

}  // namespace clblast::inline v1::detail
