#pragma once

#include <optional>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/device_facts.hpp>
#include <clblast/detail/plan/gemm_variant.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// What a plan is made for.
struct Target {
  DeviceFacts device;
  Index scratch_bytes = 0;                  ///< The most that a plan may ask for.
  std::optional<GemmVariant> gemm_variant;  ///< Replaces the planner's choice.
};

}  // namespace detail
}  // namespace v1
}  // namespace clblast
