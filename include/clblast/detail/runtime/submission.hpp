#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/detail/runtime/memory/scratch_pool.hpp>
#include <clblast/detail/runtime/programs/kernel.hpp>
#include <clblast/detail/runtime/timeline.hpp>

namespace clblast::inline v1::detail {

/// One call's block of scratch. If a failure keeps it from being given back, it is released instead
/// of pooled.
class ScratchLease {
 public:
  ScratchLease(const char* caller, const Stream& stream, Index bytes, bool needs_counters = false)
      : context_(*stream.queue->context) {
    if (bytes == 0) return;
    const CommandQueue& queue = *stream.queue;
    block_ = context_.scratch.take(caller, context_.native.get(),
                                   queue.timeline ? queue.native.get() : nullptr, bytes,
                                   target_of(stream).scratch_bytes, needs_counters);
  }

  [[nodiscard]] cl_mem buffer() const { return block_.buffer.get(); }
  [[nodiscard]] cl_mem counters() const { return block_.counters.get(); }

  void give_back(const CallEvent& last_use) {
    if (block_.bytes == 0) return;
    const Completion& call = *last_use.call();
    block_.last_use = {call.is_deferred ? cl::Event() : call.event, call.timeline, call.position};
    context_.scratch.give_back(std::move(block_));
  }

 private:
  Context& context_;
  ScratchPool::Block block_;
};

/// The commands of one call. The first waits for the stream's events, each later one for the one
/// before, and so the last one's event covers them all. No other call can enqueue on an in-order
/// queue meanwhile. The stream must outlive it.
class Submission {
 public:
  Submission(const char* caller, const Stream& stream, Index scratch_bytes,
             bool needs_counters = false)
      : caller_(caller),
        stream_(stream),
        queue_(*stream.queue),
        wait_list_(stream.wait_list.data()),
        wait_count_(stream.wait_list.size()),
        scratch_(caller, stream, scratch_bytes, needs_counters) {
    if (!queue_.timeline) return;
    lock_ = queue_.timeline->begin_call(caller);
    defers_event_ = stream.drops_events ||
                    (!queue_.is_profiling && wait_count_ == 0 && queue_.timeline->may_defer());
  }

  [[nodiscard]] cl_mem scratch() const { return scratch_.buffer(); }

  /// Null before the first command.
  [[nodiscard]] cl_event last_event() const { return call_->event.get(); }

  /// `command(queue, wait_count, wait_list, event)` makes the OpenCL call named `call`.
  template <class Command>
  void enqueue(const char* call, Command command, bool needs_event = true) {
    const bool starts_clock = queue_.is_profiling && !stream_.drops_events && !call_->has_work;
    cl_event event = nullptr;
    // A cl::Event is nothing but its handle, and the bindings pass their own lists in this way.
    check(command(queue_.native.get(), static_cast<cl_uint>(wait_count_),
                  wait_count_ == 0 ? nullptr : reinterpret_cast<const cl_event*>(wait_list_),
                  needs_event || starts_clock || !queue_.timeline ? &event : nullptr),
          caller_, call);
    call_->event = cl::Event(event);
    call_->has_work = true;
    if (starts_clock) call_->first = call_->event;
    wait_list_ = &call_->event;
    wait_count_ = queue_.timeline ? 0 : 1;
  }

  /// Whether the last command may do without an event.
  [[nodiscard]] bool defers_event() const { return defers_event_; }

  /// The launch's kernel is built. See LaunchPart for `is_idle`.
  void launch(const Launch& launch, bool is_followed = false, bool is_idle = false) {
    if (is_idle && launch.is_custom()) return;  // It would not return at once.
    for (const Span groups : Spans(launch.groups, launch.groups_per_part)) {
      const auto command = [&](auto... rest) {
        return launch.kernel->enqueue(launch, {groups, scratch(), scratch_.counters(), is_idle},
                                      rest...);
      };
      const bool is_last = !is_followed && groups.first + groups.count == launch.groups;
      enqueue("clEnqueueNDRangeKernel", command, is_last && !defers_event_);
    }
  }

  CallEvent finish() {
    if (!call_->has_work && !defers_event_) {
      // A marker passes a call's dependencies on, but with none it would wait for the whole queue.
      if (queue_.timeline || wait_count_ > 0) {
        enqueue("clEnqueueMarkerWithWaitList", clEnqueueMarkerWithWaitList);
      } else {
        call_->event = queue_.context->completed_event(caller_);
      }
      call_->has_work = false;
    }
    call_->timeline = queue_.timeline;
    if (queue_.timeline) queue_.timeline->end_call(call_, !stream_.wait_list.empty());
    CallEvent done(std::move(call_));
    scratch_.give_back(done);
    return done;
  }

 private:
  const char* caller_;
  const Stream& stream_;
  const CommandQueue& queue_;
  const cl::Event* wait_list_;
  std::size_t wait_count_;
  ScratchLease scratch_;
  std::shared_ptr<Completion> call_ = std::make_shared<Completion>();
  std::unique_lock<std::mutex> lock_;
  bool defers_event_ = false;
};

}  // namespace clblast::inline v1::detail
