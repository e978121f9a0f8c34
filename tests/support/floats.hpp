#pragma once

#include <limits>
#include <vector>

namespace test {

using Floats = std::vector<float>;

inline constexpr float kInf = std::numeric_limits<float>::infinity();
inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

}  // namespace test
