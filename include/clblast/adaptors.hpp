#pragma once

#include <concepts>

#include <clblast/buffer.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/api/matrix_base.hpp>
#include <clblast/detail/api/view_base.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/element.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/triangle.hpp>
#include <clblast/triangle_view.hpp>
#include <clblast/vector_view.hpp>

namespace clblast::inline v1 {

namespace detail {

template <class View>
concept AnyMatrixView = std::derived_from<View, MatrixBase<typename View::element_type>>;

template <class T>
TriangleView<T> triangle_view(const char* caller, const MatrixBase<T>& view, Triangle triangle,
                              bool unit_diagonal) {
  Region region = Internals::of(view);
  region.matrix = triangle_of(caller, region.matrix, triangle, unit_diagonal);
  return Internals::make<TriangleView<T>>(region);
}

}  // namespace detail

// Adaptors make another view of the same memory, and move no data.

template <detail::AnyMatrixView View>
[[nodiscard]] View transposed(View matrix) {
  detail::Matrix& shape = detail::Internals::of(matrix).matrix;
  shape = detail::transpose(shape);
  return matrix;
}

/// Reads, and writes, the complex conjugates of what is stored. No change for a real type.
template <class View>
  requires std::derived_from<View, detail::ViewBase<typename View::element_type>>
[[nodiscard]] View conjugated(View view) {
  if constexpr (ComplexElement<typename View::value_type>) {
    bool& is_conjugated = detail::Internals::of(view).matrix.conjugated;
    is_conjugated = !is_conjugated;
  }
  return view;
}

/// A Buffer is a vector.
template <class T>
[[nodiscard]] VectorView<T> conjugated(Buffer<T>& buffer) {
  return conjugated(buffer.vector());
}

template <class T>
[[nodiscard]] VectorView<const T> conjugated(const Buffer<T>& buffer) {
  return conjugated(buffer.vector());
}

/// The conjugate transpose.
template <detail::AnyMatrixView View>
[[nodiscard]] View adjoint(const View& matrix) {
  return conjugated(transposed(matrix));
}

// These name a triangle of a square matrix or band, as the view is given. Of a TriangleView they
// can only name the one that it is.

template <detail::AnyMatrixView View>
[[nodiscard]] TriangleView<typename View::element_type> upper(const View& matrix) {
  return detail::triangle_view("upper", matrix, Triangle::kUpper, false);
}

template <detail::AnyMatrixView View>
[[nodiscard]] TriangleView<typename View::element_type> lower(const View& matrix) {
  return detail::triangle_view("lower", matrix, Triangle::kLower, false);
}

/// With ones on the diagonal, whatever is stored there.
template <detail::AnyMatrixView View>
[[nodiscard]] TriangleView<typename View::element_type> unit_upper(const View& matrix) {
  return detail::triangle_view("unit_upper", matrix, Triangle::kUpper, true);
}

template <detail::AnyMatrixView View>
[[nodiscard]] TriangleView<typename View::element_type> unit_lower(const View& matrix) {
  return detail::triangle_view("unit_lower", matrix, Triangle::kLower, true);
}

// The same elements, not writable. Each overload is more specialised than std::as_const, which a
// std::complex element brings into the call, and which would leave a view writable.

template <template <class> class View, class T>
  requires std::derived_from<View<T>, detail::ViewBase<T>>
[[nodiscard]] View<const T> as_const(View<T> view) {
  return view;
}

template <class T>
[[nodiscard]] VectorView<const T> as_const(Buffer<T>& buffer) {
  return buffer.as_const();
}

template <class T>
[[nodiscard]] VectorView<const T> as_const(const Buffer<T>& buffer) {
  return buffer.as_const();
}

}  // namespace clblast::inline v1
