#pragma once

#include <complex>

#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/base/convolution.hpp>
#include <clblast/element.hpp>
#include <clblast/kernel_mode.hpp>

#include "../device/accelerator.hpp"
#include "../device/host_array.hpp"
#include "../errors.hpp"
#include "../options.hpp"
#include "level1.hpp"

// What OpenBLAS and CLBlast add to CBLAS.

namespace netlib {

/// B = alpha op(A), with A m x n. Both may be one array. `ldb_position` is for an error.
template <class T>
void copy_matrix(const Entry& entry, Transpose trans, Index m, Index n, T alpha, const T* a,
                 Index lda, T* b, Index ldb, int ldb_position) {
  const bool only_conjugates = static_cast<int>(trans) == 114;  // OpenBLAS's CblasConjNoTrans.
  if (only_conjugates) trans = Transpose::kNo;
  const bool is_swapped = trans != Transpose::kNo;
  const HostArray from = array(Shape::general(entry.layout, m, n).op(trans), a, lda);
  const HostArray to =
      array(Shape::general(entry.layout, is_swapped ? n : m, is_swapped ? m : n), b, ldb);
  if (!accepts(entry, {{1, is_valid(trans)},
                       {2, m >= 0},
                       {3, n >= 0},
                       {6, has_valid_step(from)},
                       {ldb_position, has_valid_step(to)}}) ||
      to.shape.is_empty())
    return;
  on_device([&](Workspace& device) {
    const Matrix source = device.input(from, exactly(alpha) != 0);
    return enqueue_matrix_copy(
        entry.name, device.stream(),
        {coefficient(alpha), conjugate_if(only_conjugates && ComplexElement<T>, source),
         device.output(to, false)});
  });
}

template <class T>
void omatcopy(const Entry& entry, Transpose trans, Index m, Index n, T alpha, const T* a, Index lda,
              T* b, Index ldb) {
  copy_matrix(entry, trans, m, n, alpha, a, lda, b, ldb, 8);
}

template <class T>
void imatcopy(const Entry& entry, Transpose trans, Index m, Index n, T alpha, T* a, Index lda,
              Index ldb) {
  copy_matrix(entry, trans, m, n, alpha, a, lda, a, ldb, 7);
}

/// The real part of the sum.
template <class T>
Real<T> sum(Index n, const T* x, Index incx) {
  return std::real(reduced<T>("sum", Reduction::kSum, incx > 0 ? n : 0, x, incx));
}

/// z = alpha x y + beta z, element by element.
template <class T>
void had(Index n, T alpha, const T* x, Index incx, const T* y, Index incy, T beta, T* z,
         Index incz) {
  if (!accepts({.name = "had", .is_cblas = true}, {{8, incz != 0}}) || n <= 0) return;
  on_device([&](Workspace& device) {
    return enqueue_map(device.stream(), {"had", kOperandZ, {}, kOperandX, kOperandY},
                       {MapOperation::kHadamard, coefficient(alpha), coefficient(beta),
                        device.input(vector(n, x, incx)), device.input(vector(n, y, incy)),
                        device.output(vector(n, z, incz))});
  });
}

/// im2col if `ToMatrix`, else col2im, which adds to the image.
template <class T, bool ToMatrix>
void copy_patches(KernelMode mode, Index channels, Index height, Index width, Index kernel_h,
                  Index kernel_w, Index pad_h, Index pad_w, Index stride_h, Index stride_w,
                  Index dilation_h, Index dilation_w, const T* from, T* to) {
  // Programs that were built with CLBlast's own <clblast_netlib_c.h> pass 141 for this mode.
  if (static_cast<int>(mode) == 141) mode = KernelMode::kCrossCorrelation;
  const Convolution convolution{channels,
                                {height, width},
                                {kernel_h, kernel_w},
                                {pad_h, pad_w},
                                {stride_h, stride_w},
                                {dilation_h, dilation_w},
                                mode};
  on_device([&](Workspace& device) {
    const HostArray image = vector(convolution.image_size(), ToMatrix ? from : to);
    const HostArray patches =
        array(Shape::general(Layout::kRowMajor, convolution.patch_size(), convolution.positions()),
              ToMatrix ? to : from, convolution.positions());
    return enqueue_patch_copy(
        ToMatrix ? "im2col" : "col2im", device.stream(),
        {ToMatrix, &convolution, ToMatrix ? device.input(image) : device.output(image),
         ToMatrix ? device.output(patches, false) : device.input(patches)});
  });
}

}  // namespace netlib
