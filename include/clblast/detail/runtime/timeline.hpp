#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/call_event.hpp>
#include <clblast/detail/runtime/events.hpp>

// An OpenCL event adds a third to the host's time for a launch, and doubles the device's gap
// between two kernels. Most programs drop the Event that a call returns, so its cl_event is
// deferred: the call makes none, and a marker is enqueued for it only if the program asks for it,
// or still holds it when the queue's next call begins. Either way the marker directly follows the
// call's commands.

namespace clblast::inline v1::detail {

/// The calls on an in-order queue, of which only the latest may have a deferred event.
class Timeline {
 public:
  Timeline(cl::CommandQueue queue, bool is_exposed)
      : queue_(std::move(queue)), is_exposed_(is_exposed) {}

  [[nodiscard]] cl_command_queue queue() const { return queue_.get(); }

  /// A call holds this lock from before its first command until `end_call`.
  [[nodiscard]] std::unique_lock<std::mutex> begin_call(const char* caller) {
    std::unique_lock lock(mutex_);
    if (const std::shared_ptr<Completion> held = latest_.lock())
      settle(*held, enqueue_marker(caller, queue()));
    return lock;
  }

  /// Whether a later marker could stand for the call that has begun. It could not if the program
  /// may put its own commands between the two. Nor would it report that a dependency has failed.
  [[nodiscard]] bool may_defer() {
    if (dependent_.get() != nullptr && status_or_failure(dependent_.get()) <= CL_COMPLETE)
      dependent_ = cl::Event();
    return !is_exposed_ && dependent_.get() == nullptr;
  }

  void end_call(const std::shared_ptr<Completion>& call, bool has_dependencies) {
    call->position = ++calls_;
    if (has_dependencies && !is_exposed_) dependent_ = call->event;
    if (call->event.get() != nullptr) return;
    call->is_deferred.store(true, std::memory_order_relaxed);
    latest_ = call;
  }

  /// If the call's event is still deferred, it becomes that of the command which `enqueue(queue)`
  /// adds and gives. Otherwise this returns false.
  template <class Enqueue>
  bool close(Completion& call, Enqueue enqueue) {
    // A later call that has the lock settles this one first, but may then block in the driver.
    std::unique_lock lock(mutex_, std::defer_lock);
    while (call.is_deferred && !lock.try_lock()) std::this_thread::yield();
    if (!call.is_deferred) return false;
    settle(call, enqueue(queue()));
    return true;
  }

  /// Comes before the program gets hold of the queue's handle. No event is deferred from then on.
  void expose(const char* caller) {
    if (is_exposed_) return;
    const std::unique_lock lock = begin_call(caller);
    is_exposed_ = true;
  }

  /// Comes before a flush or a finish, which must cover the marker of an Event that is held. It
  /// gives the number of calls so far.
  Index settle_latest(const char* caller) {
    const std::unique_lock lock = begin_call(caller);
    return calls_;
  }

  /// How many calls the host has seen to be finished. Threads that race may leave it too low.
  std::atomic<Index> finished_calls = 0;

 private:
  void settle(Completion& call, cl::Event event) {
    call.event = std::move(event);
    call.is_deferred = false;
    latest_.reset();
  }

  cl::CommandQueue queue_;
  std::mutex mutex_;
  std::atomic<bool> is_exposed_;
  Index calls_ = 0;
  std::weak_ptr<Completion> latest_;  // The call whose event is deferred.
  cl::Event dependent_;               // The latest call that waits for events, until it has ended.
};

/// The call's event, which is made now if it was deferred.
inline const cl::Event& event_of(const char* caller, Completion& call) {
  if (Timeline* timeline = call.timeline.get())
    timeline->close(call, [=](cl_command_queue queue) { return enqueue_marker(caller, queue); });
  return call.event;
}

/// Throws if the work failed.
inline void wait_for(const char* caller, const CallEvent& done) {
  Completion* call = done.call();
  if (call == nullptr) return;
  wait_for(caller, event_of(caller, *call).get());
  Timeline* timeline = call->timeline.get();
  if (timeline != nullptr && timeline->finished_calls < call->position)
    timeline->finished_calls = call->position;
}

}  // namespace clblast::inline v1::detail
