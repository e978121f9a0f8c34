#pragma once

#include <memory>
#include <utility>

#include <clblast/detail/api/describe.hpp>
#include <clblast/detail/core/problems/storage.hpp>
#include <clblast/operands.hpp>
#include <clblast/shared_elements.hpp>
#include <clblast/storage/quantized_view.hpp>

namespace clblast::inline v1 {

namespace detail {

/// float, Half or BFloat16.
template <class T>
concept SummedInFloat = Element<T> && std::same_as<Scalar<T>, float>;

/// A matrix, or a batch of them, whose elements are decoded to floats.
template <class Operand>
concept DecodesToFloat = InstanceOf<Unwrapped<Operand, Batch>, QuantizedView> ||
                         (InstanceOf<Unwrapped<Operand, Batch>, MatrixView> &&
                          (SummedInFloat<ElementOf<Operand>> || ByteFormat<ElementOf<Operand>>));

template <class Factor>
struct ScaledParts {
  Factor factor;
  Scales scales;
  std::shared_ptr<const void> owner;  ///< It keeps the scales alive.
};

}  // namespace detail

/// A matrix, or a batch, whose elements are multiplied by floats on the device as they are read. It
/// can be a factor of gemv and gemm, and the source of `copy`.
template <class Factor>
class Scaled {
 public:
  using value_type = ElementOf<Factor>;

 private:
  friend detail::Internals;

  Scaled(detail::Internals /*key*/, detail::ScaledParts<Factor> parts)
      : internals_(std::move(parts)) {}

  detail::ScaledParts<Factor> internals_;
};

namespace detail {

template <class Factor, class Values>
Scaled<Factor> scaled(const Factor& factor, const Values& values, const Scales& scales) {
  return Internals::make<Scaled<Factor>>(ScaledParts<Factor>{
      factor, scales, std::make_shared<decltype(view_of(values))>(view_of(values))});
}

/// `matrix` has a scale in `values` for each of its rows, which the user knows as `lines`.
inline Scales scales_of_rows(const char* caller, const Matrix& matrix, const Matrix& values,
                             const char* lines) {
  if (values.rows == matrix.rows) return {values, 0};
  fail(StatusCode::kInvalidDimension, {caller, ": the matrix has ", matrix.rows, lines,
                                       " but there are ", values.rows, " scales"});
}

}  // namespace detail

// For a batch, the scales may be a batch too. Otherwise all items share them.

/// Row i of the matrix, times scales(i).
template <detail::DecodesToFloat A, VectorOrBatch Values>
  requires std::same_as<ElementOf<Values>, float>
[[nodiscard]] Scaled<A> row_scaled(const A& a, const Values& scales) {
  return detail::scaled(
      a, scales,
      detail::scales_of_rows("row_scaled", detail::describe(a), detail::describe(scales), " rows"));
}

/// Column j of the matrix, times scales(j).
template <detail::DecodesToFloat A, VectorOrBatch Values>
  requires std::same_as<ElementOf<Values>, float>
[[nodiscard]] Scaled<A> col_scaled(const A& a, const Values& scales) {
  return detail::scaled(
      a, scales,
      detail::transpose(detail::scales_of_rows("col_scaled", detail::transpose(detail::describe(a)),
                                               detail::describe(scales), " columns")));
}

/// Each block of the matrix, times its element of `scales`. Along each side, `scales` has one
/// element for each of the matrix's, one for each 128, or one for all. So an m x k matrix with
/// m x ceil(k / 128) scales has one for each 128 elements of a row.
template <detail::DecodesToFloat A, MatrixOrBatch Values>
  requires std::same_as<ElementOf<Values>, float>
[[nodiscard]] Scaled<A> block_scaled(const A& a, const Values& scales) {
  return detail::scaled(
      a, scales,
      detail::checked_scales("block_scaled", detail::describe(a), detail::describe(scales)));
}

template <class Factor>
[[nodiscard]] Scaled<Factor> transposed(Scaled<Factor> matrix) {
  auto& parts = detail::Internals::of(matrix);
  parts.factor = transposed(parts.factor);
  parts.scales = detail::transpose(parts.scales);
  return matrix;
}

}  // namespace clblast::inline v1
