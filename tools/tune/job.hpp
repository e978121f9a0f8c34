#pragma once

#include <array>
#include <cstddef>
#include <string>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/runtime/profiles/profile_format.hpp>
#include <clblast/detail/runtime/profiles/tuning.hpp>

namespace tune {

using namespace clblast::detail;

/// One line of a profile to find.
struct Job {
  Format type;
  ShapeClass shape;
};

inline std::string title_of(const Job& job) {
  return concat({name_of(job.type), " ", kShapeClassNames.at(static_cast<std::size_t>(job.shape))});
}

constexpr bool is_matvec(ShapeClass shape) { return shape >= ShapeClass::kPlain; }

/// The most used first, since time may run out.
inline constexpr std::array kClassOrder{
    ShapeClass::kLarge,  ShapeClass::kPlain, ShapeClass::kTransposed,
    ShapeClass::kMedium, ShapeClass::kSmall, ShapeClass::kTall,
    ShapeClass::kWide,   ShapeClass::kDeep,  ShapeClass::kSymmetric};

/// Of A, m x k, and B, k x n.
struct Sizes {
  Index m;
  Index n;
  Index k;
};

/// Two problems that stand for a class. Both are aligned, so that they take one program, and the
/// second has edges.
constexpr std::array<Sizes, 2> samples_of(ShapeClass shape, bool on_cpu) {
  const Index large = on_cpu ? 1536 : 4096;
  switch (shape) {
    case ShapeClass::kLarge:
      return {{{large, large, large}, {large + 8, 2008, large / 2 + 8}}};
    case ShapeClass::kMedium:
      return {{{1024, 1024, 1024}, {648, 776, 904}}};
    case ShapeClass::kSmall:
      return {{{256, 256, 256}, {424, 168, 392}}};
    case ShapeClass::kTall:
      return {{{4096, 16, large}, {2056, 24, 1032}}};
    case ShapeClass::kWide:
      return {{{16, 4096, large}, {24, 2056, 1032}}};
    case ShapeClass::kDeep:
      return {{{128, 128, 16 * large}, {200, 72, 16392}}};
    default:
      return {{{2 * large, 1, 2 * large}, {large / 2 + 8, 1, large / 2 + 8}}};
  }
}

}  // namespace tune
