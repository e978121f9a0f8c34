#pragma once

// These checks report the line that failed, and make the program's status non-zero.

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <vector>

namespace released {

inline int failure_count = 0;

inline void check(bool holds, int line = __builtin_LINE()) {
  if (holds) return;
  std::fprintf(stderr, "The check in line %d failed.\n", line);
  ++failure_count;
}

/// Checks that `values` starts with `expected`, apart from rounding.
inline void check_start(const std::vector<float>& values, const std::vector<double>& expected,
                        int line = __builtin_LINE()) {
  bool holds = values.size() >= expected.size();
  for (std::size_t i = 0; holds && i < expected.size(); ++i) {
    holds = std::abs(values[i] - expected[i]) <= 1e-4 * (1 + std::abs(expected[i]));
  }
  check(holds, line);
}

/// Checks that `values` is `expected`, apart from rounding.
inline void check_values(const std::vector<float>& values, const std::vector<double>& expected,
                         int line = __builtin_LINE()) {
  check(values.size() == expected.size(), line);
  check_start(values, expected, line);
}

/// Has the functions compiled and linked without running them, which would build more kernels.
template <class... Functions>
void link_only(Functions*... functions) {
  static volatile bool is_run = false;
  if (is_run) (functions(), ...);
}

/// Runs the checks, and gives the program's status.
template <class Checks>
int status_of(Checks checks) try {
  checks();
  return failure_count == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::fprintf(stderr, "An exception ended the checks: %s\n", error.what());
  return EXIT_FAILURE;
}

}  // namespace released
