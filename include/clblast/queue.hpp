#pragma once

#include <concepts>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>

#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/internals.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/stream.hpp>
#include <clblast/device.hpp>
#include <clblast/event.hpp>

namespace clblast {
inline namespace v1 {

/// An Event or a cl::Event.
template <class T>
concept AnyEvent = std::same_as<T, Event> || std::derived_from<T, cl::Event>;

/// What `Queue::after` takes: an event, or a range of them.
template <class T>
concept Dependency = AnyEvent<T> || requires(const T& range) {
  requires AnyEvent<std::remove_cvref_t<decltype(*std::begin(range))>>;
};

/// Where routines run, and the options that they run with: a cheap, shared handle. Any number of
/// threads may use one.
class Queue {
 public:
  /// A new in-order queue. All that are made this way for one device share a context.
  explicit Queue(const Device& device) : Queue(detail::create_queue(device.context())) {}

  /// Uses the program's own queue, which may be out of order.
  explicit Queue(const cl::CommandQueue& native) : Queue(detail::adopt(native)) {}

  /// A new in-order queue in the same context, so it can use the same buffers.
  [[nodiscard]] Queue sibling() const {
    return Queue(detail::create_queue(internals_.queue->context));
  }

  /// The same queue, but calls made through the result also wait for `events`, which may come from
  /// any queue of this context. Empty events are ignored.
  template <Dependency... Dependencies>
  [[nodiscard]] Queue after(const Dependencies&... events) const {
    Queue waiting = *this;
    (waiting.wait_for(events), ...);
    return waiting;
  }

  /// Sends the enqueued work to the device, without waiting for it.
  void flush() const { detail::check(clFlush(native().get()), "flush", "clFlush"); }

  /// Blocks until all enqueued work is done.
  void finish() const { detail::check(clFinish(native().get()), "finish", "clFinish"); }

  [[nodiscard]] Device device() const { return Device(internals_.queue->context->device); }
  [[nodiscard]] const cl::Context& context() const { return internals_.queue->context->native; }
  [[nodiscard]] const cl::CommandQueue& native() const { return internals_.queue->native; }

 private:
  friend detail::Internals;

  explicit Queue(std::shared_ptr<const detail::CommandQueue> queue) {
    internals_.queue = std::move(queue);
  }

  template <Dependency T>
  void wait_for(const T& dependency) {
    if constexpr (std::same_as<T, Event>) {
      detail::add_dependency(internals_, dependency.native());
    } else if constexpr (AnyEvent<T>) {
      detail::add_dependency(internals_, dependency);
    } else {
      for (const auto& event : dependency) wait_for(event);
    }
  }

  detail::Stream internals_;
};

}  // namespace v1
}  // namespace clblast
