#pragma once

#include <functional>
#include <string>
#include <vector>

#include <clblast/explain.hpp>

namespace bench {

/// The variants of kernels that one of our calls launches.
inline std::vector<std::string> programs_of(
    const clblast::Queue& queue, const std::function<void(const clblast::Queue&)>& call) {
  std::vector<std::string> names;
  for (const clblast::KernelChoice& choice : clblast::explain(queue, call))
    names.push_back(choice.kernel + " " + choice.variant);
  return names;
}

}  // namespace bench
