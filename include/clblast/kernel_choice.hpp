#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/base/require_cpp20.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace clblast::inline v1 {

/// A kernel that a call takes. The texts are for people, and may change between releases.
struct KernelChoice {
  std::string kernel;
  std::string variant;  ///< The macros that it is built with.
  std::string reason;   ///< Empty where there is no alternative to explain.
  std::int64_t launches = 0;
};

namespace detail {

struct Plan;

/// Adds the plan's kernels, in the order of their first launch.
CLBLAST_DETAIL_ENTRY void add_choices(std::vector<KernelChoice>& choices, const Plan& plan);

/// Appends the context's `remarks_on` to each reason.
inline void add_remarks(std::vector<KernelChoice>& choices, const std::string& remarks) {
  for (KernelChoice& choice : choices) {
    if (!choice.reason.empty()) choice.reason += remarks;
  }
}

}  // namespace detail

}  // namespace clblast::inline v1

#ifndef CLBLAST_DETAIL_COMPILED
#include <clblast/detail/api/kernel_choices.hpp>
#endif
