#pragma once

#include <utility>
#include <vector>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/programs/kernel.hpp>
#include <clblast/detail/runtime/scratch_pool.hpp>
#include <clblast/detail/runtime/stream.hpp>

namespace clblast::inline v1::detail {

/// The commands of one call. The first waits for the stream's events, each later one for the one
/// before, and so the last one's event covers them all.
class Submission {
 public:
  Submission(const char* caller, const Stream& stream, Index scratch_bytes)
      : caller_(caller), queue_(*stream.queue) {
    for (const cl::Event& event : stream.wait_list) wait_list_.push_back(event.get());
    if (scratch_bytes == 0) return;
    scratch_ = queue_.context->scratch.take(caller, queue_.context->native.get(),
                                            queue_.in_order ? queue_.native.get() : nullptr,
                                            scratch_bytes, target_of(stream).scratch_bytes);
  }

  [[nodiscard]] cl_mem scratch() const { return scratch_.buffer.get(); }

  /// Null before the first command.
  [[nodiscard]] cl_event last_event() const { return last_.get(); }

  /// `command(queue, wait_count, wait_list, event)` makes the OpenCL call named `call`.
  /// An event costs a third of a launch, so a command that others follow may do without.
  template <class Command>
  void enqueue(const char* call, Command command, bool is_followed = false) {
    const bool starts_clock = queue_.is_profiling && first_.get() == nullptr;
    cl_event event = nullptr;
    check(command(queue_.native.get(), static_cast<cl_uint>(wait_list_.size()),
                  wait_list_.empty() ? nullptr : wait_list_.data(),
                  is_followed && queue_.in_order && !starts_clock ? nullptr : &event),
          caller_, call);
    last_ = cl::Event(event);
    if (starts_clock) first_ = last_;
    wait_list_.clear();
    if (!queue_.in_order) wait_list_.push_back(event);
  }

  void launch(Kernel& kernel, const Launch& launch, bool is_followed = false) {
    const auto command = [&](auto... rest) { return kernel.enqueue(launch, scratch(), rest...); };
    enqueue("clEnqueueNDRangeKernel", command, is_followed);
  }

  /// If a failure keeps this from being called, the scratch is released instead of pooled.
  CallEvent finish() {
    if (last_.get() == nullptr) {
      // A marker passes a call's dependencies on, but with none it would wait for the whole queue.
      if (!queue_.in_order && wait_list_.empty())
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
  std::vector<cl_event> wait_list_;
  ScratchPool::Block scratch_;
  cl::Event first_;
  cl::Event last_;
};

}  // namespace clblast::inline v1::detail
