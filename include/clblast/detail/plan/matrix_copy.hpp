#pragma once

#include <algorithm>

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/plan/arguments.hpp>
#include <clblast/detail/plan/map.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/plan/target.hpp>
#include <clblast/kernels/transpose.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// B = alpha A
struct MatrixCopyProblem {
  ElementType input = ElementType::kFloat;
  ElementType output = ElementType::kFloat;
  Coefficient alpha{};
  Matrix a{};
  Matrix b{};
};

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

inline Plan plan_transpose(const MatrixCopyProblem& problem, const Target& target) {
  const Matrix& a = problem.a;
  const Matrix& b = problem.b;
  const DeviceFacts& device = target.device;
  const bool on_cpu = device.type == DeviceType::kCpu;
  Index tile = element_bytes(problem.input) <= 4 ? 64 : 32;
  while (tile > 1 && tile * (tile + 1) * element_bytes(problem.input) > device.local_bytes)
    tile /= 2;

  Plan plan;
  Launch& launch = plan.launches.emplace_back();
  launch.kernel.text = &kernels::kTranspose;
  launch.group_size =
      on_cpu ? 1 : floor_power_of_two(std::min({Index{256}, tile * tile, device.max_group_size}));
  launch.groups[0] = ceil_div(b.rows, tile) * ceil_div(b.cols, tile);
  define_types(launch, problem.input, problem.output, needs_wide_index(a) || needs_wide_index(b));
  define(launch, {{"TILE", static_cast<int>(tile)},
                  {"GROUP_SIZE", static_cast<int>(launch.group_size)},
                  {"SCALES", flag(!is_known(problem.alpha, 1))}});
  pass(launch, problem.alpha, computes_in_double(problem.input, problem.output));
  pass(launch, a);
  pass(launch, b);
  pass(launch, {b.rows, b.cols, flag(a.conjugated), flag(b.conjugated)});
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
  return plan_map(
      {.operation = is_known(problem.alpha, 1) ? MapOperation::kCopy : MapOperation::kAxpby,
       .input = problem.input,
       .output = problem.output,
       .alpha = problem.alpha,
       .x = columns_of(a, joined),
       .u = columns_of(b, joined)},
      target);
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
