#pragma once

#include <optional>
#include <string>

#include "case.hpp"

namespace bench {

/// Says what is wrong with `result`, if anything. Every element must be finite, and a sample that
/// includes the corners must match a sum in long double.
std::optional<std::string> find_error(const Case& work, const Operands& operands,
                                      const Bytes& result);

}  // namespace bench
