#pragma once

#include <cstdint>
#include <type_traits>

#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/matrix_base.hpp>
#include <clblast/detail/api/view_base.hpp>

namespace clblast::inline v1 {

/// A band matrix in a buffer. Element (i, j) exists if `-above() <= i - j <= below()`, and is then
/// at `offset() + i * row_stride() + j * col_stride()`. With a const T it cannot be written.
template <class T>
class BandView : public detail::MatrixBase<T> {
  using Base = detail::MatrixBase<T>;

 public:
  BandView(const BandView&) = default;
  BandView& operator=(const BandView&) & = default;

  template <class Mutable>
    requires detail::AddsConst<T, Mutable>
  BandView(const BandView<Mutable>& other) : Base(detail::Internals::of(other)) {}

  [[nodiscard]] BandView<const T> as_const() const { return *this; }

  /// How many diagonals there are under, and over, the main one.
  [[nodiscard]] std::int64_t below() const { return this->shape().structure.below; }
  [[nodiscard]] std::int64_t above() const { return this->shape().structure.above; }

 private:
  friend detail::Internals;

  BandView(detail::Internals /*key*/, const detail::Region& region) : Base(region) {}
};

}  // namespace clblast::inline v1
