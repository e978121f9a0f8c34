#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/tuning.hpp>

namespace clblast::inline v1::detail {

/// What a plan is made for.
struct Target {
  DeviceFacts device;
  Index scratch_bytes = 0;                  ///< The most that a plan may ask for.
  std::optional<GemmVariant> gemm_variant;  ///< Replaces the planner's choice.
  Index scratch_offset = 0;                 ///< Where its share of the scratch buffer starts.
  Math math = Math::kDefault;
  VendorKernels vendor_kernels = VendorKernels::kAll;
  /// Replaces the choice where tensor cores can be used: an index, modulo their number of shapes.
  std::optional<std::size_t> tensor_shape{};
  const Tuning* tuning = nullptr;
};

/// Null unless a profile has parameters for such problems.
inline const Parameters* tuned(const Target& target, TunedKernel kernel, ElementType type,
                               ShapeClass shape) {
  return target.tuning != nullptr ? target.tuning->find(kernel, type, shape) : nullptr;
}

/// Parts of scratch start on a page, and so on a cache line and a vector.
inline constexpr Index kScratchAlignment = 4096;

/// For a plan that cannot do without scratch, and would take a launch for each element with none.
constexpr Target with_least_scratch(Target target) {
  target.scratch_bytes = std::max<Index>(target.scratch_bytes, 64 << 10);
  return target;
}

/// What is left for the steps of a plan that keeps `bytes` for itself.
constexpr Target without_scratch(Target target, Index bytes) {
  bytes = round_up(bytes, kScratchAlignment);
  target.scratch_offset += bytes;
  target.scratch_bytes = std::max<Index>(target.scratch_bytes - bytes, 0);
  return target;
}

}  // namespace clblast::inline v1::detail
