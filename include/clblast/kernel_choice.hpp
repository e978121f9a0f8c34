#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/signature.hpp>

namespace clblast::inline v1 {

/// A kernel that a call takes. The texts are for people, and may change between releases.
struct KernelChoice {
  std::string kernel;
  std::string variant;  ///< The macros that it is built with.
  std::string reason;   ///< Empty where there is no alternative to explain.
  std::int64_t launches = 0;
};

namespace detail {

/// Adds the plan's kernels, in the order of their first launch.
inline void add_choices(std::vector<KernelChoice>& choices, const Plan& plan) {
  for (const Launch& launch : plan.launches) {
    const char* kernel = launch.text->name;
    std::string variant = variant_of(launch);
    std::size_t i = 0;
    while (i < choices.size() && (choices[i].kernel != kernel || choices[i].variant != variant))
      ++i;
    if (i == choices.size()) choices.push_back({kernel, std::move(variant), launch.reason});
    ++choices[i].launches;
  }
}

/// Appends the context's `remarks_on` to each reason.
inline void add_remarks(std::vector<KernelChoice>& choices, const std::string& remarks) {
  for (KernelChoice& choice : choices) {
    if (!choice.reason.empty()) choice.reason += remarks;
  }
}

}  // namespace detail

}  // namespace clblast::inline v1
