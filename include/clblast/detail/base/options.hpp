#pragma once

// The options of the typed API that the engine needs too. <clblast/options.hpp> documents and
// exports them, so that <clblast.h> alone makes none of a program's own names ambiguous.

namespace clblast::inline v1::detail {

namespace facade {

enum class DeviceType { kCpu, kGpu, kOther };
enum class Math { kDefault = 0, kTf32 = 1, kSplit = 2, kInt8 = 3 };
enum class VendorKernels { kNone = 0, kUnpatched = 1, kAll = 2 };
enum class Activation { kNone = 0, kRelu = 1, kGelu = 2, kSilu = 3, kGeluTanh = 4 };
enum class Reduce { kSum = 0, kMax = 1, kMin = 2 };

}  // namespace facade

using facade::Activation;
using facade::DeviceType;
using facade::Math;
using facade::Reduce;
using facade::VendorKernels;

}  // namespace clblast::inline v1::detail
