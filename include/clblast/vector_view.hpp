#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/view_base.hpp>
#include <clblast/detail/core/slicing.hpp>
#include <clblast/event.hpp>
#include <clblast/layout.hpp>
#include <clblast/queue.hpp>
#include <clblast/scalar_view.hpp>

namespace clblast::inline v1 {

/// Equally spaced elements of a buffer: element i is at `offset() + i * stride()`. A small value
/// that keeps its memory alive. With a const T it cannot be written.
template <class T>
class VectorView : public detail::ViewBase<T> {
  using Base = detail::ViewBase<T>;
  static constexpr bool kWritable = !std::is_const_v<T>;

 public:
  using value_type = std::remove_const_t<T>;

  /// An empty vector.
  VectorView() : Base({nullptr, {.cols = 1}}) {}

  VectorView(const VectorView&) = default;

  /// Rebinds the view, and copies no element; so a slice cannot be assigned to.
  VectorView& operator=(const VectorView&) & = default;

  template <class Mutable>
    requires detail::AddsConst<T, Mutable>
  VectorView(const VectorView<Mutable>& other) : Base(detail::Internals::of(other)) {}

  [[nodiscard]] VectorView<const T> as_const() const { return *this; }

  [[nodiscard]] std::int64_t size() const { return this->shape().rows; }
  [[nodiscard]] std::int64_t stride() const { return this->shape().row_stride; }
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// `count` elements: start, start + step, ... The step may be negative, or zero for an input.
  [[nodiscard]] VectorView slice(std::int64_t start, std::int64_t count,
                                 std::int64_t step = 1) const {
    return this->template view<VectorView>(detail::slice(this->shape(), start, count, step));
  }

  [[nodiscard]] VectorView reversed() const {
    return empty() ? *this : slice(size() - 1, size(), -1);
  }

  [[nodiscard]] ScalarView<T> scalar(std::int64_t index) const {
    return this->template view<ScalarView<T>>(detail::element(this->shape(), index));
  }

  // `read` and `write` block. The array of an `_async` call must outlive its Event. An array must
  // have exactly `size()` elements.

  [[nodiscard]] std::vector<value_type> read(const Queue& queue) const {
    return this->read_all(queue, Layout::kColMajor);
  }

  void read(const Queue& queue, std::span<value_type> host) const {
    this->copy(queue, detail::Direction::kToHost, host, Layout::kColMajor);
  }

  Event read_async(const Queue& queue, std::span<value_type> host) const {
    return this->copy_async(queue, detail::Direction::kToHost, host, Layout::kColMajor);
  }

  void write(const Queue& queue, std::span<const value_type> host) const
    requires kWritable
  {
    this->copy(queue, detail::Direction::kToDevice, host, Layout::kColMajor);
  }

  void write(const Queue& queue, std::initializer_list<value_type> host) const
    requires kWritable
  {
    write(queue, std::span<const value_type>(host.begin(), host.size()));
  }

  /// A 16-bit view also takes floats, and rounds them to nearest.
  void write(const Queue& queue, const detail::FloatsFor<value_type> auto& host) const
    requires kWritable
  {
    write(queue, detail::rounded_to<value_type>(host));
  }

  Event write_async(const Queue& queue, std::span<const value_type> host) const
    requires kWritable
  {
    return this->copy_async(queue, detail::Direction::kToDevice, host, Layout::kColMajor);
  }

  Event write_async(const Queue&, detail::TemporaryArray auto&&) const = delete;

 private:
  friend detail::Internals;

  VectorView(detail::Internals /*key*/, detail::Region region) : Base(std::move(region)) {}
};

}  // namespace clblast::inline v1
