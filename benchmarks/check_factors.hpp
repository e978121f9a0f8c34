#pragma once

#include <optional>
#include <string>

#include "case.hpp"

namespace bench {

/// What is wrong with a factorisation, if anything. The product of the factors and the matrix must
/// do the same to a random vector.
std::optional<std::string> find_error_in_factors(const Case& work, const Operands& operands,
                                                 const Bytes& result);

}  // namespace bench
