#pragma once

#include <string>
#include <string_view>

#include "support/internals.hpp"

// Devices and problems that are only described, and what their plans say.

namespace test {

using clblast::DeviceType;
using namespace clblast::detail;

inline constexpr Index kMebibyte = 1 << 20;

/// An H100, but for its tensor cores.
inline Target large_gpu() {
  return {{.type = DeviceType::kGpu,
           .vendor = Vendor::kNvidia,
           .driver = Driver::kNvidia,
           .compute_units = 132,
           .max_group_size = 1024,
           .local_bytes = 48 << 10},
          256 * kMebibyte,
          {}};
}

inline Target cpu(Index cores, Index vector_bytes = 32) {
  return {{.type = DeviceType::kCpu,
           .compute_units = cores,
           .max_group_size = 1,
           .vector_bytes = vector_bytes},
          256 * kMebibyte,
          {}};
}

inline Matrix column_major(Index rows, Index cols) {
  return {.rows = rows, .cols = cols, .col_stride = rows};
}

inline GemmProblem problem(Index m, Index n, Index k, ElementType type = ElementType::kFloat) {
  return {
      type, type, {.value = 1.0}, column_major(m, k), column_major(k, n), {}, column_major(m, n)};
}

inline std::string kernel_name(const Plan& plan) { return plan.launches.front().kernel.text->name; }

inline int defined(const Plan& plan, std::string_view name) {
  for (const Define& define : plan.launches.front().kernel.defines) {
    if (define.name == name) return define.value;
  }
  return -1;
}

inline Index group_count(const Plan& plan) {
  return plan.launches.front().groups[0] * plan.launches.front().groups[1];
}

inline Target nvidia(int compute_capability, clblast::Math math = clblast::Math::kDefault) {
  Target target = large_gpu();
  target.device.compute_capability = compute_capability;
  target.math = math;
  return target;
}

}  // namespace test
