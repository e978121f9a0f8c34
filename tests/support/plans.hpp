#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "support/internals.hpp"

// Devices and problems that are only described, and what their plans say.

namespace test {

using clblast::DeviceType;
using namespace clblast::detail;

inline constexpr Index kMebibyte = 1 << 20;

/// An H100, but for its tensor cores.
inline Target large_gpu() {
  return {{.type = DeviceType::kGpu,
           .family = Family::kNvidia,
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
           .local_bytes = 32 << 10,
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

/// The macros and formats of a launch's variant, in order, each with its value as text.
inline std::vector<std::pair<std::string, std::string>> settings_of(const Launch& launch) {
  std::vector<std::pair<std::string, std::string>> settings;
  std::istringstream words(variant_of(launch));
  for (std::string name, value; std::getline(words >> std::ws, name, '=') && words >> value;)
    settings.emplace_back(name, value);
  return settings;
}

/// The field that holds a launch's macro.
template <class AnyLaunch>
auto& macro_field(AnyLaunch& launch, const std::string& macro) {
  const auto settings = settings_of(launch);
  auto setting = settings.begin();
  for (auto& field : launch.fields) {
    const bool is_setting =
        field.kind == Field::Kind::kConstant || field.kind == Field::Kind::kFormat;
    if (is_setting && setting++->first == macro) return field;
  }
  throw std::invalid_argument("the launch has no macro " + macro);
}

inline std::string kernel_name(const Plan& plan) { return plan.launches.front().text->name; }

inline Index defined(const Plan& plan, const std::string& name) {
  return macro_field(plan.launches.front(), name).number;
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
