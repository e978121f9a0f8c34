#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <exception>
#include <span>
#include <thread>

#include <clblast/detail/core/problems/transfer.hpp>
#include <clblast/detail/runtime/memory/pinned_memory.hpp>
#include <clblast/detail/runtime/submission.hpp>

// Copies of consecutive bytes between a buffer and the host. A GPU can only reach pinned memory, so
// its driver copies ordinary memory through a pinned buffer of its own, on one thread, at a
// fraction of the bus's speed. For a large copy, several threads here do that staging instead.

namespace clblast::inline v1::detail {

struct HostCopy {
  Direction direction;
  cl_mem buffer;
  Index first_byte;  ///< In the buffer.
  Index bytes;
  std::byte* host;
};

inline void enqueue_copy(Submission& submission, const HostCopy& copy) {
  const auto first = static_cast<std::size_t>(copy.first_byte);
  const auto bytes = static_cast<std::size_t>(copy.bytes);
  const bool reads = copy.direction == Direction::kToHost;
  submission.enqueue(reads ? "clEnqueueReadBuffer" : "clEnqueueWriteBuffer",
                     [&](cl_command_queue queue, auto... events) {
                       return reads ? clEnqueueReadBuffer(queue, copy.buffer, CL_FALSE, first,
                                                          bytes, copy.host, events...)
                                    : clEnqueueWriteBuffer(queue, copy.buffer, CL_FALSE, first,
                                                           bytes, copy.host, events...);
                     });
}

/// The size of each thread's pinned buffer. While one thread waits for the bus, the others copy.
inline constexpr Index kStagingBytes = 4 << 20;

inline constexpr Index kMostStagingThreads = 8;

/// How many threads should stage the copy. With none, it is best left to the driver.
inline Index staging_threads(const Stream& stream, const HostCopy& copy) {
  constexpr Index kLeastThreads = 4;
  if (copy.bytes < 2 * kLeastThreads * kStagingBytes || !target_of(stream).device.is_discrete ||
      stream.queue->context->pinned_ranges.contain(copy.host)) {
    return 0;
  }
  const auto threads = std::min<Index>(
      {copy.bytes / (2 * kStagingBytes), std::thread::hardware_concurrency(), kMostStagingThreads});
  return threads < kLeastThreads ? 0 : threads;
}

/// One thread's part of a staged copy. It takes pieces until none is left.
struct Stager {
  void run(const Stream& stream, const HostCopy& whole, std::atomic<Index>& next_byte) noexcept
      try {
    const char* caller = name_of(whole.direction);
    for (Index first = 0; (first = next_byte.fetch_add(kStagingBytes)) < whole.bytes;) {
      const Index bytes = std::min(kStagingBytes, whole.bytes - first);
      const auto size = static_cast<std::size_t>(bytes);
      if (whole.direction == Direction::kToDevice)
        std::memcpy(pinned.get(), whole.host + first, size);
      const CallEvent copied = [&] {
        Submission submission(caller, stream, 0);
        enqueue_copy(submission, {whole.direction, whole.buffer, whole.first_byte + first, bytes,
                                  pinned.get()});
        return submission.finish();
      }();
      wait_for(caller, copied);
      if (whole.direction == Direction::kToHost)
        std::memcpy(whole.host + first, pinned.get(), size);
    }
  } catch (...) {
    failure = std::current_exception();
  }

  PinnedMemory pinned;
  std::exception_ptr failure;
  std::thread thread;
};

/// Does the whole copy, and waits for it. It returns false, with nothing done, if `threads` is 0 or
/// the driver has no pinned memory for them.
inline bool copy_through_pinned_memory(const Stream& stream, const HostCopy& copy, Index threads) {
  if (threads == 0) return false;
  const char* caller = name_of(copy.direction);
  Context& context = *stream.queue->context;
  std::array<Stager, kMostStagingThreads> all;
  const std::span stagers(all.data(), static_cast<std::size_t>(threads));
  try {
    for (Stager& stager : stagers)
      stager.pinned = context.take_pinned(caller, context.staging_buffers, kStagingBytes);
  } catch (const Error&) {
    return false;
  }
  // Earlier work may still be writing the host's array.
  const CallEvent earlier_work = Submission(caller, stream, 0).finish();
  wait_for(caller, earlier_work);

  std::atomic<Index> next_byte = 0;
  try {
    for (Stager& stager : stagers.subspan(1))
      stager.thread = std::thread([&] { stager.run(stream, copy, next_byte); });
  } catch (const std::exception&) {  // The threads that did start take all the pieces.
  }
  stagers.front().run(stream, copy, next_byte);
  std::exception_ptr failure;
  for (Stager& stager : stagers) {
    if (stager.thread.joinable()) stager.thread.join();
    if (stager.failure) failure = stager.failure;
    context.staging_buffers.give_back(stager.pinned, kStagingBytes);
  }
  if (failure) std::rethrow_exception(failure);
  return true;
}

}  // namespace clblast::inline v1::detail
