#pragma once

#include <concepts>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/device.hpp>
#include <clblast/event.hpp>
#include <clblast/options.hpp>
#include <clblast/profiling.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1 {

namespace detail {

template <class T>
concept AnyEvent = std::same_as<T, Event> || std::derived_from<T, cl::Event>;

}  // namespace detail

/// What `Queue::after` takes: an Event or a cl::Event, or a range of them.
template <class T>
concept Dependency = detail::AnyEvent<T> || requires(const T& range) {
  requires detail::AnyEvent<std::remove_cvref_t<decltype(*std::begin(range))>>;
};

/// Where routines run, and the options that they run with: a cheap, shared handle. Any number of
/// threads may use one.
class Queue {
 public:
  /// A new in-order queue. All that are made this way for one device share a context.
  explicit Queue(const Device& device, Profiling profiling = Profiling::kOff)
      : Queue(detail::create_queue(device.context(), profiling == Profiling::kOn)) {}

  /// Uses the program's own queue, which may be out of order.
  explicit Queue(const cl::CommandQueue& native) : Queue(detail::adopt(native)) {}

  // Moving copies too, so a handle is never null.
  Queue(const Queue&) = default;
  Queue& operator=(const Queue&) = default;

  /// A new in-order queue in the same context, so it can use the same buffers. It keeps this
  /// queue's `VendorKernels`, which may be there to avoid a fault, but not its `Math`.
  [[nodiscard]] Queue sibling() const {
    Queue other(detail::create_queue(internals_.queue->context, false));
    other.internals_.vendor_kernels = internals_.vendor_kernels;
    other.internals_.dry_run = internals_.dry_run;
    return other;
  }

  /// The same queue, but calls made through the result also wait for `events`, which may come from
  /// any queue of this context. Empty events are ignored.
  template <Dependency... Dependencies>
  [[nodiscard]] Queue after(const Dependencies&... events) const {
    Queue waiting = *this;
    (waiting.depend_on(events), ...);
    return waiting;
  }

  [[nodiscard]] Queue after(std::initializer_list<Event> events) const {
    return after<std::initializer_list<Event>>(events);
  }

  /// The same queue, but calls made through the result may use that arithmetic.
  [[nodiscard]] Queue with(Math math) const {
    if (math < Math::kDefault || math > Math::kInt8) {
      detail::fail(StatusCode::kInvalidValue, {"with: ", static_cast<int>(math), " is not a Math"});
    }
    Queue changed = *this;
    changed.internals_.math = math;
    return changed;
  }

  /// The same queue, but calls made through the result may use those kernels, whatever
  /// CLBLAST_VENDOR_KERNELS says.
  [[nodiscard]] Queue with(VendorKernels allowed) const {
    if (allowed < VendorKernels::kNone || allowed > VendorKernels::kAll) {
      detail::fail(StatusCode::kInvalidValue,
                   {"with: ", static_cast<int>(allowed), " is not a VendorKernels"});
    }
    Queue changed = *this;
    changed.internals_.vendor_kernels = allowed;
    return changed;
  }

  /// Sends the enqueued work to the device, without waiting for it.
  void flush() const { detail::flush_stream(internals_); }

  /// Blocks until all enqueued work, and the events given to `after`, are done.
  void finish() const { detail::finish_stream(internals_); }

  [[nodiscard]] Device device() const {
    return Device(cl::Device(detail::device_of(*internals_.queue->context), true));
  }
  [[nodiscard]] cl::Context context() const {
    return cl::Context(detail::native_of(*internals_.queue->context), true);
  }

  /// The program may then enqueue its own commands, so each later call makes an OpenCL event.
  [[nodiscard]] cl::CommandQueue native() const {
    detail::expose_queue(internals_.queue->timeline.get());
    return internals_.queue->native;
  }

 private:
  friend detail::Internals;

  explicit Queue(std::shared_ptr<const detail::CommandQueue> queue) {
    internals_.queue = std::move(queue);
  }

  template <Dependency T>
  void depend_on(const T& dependency) {
    if constexpr (std::same_as<T, Event>) {
      if (!dependency.empty()) depend_on(detail::Internals::of(dependency).event("after"));
    } else if constexpr (detail::AnyEvent<T>) {
      detail::add_dependency(internals_, dependency);
    } else {
      for (const auto& event : dependency) depend_on(event);
    }
  }

  detail::Stream internals_;
};

}  // namespace clblast::inline v1
