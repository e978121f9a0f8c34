#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/placed_matrix.hpp"
#include "support/queues.hpp"

namespace test {

/// Where the operands of a level 2 call lie.
struct Level2Placements {
  Placement a{};
  Placement x{};
  Placement y{};
};

/// Calls `check(queue, placements)` for the CPU's and the GPU's shape of the kernels, and for both
/// layouts. Each shape and alignment is a program, so a quick run gives each type T one alignment,
/// only the 32-bit types both shapes, and only float the scattered placement. The vectors'
/// placements cost no program, and keep changing.
template <class T, class Check>
void for_level2_placements(Check check) {
  constexpr std::array<Placement, 4> kVectors{{{Order::kColumns, true},
                                               {Order::kScattered, false, true},
                                               {Order::kColumns, false, true},
                                               {Order::kRows}}};
  constexpr bool kIsFloat = std::is_same_v<T, float>;
  constexpr bool kTakesAligned =
      kIsFloat || std::is_same_v<T, clblast::Half> || std::is_same_v<T, ComplexDouble>;
  std::size_t turn = 0;
  std::vector<clblast::Queue> queues = in_both_shapes(make_queue());
  if (!is_full_run() && !kIsFloat && !std::is_same_v<T, ComplexFloat>)
    queues = {queues.at(kTakesAligned ? 1 : 0)};
  for (const clblast::Queue& queue : queues) {
    for (const Order order : {Order::kColumns, Order::kRows, Order::kScattered}) {
      for (const bool aligned : {true, false}) {
        if (order == Order::kScattered ? aligned || !(kIsFloat || is_full_run())
                                       : aligned != kTakesAligned && !is_full_run())
          continue;
        for (const bool conjugated : {false, true}) {
          if (conjugated && !clblast::ComplexElement<T>) continue;
          ++turn;
          const Level2Placements placements{{order, aligned, conjugated},
                                            kVectors.at(turn % kVectors.size()),
                                            kVectors.at(turn / 2 % kVectors.size())};
          INFO("turn " << turn << "; A " << placements.a << "; x " << placements.x << "; y "
                       << placements.y);
          check(queue, placements);
        }
      }
    }
  }
}

/// Both triangles in dense and packed storage, and in a band of each of these widths.
inline std::vector<Pattern> triangle_patterns(const std::vector<std::int64_t>& bandwidths = {}) {
  std::vector<Pattern> patterns;
  const auto add = [&](Storage storage, std::int64_t bandwidth) {
    patterns.push_back({storage, bandwidth, 0});
    patterns.push_back({storage, 0, bandwidth});
  };
  add(Storage::kDense, Pattern::kAll);
  add(Storage::kPacked, Pattern::kAll);
  for (const std::int64_t bandwidth : bandwidths) add(Storage::kBand, bandwidth);
  return patterns;
}

}  // namespace test
