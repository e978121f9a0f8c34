#pragma once

namespace clblast {
inline namespace v1 {

/// Whether a new Queue times its commands, for `Event::seconds`.
enum class Profiling { kOff = 0, kOn = 1 };

}  // namespace v1
}  // namespace clblast
