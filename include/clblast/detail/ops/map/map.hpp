#pragma once

#include <algorithm>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/chunks.hpp>
#include <clblast/kernels/map/map.hpp>

namespace clblast::inline v1::detail {

inline Plan plan_map(const MapProblem& problem, const Target& target) {
  const Index size = problem.u.rows;
  const Index count = item_count(problem.u.batch);
  if (size == 0 || count == 0) return {};

  Plan plan;
  Launch& launch = plan.launches.emplace_back();
  launch.kernel.text = &kernels::kMap;
  const bool on_cpu = target.device.type == DeviceType::kCpu;
  const Index chunk = define_chunks(launch, problem.input, problem.output,
                                    {problem.x, problem.y, problem.u, problem.v}, target.device);
  define(launch, {{"OPERATION", static_cast<int>(problem.operation)},
                  {"ITEM_SPANS", flag(on_cpu)},
                  {"X_CONJUGATED", flag(problem.x.conjugated)},
                  {"Y_CONJUGATED", flag(problem.y.conjugated)},
                  {"U_CONJUGATED", flag(problem.u.conjugated)},
                  {"V_CONJUGATED", flag(problem.v.conjugated)}});

  // Many stretches let a core that starts late take fewer, but each must pay for its own start.
  constexpr Index kSpansPerCore = 32;
  constexpr Index kShortestSpan = 1024;
  const Index chunks = ceil_div(size, chunk);
  const Index spans = kSpansPerCore * target.device.compute_units;
  const Index span = on_cpu ? std::max(ceil_div(chunks * count, spans), kShortestSpan) : 1;
  const Index item_work = ceil_div(chunks, span);
  launch.group_size = on_cpu ? 1 : std::min<Index>(256, target.device.max_group_size);
  launch.groups[0] = ceil_div(count * item_work, launch.group_size);
  if (!on_cpu) launch.loop_iterations = 0;

  const bool in_double = computes_in_double(problem.input, problem.output);
  pass(launch, {size, std::min(span, chunks)});
  pass(launch, problem.alpha, in_double);
  pass(launch, problem.beta, in_double);
  for (const Matrix& vector : {problem.x, problem.y, problem.u, problem.v, problem.parameters}) {
    pass_vector(launch, vector);
  }
  pass_batch(launch, count, item_work, problem.x, problem.u, {});
  return plan;
}

}  // namespace clblast::inline v1::detail
