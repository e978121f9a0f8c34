#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/matrix_base.hpp>
#include <clblast/detail/api/view_base.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/triangle.hpp>

namespace clblast::inline v1 {

/// One triangle of a square matrix, in dense, band or packed storage. A routine takes it as a
/// triangular matrix, or as half of a symmetric or Hermitian one. With a const T it cannot be
/// written.
///
/// Element (i, j) is at `offset() + i * row_stride() + j * col_stride()`, unless it is packed: then
/// BLAS's packed array starts at `offset()`.
template <class T>
class TriangleView : public detail::MatrixBase<T> {
  using Base = detail::MatrixBase<T>;

 public:
  TriangleView(const TriangleView&) = default;
  TriangleView& operator=(const TriangleView&) & = default;

  template <class Mutable>
    requires detail::AddsConst<T, Mutable>
  TriangleView(const TriangleView<Mutable>& other) : Base(detail::Internals::of(other)) {}

  [[nodiscard]] TriangleView<const T> as_const() const { return *this; }

  [[nodiscard]] Triangle triangle() const {
    return structure().is_lower ? Triangle::kLower : Triangle::kUpper;
  }

  [[nodiscard]] bool has_unit_diagonal() const { return structure().unit_diagonal; }
  [[nodiscard]] bool is_band() const { return structure().storage == detail::Storage::kBand; }
  [[nodiscard]] bool is_packed() const { return structure().storage == detail::Storage::kPacked; }

  /// How many diagonals there are beside the main one.
  [[nodiscard]] std::int64_t bandwidth() const {
    return is_band() ? std::max(structure().below, structure().above)
                     : std::max<std::int64_t>(this->rows() - 1, 0);
  }

 private:
  friend detail::Internals;

  TriangleView(detail::Internals /*key*/, const detail::Region& region) : Base(region) {}

  [[nodiscard]] const detail::Structure& structure() const { return this->shape().structure; }
};

}  // namespace clblast::inline v1
