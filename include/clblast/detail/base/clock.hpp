#pragma once

#include <chrono>

namespace clblast {
inline namespace v1 {
namespace detail {

/// From an arbitrary start.
inline double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
