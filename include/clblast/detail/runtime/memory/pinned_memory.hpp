#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/runtime/calls.hpp>

namespace clblast::inline v1::detail {

/// Host memory that the device copies from and to directly, by DMA. OpenCL has no call for that,
/// but drivers pin a CL_MEM_ALLOC_HOST_PTR buffer, and recognise addresses within its mapping.
// NOLINTNEXTLINE(bugprone-exception-escape): the bindings throw only if releasing fails.
struct Unmap {
  void operator()(std::byte* address) const {
    clEnqueueUnmapMemObject(queue.get(), buffer.get(), address, 0, nullptr, nullptr);
    clFinish(queue.get());
  }

  cl::CommandQueue queue;
  cl::Buffer buffer;
};

using PinnedMemory = std::unique_ptr<std::byte, Unmap>;

/// It waits for `queue`, now and when the memory is freed.
inline PinnedMemory allocate_pinned(const char* caller, cl_context context, cl_command_queue queue,
                                    Index bytes) {
  Unmap unmap{cl::CommandQueue(queue, true),
              create_buffer(caller, context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes)};
  cl_int status = CL_SUCCESS;
  void* address =
      clEnqueueMapBuffer(queue, unmap.buffer.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                         static_cast<std::size_t>(bytes), 0, nullptr, nullptr, &status);
  check(status, caller, "clEnqueueMapBuffer");
  return {static_cast<std::byte*>(address), std::move(unmap)};
}

/// Where the program's PinnedArrays are. Copies of those need no staging.
class PinnedRanges {
 public:
  void add(const void* first, Index bytes) {
    const std::lock_guard lock(mutex_);
    ranges_.push_front({number_of(first), static_cast<std::uintptr_t>(bytes)});
  }

  void remove(const void* first) {
    const std::lock_guard lock(mutex_);
    if (const auto range = find(first); range != ranges_.end()) ranges_.erase(range);
  }

  [[nodiscard]] bool contain(const void* address) const {
    const std::lock_guard lock(mutex_);
    return find(address) != ranges_.end();
  }

 private:
  struct Range {
    std::uintptr_t first;
    std::uintptr_t bytes;
  };

  static std::uintptr_t number_of(const void* address) {
    return reinterpret_cast<std::uintptr_t>(address);
  }

  [[nodiscard]] std::list<Range>::const_iterator find(const void* address) const {
    auto range = ranges_.begin();
    while (range != ranges_.end() && number_of(address) - range->first >= range->bytes) ++range;
    return range;
  }

  mutable std::mutex mutex_;
  std::list<Range> ranges_;
};

}  // namespace clblast::inline v1::detail
