#pragma once

#include <concepts>

#include <clblast/buffer.hpp>
#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/internals.hpp>
#include <clblast/detail/view_base.hpp>
#include <clblast/element.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/vector_view.hpp>

namespace clblast {
inline namespace v1 {

// Adaptors make another view of the same memory, and move no data.

template <class T>
[[nodiscard]] MatrixView<T> transposed(MatrixView<T> matrix) {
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
template <class T>
[[nodiscard]] MatrixView<T> adjoint(const MatrixView<T>& matrix) {
  return conjugated(transposed(matrix));
}

// The same elements, not writable. Each overload is more specialised than std::as_const, which a
// std::complex element brings into the call, and which would leave a view writable.

template <template <class> class View, class T>
requires std::derived_from<View<T>, detail::ViewBase<T>>
[[nodiscard]] View<const T> as_const(View<T> view) { return view; }

template <class T>
[[nodiscard]] VectorView<const T> as_const(Buffer<T>& buffer) {
  return buffer.as_const();
}

template <class T>
[[nodiscard]] VectorView<const T> as_const(const Buffer<T>& buffer) {
  return buffer.as_const();
}

}  // namespace v1
}  // namespace clblast
