#pragma once

#include <string_view>

#include <clblast/compat/options.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/side.hpp>
#include <clblast/triangle.hpp>

namespace netlib {

/// An option's values are consecutive, and Fortran has a letter for each.
struct Spelling {
  int first_value;
  std::string_view letters;
};

constexpr Spelling spelling_of(clblast::Transpose) { return {111, "NTC"}; }
constexpr Spelling spelling_of(clblast::Triangle) { return {121, "UL"}; }
constexpr Spelling spelling_of(clblast::Diagonal) { return {131, "NU"}; }
constexpr Spelling spelling_of(clblast::Side) { return {141, "LR"}; }

template <class Option>
constexpr bool is_valid(Option option) {
  const auto [first, letters] = spelling_of(option);
  const int value = static_cast<int>(option);
  return value >= first && value - first < static_cast<int>(letters.size());
}

/// The option that a letter of either case names, or else one that is not valid.
template <class Option>
Option option_named(char letter) {
  const auto [first, letters] = spelling_of(Option{});
  int value = first;
  for (const char known : letters) {
    if (clblast::detail::to_upper(letter) == known) return static_cast<Option>(value);
    ++value;
  }
  return Option{};
}

}  // namespace netlib
