#pragma once

#include <functional>
#include <string>

#include <clblast/clblast.hpp>

namespace test {

/// Makes the driver misbehave while it lives. The linker sends the tests' OpenCL calls past it.
class Faults {
 public:
  Faults();
  Faults(const Faults&) = delete;
  Faults& operator=(const Faults&) = delete;
  ~Faults();

  /// The status for a launch of the kernel of that name; with CL_SUCCESS it goes ahead.
  std::function<cl_int(const std::string& kernel)> launch;

  /// Edits a program's binary before it is loaded.
  std::function<void(std::string& binary)> load;
};

}  // namespace test
