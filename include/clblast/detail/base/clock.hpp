#pragma once

#include <chrono>

namespace clblast::inline v1::detail {

/// The time since an arbitrary start.
inline double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace clblast::inline v1::detail
