#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/cases/gemm_check.hpp"
#include "support/placed_matrix.hpp"
#include "support/queues.hpp"

// The placements and sizes that a product's kernel is checked with.

namespace test {

inline constexpr Placement kColumns{Order::kColumns};
inline constexpr Placement kRows{Order::kRows};
inline constexpr Placement kScattered{Order::kScattered};

constexpr Placement aligned(Placement placement) {
  placement.aligned = true;
  return placement;
}

constexpr Placement conjugate(Placement placement) {
  placement.conjugated = true;
  return placement;
}

// Each is a program of its own. A and B each meet every way of loading, and C every way of storing.
// Neighbours differ in all of A, B and C, so a quick run that takes two of them covers the most.
inline constexpr std::array<Placements, 10> kPlacements{{
    {aligned(kColumns), aligned(kColumns), aligned(kColumns)},
    {conjugate(kRows), kRows, kColumns},
    {aligned(kColumns), conjugate(aligned(kRows)), aligned(kColumns)},
    {kRows, kColumns, conjugate(kColumns)},
    {conjugate(aligned(kRows)), conjugate(aligned(kColumns)), conjugate(aligned(kColumns))},
    {kColumns, kRows, kScattered},
    {aligned(kRows), aligned(kRows), kColumns},
    {kColumns, kColumns, aligned(kColumns)},
    {kScattered, aligned(kColumns), kScattered},
    {aligned(kRows), conjugate(kScattered), kColumns},
}};

/// All placements in a full run, else `count` of them, starting further on for each `turn`.
inline std::vector<Placements> placements_for(std::size_t turn, std::size_t count) {
  if (is_full_run()) return {kPlacements.begin(), kPlacements.end()};
  std::vector<Placements> some;
  for (std::size_t i = 0; i < count; ++i)
    some.push_back(kPlacements.at((turn * count + i) % kPlacements.size()));
  return some;
}

struct Edges {
  std::int64_t m;
  std::int64_t n;
  std::int64_t k;
  /// Kernels use packets only where sizes are multiples of this.
  std::int64_t packet = 4;
  /// Whether to try sizes of 1 too, which take programs of their own.
  bool adds_lines = false;
};

/// Sizes below, on and past the edges, each with the coefficients that have paths of their own.
template <class T>
void check_around(const clblast::Queue& queue, const Placements& placements, Edges edges) {
  const std::int64_t step =
      placements.a.aligned || placements.b.aligned || placements.c.aligned ? edges.packet : 1;
  const auto around = [&](std::int64_t edge) {
    return std::array{std::max(edge - step, step), edge, edge + step, 2 * edge + step,
                      step == 1 ? 2 : step};
  };
  const auto check = [&](const GemmCase& work) {
    check_gemm<typename T::In, typename T::Out>(queue, work);
  };

  // A Latin square: every pair of sizes of any two dimensions meets once.
  const std::size_t count = around(1).size();
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      GemmCase work{around(edges.m)[i], around(edges.n)[j], around(edges.k)[(i + j) % count],
                    placements};
      if ((i + 2 * j) % 3 == 0) work.beta = 0;
      work.device_scalars = (i + j) % 2 == 0;
      check(work);
    }
  }
  // A size of 1 leaves open which way a factor runs.
  if (edges.adds_lines) {
    for (const Edges line : {Edges{1, 1, 1}, Edges{9, 1, 1}, Edges{1, 9, 1}, Edges{1, 1, 9}})
      check({line.m, line.n, line.k, placements});
  }
  GemmCase work{edges.m + step, edges.n + step, 5 * edges.k + step, placements};
  work.data = Data::kRandom;
  check(work);
  work.data = Data::kIntegers;
  work.device_scalars = true;
  work.alpha = 0;
  check(work);
  work.beta = 0;
  check(work);
}

}  // namespace test
