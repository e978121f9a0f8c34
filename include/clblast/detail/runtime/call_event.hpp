#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>

namespace clblast::inline v1::detail {

class Timeline;

/// Where a call ends.
// NOLINTNEXTLINE(bugprone-exception-escape): the bindings throw only if releasing fails.
struct CallEnd {
  cl::Event event;                     ///< The event of its last command, if that has one.
  std::shared_ptr<Timeline> timeline;  ///< Null unless its queue is in order.
  Index position = 0;                  ///< The number of the call in the timeline, from 1.
};

/// What the Events of one call share.
// NOLINTNEXTLINE(bugprone-exception-escape): the bindings throw only if releasing fails.
struct Completion : CallEnd {
  cl::Event first;                        ///< On a profiling queue, the event of its first command.
  bool has_work = false;                  ///< The call did something, even if `event` is a marker.
  std::atomic<bool> is_deferred = false;  ///< Until it is cleared, `event` belongs to the timeline.
};

/// What a call returns. It may be empty.
class CallEvent {
 public:
  CallEvent() = default;
  explicit CallEvent(std::shared_ptr<Completion> call) : call_(std::move(call)) {}

  /// For an event that no timeline knows.
  explicit CallEvent(cl::Event event) {
    if (event.get() == nullptr) return;
    call_ = std::make_shared<Completion>();
    call_->event = std::move(event);
  }

  /// Null if it is empty.
  [[nodiscard]] Completion* call() const { return call_.get(); }

  // These are the front ends' way to `event_of` and `wait_for`, in timeline.hpp.

  /// It must not be empty.
  [[nodiscard]] CLBLAST_DETAIL_ENTRY const cl::Event& event(const char* caller) const;

  CLBLAST_DETAIL_ENTRY void wait(const char* caller) const;

 private:
  std::shared_ptr<Completion> call_;
};

}  // namespace clblast::inline v1::detail
