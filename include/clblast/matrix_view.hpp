#pragma once

#include <cstdint>
#include <type_traits>

#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/matrix_base.hpp>
#include <clblast/detail/api/view_base.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/slicing.hpp>
#include <clblast/scalar_view.hpp>
#include <clblast/vector_view.hpp>

namespace clblast::inline v1 {

/// A matrix in a buffer: element (i, j) is at `offset() + i * row_stride() + j * col_stride()`.
/// A small value that keeps its memory alive. With a const T it cannot be written.
template <class T>
class MatrixView : public detail::MatrixBase<T> {
  using Base = detail::MatrixBase<T>;

 public:
  using value_type = std::remove_const_t<T>;

  /// A 0x0 matrix.
  MatrixView() = default;

  MatrixView(const MatrixView&) = default;

  /// Rebinds the view, and copies no element; so a slice cannot be assigned to.
  MatrixView& operator=(const MatrixView&) & = default;

  template <class Mutable>
    requires detail::AddsConst<T, Mutable>
  MatrixView(const MatrixView<Mutable>& other) : Base(detail::Internals::of(other)) {}

  [[nodiscard]] MatrixView<const T> as_const() const { return *this; }

  /// The `rows` x `cols` block whose first element is (row, col).
  [[nodiscard]] MatrixView block(std::int64_t row, std::int64_t col, std::int64_t rows,
                                 std::int64_t cols) const {
    return this->template view<MatrixView>(
        detail::block("block", this->shape(), row, col, rows, cols));
  }

  [[nodiscard]] VectorView<T> row(std::int64_t index) const {
    return this->template view<VectorView<T>>(
        detail::transpose(detail::block("row", this->shape(), index, 0, 1, this->cols())));
  }

  [[nodiscard]] VectorView<T> col(std::int64_t index) const {
    return this->template view<VectorView<T>>(
        detail::block("col", this->shape(), 0, index, this->rows(), 1));
  }

  [[nodiscard]] VectorView<T> diagonal() const {
    return this->template view<VectorView<T>>(detail::diagonal(this->shape()));
  }

  [[nodiscard]] ScalarView<T> scalar(std::int64_t row, std::int64_t col) const {
    return this->template view<ScalarView<T>>(
        detail::block("scalar", this->shape(), row, col, 1, 1));
  }

 private:
  friend detail::Internals;

  MatrixView(detail::Internals /*key*/, const detail::Region& region) : Base(region) {}
};

}  // namespace clblast::inline v1
