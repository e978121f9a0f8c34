#pragma once

#include <utility>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/call_event.hpp>
#include <clblast/detail/runtime/events.hpp>

namespace clblast::inline v1 {

/// The completion of enqueued work: a cheap, shared handle. An empty Event counts as complete.
/// A call whose Event is dropped before the queue's next call makes no OpenCL event.
class Event {
 public:
  Event() = default;
  explicit Event(cl::Event native) : internals_(std::move(native)) {}
  explicit Event(detail::CallEvent call) : internals_(std::move(call)) {}

  /// Blocks until the work is done. Throws if it failed.
  void wait() const { internals_.wait("wait"); }

  /// Does not block, and may be polled. Throws if the work failed.
  [[nodiscard]] bool is_complete() const {
    if (empty()) return true;
    cl_event event = internals_.event("is_complete").get();
    detail::flush_queue_of("is_complete", event);
    return detail::execution_status("is_complete", event) == CL_COMPLETE;
  }

  /// Waits, and gives the device's time from the start of the call's first command to the end of
  /// its last. The queue must have Profiling::kOn, or CL_QUEUE_PROFILING_ENABLE.
  [[nodiscard]] double seconds() const {
    if (empty()) return 0;
    internals_.wait("seconds");
    const detail::Completion& call = *internals_.call();
    cl_event last = call.event.get();
    if (!call.has_work && !detail::is_work("seconds", last)) return 0;
    cl_event first = call.first.get() != nullptr ? call.first.get() : last;
    return 1e-9 * detail::as_double(detail::nanoseconds_between("seconds", first, last));
  }

  [[nodiscard]] bool empty() const { return internals_.call() == nullptr; }

  /// An OpenCL event names its queue, so this has the effect of `Queue::native` on later calls.
  [[nodiscard]] cl::Event native() const {
    if (empty()) return {};
    detail::expose_queue(internals_.call()->timeline.get());
    return internals_.event("native");
  }

 private:
  friend detail::Internals;

  detail::CallEvent internals_;
};

}  // namespace clblast::inline v1
