#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

#include <clblast/detail/base/bounded_list.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/kernels/kernel_text.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// A macro of a kernel's source. Values are integers, so no text from outside can reach a kernel.
struct Define {
  const char* name;
  int value;
};

/// One variant of a kernel, which is one program. A text always takes its defines in one order.
struct KernelSpec {
  const kernels::KernelText* text = nullptr;
  BoundedList<Define, 32> defines;
};

class Argument {
 public:
  template <class T>
  static Argument of(const T& value) {
    constexpr std::size_t kSize =
        sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be cl_mem.
    static_assert(std::is_trivially_copyable_v<T> && kSize <= kCapacity);
    Argument argument;
    argument.size_ = kSize;
    std::memcpy(argument.bytes_.data(), &value, kSize);
    if constexpr (std::is_pointer_v<T>) argument.is_buffer_ = value != nullptr;
    return argument;
  }

  /// Stands for the call's scratch buffer, which does not exist yet when it is planned.
  static Argument scratch() { return {}; }

  [[nodiscard]] bool is_scratch() const { return size_ == 0; }

  /// Whether a kernel that was given `earlier` need not be given this. A buffer always is: an equal
  /// handle may be a new buffer in the place of one that was released.
  [[nodiscard]] bool repeats(const Argument& earlier) const {
    return !is_scratch() && !is_buffer_ && size_ == earlier.size_ && bytes_ == earlier.bytes_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const void* data() const { return bytes_.data(); }

 private:
  static constexpr std::size_t kCapacity = 16;

  std::array<std::byte, kCapacity> bytes_{};
  std::uint8_t size_ = 0;
  bool is_buffer_ = false;
};

inline constexpr std::size_t kMostArguments = 40;

struct Launch {
  KernelSpec kernel;
  Index group_size = 1;
  std::array<Index, 2> groups{1, 1};
  BoundedList<Argument, kMostArguments> arguments;
};

/// Launches that run in order, sharing one scratch buffer.
struct Plan {
  std::vector<Launch> launches;
  Index scratch_bytes = 0;
};

}  // namespace detail
}  // namespace v1
}  // namespace clblast
