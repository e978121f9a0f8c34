#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <list>
#include <mutex>
#include <utility>
#include <vector>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/timeline.hpp>

namespace clblast::inline v1::detail {

/// The limit in bytes on one call's scratch, and on each context's pool.
inline std::atomic<Index> scratch_cap{Index{256} << 20};

/// Scratch buffers between calls. A call takes one out, enqueues its work, and gives it back.
class ScratchPool {
 public:
  // NOLINTNEXTLINE(bugprone-exception-escape): the bindings throw only if releasing fails.
  struct Block {
    cl::Buffer buffer;
    Index bytes = 0;
    /// Made when a plan first needs them. See PlanBuilder::counters.
    cl::Buffer counters;
    CallEnd last_use;

    [[nodiscard]] Index all_bytes() const {
      return bytes + (counters.get() != nullptr ? kCounterBytes : 0);
    }
  };

  /// A block of `bytes` to `limit` bytes that new work may use at once. `ordered_by` is that work's
  /// queue if it is in order, and else null.
  Block take(const char* caller, cl_context context, cl_command_queue ordered_by, Index bytes,
             Index limit, bool needs_counters) {
    // A block larger than `room` would exceed the limit together with its counters. The pool would
    // then drop them, and each call would allocate them again.
    const Index room = std::max(bytes, limit - kCounterBytes);
    Block block = take_pooled(ordered_by, bytes, needs_counters ? room : kMaxIndex);
    if (block.bytes == 0) {
      // Powers of two let problems of growing size share a few blocks.
      block.bytes = std::min(ceil_power_of_two(bytes), room);
      block.buffer = create_buffer(caller, context, CL_MEM_READ_WRITE, block.bytes);
    }
    if (needs_counters && block.counters.get() == nullptr) {
      const std::vector<cl_uint> zeros(kMostCounters);
      block.counters =
          create_buffer(caller, context, CL_MEM_READ_WRITE, kCounterBytes, zeros.data());
    }
    return block;
  }

  void give_back(Block block) {
    const std::lock_guard lock(mutex_);
    // A plan of several steps may need counters in one, and all of the scratch in another.
    if (block.all_bytes() > scratch_cap) block.counters = cl::Buffer();
    bytes_ += block.all_bytes();
    blocks_.push_front(std::move(block));
    shrink_locked(scratch_cap);
  }

  void shrink_to(Index bytes) {
    const std::lock_guard lock(mutex_);
    shrink_locked(bytes);
  }

  [[nodiscard]] Index bytes() const {
    const std::lock_guard lock(mutex_);
    return bytes_;
  }

 private:
  static constexpr std::size_t kMostBlocks = 64;  // Keeps the search short.

  /// If only an event could tell, and the call made none, a marker lets a later search know.
  static bool has_ended(CallEnd& call) {
    if (call.timeline && call.timeline->finished_calls >= call.position) return true;
    if (call.event.get() == nullptr) {
      cl_event marker = nullptr;
      clEnqueueMarkerWithWaitList(call.timeline->queue(), 0, nullptr, &marker);
      clFlush(call.timeline->queue());
      call.event = cl::Event(marker);
    }
    return status_or_failure(call.event.get()) == CL_COMPLETE;
  }

  /// Whether later work on that queue cannot overtake the call.
  static bool is_on(const CallEnd& call, cl_command_queue queue) {
    return call.timeline && call.timeline->queue() == queue;
  }

  /// The most recently used block that will do is the likeliest to be in a cache. The queue's own
  /// come first, since they need no event.
  Block take_pooled(cl_command_queue ordered_by, Index least_bytes, Index most_bytes) {
    const auto fits = [&](const Block& block) {
      return block.bytes >= least_bytes && block.bytes <= most_bytes;
    };
    const std::lock_guard lock(mutex_);
    auto found = std::find_if(blocks_.begin(), blocks_.end(), [&](const Block& block) {
      return fits(block) && is_on(block.last_use, ordered_by);
    });
    if (found == blocks_.end()) {
      found = std::find_if(blocks_.begin(), blocks_.end(),
                           [&](Block& block) { return fits(block) && has_ended(block.last_use); });
    }
    if (found == blocks_.end()) return {};
    Block block = std::move(*found);
    blocks_.erase(found);
    bytes_ -= block.all_bytes();
    return block;
  }

  /// Dropping a busy block is safe: OpenCL frees it when its work is done.
  void shrink_locked(Index bytes) {
    while (bytes_ > bytes || blocks_.size() > kMostBlocks) {
      bytes_ -= blocks_.back().all_bytes();
      blocks_.pop_back();
    }
  }

  mutable std::mutex mutex_;
  std::list<Block> blocks_;  // Most recently used first.
  Index bytes_ = 0;
};

}  // namespace clblast::inline v1::detail
