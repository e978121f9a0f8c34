#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/signature.hpp>
#include <clblast/kernel_choice.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY void add_choices(std::vector<KernelChoice>& choices, const Plan& plan) {
  for (const Launch& launch : plan.launches) {
    const char* kernel = launch.text->name;
    std::string variant = variant_of(launch);
    std::size_t i = 0;
    while (i < choices.size() && (choices[i].kernel != kernel || choices[i].variant != variant))
      ++i;
    if (i == choices.size()) choices.push_back({kernel, std::move(variant), launch.reason});
    choices[i].launches += ceil_div(launch.groups, launch.groups_per_part);
  }
}

}  // namespace clblast::inline v1::detail
