#pragma once

#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/events.hpp>

namespace clblast::inline v1 {

/// The completion of enqueued work: a cheap, shared handle. An empty Event counts as complete.
class Event {
 public:
  Event() = default;
  explicit Event(cl::Event native) : native_(std::move(native)) {}
  explicit Event(detail::CallEvent call)
      : first_(std::move(call.first)), native_(std::move(static_cast<cl::Event&>(call))) {}

  /// Blocks until the work is done. Throws if it failed.
  void wait() const {
    if (!empty()) detail::wait_for("wait", native_.get());
  }

  /// Does not block, and may be polled. Throws if the work failed.
  [[nodiscard]] bool is_complete() const {
    if (empty()) return true;
    detail::flush_queue_of("is_complete", native_.get());
    return detail::execution_status("is_complete", native_.get()) == CL_COMPLETE;
  }

  /// Waits, and gives the device's time from the start of the call's first command to the end of
  /// its last. The queue must have Profiling::kOn, or CL_QUEUE_PROFILING_ENABLE.
  [[nodiscard]] double seconds() const {
    if (empty()) return 0;
    detail::wait_for("seconds", native_.get());
    cl_event first = first_.get() != nullptr ? first_.get() : native_.get();
    return 1e-9 * detail::as_double(detail::nanoseconds_between("seconds", first, native_.get()));
  }

  [[nodiscard]] bool empty() const { return native_.get() == nullptr; }
  [[nodiscard]] cl::Event native() const { return native_; }

 private:
  cl::Event first_;
  cl::Event native_;
};

}  // namespace clblast::inline v1
