#pragma once

#include <clblast/detail/base/options.hpp>

namespace clblast::inline v1 {

/// kCpu, kGpu or kOther.
using detail::DeviceType;

/// For `Queue::with`: kDefault, kTf32 or kSplit.
using detail::Math;

/// For `Queue::with`: kNone, kUnpatched or kAll.
using detail::VendorKernels;

/// For `fused`: kNone, kRelu or kGelu.
using detail::Activation;

}  // namespace clblast::inline v1
