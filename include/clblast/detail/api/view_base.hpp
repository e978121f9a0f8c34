#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/element.hpp>
#include <clblast/event.hpp>
#include <clblast/layout.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1::detail {

/// An array of floats on the host, for elements of a 16-bit type T.
template <class Range, class T>
concept FloatsFor = Element<T> && is_narrow(kFormatOf<T>) &&
                    std::convertible_to<const Range&, std::span<const float>>;

/// Each is rounded to nearest.
template <class T>
std::vector<T> rounded_to(std::span<const float> floats) {
  return std::vector<T>(floats.begin(), floats.end());
}

namespace facade {

/// What all views share. T may be const.
template <class T>
class ViewBase {
 public:
  using value_type = std::remove_const_t<T>;
  using element_type = T;

  /// The buffer that the view lies in; null for an empty one.
  [[nodiscard]] cl::Buffer native() const { return native_of(internals_.owner); }

  /// Where the view's first element is in the buffer, in elements.
  [[nodiscard]] std::int64_t offset() const { return shape().offset; }

  /// Whether the view reads as the conjugate of what is stored. Never for a real type.
  [[nodiscard]] bool is_conjugated() const { return shape().conjugated; }

 protected:
  ViewBase() = default;
  // Moving copies too: a view must never be left with a shape but no memory.
  ViewBase(const ViewBase&) = default;
  ViewBase& operator=(const ViewBase&) = default;
  ~ViewBase() = default;
  explicit ViewBase(Region region) : internals_(std::move(region)) {}

  [[nodiscard]] const Matrix& shape() const { return internals_.matrix; }

  /// Another view of the same memory.
  template <class View>
  [[nodiscard]] View view(const Matrix& matrix) const {
    return Internals::make<View>(Region{internals_.owner, matrix});
  }

  [[nodiscard]] std::vector<value_type> read_all(const Queue& queue, Layout layout) const {
    std::vector<value_type> host(
        static_cast<std::size_t>(array_size(in_host_order("read", shape(), layout))));
    copy(queue, Direction::kToHost, host, layout);
    return host;
  }

  void copy(const Queue& queue, Direction direction, std::span<const value_type> host,
            Layout layout) const {
    Transfer transfer = describe(direction, host, layout);
    transfer.will_wait = true;
    enqueue_transfer(Internals::of(queue), transfer).wait(name_of(direction));
  }

  [[nodiscard]] Event copy_async(const Queue& queue, Direction direction,
                                 std::span<const value_type> host, Layout layout) const {
    return Event(enqueue_transfer(Internals::of(queue), describe(direction, host, layout)));
  }

 private:
  friend Internals;

  [[nodiscard]] Transfer describe(Direction direction, std::span<const value_type> host,
                                  Layout layout) const {
    Transfer transfer{direction, shape(), layout, host.data(), host.size()};
    if constexpr (Element<value_type>) {
      const value_type one(1);
      std::memcpy(&transfer.one, &one, std::min(sizeof(one), sizeof(transfer.one)));
    }
    return transfer;
  }

  Region internals_;
};

}  // namespace facade

using facade::ViewBase;

/// A view of `From` converts to a view of `To`.
template <class To, class From>
concept AddsConst = !std::is_const_v<From> && std::is_same_v<To, const From>;

/// An array that would be gone before an asynchronous copy runs, as a forwarding parameter sees it.
template <class Range>
concept TemporaryArray =
    !std::is_reference_v<Range> && !std::ranges::enable_borrowed_range<std::remove_cv_t<Range>>;

}  // namespace clblast::inline v1::detail
