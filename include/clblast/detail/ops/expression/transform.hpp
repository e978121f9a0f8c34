#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include <clblast/detail/core/families.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/ops/chunks.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/expression/transform.hpp>

namespace clblast::inline v1::detail {

/// The real format that an expression computes in: double if any operand needs that.
inline Format precision_of(const Expression& expression) {
  for (const ExpressionOperand& operand : expression.operands) {
    if (needs_fp64(operand.stored.format)) return formats::kDouble;
  }
  return formats::kFloat;
}

/// The operand that has the call's shape and, where there is a choice, sets its order of walking:
/// the first output of a transform, or the first input that no elements share. Null if it has none.
inline const ExpressionOperand* leading_operand(const Expression& expression, bool reduces) {
  for (const ExpressionOperand& operand : reduces ? expression.inputs() : expression.outputs()) {
    if (operand.sharing == Sharing::kNone) return &operand;
  }
  return nullptr;
}

/// A problem's elements as kernels/expression/transform.hpp walks them.
struct Lines {
  explicit Lines(const TransformProblem& problem) {
    const Expression& expression = *problem.expression.whole;
    const Matrix& leader = leading_operand(expression, problem.reduce.has_value())->stored;
    const Sharing result = problem.reduce ? expression.outputs()[0].sharing : Sharing::kAll;
    const bool has_passes = !expression.formula.row_reductions.empty();
    bool takes_rows = !problem.of_vectors &&
                      (has_passes || magnitude(leader.col_stride) < magnitude(leader.row_stride));
    if (result == Sharing::kPerRow || result == Sharing::kPerCol)
      takes_rows = result == Sharing::kPerRow;
    view = takes_rows ? transpose(problem.expression) : problem.expression;
    length = takes_rows ? problem.cols : problem.rows;
    item_lines = takes_rows ? problem.rows : problem.cols;
    Index items = problem.items;

    const bool merges_lines = result == Sharing::kAll || result == Sharing::kPerItem;
    results = result == Sharing::kAll ? 1 : merges_lines ? items : items * item_lines;
    if (merges_lines && !has_passes && !expression.formula.uses_positions)
      join_lines(result == Sharing::kAll, items);
    merged_lines = !merges_lines ? 1 : result == Sharing::kAll ? items * item_lines : item_lines;
    if (merged_lines == 0) length = 0;
    merged_lines = std::max<Index>(merged_lines, 1);
    item_lines = std::max<Index>(item_lines, 1);

    const Matrix seen = takes_rows ? transpose(leader) : leader;
    are_side_by_side = item_lines > 1 && magnitude(seen.col_stride) < magnitude(seen.row_stride);
  }

  ExpressionView view;
  Index length = 0;
  Index item_lines = 0;
  Index merged_lines = 0;
  Index results = 0;
  bool are_side_by_side = false;  ///< The next line is nearer in memory than the next element.

 private:
  /// Makes one long line of those that follow each other without a gap in every operand.
  void join_lines(bool may_join_items, Index& items) {
    const auto all_operands = [&](auto has_no_gap) {
      return std::all_of(
          view.whole->operands.begin(), view.whole->operands.end(),
          [&](const ExpressionOperand& one) { return has_no_gap(seen_by(view, one)); });
    };
    const auto continues = [&](const Matrix& matrix, Index stride) {
      return reach(length + 1, matrix.row_stride) < kMaxIndex &&
             stride == length * matrix.row_stride;
    };
    if (item_lines > 1 &&
        !all_operands([&](const Matrix& m) { return continues(m, m.col_stride); }))
      return;
    length *= std::exchange(item_lines, 1);
    if (!may_join_items || items == 1 || !all_operands([&](const Matrix& m) {
          return m.batch.levels < 2 && !m.batch.is_listed && continues(m, m.batch.inner_stride);
        })) {
      return;
    }
    length *= std::exchange(items, 1);
  }
};

/// What is compiled in. It depends on the expression and the device, and on no size.
struct TransformVariant {
  TransformVariant(const TransformProblem& problem, const DeviceFacts& device)
      : precision(precision_of(*problem.expression.whole)) {
    constexpr Index kHeldBytes = 64;
    constexpr Index kGroupOfPasses = 128;  // Small groups fill a compute unit's registers best.
    constexpr Index kBytesInFlight = 64;
    const Expression& expression = *problem.expression.whole;
    const bool has_passes = !expression.formula.row_reductions.empty();
    Index whole_parts = 0;
    for (const ExpressionOperand& operand : expression.operands) {
      const Format format = operand.stored.format;
      if (operand.sharing != Sharing::kNone) continue;
      lanes = std::max(lanes, gpu_lanes(needs_fp64(precision) ? precision : format));
      if (&operand < expression.outputs().data()) whole_parts += is_complex(format) ? 2 : 1;
    }
    if (is_cpu(device)) lanes = 64 / element_bytes(precision);
    const Index usual_group = defaults_of(device).group_size;
    group_size =
        cooperating_group(device, has_passes ? std::min(usual_group, kGroupOfPasses) : usual_group,
                          2 * element_bytes(precision));
    if (is_cpu(device)) {
      chunks_in_flight = has_passes ? 2 : problem.reduce ? 4 : 1;  // A sum folds after each block.
      return;
    }
    const auto chunks_in = [&](Index bytes) {
      return floor_power_of_two(
          bytes / (std::max<Index>(whole_parts, 1) * lanes * element_bytes(precision)));
    };
    held_chunks = has_passes ? chunks_in(kHeldBytes) : 0;
    chunks_in_flight = has_passes ? 2 : problem.reduce ? chunks_in(2 * kBytesInFlight) : 1;
  }

  Format precision;
  Index lanes = 4;
  Index group_size = 1;
  Index held_chunks = 0;
  Index chunks_in_flight = 1;
};

/// How the lines are shared out among teams. TransformArguments explains the names.
struct TransformTasks {
  Index team_size = 1;
  Index task_lines = 1;
  Index line_splits = 1;
  Index segment_chunks = 1;
  Index segments = 1;
};

/// `most_splits` limits how many tasks may share a result.
inline TransformTasks tasks_of(const TransformProblem& problem, const Lines& lines,
                               const TransformVariant& variant, const DeviceFacts& device,
                               Index most_splits) {
  constexpr Index kShortestCpuTask = 1024;  // In chunks. A shorter one would not pay for its start.
  constexpr Index kCpuTasksPerCore = 32;    // A core that starts late then takes fewer.
  constexpr Index kCachedCpuChunks = 16;    // Lines side by side must meet them in the cache.
  constexpr Index kGroupsPerUnit = 16;
  constexpr Index kNeighbours = 32;  // So many work-items should read one run of memory.
  const Index chunks = std::max<Index>(ceil_div(lines.length, variant.lanes), 1);
  const Index item_chunks = variant.held_chunks > 0 ? variant.held_chunks
                            : problem.reduce        ? 2 * variant.chunks_in_flight
                                                    : variant.chunks_in_flight;
  Index largest_team = variant.group_size;
  if (lines.are_side_by_side)
    largest_team = floor_power_of_two(largest_team / std::min(lines.item_lines, kNeighbours));
  TransformTasks tasks{std::min(ceil_power_of_two(ceil_div(chunks, item_chunks)), largest_team)};

  Index least_chunks = tasks.team_size * item_chunks;
  Index wanted_tasks = kMaxIndex;
  if (is_cpu(device)) {
    least_chunks = lines.are_side_by_side ? kCachedCpuChunks : kShortestCpuTask;
    if (!lines.are_side_by_side) wanted_tasks = kCpuTasksPerCore * device.compute_units;
  } else if (problem.reduce) {
    wanted_tasks = kGroupsPerUnit * device.compute_units * variant.group_size / tasks.team_size;
  }
  const Index splits = std::clamp<Index>(wanted_tasks / lines.results, 1, most_splits);
  tasks.task_lines =
      std::clamp(least_chunks / chunks, ceil_div(lines.merged_lines, splits), lines.merged_lines);
  if (!is_cpu(device) && !problem.reduce) tasks.task_lines = 1;
  tasks.line_splits = ceil_div(lines.merged_lines, tasks.task_lines);
  const bool has_passes = !problem.expression.whole->formula.row_reductions.empty();
  tasks.segment_chunks =
      round_up(ceil_div(chunks, has_passes ? 1 : splits / tasks.line_splits), least_chunks);
  tasks.segments = ceil_div(chunks, tasks.segment_chunks);
  return tasks;
}

/// Whether each operand that is walked is contiguous along the lines, and if the kernel loads
/// packets, aligned for them.
inline bool is_aligned(const Lines& lines, const TransformVariant& variant) {
  const auto& operands = lines.view.whole->operands;
  return std::all_of(operands.begin(), operands.end(), [&](const ExpressionOperand& operand) {
    const Matrix matrix = seen_by(lines.view, operand);
    const bool has_packets = starts_at_multiple(matrix, variant.lanes) &&
                             (lines.item_lines == 1 || matrix.col_stride % variant.lanes == 0) &&
                             matrix.memory->alignment >= kWidestAccess;
    return is_shared_by_columns(lines.view, operand) ||
           (matrix.row_stride == 1 && (has_packets || variant.group_size == 1));
  });
}

inline void pose_transform(KnownProblem& known);

/// If tasks share a result of the reduction, a second launch of the same program merges theirs.
inline void plan_transform(PlanBuilder plan, const TransformProblem& problem) {
  const Lines lines(problem);
  if (lines.results == 0 || (!problem.reduce && lines.length == 0)) return;
  const Expression& expression = *problem.expression.whole;
  const Formula& formula = expression.formula;
  const DeviceFacts& device = plan.device();
  const TransformVariant variant(problem, device);
  plan.check_with({pose_transform, real_format(expression.outputs()[0].stored.format)});

  const Index result_parts = lines.results * std::ssize(formula.results);
  const Index most_splits =
      problem.reduce ? plan.scratch_left() / element_bytes(variant.precision) / result_parts
                     : kMaxIndex;
  const TransformTasks tasks =
      tasks_of(problem, lines, variant, device, std::max<Index>(most_splits, 1));
  const Index splits = problem.reduce ? tasks.line_splits * tasks.segments : 1;
  const Matrix partial_results =
      plan.reserve(variant.precision, splits > 1 ? splits * result_parts : 0);

  const auto add_launch = [&](const TransformTasks& own, Index partial_count) {
    const Index line_tasks = lines.results * own.line_splits;
    // Each chunk takes a few loops over its lanes for each part of each operand, in each pass.
    const Index chunk_iterations = (formula.last_pass() + 1) * (variant.lanes + 8) *
                                   (4 + formula.input_parts + 2 * std::ssize(formula.results) +
                                    2 * std::ssize(formula.row_reductions));
    const Index item_chunks = own.task_lines * (own.segment_chunks / own.team_size + 1) +
                              ceil_div(partial_count, own.team_size);
    plan.add({kernels::kTransform,
              {variant.group_size,
               ceil_div(line_tasks * own.segments, variant.group_size / own.team_size), 1,
               saturated_product(item_chunks, chunk_iterations)},
              {.arithmetic = kernels::arithmetic_in(variant.precision, /*wide_index=*/true),
               .has_expression = lines.view,
               .lanes = variant.lanes,
               .group_size = variant.group_size,
               .held_chunks = variant.held_chunks,
               .chunks_in_flight = variant.chunks_in_flight,
               .reduces = problem.reduce.has_value(),
               .reduction = problem.reduce.value_or(Reduce::kSum),
               .length = lines.length,
               .item_lines = lines.item_lines,
               .merged_lines = lines.merged_lines,
               .task_lines = own.task_lines,
               .line_splits = own.line_splits,
               .line_tasks = line_tasks,
               .segment_length = own.segment_chunks * variant.lanes,
               .segments = own.segments,
               .log_team_size = std::countr_zero(static_cast<std::size_t>(own.team_size)),
               .teams_interleave = lines.are_side_by_side && partial_count == 0,
               .is_aligned = is_aligned(lines, variant),
               .partial_count = partial_count,
               .partial_results = {partial_results, problem.reduce.has_value()}}});
  };
  add_launch(tasks, 0);
  if (splits == 1) return;
  add_launch(
      {.team_size = std::min(floor_power_of_two(splits / 4), variant.group_size), .task_lines = 0},
      splits);
}

/// B = A row_sum(A)
inline void pose_transform(KnownProblem& known) {
  const Matrix a = transpose(known.operand(301, 5));
  const Matrix b = transpose(known.operand(a.cols, a.rows));
  Expression expression{.formula = {}, .operands = {{a}, {b}}, .input_count = 1};
  Formula& formula = expression.formula;
  const Formula::StepIndex element = formula.add_input();
  const Formula::StepIndex sum = formula.add_row_reduction(Reduce::kSum, element);
  formula.results = {
      formula.add({.code = "$0 * $1", .operands = {element, sum, Formula::kNoStep}})};
  if (!known.plan(plan_transform, TransformProblem{{&expression}, a.rows, a.cols})) return;
  for (Index i = 0; i < a.rows; ++i) {
    KnownProblem::Number total = 0;
    for (Index j = 0; j < a.cols; ++j) total += KnownProblem::at(a, i, j);
    for (Index j = 0; j < a.cols; ++j) known.expect(b, i, j, KnownProblem::at(a, i, j) * total);
  }
}

}  // namespace clblast::inline v1::detail
