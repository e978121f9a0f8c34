#pragma once

#include <utility>

#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/events.hpp>

namespace clblast {
inline namespace v1 {

/// The completion of enqueued work: a cheap, shared handle. An empty Event counts as complete.
class Event {
 public:
  Event() = default;
  explicit Event(cl::Event native) : native_(std::move(native)) {}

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

  [[nodiscard]] bool empty() const { return native_.get() == nullptr; }
  [[nodiscard]] cl::Event native() const { return native_; }

 private:
  cl::Event native_;
};

}  // namespace v1
}  // namespace clblast
