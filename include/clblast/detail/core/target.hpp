#pragma once

#include <span>

#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/withdrawn_kernels.hpp>

namespace clblast::inline v1::detail {

class Backend;
class Tuning;

/// All that a plan depends on besides its problem: the device, and the options of the queue.
struct Target {
  DeviceFacts device;
  Index scratch_bytes = 0;  ///< The most that a plan may ask for.
  Math math = Math::kDefault;
  VendorKernels vendor_kernels = VendorKernels::kAll;
  const Tuning* tuning = nullptr;
  const WithdrawnKernels* withdrawn = nullptr;
  /// The back ends for products, in order of preference. If it is empty, they are the library's.
  std::span<const Backend* const> backends{};
};

/// Whether the queue allows this kernel, and it has not failed for operands of that format.
inline bool allows(const Target& target, const kernels::KernelText& kernel, Format format) {
  return (!kernel.is_vendor_specific || target.vendor_kernels != VendorKernels::kNone) &&
         (target.withdrawn == nullptr || !target.withdrawn->contains(kernel, format));
}

}  // namespace clblast::inline v1::detail
