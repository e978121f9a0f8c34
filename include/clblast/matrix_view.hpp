#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/slicing.hpp>
#include <clblast/detail/internals.hpp>
#include <clblast/detail/view_base.hpp>
#include <clblast/event.hpp>
#include <clblast/layout.hpp>
#include <clblast/queue.hpp>
#include <clblast/scalar_view.hpp>
#include <clblast/vector_view.hpp>

namespace clblast {
inline namespace v1 {

/// A matrix in a buffer: element (i, j) is at `offset() + i * row_stride() + j * col_stride()`.
/// A small value that keeps its memory alive. With a const T it cannot be written.
template <class T>
class MatrixView : public detail::ViewBase<T> {
  using Base = detail::ViewBase<T>;
  static constexpr bool kWritable = !std::is_const_v<T>;

 public:
  using value_type = std::remove_const_t<T>;

  /// A 0x0 matrix.
  MatrixView() = default;

  MatrixView(const MatrixView&) = default;

  /// Rebinds the view, and copies no element; so a slice cannot be assigned to.
  MatrixView& operator=(const MatrixView&) & = default;

  template <class Mutable>
  requires detail::AddsConst<T, Mutable> MatrixView(const MatrixView<Mutable>& other)
      : Base(detail::Internals::of(other)) {}

  [[nodiscard]] MatrixView<const T> as_const() const { return *this; }

  [[nodiscard]] std::int64_t rows() const { return this->shape().rows; }
  [[nodiscard]] std::int64_t cols() const { return this->shape().cols; }
  [[nodiscard]] std::int64_t row_stride() const { return this->shape().row_stride; }
  [[nodiscard]] std::int64_t col_stride() const { return this->shape().col_stride; }
  [[nodiscard]] bool empty() const { return detail::is_empty(this->shape()); }

  /// The `rows` x `cols` block whose first element is (row, col).
  [[nodiscard]] MatrixView block(std::int64_t row, std::int64_t col, std::int64_t rows,
                                 std::int64_t cols) const {
    return this->template view<MatrixView>(
        detail::block("block", this->shape(), row, col, rows, cols));
  }

  [[nodiscard]] VectorView<T> row(std::int64_t index) const {
    return this->template view<VectorView<T>>(
        detail::transpose(detail::block("row", this->shape(), index, 0, 1, cols())));
  }

  [[nodiscard]] VectorView<T> col(std::int64_t index) const {
    return this->template view<VectorView<T>>(
        detail::block("col", this->shape(), 0, index, rows(), 1));
  }

  [[nodiscard]] VectorView<T> diagonal() const {
    return this->template view<VectorView<T>>(detail::diagonal(this->shape()));
  }

  [[nodiscard]] ScalarView<T> scalar(std::int64_t row, std::int64_t col) const {
    return this->template view<ScalarView<T>>(
        detail::block("scalar", this->shape(), row, col, 1, 1));
  }

  // The host's array has exactly `rows() * cols()` elements in `layout`, whatever the view's own
  // strides. `read` and `write` block. The array of an `_async` call must outlive its Event.

  [[nodiscard]] std::vector<value_type> read(const Queue& queue, Layout layout) const {
    return this->read_all(queue, layout);
  }

  void read(const Queue& queue, std::span<value_type> host, Layout layout) const {
    this->copy(queue, detail::Direction::kToHost, host, layout);
  }

  Event read_async(const Queue& queue, std::span<value_type> host, Layout layout) const {
    return this->copy_async(queue, detail::Direction::kToHost, host, layout);
  }

  void write(const Queue& queue, std::span<const value_type> host,
             Layout layout) const requires kWritable {
    this->copy(queue, detail::Direction::kToDevice, host, layout);
  }

  void write(const Queue& queue, std::initializer_list<value_type> host,
             Layout layout) const requires kWritable {
    write(queue, std::span(host), layout);
  }

  Event write_async(const Queue& queue, std::span<const value_type> host,
                    Layout layout) const requires kWritable {
    return this->copy_async(queue, detail::Direction::kToDevice, host, layout);
  }

  Event write_async(const Queue&, detail::TemporaryArray auto&&, Layout) const = delete;

 private:
  friend detail::Internals;

  MatrixView(detail::Internals /*key*/, detail::Region region) : Base(std::move(region)) {}
};

}  // namespace v1
}  // namespace clblast
