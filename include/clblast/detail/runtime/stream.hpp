#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/core/tuning.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/scratch_pool.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

struct CommandQueue {
  std::shared_ptr<Context> context;
  cl::CommandQueue native;
  bool in_order = true;
  bool is_profiling = false;
};

/// Takes the plans of calls instead of the queue, after their kernels are built. `explain` and
/// `warm_up` each have one.
class DryRun {
 public:
  virtual ~DryRun() = default;
  virtual void take(const char* caller, const Plan& plan,
                    const std::vector<std::shared_ptr<Kernel>>& kernels) = 0;
};

/// Lets the owner of a stream steer how its calls are planned, as the tuner does.
class PlanningPolicy {
 public:
  virtual ~PlanningPolicy() = default;
  virtual void adjust(Target& target) const = 0;

  /// Sees each plan before its kernels are built.
  virtual void amend(Plan& /*plan*/) const {}
};

/// What a Queue holds: a command queue, and the options of the calls made through it.
struct Stream {
  std::shared_ptr<const CommandQueue> queue;
  std::vector<cl::Event> wait_list;
  Math math = Math::kDefault;
  std::optional<VendorKernels> vendor_kernels;
  std::weak_ptr<DryRun> dry_run;
  std::shared_ptr<const PlanningPolicy> policy;
};

inline Target target_of(const Stream& stream) {
  const Context& context = *stream.queue->context;
  Target target{.device = context.facts,
                .scratch_bytes = std::min(scratch_cap.load(), context.facts.max_allocation),
                .math = stream.math,
                .vendor_kernels = stream.vendor_kernels.value_or(context.default_vendor_kernels),
                .tuning = context.tuning,
                .withdrawn = &context.withdrawn};
  if (stream.policy) stream.policy->adjust(target);
  return target;
}

inline void add_dependency(Stream& stream, const cl::Event& event) {
  if (event.get() == nullptr) return;
  if (query<cl_context>("after", clGetEventInfo, event.get(), CL_EVENT_CONTEXT) !=
      stream.queue->context->native.get()) {
    fail(StatusCode::kInvalidEventWaitList,
         {"after: an event belongs to another OpenCL context than the queue"});
  }
  // Behind an event that has failed, some drivers never end a command, and some report success.
  execution_status("after", event.get());
  flush_queue_of("after", event.get(), stream.queue->native.get());
  stream.wait_list.push_back(event);
}

inline std::shared_ptr<const CommandQueue> wrap_queue(const std::shared_ptr<Context>& context,
                                                      const cl::CommandQueue& native,
                                                      cl_command_queue_properties properties) {
  const auto queue = std::make_shared<CommandQueue>();
  queue->context = context;
  queue->native = native;
  queue->in_order = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  queue->is_profiling = (properties & CL_QUEUE_PROFILING_ENABLE) != 0;
  return queue;
}

inline std::shared_ptr<const CommandQueue> create_queue(const std::shared_ptr<Context>& context,
                                                        bool is_profiling = false) {
  const cl_command_queue_properties properties = is_profiling ? CL_QUEUE_PROFILING_ENABLE : 0;
  const cl::CommandQueue native =
      create_native_queue(context->native.get(), context->device.get(), properties);
  return wrap_queue(context, native, properties);
}

/// A stream of the context that no routine is ever enqueued on.
inline Stream readback_stream(const std::shared_ptr<Context>& context) {
  const std::lock_guard lock(context->readback_mutex);
  if (context->readback.get() == nullptr) context->readback = create_queue(context)->native;
  Stream stream;
  stream.queue = wrap_queue(context, context->readback, 0);
  return stream;
}

}  // namespace clblast::inline v1::detail
