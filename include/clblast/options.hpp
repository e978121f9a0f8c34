#pragma once

#include <clblast/detail/base/options.hpp>

namespace clblast::inline v1 {

/// What kind of chip a device is: kCpu, kGpu or kOther.
using detail::DeviceType;

/// How products may trade precision for speed, for `Queue::with`. It is a permission, which is not
/// used on a device or for a problem that it would not speed up.
///
///     kDefault   They keep their operands' precision.
///     kTf32      On NVIDIA's tensor cores, level 3 rounds float and complex float factors to 11
///                bits. Sums are in float.
///     kSplit     There, it splits float factors into 16-bit terms, with about the default's
///                accuracy.
///     kInt8      On a CPU, the activations that multiply quantised weights are rounded to 8 bits,
///                with a scale for each 32.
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
