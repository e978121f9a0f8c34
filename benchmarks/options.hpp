#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "case.hpp"

namespace bench {

/// An empty list selects everything.
struct Options {
  std::vector<std::string> routines;
  std::vector<std::string> types;
  std::vector<std::string> ops;
  std::vector<std::string> modes;
  std::vector<Shape> shapes;
  std::vector<std::string> peers;
  std::vector<std::string> groups;
  std::string csv_path;
  int draws = 0;  ///< How many problems to draw, instead of the standard rows.
  std::uint64_t seed = 1;
  int batch = 1;
  int rounds = 9;
  bool help = false;
};

extern const char* const kUsage;

/// Throws std::invalid_argument, with the option and its value, for anything it does not know.
Options parse_options(int argc, char** argv);

/// Whether a list from the options selects `value`.
bool selects(const std::vector<std::string>& list, const std::string& value);

}  // namespace bench
