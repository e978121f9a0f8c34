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
  [[nodiscard]] const Queue& queue() const { return queue_; }

  // A copy is between a tile and a matrix on the device that has no gaps. It is made by the queue
  // of `copier`, which may be another lane's: OpenCL lets only one queue at a time write to a
  // buffer.

  /// Returns with the tile on the device, so that any lane may use it.
  void upload(const Stream& copier, const HostMatrix& tile, const Matrix& to) {
    std::byte* pinned = staging(tile);
    copy_elements(tile.layout.format, tile.data, tile.layout, pinned, without_gaps(tile.layout));
    cl::Event written;
    check(clEnqueueWriteBuffer(copier.queue->native.get(), to.memory->handle, CL_FALSE,
                               first_byte_of(to), bytes_of(tile), pinned, 0, nullptr, &written()),
          "write", "clEnqueueWriteBuffer");
    wait_for("write", written.get());
  }

  /// Writes only the elements that the tile stores, and none if it throws.
  void download(const Stream& copier, const Matrix& from, const HostMatrix& tile) {
    std::byte* pinned = staging(tile);
    cl::Event read;
    check(clEnqueueReadBuffer(copier.queue->native.get(), from.memory->handle, CL_FALSE,
                              first_byte_of(from), bytes_of(tile), pinned, 0, nullptr, &read()),
          "read", "clEnqueueReadBuffer");
    wait_for("read", read.get());
    copy_elements(tile.layout.format, pinned, without_gaps(tile.layout),
                  const_cast<void*>(tile.data), tile.layout);
  }

 private:
  static std::size_t first_byte_of(const Matrix& a) {
    return static_cast<std::size_t>(a.offset * element_bytes(a));
  }

  std::byte* staging(const HostMatrix& tile) {
    if (staging_.size() < bytes_of(tile)) staging_ = {queue_, std::bit_ceil(bytes_of(tile))};
    return staging_.data();
  }

  Queue queue_;
  PinnedArray<std::byte> staging_;
};

}  // namespace netlib
