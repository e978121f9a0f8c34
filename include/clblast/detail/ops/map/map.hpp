#pragma once

#include <algorithm>

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/ops/chunks.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/map/map.hpp>

namespace clblast::inline v1::detail {

/// An operation that reads no x works in the format of u.
constexpr Format input_format(const MapProblem& problem) {
  return is_empty(problem.x) ? problem.u.format : problem.x.format;
}

inline void pose_map(KnownProblem& known);

inline void plan_map(PlanBuilder plan, const MapProblem& problem) {
  const auto& [operation, alpha, beta, x, y, u, v, parameters] = problem;
  const Index count = item_count(u.batch);
  if (u.rows == 0 || count == 0) return;
  // The kernel takes batches only of x and u.
  if (is_batch(u) && !(is_empty(y) && is_empty(v)))
    return plan_each_item(plan, plan_map, problem, u);

  plan.check_with({pose_map, input_format(problem)});
  const DeviceFacts& device = plan.device();
  const VectorLayout layout = vector_layout(input_format(problem), u.format, {x, y, u, v}, device);
  // On a CPU, many spans let a core that starts late take fewer, but each must pay for its start.
  constexpr Index kSpansPerCore = 32;
  constexpr Index kShortestSpan = 1024;
  const Index chunks = ceil_div(u.rows, layout.chunk);
  const Index spans = kSpansPerCore * device.compute_units;
  const Index span = is_cpu(device) ? std::max(ceil_div(chunks * count, spans), kShortestSpan) : 1;
  const Index item_work = ceil_div(chunks, span);
  const Index group_size = cooperating_group(device, 256);
  const bool reads_y = operation == MapOperation::kHadamard || operation == MapOperation::kRatio;
  const bool is_paired = operation == MapOperation::kSwap || operation == MapOperation::kRot ||
                         operation == MapOperation::kRotm;

  plan.add(
      {kernels::kMap,
       {group_size, ceil_div(count * item_work, group_size), 1, is_cpu(device) ? kMaxIndex : 0},
       {.types = layout.types,
        .chunks = layout.chunks,
        .operation = operation,
        .item_spans = is_cpu(device),
        .x_conjugated = x.conjugated,
        .y_conjugated = y.conjugated,
        .u_conjugated = u.conjugated,
        .v_conjugated = v.conjugated,
        .size = u.rows,
        .span = std::min(span, chunks),
        .alpha = alpha,
        .beta = beta,
        .x = x,
        .y = {y, reads_y},
        .u = u,
        .v = {v, is_paired},
        .h = {parameters, operation == MapOperation::kRotm},
        .batch = kernels::batching_of(item_work, x, {}, u)}});
}

/// u = 2 x - u
inline void pose_map(KnownProblem& known) {
  const Matrix x = known.operand(3001);
  const Matrix u = known.operand(x.rows);
  if (!known.plan(plan_map, MapProblem{MapOperation::kAxpby, {2.0}, {-1.0}, x, {}, u})) return;
  for (Index i = 0; i < u.rows; ++i)
    known.expect(u, i, 0, 2.0 * KnownProblem::at(x, i) - KnownProblem::at(u, i));
}

}  // namespace clblast::inline v1::detail
