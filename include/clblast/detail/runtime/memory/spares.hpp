#pragma once

#include <array>
#include <mutex>
#include <utility>

#include <clblast/detail/base/integers.hpp>

namespace clblast::inline v1::detail {

/// A few idle allocations, which are kept because the driver is slow to make and to free them.
template <class Allocation>
class Spares {
 public:
  /// One of exactly that size, or else an empty one.
  [[nodiscard]] Allocation take(Index bytes) {
    const std::lock_guard lock(mutex_);
    for (Spare& spare : spares_) {
      if (spare.bytes != bytes) continue;
      spare.bytes = 0;
      return std::move(spare.allocation);
    }
    return {};
  }

  /// If there is no room, the allocation stays with the caller.
  void give_back(Allocation& allocation, Index bytes) {
    const std::lock_guard lock(mutex_);
    for (Spare& spare : spares_) {
      if (spare.bytes != 0) continue;
      spare = {std::move(allocation), bytes};
      return;
    }
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    for (Spare& spare : spares_) spare = {};
  }

 private:
  // NOLINTNEXTLINE(bugprone-exception-escape): the bindings throw only if releasing fails.
  struct Spare {
    Allocation allocation;
    Index bytes = 0;  // With 0, the place is free.
  };

  std::mutex mutex_;
  std::array<Spare, 8> spares_;
};

}  // namespace clblast::inline v1::detail
