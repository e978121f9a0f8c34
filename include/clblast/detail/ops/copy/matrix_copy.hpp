#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/overlap.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/map/map.hpp>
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

inline bool transposes_in_place(const MatrixCopyProblem& problem) {
  return problem.input == problem.output && is_own_transpose(problem.a, problem.b);
}

/// B runs down its columns.
inline Plan plan_transpose(const MatrixCopyProblem& problem, const Target& target) {
  const Matrix& a = problem.a;
  const Matrix& b = problem.b;
  const DeviceFacts& device = target.device;
  const bool on_cpu = device.type == DeviceType::kCpu;
  const bool in_place = transposes_in_place(problem);
  const Index held_bytes = element_bytes(problem.input) * (in_place ? 2 : 1);
  Index tile = held_bytes <= 4 ? 64 : 32;
  while (tile > 1 && tile * (tile + 1) * held_bytes > device.local_bytes) tile /= 2;

  // A square tile would be mostly empty on a thin matrix, so the tile becomes as thin.
  const bool is_thin =
      !in_place && (runs_down_columns(a) ||
                    (std::min(b.rows, b.cols) <= tile / 2 && b.rows * b.cols > 4 * tile * tile));
  Index height = tile;
  if (is_thin) {
    height = b.rows <= b.cols ? std::min(ceil_power_of_two(b.rows), tile)
                              : tile * tile / std::min(ceil_power_of_two(b.cols), tile);
  }
  const Index tiles_down = ceil_div(b.rows, height);

  Plan plan;
  Launch& launch = plan.launches.emplace_back();
  launch.kernel.text = &kernels::kTranspose;
  launch.group_size =
      on_cpu ? 1 : floor_power_of_two(std::min({Index{256}, tile * tile, device.max_group_size}));
  launch.groups[0] = in_place ? tiles_down * (tiles_down + 1) / 2
                              : tiles_down * ceil_div(b.cols, tile * tile / height);
  launch.loop_iterations = 4 * tile * tile / launch.group_size;
  define_types(launch, problem.input, problem.output, needs_wide_index(a) || needs_wide_index(b));
  define(launch, {{"TILE", static_cast<int>(tile)},
                  {"GROUP_SIZE", static_cast<int>(launch.group_size)},
                  {"SCALES", flag(!is_known(problem.alpha, 1))},
                  {"THIN", flag(is_thin)},
                  {"IN_PLACE", flag(in_place)}});
  pass(launch, problem.alpha, computes_in_double(problem.input, problem.output));
  pass(launch, a);
  pass(launch, b);
  pass(launch, {b.rows, b.cols, std::countr_zero(static_cast<std::uint64_t>(height)),
                flag(runs_down_columns(a)), flag(a.conjugated), flag(b.conjugated)});
  return plan;
}

/// Only a copy with alpha = 1 may change the type.
inline Plan plan_matrix_copy(MatrixCopyProblem problem, const Target& target) {
  if (is_empty(problem.b)) return {};
  Matrix& a = problem.a;
  Matrix& b = problem.b;
  const bool is_line = b.rows == 1 || b.cols == 1;
  if (is_line ? b.rows == 1 : !runs_down_columns(b)) {
    a = transpose(a);
    b = transpose(b);
  }
  if (!is_line && !runs_down_columns(a) && a.col_stride != 0)
    return plan_transpose(problem, target);

  const auto is_gapless = [](const Matrix& matrix) {
    return matrix.col_stride == matrix.rows * matrix.row_stride;
  };
  const bool joined = is_line || (is_gapless(a) && is_gapless(b));
  // `map` takes each column as a vector of its own, which does not pay for many short ones.
  constexpr Index kShortColumn = 32;
  constexpr Index kManyColumns = 1024;
  if (!joined && b.rows <= kShortColumn && b.cols >= kManyColumns)
    return plan_transpose(problem, target);
  return plan_map(
      {.operation = is_known(problem.alpha, 1) ? MapOperation::kCopy : MapOperation::kAxpby,
       .input = problem.input,
       .output = problem.output,
       .alpha = problem.alpha,
       .x = columns_of(a, joined),
       .u = columns_of(b, joined)},
      target);
}

}  // namespace clblast::inline v1::detail
