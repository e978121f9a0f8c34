#pragma once

// Copies between Eigen 3.4 or later and the device. <clblast/clblast.hpp> does not include this.

#include <clblast/detail/base/push_macros.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include <Eigen/Core>

#include <clblast/buffer.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/half.hpp>
#include <clblast/layout.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/operands.hpp>
#include <clblast/queue.hpp>
#include <clblast/status.hpp>
#include <clblast/vector_view.hpp>

namespace clblast::inline v1 {

namespace detail {

// Eigen has 16-bit types of its own, with the same bits as ours.

template <class T>
using EigenScalar =
    std::conditional_t<std::same_as<T, Half>, Eigen::half,
                       std::conditional_t<std::same_as<T, BFloat16>, Eigen::bfloat16, T>>;

template <class Host, class T = typename std::remove_cvref_t<Host>::Scalar>
using DeviceElement =
    std::conditional_t<std::same_as<T, Eigen::half>, Half,
                       std::conditional_t<std::same_as<T, Eigen::bfloat16>, BFloat16, T>>;

template <class View>
concept MatrixOrVector =
    InstanceOf<View, MatrixView> || InstanceOf<View, VectorView> || InstanceOf<View, Buffer>;

template <class View, class Host>
concept ViewOfEigenScalar =
    MatrixOrVector<View> && std::same_as<ElementOf<View>, DeviceElement<Host>>;

template <class View>
concept WritableView = std::convertible_to<View&, MatrixView<ElementOf<View>>> ||
                       std::convertible_to<View&, VectorView<ElementOf<View>>>;

template <class Host>
concept WritableEigen = !std::is_const_v<std::remove_reference_t<Host>> &&
                        (std::remove_cvref_t<Host>::Flags & Eigen::LvalueBit) != 0;

template <class Host>
inline constexpr Layout kLayoutOf = Host::IsRowMajor ? Layout::kRowMajor : Layout::kColMajor;

/// A matrix with no gaps, in Host's order.
template <class Host>
using DenseCopy = Eigen::Matrix<typename Host::Scalar, Eigen::Dynamic, Eigen::Dynamic,
                                Host::IsRowMajor ? Eigen::RowMajor : Eigen::ColMajor>;

/// Whether Host lies in memory as whole columns (or rows), which may have gaps between them.
template <class Host>
concept StoredInLines =
    (Host::Flags & Eigen::DirectAccessBit) != 0 && Host::InnerStrideAtCompileTime == 1 &&
    requires(const Host& host) { host.data(); };

template <StoredInLines Host>
bool has_no_gaps(const Host& host) {
  return host.outerSize() <= 1 || host.outerStride() == host.innerSize();
}

template <class Host, class View>
void check_same_shape(const char* caller, const Host& host, const View& view) {
  if constexpr (InstanceOf<View, MatrixView>) {
    if (host.rows() == view.rows() && host.cols() == view.cols()) return;
    fail(StatusCode::kInvalidDimension,
         {caller, ": the device's matrix is ", view.rows(), "x", view.cols(), " but Eigen's is ",
          host.rows(), "x", host.cols()});
  } else {
    if (host.size() == view.size() && (host.rows() <= 1 || host.cols() <= 1)) return;
    fail(StatusCode::kInvalidDimension,
         {caller, ": the device's vector has ", view.size(), " elements but Eigen's matrix is ",
          host.rows(), "x", host.cols()});
  }
}

// These two take a Host with no gaps. Only the driver goes through the cast pointers.

template <class Host, class View>
void write_from(const Queue& queue, const Host& host, View& view) {
  const std::span array(reinterpret_cast<const ElementOf<View>*>(host.data()),
                        static_cast<std::size_t>(host.size()));
  if constexpr (InstanceOf<View, MatrixView>) {
    view.write(queue, array, kLayoutOf<Host>);
  } else {
    view.write(queue, array);
  }
}

template <class View, class Host>
void read_into(const Queue& queue, const View& view, Host& host) {
  const std::span array(reinterpret_cast<ElementOf<View>*>(host.data()),
                        static_cast<std::size_t>(host.size()));
  if constexpr (InstanceOf<View, MatrixView>) {
    view.read(queue, array, kLayoutOf<Host>);
  } else {
    view.read(queue, array);
  }
}

}  // namespace detail

// All of these block. The device's side is a MatrixView, a VectorView or a Buffer. Both sides have
// one element type and one shape, and a vector matches a row or a column. Nothing is resized.

/// Copies any dense matrix, array or expression into `view`.
template <class Host, detail::ViewOfEigenScalar<Host> View>
  requires detail::WritableView<View>
void to_device(const Queue& queue, const Eigen::DenseBase<Host>& host, View&& view) {
  detail::check_same_shape("to_device", host, view);
  if constexpr (detail::StoredInLines<Host>) {
    if (detail::has_no_gaps(host.derived())) return detail::write_from(queue, host.derived(), view);
  }
  detail::write_from(queue, detail::DenseCopy<Host>(host.derived().matrix()), view);
}

/// A copy in new memory: a VectorView if Eigen's type is a vector, else a MatrixView in its order.
template <class Host>
[[nodiscard]] auto to_device(const Queue& queue, const Eigen::DenseBase<Host>& host) {
  Buffer<detail::DeviceElement<Host>> buffer(queue, host.size());
  if constexpr (Host::IsVectorAtCompileTime) {
    to_device(queue, host, buffer);
    return buffer.vector();
  } else {
    auto matrix = buffer.matrix(host.rows(), host.cols(), detail::kLayoutOf<Host>);
    to_device(queue, host, matrix);
    return matrix;
  }
}

/// Copies `view` into a matrix or an array, or a block, a Map or another writable part of one.
template <detail::WritableEigen Host, detail::ViewOfEigenScalar<Host> View>
void to_eigen(const Queue& queue, const View& view, Host&& host) {
  using Plain = std::remove_cvref_t<Host>;
  detail::check_same_shape("to_eigen", host, view);
  if constexpr (detail::StoredInLines<Plain>) {
    if (detail::has_no_gaps(host)) return detail::read_into(queue, view, host);
  }
  detail::DenseCopy<Plain> copy(host.rows(), host.cols());
  detail::read_into(queue, view, copy);
  host.matrix() = copy;
}

/// A copy as an Eigen::MatrixX, or of a vector as an Eigen::VectorX.
template <detail::MatrixOrVector View>
[[nodiscard]] auto to_eigen(const Queue& queue, const View& view) {
  using T = detail::EigenScalar<ElementOf<View>>;
  if constexpr (detail::InstanceOf<View, MatrixView>) {
    Eigen::MatrixX<T> matrix(view.rows(), view.cols());
    detail::read_into(queue, view, matrix);
    return matrix;
  } else {
    Eigen::VectorX<T> vector(view.size());
    detail::read_into(queue, view, vector);
    return vector;
  }
}

}  // namespace clblast::inline v1

#include <clblast/detail/base/pop_macros.hpp>
