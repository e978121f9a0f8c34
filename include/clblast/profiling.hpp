#pragma once

namespace clblast::inline v1 {

/// Whether a new Queue times its commands, for `Event::seconds`.
enum class Profiling { kOff = 0, kOn = 1 };

}  // namespace clblast::inline v1
