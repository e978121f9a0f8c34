#pragma once

#include <memory>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/detail/runtime/registry.hpp>
#include <clblast/detail/runtime/timeline.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY void add_dependency(Stream& stream, const cl::Event& event) {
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

CLBLAST_DETAIL_ENTRY const cl::Event& CallEvent::event(const char* caller) const {
  return event_of(caller, *call_);
}

CLBLAST_DETAIL_ENTRY void CallEvent::wait(const char* caller) const { wait_for(caller, *this); }

CLBLAST_DETAIL_ENTRY void flush_stream(const Stream& stream) {
  if (const auto& timeline = stream.queue->timeline) timeline->settle_latest("flush");
  check(clFlush(stream.queue->native.get()), "flush", "clFlush");
}

CLBLAST_DETAIL_ENTRY void finish_stream(const Stream& stream) {
  Timeline* timeline = stream.queue->timeline.get();
  const Index calls = timeline != nullptr ? timeline->settle_latest("finish") : 0;
  check(clFinish(stream.queue->native.get()), "finish", "clFinish");
  if (timeline != nullptr) timeline->finished_calls = calls;
  for (const cl::Event& event : stream.wait_list) wait_for("finish", event.get());
}

CLBLAST_DETAIL_ENTRY void expose_queue(Timeline* timeline) {
  if (timeline != nullptr) timeline->expose("native");
}

inline std::shared_ptr<const CommandQueue> wrap_queue(const std::shared_ptr<Context>& context,
                                                      const cl::CommandQueue& native,
                                                      cl_command_queue_properties properties,
                                                      bool is_exposed) {
  const auto queue = std::make_shared<CommandQueue>();
  queue->context = context;
  queue->native = native;
  if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0)
    queue->timeline = std::make_shared<Timeline>(native, is_exposed);
  queue->is_profiling = (properties & CL_QUEUE_PROFILING_ENABLE) != 0;
  return queue;
}

CLBLAST_DETAIL_ENTRY std::shared_ptr<const CommandQueue> create_queue(
    const std::shared_ptr<Context>& context, bool is_profiling) {
  const cl_command_queue_properties properties = is_profiling ? CL_QUEUE_PROFILING_ENABLE : 0;
  const cl::CommandQueue native =
      create_native_queue(context->native.get(), context->device.get(), properties);
  return wrap_queue(context, native, properties, false);
}

CLBLAST_DETAIL_ENTRY std::shared_ptr<const CommandQueue> adopt(const cl::CommandQueue& native) {
  cl_command_queue handle = native.get();
  if (handle == nullptr) {
    fail(StatusCode::kInvalidCommandQueue, {"Queue: the cl::CommandQueue is null"});
  }
  auto* context = query<cl_context>("Queue", clGetCommandQueueInfo, handle, CL_QUEUE_CONTEXT);
  auto* device = query<cl_device_id>("Queue", clGetCommandQueueInfo, handle, CL_QUEUE_DEVICE);
  const auto properties = query<cl_command_queue_properties>("Queue", clGetCommandQueueInfo, handle,
                                                             CL_QUEUE_PROPERTIES);
  return wrap_queue(ContextRegistry::instance().adopt(context, device), native, properties, true);
}

CLBLAST_DETAIL_ENTRY std::string remarks_on(const Context& context) {
  const std::string failure = context.withdrawn.last_cause();
  const bool lacks_profile = !context.profile_mismatch.empty() && context.tuning == nullptr;
  return concat({failure.empty() ? "" : "; ", failure, lacks_profile ? "; " : "",
                 lacks_profile ? context.profile_mismatch : ""});
}

CLBLAST_DETAIL_ENTRY cl_device_id device_of(const Context& context) { return context.device.get(); }

CLBLAST_DETAIL_ENTRY cl_context native_of(const Context& context) { return context.native.get(); }

}  // namespace clblast::inline v1::detail
