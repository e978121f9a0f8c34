#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <utility>

#include <clblast/detail/base/require_cpp20.hpp>

namespace clblast::inline v1::detail {

using Index = std::int64_t;

inline constexpr Index kMaxIndex = std::numeric_limits<Index>::max();

// All of these take operands that are not negative, except where they say so.

constexpr Index ceil_div(Index value, Index divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

constexpr Index round_up(Index value, Index multiple) {
  return ceil_div(value, multiple) * multiple;
}

constexpr double as_double(Index value) { return static_cast<double>(value); }

/// Both give 1 for 0.
constexpr Index floor_power_of_two(Index value) {
  return value < 1 ? 1 : static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(value)));
}

constexpr Index ceil_power_of_two(Index value) {
  return static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(value)));
}

// Saturated arithmetic gives kMaxIndex on overflow, which no buffer can hold, so one comparison at
// the end of a calculation checks both its range and its result.

constexpr Index saturated_sum(Index a, Index b) { return a > kMaxIndex - b ? kMaxIndex : a + b; }

constexpr Index saturated_product(Index a, Index b) {
  return b != 0 && a > kMaxIndex / b ? kMaxIndex : a * b;
}

/// The value of any integer type, which may be negative.
template <class Integer>
constexpr Index saturated_index(Integer value) {
  return std::cmp_greater(value, kMaxIndex) ? kMaxIndex : static_cast<Index>(value);
}

/// |value| for any value, saturated.
constexpr Index magnitude(Index value) {
  if (value < -kMaxIndex) return kMaxIndex;
  return value < 0 ? -value : value;
}

}  // namespace clblast::inline v1::detail
