#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "case.hpp"

// The operands of the routines that are layers, and the check of their results.

namespace bench {

/// They are the same on every run. Quantised weights are random bytes but for their scales. It
/// throws if k is no multiple of their blocks.
Operands random_layer(const Case& work);

/// Where each group's tokens start, and where the last one's end. The groups are uneven: the
/// largest have about three times the mean, and some have next to none.
std::vector<std::int64_t> group_bounds(const Case& work);

/// As `find_error`.
std::optional<std::string> find_error_in_layer(const Case& work, const Operands& operands,
                                               const Bytes& result);

}  // namespace bench
