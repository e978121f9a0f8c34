#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1 {

/// An array in pinned (page-locked) host memory. `read` and `write` take it, or a span of it, as
/// they take a std::vector, but then run at the full speed of the bus. It is slow to make, so keep
/// it. It is move-only.
template <class T>
class PinnedArray {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>,
                "a PinnedArray holds a trivially copyable type that is not const");

 public:
  using value_type = T;

  /// An empty array, as one that was moved from is too.
  PinnedArray() = default;

  /// `size` elements whose bytes are all zero, for transfers in the queue's context.
  template <std::integral Size>
  PinnedArray(const Queue& queue, Size size)
      : memory_(detail::allocate_pinned_array(detail::Internals::of(queue).queue->context,
                                              detail::saturated_index(size), sizeof(T))),
        size_(static_cast<std::size_t>(size)) {}

  PinnedArray(PinnedArray&&) noexcept = default;
  PinnedArray& operator=(PinnedArray&&) noexcept = default;
  PinnedArray(const PinnedArray&) = delete;
  PinnedArray& operator=(const PinnedArray&) = delete;
  ~PinnedArray() = default;

  [[nodiscard]] std::size_t size() const { return memory_ ? size_ : 0; }
  [[nodiscard]] bool empty() const { return size() == 0; }

  [[nodiscard]] T* data() { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(memory_.get()); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] T* end() { return data() + size(); }
  [[nodiscard]] const T* end() const { return data() + size(); }
  [[nodiscard]] T& operator[](std::size_t index) { return data()[index]; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  std::shared_ptr<void> memory_;
  std::size_t size_ = 0;
};

}  // namespace clblast::inline v1
