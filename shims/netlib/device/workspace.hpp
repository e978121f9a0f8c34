#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/device.hpp>
#include <clblast/queue.hpp>

#include "host_array.hpp"

namespace netlib {

/// A queue and the buffers that hold a call's whole operands. Both are kept for later calls.
class Workspace {
 public:
  explicit Workspace(const Device& device) : queue_(device) {}

  /// After a failure, a copy from the program's arrays may still be under way.
  ~Workspace() { clFinish(native()); }

  [[nodiscard]] const Stream& stream() const { return Internals::of(queue_); }

  /// An input whose coefficient is zero is not looked at, so its array need not exist.
  Matrix input(const HostArray& a, bool is_read = true) { return stage(a, is_read, false); }

  Matrix output(const HostArray& a, bool is_read = true) { return stage(a, is_read, true); }

  /// Waits for the call's work, and writes its outputs back.
  void finish() {
    const std::span used(slots_.data(), std::exchange(used_, 0));
    for (Slot& slot : used) {
      if (!slot.output) continue;
      const HostArray& a = *slot.output;
      void* to = is_one_run(a) ? const_cast<void*>(a.data) : slot.staged(a);
      check(clEnqueueReadBuffer(native(), slot.memory->facts.handle, CL_FALSE, 0, byte_count(a), to,
                                0, nullptr, nullptr),
            "read", "clEnqueueReadBuffer");
    }
    queue_.finish();
    for (Slot& slot : used) {
      if (!slot.output || is_one_run(*slot.output)) continue;
      const HostArray& a = *slot.output;
      copy_elements(a.type, slot.staged(a), device_layout(a), const_cast<void*>(a.data),
                    host_layout(a));
    }
  }

 private:
  static constexpr std::size_t kMostOperands = 5;

  struct Slot {
    std::shared_ptr<const Memory> memory;
    std::vector<std::byte> staging;  ///< The device's layout, on the host.
    std::optional<HostArray> output;

    void* staged(const HostArray& a) {
      staging.resize(std::max(staging.size(), byte_count(a)));
      return staging.data();
    }
  };

  static std::size_t byte_count(const HostArray& a) {
    return static_cast<std::size_t>(device_bytes(a));
  }

  [[nodiscard]] cl_command_queue native() const { return stream().queue->native.get(); }

  Matrix stage(const HostArray& a, bool is_read, bool is_written) {
    Slot& slot = slots_.at(used_++);
    slot.output = is_written ? std::optional(a) : std::nullopt;
    reserve(slot, device_bytes(a));
    if (is_read && !a.shape.is_empty()) {
      const void* from = a.data;
      if (!is_one_run(a)) {
        copy_elements(a.type, a.data, host_layout(a), slot.staged(a), device_layout(a));
        from = slot.staged(a);
      }
      check(clEnqueueWriteBuffer(native(), slot.memory->facts.handle, CL_FALSE, 0, byte_count(a),
                                 from, 0, nullptr, nullptr),
            "write", "clEnqueueWriteBuffer");
    }
    return device_layout(a, &slot.memory->facts);
  }

  /// A quarter to spare lets a series of growing problems share a few allocations.
  void reserve(Slot& slot, Index bytes) const {
    if (slot.memory && slot.memory->facts.bytes >= bytes) return;
    constexpr Index kLeastBytes = 4096;
    const std::shared_ptr<Context>& context = stream().queue->context;
    const Index roomy = std::min(saturated_sum(bytes, bytes / 4), context->facts.max_allocation);
    slot.memory.reset();
    slot.memory = allocate(context, std::max({bytes, roomy, kLeastBytes}), 1, nullptr);
  }

  Queue queue_;
  std::array<Slot, kMostOperands> slots_;
  std::size_t used_ = 0;
};

}  // namespace netlib
