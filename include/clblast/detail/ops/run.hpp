#pragma once

#include <concepts>
#include <memory>

#include <clblast/detail/runtime/backend.hpp>
#include <clblast/detail/runtime/checks/kernel_check.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/detail/runtime/programs/kernel.hpp>
#include <clblast/detail/runtime/submission.hpp>

namespace clblast::inline v1::detail {

// The way from a problem to enqueued launches: plan, build every kernel, and plan again if one of
// them turns out not to run. Nothing is enqueued until all of them are built.

/// Refuses a launch whose loops the driver might end early, which would give a wrong result.
inline void check_loop_limit(const char* caller, const Context& context, const Launch& launch) {
  const Index limit = context.facts.loop_limit;
  if (limit == 0 || launch.loop_iterations <= iteration_budget(context.facts)) return;
  fail(StatusCode::kOpenCLOutOfResources,
       {caller, ": the driver, ", driver_name(context.device.get()),
        ", stops a work-item's loops after ", limit, " iterations in all, and kernel ",
        launch.text->name, " may need more for this problem; Mesa 25 has no such limit"});
}

/// Enqueues the plan, whose kernels are built.
inline CallEvent launch_all(const char* caller, const Stream& stream, const Plan& plan,
                            bool are_idle = false) {
  Submission submission(caller, stream, are_idle ? 0 : plan.scratch_bytes, plan.uses_counters);
  for (const Launch& launch : plan.launches)
    submission.launch(launch, &launch != &plan.launches.back(), are_idle);
  return submission.finish();
}

/// Builds all of the plan's kernels. It returns false if the call must be planned again.
inline bool build_all(const char* caller, const Stream& stream, Plan& plan, Target& target,
                      double& build_seconds) {
  const std::shared_ptr<Context>& context = stream.queue->context;
  if (stream.policy) stream.policy->amend(plan);
  for (Launch& launch : plan.launches) {
    check_loop_limit(caller, *context, launch);
    launch.kernel = usable_kernel(caller, *context, launch, target, build_seconds);
    if (!launch.kernel) return false;
  }
  return true;
}

/// The first plan for the problem whose kernels all run.
template <class Problem>
Plan built_plan(const char* caller, const Stream& stream, Target target, Planner<Problem> planner,
                const Problem& problem, double& build_seconds) {
  constexpr int kMostPlans = 64;  // Each failure rules out a kernel or a size of work-group.
  for (int attempt = 0; attempt < kMostPlans; ++attempt) {
    Plan plan;
    planner({plan, target}, problem);
    if (build_all(caller, stream, plan, target, build_seconds)) return plan;
  }
  fail(StatusCode::kUnexpectedError, {caller, ": every plan has a kernel that cannot run"});
}

/// Logs the plan, whose kernels are built, and enqueues it unless this is a dry run.
inline CallEvent submit(const RoutineCall& call, const Stream& stream, const Plan& plan,
                        double build_seconds) {
  Context& context = *stream.queue->context;
  if (const std::shared_ptr<DryRun> dry_run = stream.dry_run.lock()) {
    dry_run->take(call.routine, plan);
    return CallEvent(context.completed_event(call.routine));
  }
  if (context.prints_calls) print_call(call, plan, build_seconds);
  if (const CallListener listener = call_listener) listener(call, plan, build_seconds, context);
  return launch_all(call.routine, stream, plan);
}

/// Enqueues the problem, with the plan of an equal one if the context still has that.
template <class Problem>
CallEvent run(const RoutineCall& call, const Stream& stream, Planner<Problem> planner,
              const Problem& problem) {
  const Target target = target_of(stream);
  double build_seconds = 0;
  const auto new_plan = [&] {
    return built_plan(call.routine, stream, target, planner, problem, build_seconds);
  };
  if constexpr (std::equality_comparable<Problem>) {
    const PlanKey key(planner, problem, target);
    if (key.is_complete() && !stream.policy) {
      PlanCache& plans = stream.queue->context->plans;
      if (const std::shared_ptr<const Plan> kept = plans.find(key, problem))
        return submit(call, stream, *kept, 0);
      Plan plan = new_plan();
      if (!plans.admits(key, plan)) return submit(call, stream, plan, build_seconds);
      return submit(call, stream, *plans.add(key, problem, std::move(plan)), build_seconds);
    }
  }
  const Plan plan = new_plan();
  return submit(call, stream, plan, build_seconds);
}

}  // namespace clblast::inline v1::detail
