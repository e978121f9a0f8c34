#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "case.hpp"
#include "options.hpp"

// Random problems of the kinds that programs have. No choice of kernel can be fitted to them.

namespace bench {

class Dice;

struct Group {
  /// When it is drawn from, if no group is named.
  enum Use { kAlways, kOnCpus, kIfNamed };

  std::string_view name;
  Case (*draw)(Dice& dice);
  Use use = kAlways;
};

extern const std::array<Group, 19> kGroups;

/// The problems of `options.seed`, group by group. They are the same on every machine of one kind,
/// and a larger draw begins each group with the problems of a smaller one.
std::vector<Case> draw_cases(const Options& options, bool on_cpu);

}  // namespace bench
