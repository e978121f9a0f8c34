#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "case.hpp"
#include "library.hpp"

namespace bench {

using Libraries = std::vector<std::unique_ptr<Library>>;

struct Timing {
  enum class Status { kTimed, kUnsupported, kFailed };

  Status status = Status::kUnsupported;
  std::string failure;
  double seconds = 0;             ///< The median time of a call.
  double first_call_seconds = 0;  ///< With whatever the library had to compile for it.
  std::vector<std::string> programs;
};

struct Schedule {
  int rounds = 1;
  /// Before each turn. A CPU library's idle threads spin for a while, and would slow the next one.
  std::chrono::milliseconds pause{0};
};

/// Checks each library's result, then times those that are right, in turns, so that a drifting
/// clock or a busy neighbour affects all alike.
std::vector<Timing> measure(const Case& work, const Libraries& libraries, const Schedule& schedule);

}  // namespace bench
