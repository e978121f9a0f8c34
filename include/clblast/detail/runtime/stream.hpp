#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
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

/// Takes the plans of calls, whose kernels are built, instead of the queue.
class Rehearsal {
 public:
  virtual ~Rehearsal() = default;
  virtual void take(const char* caller, const Plan& plan,
                    const std::vector<std::shared_ptr<Kernel>>& kernels) = 0;
};

/// What a Queue holds: a command queue, and the options of the calls made through it.
struct Stream {
  std::shared_ptr<const CommandQueue> queue;
  std::vector<cl::Event> wait_list;
  Math math = Math::kDefault;
  std::optional<VendorKernels> vendor_kernels;
  std::weak_ptr<Rehearsal> rehearsal;

  const Tuning* tuning = nullptr;  ///< For the tuner: replaces the context's.

  // For tests: run one variant, or plan as if for a lesser device.
  std::optional<GemmVariant> gemm_variant;
  std::optional<std::size_t> tensor_shape;
  std::optional<DeviceFacts> simulated_device;
  void (*inspect)(Plan&) = nullptr;  ///< Sees each plan before its kernels are built.
};

inline Target target_of(const Stream& stream) {
  const Context& context = *stream.queue->context;
  const DeviceFacts device = stream.simulated_device.value_or(context.facts);
  return {.device = device,
          .scratch_bytes = std::min(scratch_cap.load(), device.max_allocation),
          .gemm_variant = stream.gemm_variant,
          .math = stream.math,
          .vendor_kernels = std::min(stream.vendor_kernels.value_or(context.default_vendor_kernels),
                                     context.vendor_trust.level()),
          .tensor_shape = stream.tensor_shape,
          .tuning = stream.tuning != nullptr ? stream.tuning : context.tuning.load()};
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
