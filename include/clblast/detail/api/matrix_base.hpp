#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <vector>

#include <clblast/detail/api/view_base.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/event.hpp>
#include <clblast/layout.hpp>
#include <clblast/queue.hpp>

namespace clblast::inline v1::detail {

namespace facade {

/// What the views of a matrix, a band and a triangle share.
template <class T>
class MatrixBase : public ViewBase<T> {
  static constexpr bool kWritable = !std::is_const_v<T>;

 public:
  using value_type = std::remove_const_t<T>;

  [[nodiscard]] std::int64_t rows() const { return this->shape().rows; }
  [[nodiscard]] std::int64_t cols() const { return this->shape().cols; }
  [[nodiscard]] std::int64_t row_stride() const { return this->shape().row_stride; }
  [[nodiscard]] std::int64_t col_stride() const { return this->shape().col_stride; }
  [[nodiscard]] bool empty() const { return is_empty(this->shape()); }

  // The host's array is BLAS's dense, band or packed one, as the view is, in `layout` and with no
  // gaps. Where the view stores nothing it reads as 0, or 1 on a unit diagonal, and is not written.
  // `read` and `write` block. The array of an `_async` call must outlive its Event.

  [[nodiscard]] std::vector<value_type> read(const Queue& queue, Layout layout) const {
    return this->read_all(queue, layout);
  }

  void read(const Queue& queue, std::span<value_type> host, Layout layout) const {
    this->copy(queue, Direction::kToHost, host, layout);
  }

  Event read_async(const Queue& queue, std::span<value_type> host, Layout layout) const {
    return this->copy_async(queue, Direction::kToHost, host, layout);
  }

  void write(const Queue& queue, std::span<const value_type> host, Layout layout) const
    requires kWritable
  {
    this->copy(queue, Direction::kToDevice, host, layout);
  }

  void write(const Queue& queue, std::initializer_list<value_type> host, Layout layout) const
    requires kWritable
  {
    write(queue, std::span<const value_type>(host.begin(), host.size()), layout);
  }

  /// A 16-bit view also takes floats, and rounds them to nearest.
  void write(const Queue& queue, const FloatsFor<value_type> auto& host, Layout layout) const
    requires kWritable
  {
    write(queue, rounded_to<value_type>(host), layout);
  }

  Event write_async(const Queue& queue, std::span<const value_type> host, Layout layout) const
    requires kWritable
  {
    return this->copy_async(queue, Direction::kToDevice, host, layout);
  }

  Event write_async(const Queue&, TemporaryArray auto&&, Layout) const = delete;

 protected:
  MatrixBase() = default;
  explicit MatrixBase(const Region& region) : ViewBase<T>(region) {}
};

}  // namespace facade

using facade::MatrixBase;

}  // namespace clblast::inline v1::detail
