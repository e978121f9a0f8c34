#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include <clblast/detail/backends/nvidia/trial.hpp>
#include <clblast/detail/base/clock.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/runtime/call_log.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/device_query.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/programs/kernel.hpp>
#include <clblast/detail/runtime/stream.hpp>
#include <clblast/detail/runtime/submission.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

// From a planner to enqueued launches: plan, build, and plan again if a kernel does not run.

/// Refuses a launch whose loops the driver might end early, which would give a wrong result.
inline void check_loop_limit(const char* caller, const Context& context, const Launch& launch) {
  const Index limit = context.facts.loop_limit;
  if (limit == 0 || launch.loop_iterations <= iteration_budget(context.facts)) return;
  fail(StatusCode::kOpenCLOutOfResources,
       {caller, ": the driver, ", driver_name(context.device.get()),
        ", stops a work-item's loops after ", limit, " iterations in all, and kernel ",
        launch.kernel.text->name, " may need more for this problem; Mesa 25 has no such limit"});
}

/// The launch's kernel, built. Null if it turns out not to run, with `target` lowered to rule it
/// out.
inline std::shared_ptr<Kernel> usable_kernel(const char* caller, const Stream& stream,
                                             const Launch& launch, Target& target,
                                             double& build_seconds) {
  const std::shared_ptr<Context>& context = stream.queue->context;
  const kernels::KernelText& text = *launch.kernel.text;
  check_loop_limit(caller, *context, launch);
  if (text.needs == VendorKernels::kNone) {
    std::shared_ptr<Kernel> kernel = built_kernel(caller, *context, launch.kernel, &build_seconds);
    if (kernel->max_group_size() >= launch.group_size) return kernel;
    if (kernel->max_group_size() < 1) {
      fail(StatusCode::kInvalidLocalThreadsTotal,
           {caller, ": the device cannot run kernel ", text.name});
    }
    target.device.max_group_size = kernel->max_group_size();
    return nullptr;
  }

  // NVIDIA's driver reports one low group limit for all kernels, so the trial decides instead.
  try {
    std::shared_ptr<Kernel> kernel = built_kernel(caller, *context, launch.kernel, &build_seconds);
    if (kernel->passed_trial) return kernel;
    const double start = seconds_now();
    put_on_trial(caller, context, *kernel, launch);
    build_seconds += seconds_now() - start;
    return kernel;
  } catch (const Error& error) {
    const auto status = static_cast<cl_int>(error.code());
    const bool lacks_memory =
        status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY;
    if (lacks_memory || target.gemm_variant || target.tensor_shape) throw;
    context->vendor_trust.withdraw(text.needs, error.what());
    target.vendor_kernels = std::min(target.vendor_kernels, context->vendor_trust.level());
    return nullptr;
  }
}

/// Enqueues the plan, whose launches have those kernels.
inline CallEvent launch_all(const char* caller, const Stream& stream, const Plan& plan,
                            const std::vector<std::shared_ptr<Kernel>>& kernels) {
  Submission submission(caller, stream, plan.scratch_bytes);
  for (std::size_t i = 0; i < kernels.size(); ++i)
    submission.launch(*kernels[i], plan.launches[i], i + 1 < kernels.size());
  return submission.finish();
}

/// Enqueues the plan after building all of its kernels. Null if one of them is not usable.
inline CallEvent submit(const RoutineCall& call, const Stream& stream, const Plan& plan,
                        Target& target, double& build_seconds) {
  std::vector<std::shared_ptr<Kernel>> kernels;
  for (const Launch& launch : plan.launches) {
    kernels.push_back(usable_kernel(call.routine, stream, launch, target, build_seconds));
    if (!kernels.back()) return {};
  }
  const Context& context = *stream.queue->context;
  if (const std::shared_ptr<Rehearsal> rehearsal = stream.rehearsal.lock()) {
    rehearsal->take(call.routine, plan, kernels);
    return {completed_event(call.routine, context.native.get()), {}};
  }
  if (context.prints_calls) print_call(call, plan, build_seconds);
  if (const CallListener listener = call_listener)
    listener(call, plan, build_seconds, remarks_on(context));
  return launch_all(call.routine, stream, plan, kernels);
}

/// Enqueues the first plan that `planner(target)` makes whose kernels are all usable.
template <class Planner>
CallEvent run(const RoutineCall& call, const Stream& stream, Planner planner) {
  double build_seconds = 0;
  for (Target target = target_of(stream);;) {
    Plan plan = planner(target);
    split_large_grids(plan, target.device.max_grid_size);
    if (stream.inspect != nullptr) stream.inspect(plan);
    CallEvent done = submit(call, stream, plan, target, build_seconds);
    if (done.get() != nullptr) return done;
  }
}

}  // namespace clblast::inline v1::detail
