#pragma once

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/status.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// Throws if the work failed.
inline cl_int execution_status(const char* caller, cl_event event) {
  const auto status =
      query<cl_int>(caller, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  if (status < 0) {
    fail(static_cast<StatusCode>(status),
         {caller, ": the work failed on the device: ", explain(status), " (status ", status, ")"});
  }
  return status;
}

/// Sends the event's work to the device. A driver may hold it back until then, and only waiting on
/// the host, or on the event's own queue (`unless_on`), is sure to release it.
inline void flush_queue_of(const char* caller, cl_event event,
                           cl_command_queue unless_on = nullptr) {
  if (query<cl_int>(caller, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) !=
      CL_QUEUED) {
    return;
  }
  auto* queue = query<cl_command_queue>(caller, clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE);
  if (queue != nullptr && queue != unless_on) check(clFlush(queue), caller, "clFlush");
}

inline cl::Event completed_event(const char* caller, cl_context context) {
  cl_int status = CL_SUCCESS;
  cl::Event event(clCreateUserEvent(context, &status));
  check(status, caller, "clCreateUserEvent");
  check(clSetUserEventStatus(event.get(), CL_COMPLETE), caller, "clSetUserEventStatus");
  return event;
}

inline void wait_for(const char* caller, cl_event event) {
  const cl_int status = clWaitForEvents(1, &event);
  execution_status(caller,
                   event);  // It has the cause, and some drivers report a failure only here.
  check(status, caller, "clWaitForEvents");
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
