#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/device.hpp>

#include "host_array.hpp"

// Queues, pinned memory and buffers are slow to make, so calls borrow them.

namespace netlib {

/// Has as many items as there have been borrowers at one time.
template <class Item>
class Pool {
 public:
  /// Runs `use(item)`. If that throws, the item is dropped, since its queue may have failed.
  template <class Use>
  void lend(const Device& device, Use use) {
    std::unique_ptr<Item> item = take();
    if (!item) item = std::make_unique<Item>(device);
    use(*item);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(item));
  }

 private:
  std::unique_ptr<Item> take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<Item> item = std::move(idle_.back());
    idle_.pop_back();
    return item;
  }

  std::mutex mutex_;
  std::vector<std::unique_ptr<Item>> idle_;
};

/// A buffer is idle again once its borrowers have dropped it, which they do after its work is done.
/// There are as many as have been in use at one time.
class TileBuffers {
 public:
  std::shared_ptr<const Memory> take(const std::shared_ptr<Context>& context, Index bytes) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const Memory>* too_small = nullptr;
    for (std::shared_ptr<const Memory>& buffer : buffers_) {
      if (buffer.use_count() > 1) continue;
      if (buffer->facts.bytes >= bytes) return buffer;
      too_small = &buffer;
    }
    auto made = allocate(context, ceil_power_of_two(bytes), 1, nullptr);
    return too_small != nullptr ? *too_small = made : buffers_.emplace_back(made);
  }

 private:
  std::mutex mutex_;
  std::vector<std::shared_ptr<const Memory>> buffers_;
};

}  // namespace netlib
