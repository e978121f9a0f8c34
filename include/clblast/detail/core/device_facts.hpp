#pragma once

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>

namespace clblast::inline v1::detail {

/// GPUs that want the same kernels. families.hpp has a row for each, in this order.
enum class Family {
  kOther,
  kNvidia,
  kAmdGcn,
  kAmdCdna,
  kAmdRdna,
  kIntel,
  kAdreno,
  kMali,
  kPowerVr,
  kApple
};

/// Who made the OpenCL platform. An NVIDIA card, for one, may also run under Mesa or PoCL.
enum class Driver { kOther, kNvidia, kMesa };

/// All that planners know of a device.
struct DeviceFacts {
  DeviceType type = DeviceType::kOther;
  Family family = Family::kOther;
  Driver driver = Driver::kOther;
  int driver_release = 0;         ///< The first number of its version.
  bool is_driver_tested = false;  ///< The library's tests have run on this release of it.
  Index compute_units = 1;        ///< Each runs whole work-groups.
  Index reported_units = 1;       ///< The driver's count of them, which may be of smaller parts.
  Index max_group_size = 1;       ///< The library launches only one-dimensional work-groups.
  Index local_bytes = 0;
  Index private_bytes = 4096;  ///< What a work-item's arrays may take.
  Index max_allocation = 0;
  Index vector_bytes = 16;     ///< The width of a CPU's vector registers.
  int compute_capability = 0;  ///< 90 stands for 9.0. Only NVIDIA's own driver reports one.
  int gfx_version = 0;         ///< 0x90a stands for gfx90a. Only AMD's own driver reports one.
  int subgroup_size = 0;     ///< The smallest that the chip has, if AMD's or Intel's driver tells.
  bool has_dpas = false;     ///< The driver offers Intel's matrix instruction.
  bool is_discrete = false;  ///< It is a GPU with memory of its own, behind a bus.
  bool has_fp64 = false;
  bool rounds_division = false;  ///< Whether it can round float division and roots correctly.

  /// The most work-items in one launch. ROCm refuses 2^32, and NVIDIA 2^31 work-groups.
  Index max_grid_size = (Index{1} << 31) - 1;
  /// If not 0, the driver silently ends a work-item's loops after this many iterations in all.
  Index loop_limit = 0;
};

constexpr bool is_cpu(const DeviceFacts& device) { return device.type == DeviceType::kCpu; }

/// Whether a work-group keeps running while a later one waits for it, which OpenCL does not
/// promise. It depends on how the driver schedules them, and not only on the chip.
constexpr bool groups_may_wait(const DeviceFacts& device) {
  return device.type == DeviceType::kGpu && device.driver == Driver::kNvidia;
}

/// How much of a `loop_limit` a launch's `loop_iterations` may take. The other half is for the
/// loops of fixed length, none of which comes near it.
constexpr Index iteration_budget(const DeviceFacts& device) { return device.loop_limit / 2; }

}  // namespace clblast::inline v1::detail
