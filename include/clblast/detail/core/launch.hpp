#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>
#include <vector>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail {

class Backend;
class Kernel;

/// The work-groups of a launch. Each is one-dimensional.
struct Grid {
  Index group_size = 1;
  Index groups = 1;
  Index slices = 1;  ///< The grid's second dimension, for a product that is split along k.

  /// For a driver with a `loop_limit`: a bound on the iterations that a work-item makes in loops
  /// whose length depends on the problem, and in the loops within those.
  Index loop_iterations = kMaxIndex;
};

/// The largest power of two, up to `wanted`, that the device allows as the size of a work-group
/// whose work-items each take `item_bytes` of local memory. A work-group of one needs none.
constexpr Index largest_group(const DeviceFacts& device, Index wanted, Index item_bytes = 0) {
  if (item_bytes > 0) wanted = std::min(wanted, device.local_bytes / item_bytes);
  return floor_power_of_two(std::min(wanted, device.max_group_size));
}

/// The same, except that on a CPU a single work-item does the work of the whole work-group.
constexpr Index cooperating_group(const DeviceFacts& device, Index wanted, Index item_bytes = 0) {
  return is_cpu(device) ? 1 : largest_group(device, wanted, item_bytes);
}

/// The grid of a kernel whose work-items are independent, and check their own bounds.
/// `loop_iterations` is the most that one of them runs, for drivers that limit that.
constexpr Grid covering(Index work_items, const DeviceFacts& device, Index loop_iterations) {
  const Index size = largest_group(device, 128);
  return {size, ceil_div(work_items, size), 1, loop_iterations};
}

inline constexpr std::size_t kMostFields = 160;

/// A kernel with its grid and arguments. Its constants and formats select a variant of the kernel,
/// and each variant is a program of its own.
struct Launch : Grid {
  template <class Arguments>
  Launch(const kernels::KernelOf<Arguments>& which, const Grid& grid,
         const std::type_identity_t<Arguments>& arguments)
      : Grid(grid), text(&which), fields(sizeof(Arguments) / sizeof(Field)) {
    static_assert(sizeof(Arguments) % sizeof(Field) == 0 &&
                  sizeof(Arguments) <= kMostFields * sizeof(Field));
    std::memcpy(static_cast<void*>(fields.data()), &arguments, sizeof(Arguments));
  }

  const kernels::KernelText* text;
  std::vector<Field> fields;
  const Backend* backend = nullptr;  ///< The back end that planned it, if one did.
  const char* reason = nullptr;      ///< Why it is this kernel, for `explain`.

  /// A grid with more work-groups than this in its first dimension is enqueued in several parts.
  Index groups_per_part = kMaxIndex;

  std::shared_ptr<Kernel> kernel;  ///< The runtime sets it, once it has built the variant.
};

}  // namespace clblast::inline v1::detail
