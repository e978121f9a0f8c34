#pragma once

#include <vector>

#include "case.hpp"
#include "options.hpp"

namespace bench {

/// The standard rows for a CPU or a GPU that the options select. With shapes, rows of those
/// instead: of gemm in float with no transposition, unless the options say otherwise.
std::vector<Case> select_cases(const Options& options, bool on_cpu);

}  // namespace bench
