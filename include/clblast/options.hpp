#pragma once

#include <clblast/detail/base/options.hpp>

namespace clblast::inline v1 {

/// What kind of chip a device is: kCpu, kGpu or kOther.
using detail::DeviceType;

/// What the products of level 3 may do with float, for `Queue::with`. It is a permission, which is
/// not used on a device without NVIDIA's tensor cores, or for a problem that it would not speed up.
///
///     kDefault   They use float's own arithmetic.
///     kTf32      Float and complex float factors are rounded to 11 bits. Sums are in float.
///     kSplit     Float factors are split into 16-bit terms, with about the default's accuracy.
using detail::Math;

/// Which kernels that are written for one vendor's chips may run, for `Queue::with`. Each value
/// allows more than the one before.
///
///     kNone        Only portable OpenCL C runs.
///     kUnpatched   So does inline assembly, which the driver compiles as it is.
///     kAll         So do kernels whose compiled PTX the library edits.
using detail::VendorKernels;

/// The function that `fused` applies to each element of a product. Each keeps a NaN.
///
///     kNone       x
///     kRelu       max(x, 0)
///     kGelu       x (1 + erf(x / sqrt 2)) / 2
///     kSilu       x / (1 + exp(-x))
///     kGeluTanh   x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2
using detail::Activation;

/// What `transform_reduce` gives: kSum, kMax or kMin. If any term is NaN, so is the result. With no
/// terms it is 0, -Inf or Inf.
using detail::Reduce;

}  // namespace clblast::inline v1
