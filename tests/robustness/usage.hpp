#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>

#include "support/faults.hpp"

namespace test {

/// What calls ask of the driver while it lives.
struct Usage {
  Usage() {
    faults.allocate = [this](std::size_t bytes) {
      allocated += static_cast<std::int64_t>(bytes);
      return CL_SUCCESS;
    };
    faults.launch = [this](const std::string& kernel) {
      kernels.insert(kernel);
      return CL_SUCCESS;
    };
  }

  Faults faults;
  std::int64_t allocated = 0;
  std::set<std::string> kernels;
};

}  // namespace test
