#pragma once

#include <array>
#include <cstddef>

namespace clblast::inline v1::detail {

/// A list with its storage inside, so that describing a launch allocates nothing.
template <class T, std::size_t Capacity>
class BoundedList {
 public:
  void push_back(const T& item) {
    items_.at(size_) = item;
    ++size_;
  }

  [[nodiscard]] T* begin() { return items_.data(); }
  [[nodiscard]] T* end() { return items_.data() + size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return items_.data() + size_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::array<T, Capacity> items_{};
  std::size_t size_ = 0;
};

}  // namespace clblast::inline v1::detail
