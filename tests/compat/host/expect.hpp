#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>

// These programs link nothing but the library under test, so they do without Catch.

inline std::atomic<int> failures = 0;

inline void expect(bool is_true, const char* claim, int line) {
  if (is_true) return;
  std::fprintf(stderr, "line %d: failed: %s\n", line, claim);
  ++failures;
}

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)

inline int exit_status() { return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE; }
