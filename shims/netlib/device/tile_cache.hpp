#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>

#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/runtime/handles.hpp>

#include "host_array.hpp"

namespace netlib {

/// The tiles of one call's inputs that are on one device. All of its lanes share them, so a tile is
/// copied once if there is room. If not, the one that was used least recently gives way.
class TileCache {
 public:
  explicit TileCache(Index capacity) : capacity_(static_cast<std::size_t>(capacity)) {}

  /// The tile's buffer. The first lane to ask gets it from `upload()`, and others wait for that.
  template <class Upload>
  std::shared_ptr<const Memory> get(const HostMatrix& tile, Upload upload) {
    const std::shared_ptr<Entry> entry = entry_for(key_of(tile));
    const std::lock_guard lock(entry->mutex);
    if (!entry->buffer) entry->buffer = upload();
    return entry->buffer;
  }

 private:
  using Key = std::array<Index, 7>;

  struct Entry {
    std::mutex mutex;
    std::shared_ptr<const Memory> buffer;
    std::list<Key>::iterator place_in_order;
  };

  /// A tile and its transpose are the same bytes, so they have one key.
  static Key key_of(const HostMatrix& tile) {
    const Matrix a = runs_down_columns(tile.layout) ? tile.layout : transpose(tile.layout);
    const Index address = reinterpret_cast<std::intptr_t>(tile.data) + a.offset * element_bytes(a);
    return {address,           a.rows,           a.cols, a.row_stride, a.col_stride,
            a.structure.below, a.structure.above};
  }

  std::shared_ptr<Entry> entry_for(const Key& key) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Entry>& entry = entries_[key];
    if (entry) {
      order_of_use_.erase(entry->place_in_order);
    } else {
      entry = std::make_shared<Entry>();
    }
    entry->place_in_order = order_of_use_.insert(order_of_use_.end(), key);
    if (entries_.size() > capacity_) {
      entries_.erase(order_of_use_.front());  // A lane that is using it keeps its buffer.
      order_of_use_.pop_front();
    }
    return entry;
  }

  std::size_t capacity_;  ///< At least 1.
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<Entry>> entries_;
  std::list<Key> order_of_use_;
};

}  // namespace netlib
