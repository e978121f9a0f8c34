#pragma once

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

enum class Vendor { kOther, kNvidia, kAmd };

/// All that planners know of a device.
struct DeviceFacts {
  DeviceType type = DeviceType::kOther;
  Vendor vendor = Vendor::kOther;
  Index compute_units = 1;
  Index max_group_size = 1;  ///< Of a one-dimensional group, the only kind that we launch.
  Index local_bytes = 0;
  Index private_bytes = 4096;  ///< What a work-item's arrays may take.
  Index max_allocation = 0;
  Index vector_bytes = 16;     ///< The width of a CPU's vector registers.
  int compute_capability = 0;  ///< Of an NVIDIA GPU under its own driver: 90 for 9.0.
  bool has_fp64 = false;
  bool rounds_division = false;  ///< Whether it can round float division and roots correctly.
};

}  // namespace detail
}  // namespace v1
}  // namespace clblast
