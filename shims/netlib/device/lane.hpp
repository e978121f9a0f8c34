#pragma once

#include <bit>
#include <cstddef>

#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/device.hpp>
#include <clblast/pinned_array.hpp>
#include <clblast/queue.hpp>

#include "host_array.hpp"

namespace netlib {

/// What one thread needs to work on tiles: a queue, and pinned memory for a tile on its way. A lane
/// does one thing at a time. Copies overlap the arithmetic because a device has several lanes.
class Lane {
 public:
  explicit Lane(const Device& device) : queue_(device) {}

  [[nodiscard]] const Stream& stream() const { return Internals::of(queue_); }

  /// Returns with the tile in the buffer, so that any lane may use it.
  void upload(const HostMatrix& tile, const Memory& buffer) {
    std::byte* pinned = staging(tile);
    copy_elements(tile.layout.format, tile.data, tile.layout, pinned, without_gaps(tile.layout));
    cl::Event written;
    check(clEnqueueWriteBuffer(native(), buffer.facts.handle, CL_FALSE, 0, bytes_of(tile), pinned,
                               0, nullptr, &written()),
          "write", "clEnqueueWriteBuffer");
    wait_for("write", written.get());
  }

  /// Writes only the elements that the tile stores, and none if it throws.
  void download(const Memory& buffer, const HostMatrix& tile) {
    std::byte* pinned = staging(tile);
    check(clEnqueueReadBuffer(native(), buffer.facts.handle, CL_TRUE, 0, bytes_of(tile), pinned, 0,
                              nullptr, nullptr),
          "read", "clEnqueueReadBuffer");
    copy_elements(tile.layout.format, pinned, without_gaps(tile.layout),
                  const_cast<void*>(tile.data), tile.layout);
  }

 private:
  [[nodiscard]] cl_command_queue native() const { return stream().queue->native.get(); }

  std::byte* staging(const HostMatrix& tile) {
    if (staging_.size() < bytes_of(tile)) staging_ = {queue_, std::bit_ceil(bytes_of(tile))};
    return staging_.data();
  }

  Queue queue_;
  PinnedArray<std::byte> staging_;
};

}  // namespace netlib
