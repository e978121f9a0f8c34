#pragma once

#include <map>
#include <string>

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
          256 * kMebibyte};
}

inline Target cpu(Index cores, Index vector_bytes = 32) {
  return {{.type = DeviceType::kCpu,
           .compute_units = cores,
           .max_group_size = 1,
           .vector_bytes = vector_bytes},
          256 * kMebibyte};
}

inline Matrix column_major(Index rows, Index cols, Format format = formats::kFloat) {
  return {.rows = rows, .cols = cols, .col_stride = rows, .format = format};
}

inline GemmProblem problem(Index m, Index n, Index k, Format format = formats::kFloat) {
  return {{.value = 1.0},
          column_major(m, k, format),
          column_major(k, n, format),
          {},
          column_major(m, n, format)};
}

template <class Problem>
Plan plan_of(Planner<Problem> planner, const Problem& problem, const Target& target) {
  Plan plan;
  planner({plan, target}, problem);
  return plan;
}

inline Plan gemm_plan(const GemmProblem& problem, const Target& target) {
  return plan_of(plan_gemm, problem, target);
}

/// The values of a launch's macros, by name.
inline std::map<std::string, Index> macros_of(const Launch& launch) {
  std::map<std::string, Index> macros;
  for (const auto& [name, field] : Signature(launch).compiled_in) {
    if (field->kind == Field::Kind::kConstant) macros[name] = field->number;
  }
  return macros;
}

inline std::string kernel_name(const Plan& plan) { return plan.launches.front().text->name; }

inline Index defined(const Plan& plan, const std::string& name) {
  return macros_of(plan.launches.front()).at(name);
}

inline Index group_count(const Plan& plan) {
  return plan.launches.front().groups * plan.launches.front().slices;
}

inline Target nvidia_gpu(int compute_capability, clblast::Math math = clblast::Math::kDefault) {
  Target target = large_gpu();
  target.device.compute_capability = compute_capability;
  target.math = math;
  return target;
}

}  // namespace test
