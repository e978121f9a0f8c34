#pragma once

#include "case.hpp"

namespace bench {

/// Uniform in [-1, 1), and the same on every run. A triangular matrix has 1 or -1 on its diagonal
/// and the rest divided by its order, so that applying it again and again keeps the numbers
/// ordinary.
Operands random_operands(const Case& work);

}  // namespace bench
