#pragma once

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

/// Gives the event's status, and throws if its work failed.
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

/// An event that completes after all earlier commands of the queue.
inline cl::Event enqueue_marker(const char* caller, cl_command_queue queue) {
  cl_event marker = nullptr;
  check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &marker), caller,
        "clEnqueueMarkerWithWaitList");
  return cl::Event(marker);
}

/// It is negative if the work failed, or if the driver does not say.
inline cl_int status_or_failure(cl_event event) {
  cl_int status = CL_INVALID_EVENT;
  clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status, nullptr);
  return status;
}

inline void wait_for(const char* caller, cl_event event) {
  const cl_int status = clWaitForEvents(1, &event);
  // This has the cause, and some drivers report a failure only here.
  execution_status(caller, event);
  check(status, caller, "clWaitForEvents");
}

/// Whether the event's command does anything on the device.
inline bool is_work(const char* caller, cl_event event) {
  const auto type = query<cl_command_type>(caller, clGetEventInfo, event, CL_EVENT_COMMAND_TYPE);
  return type != CL_COMMAND_MARKER && type != CL_COMMAND_USER;
}

/// The time from the start of one finished command to the end of another.
inline Index nanoseconds_between(const char* caller, cl_event first, cl_event last) {
  cl_ulong start = 0;
  const cl_int status =
      clGetEventProfilingInfo(first, CL_PROFILING_COMMAND_START, sizeof(start), &start, nullptr);
  if (status == CL_PROFILING_INFO_NOT_AVAILABLE) {
    fail(static_cast<StatusCode>(status), {caller, ": the queue was made without profiling"});
  }
  check(status, caller, "clGetEventProfilingInfo");
  return static_cast<Index>(
      query<cl_ulong>(caller, clGetEventProfilingInfo, last, CL_PROFILING_COMMAND_END) - start);
}

}  // namespace clblast::inline v1::detail
