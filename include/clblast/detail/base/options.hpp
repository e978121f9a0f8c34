#pragma once

// Options of the typed API that the engine needs too. <clblast/options.hpp> exports them, so that
// <clblast.h> alone makes none of a program's own names ambiguous.

namespace clblast::inline v1::detail {

namespace facade {

enum class DeviceType { kCpu, kGpu, kOther };

/// What the products of level 3 may do with float, for `Queue::with`. It is a permission: it is not
/// used on a device without NVIDIA's tensor cores, or for a problem that it would not speed up.
enum class Math {
  kDefault = 0,  ///< Float's own arithmetic.
  kTf32 = 1,     ///< Float and complex float factors are rounded to 11 bits. Sums are in float.
  kSplit = 2,    ///< Float factors are split into 16-bit terms. About as accurate as the default.
};

/// Which kernels that are written for one vendor's chips may run, for `Queue::with`. Each value
/// allows more than the one before.
enum class VendorKernels {
  kNone = 0,       ///< Portable OpenCL C only.
  kUnpatched = 1,  ///< Also inline assembly, which the driver compiles as it is.
  kAll = 2,        ///< Also kernels whose compiled PTX the library edits.
};

/// kRelu is max(x, 0). kGelu is x (1 + erf(x / sqrt 2)) / 2, and not its tanh approximation. Both
/// keep a NaN.
enum class Activation { kNone = 0, kRelu = 1, kGelu = 2 };

}  // namespace facade

using facade::Activation;
using facade::DeviceType;
using facade::Math;
using facade::VendorKernels;

}  // namespace clblast::inline v1::detail
