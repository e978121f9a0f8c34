#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <list>
#include <mutex>
#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/calls.hpp>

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
    cl::Event last_use;
    /// The in-order queue of the last use, whose later work cannot overtake it; else null.
    cl_command_queue ordered_by = nullptr;
  };

  /// A block of `bytes` to `limit` bytes that work on `ordered_by` may use at once.
  Block take(const char* caller, cl_context context, cl_command_queue ordered_by, Index bytes,
             Index limit) {
    if (Block block = take_pooled(ordered_by, bytes); block.bytes > 0) return block;

    // Powers of two let problems of growing size share a few blocks.
    Block block;
    block.bytes = std::max(bytes, std::min(ceil_power_of_two(bytes), limit));
    block.ordered_by = ordered_by;
    block.buffer = create_buffer(caller, context, CL_MEM_READ_WRITE, block.bytes);
    return block;
  }

  void give_back(Block block) {
    const std::lock_guard lock(mutex_);
    bytes_ += block.bytes;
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

  static bool is_idle(const Block& block) {
    cl_int status = CL_QUEUED;
    clGetEventInfo(block.last_use.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status,
                   nullptr);
    return status == CL_COMPLETE;
  }

  /// The most recently used block that will do, which is the likeliest to be in a cache.
  Block take_pooled(cl_command_queue ordered_by, Index bytes) {
    const std::lock_guard lock(mutex_);
    for (auto it = blocks_.begin(); it != blocks_.end(); ++it) {
      if (it->bytes < bytes) continue;
      if ((ordered_by != nullptr && it->ordered_by == ordered_by) || is_idle(*it)) {
        Block block = std::move(*it);
        blocks_.erase(it);
        bytes_ -= block.bytes;
        block.ordered_by = ordered_by;
        return block;
      }
    }
    return {};
  }

  /// Dropping a busy block is safe: OpenCL frees it when its work is done.
  void shrink_locked(Index bytes) {
    while (bytes_ > bytes || blocks_.size() > kMostBlocks) {
      bytes_ -= blocks_.back().bytes;
      blocks_.pop_back();
    }
  }

  mutable std::mutex mutex_;
  std::list<Block> blocks_;  // Most recently used first.
  Index bytes_ = 0;
};

}  // namespace clblast::inline v1::detail
