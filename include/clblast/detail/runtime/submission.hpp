#pragma once

#include <cstddef>
#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/detail/runtime/programs/kernel.hpp>
#include <clblast/detail/runtime/scratch_pool.hpp>

namespace clblast::inline v1::detail {

/// The commands of one call. The first waits for the stream's events, each later one for the one
/// before, and so the last one's event covers them all. The stream must outlive it.
class Submission {
 public:
  Submission(const char* caller, const Stream& stream, Index scratch_bytes)
      : caller_(caller),
        queue_(*stream.queue),
        wait_list_(stream.wait_list.data()),
        wait_count_(stream.wait_list.size()) {
    if (scratch_bytes == 0) return;
    scratch_ = queue_.context->scratch.take(caller, queue_.context->native.get(),
                                            queue_.in_order ? queue_.native.get() : nullptr,
                                            scratch_bytes, target_of(stream).scratch_bytes);
  }

  Submission(const Submission&) = delete;
  Submission& operator=(const Submission&) = delete;

  [[nodiscard]] cl_mem scratch() const { return scratch_.buffer.get(); }

  /// Null before the first command.
  [[nodiscard]] cl_event last_event() const { return last_.get(); }

  /// `command(queue, wait_count, wait_list, event)` makes the OpenCL call named `call`.
  /// An event costs a third of a launch, so a command that others follow may do without.
  template <class Command>
  void enqueue(const char* call, Command command, bool is_followed = false) {
    const bool starts_clock = queue_.is_profiling && first_.get() == nullptr;
    cl_event event = nullptr;
    // A cl::Event is nothing but its handle, and the bindings pass their own lists in this way.
    check(command(queue_.native.get(), static_cast<cl_uint>(wait_count_),
                  wait_count_ == 0 ? nullptr : reinterpret_cast<const cl_event*>(wait_list_),
                  is_followed && queue_.in_order && !starts_clock ? nullptr : &event),
          caller_, call);
    last_ = cl::Event(event);
    if (starts_clock) first_ = last_;
    wait_list_ = &last_;
    wait_count_ = queue_.in_order ? 0 : 1;
  }

  /// The launch's kernel is built. See LaunchPart for `is_idle`.
  void launch(const Launch& launch, bool is_followed = false, bool is_idle = false) {
    for (const Span groups : Spans(launch.groups, launch.groups_per_part)) {
      const auto command = [&](auto... rest) {
        return launch.kernel->enqueue(launch, {groups, scratch(), is_idle}, rest...);
      };
      enqueue("clEnqueueNDRangeKernel", command,
              is_followed || groups.first + groups.count < launch.groups);
    }
  }

  /// If a failure keeps this from being called, the scratch is released instead of pooled.
  CallEvent finish() {
    if (last_.get() == nullptr) {
      // A marker passes a call's dependencies on, but with none it would wait for the whole queue.
      if (!queue_.in_order && wait_count_ == 0)
        return {completed_event(caller_, queue_.context->native.get()), {}};
      enqueue("clEnqueueMarkerWithWaitList", clEnqueueMarkerWithWaitList);
    }
    if (scratch_.bytes > 0) {
      scratch_.last_use = last_;
      queue_.context->scratch.give_back(std::move(scratch_));
    }
    return {std::move(last_), std::move(first_)};
  }

 private:
  const char* caller_;
  const CommandQueue& queue_;
  const cl::Event* wait_list_;
  std::size_t wait_count_;
  ScratchPool::Block scratch_;
  cl::Event first_;
  cl::Event last_;
};

}  // namespace clblast::inline v1::detail
