#pragma once

namespace clblast {
inline namespace v1 {

/// kRelu is max(x, 0). kGelu is x (1 + erf(x / sqrt 2)) / 2, and not its tanh approximation. Both
/// keep a NaN.
enum class Activation { kNone = 0, kRelu = 1, kGelu = 2 };

}  // namespace v1
}  // namespace clblast
