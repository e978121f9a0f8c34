#pragma once

#include <algorithm>
#include <optional>

#include <clblast/detail/backends/split_k.hpp>
#include <clblast/kernels/product/tile_schedule.hpp>

namespace clblast::inline v1::detail {

// How a GPU's work-groups share out the tiles of a product. Tiles that fill whole waves are best
// left whole. The others, which may be all there are, would leave compute units idle, so each is
// split along k. As in stream-K, that evens out the last wave; but the slices are equal, which
// keeps neighbouring tiles at the same k, where they share their factors in the cache.

/// Whether the kernels can add up slices in the same launch. See kernels::kLastArrival.
constexpr bool combines_in_launch(const Target& target) {
  return target.device.compute_capability >= 70 && target.vendor_kernels != VendorKernels::kNone;
}

/// What a schedule needs to know of a kernel's tiles.
struct TileGeometry {
  Index tiles = 1;          ///< In the whole batch.
  Index step = 1;           ///< A slice is a multiple of this many values of k.
  Index sum_bytes = 0;      ///< The accumulators of one tile.
  Index teams = 1;          ///< How many counters a tile takes, for each node of its tree.
  bool may_combine = true;  ///< Whether the kernel can spare the registers to add slices.
};

constexpr bool combines_in_launch(const Target& target, const TileGeometry& geometry) {
  return geometry.may_combine && combines_in_launch(target);
}

/// The tree in which a tile's slices are added. A level costs a trip to the cache and back, and
/// each of its nodes reads `fan_in` sums in turn, so large sums get a deeper tree.
struct CombiningTree {
  constexpr CombiningTree(Index slices, Index sum_bytes) {
    constexpr Index kBytesPerLevel = 256 << 10;
    const Index widest = std::clamp<Index>(kBytesPerLevel / sum_bytes, 4, 16);
    for (Index reach = widest; reach < slices; reach *= widest) ++levels;
    const auto reaches = [&] {
      Index leaves = 1;
      for (Index level = 0; level < levels; ++level) leaves *= fan_in;
      return leaves >= slices;
    };
    while (!reaches()) ++fan_in;
    for (Index nodes = slices; nodes > 1; inner_nodes += nodes) nodes = ceil_div(nodes, fan_in);
  }

  Index levels = 1;
  Index fan_in = 2;
  Index inner_nodes = 0;
};

/// The scratch that a candidate's slices take. Counters count as scratch too.
inline Index split_bytes(const PlanBuilder& plan, const GemmProblem& problem,
                         const TileGeometry& geometry, Index slices, Index whole_tiles) {
  if (!combines_in_launch(plan.target(), geometry)) return partial_sum_bytes(problem, slices);
  const Index split_tiles = slices > 1 ? std::max<Index>(geometry.tiles - whole_tiles, 0) : 0;
  if (split_tiles == 0) return 0;
  const Index nodes = CombiningTree(slices, geometry.sum_bytes).inner_nodes;
  if (saturated_product(split_tiles, nodes * geometry.teams) > kMostCounters) return kMaxIndex;
  return split_tiles * slices * geometry.sum_bytes + kCounterBytes;
}

/// Plans a candidate's split of k: in the same launch if the device can, and else with SplitK.
class TileSchedule {
 public:
  /// It reserves the slices' scratch, if that `fits`.
  TileSchedule(PlanBuilder& plan, const GemmProblem& problem, const TileGeometry& geometry,
               const Candidate& candidate)
      : slices(slices_of(problem.a.cols, candidate.slices, geometry.step)),
        problem_(problem),
        whole_tiles_(geometry.tiles) {
    if (!combines_in_launch(plan.target(), geometry)) {
      slices = second_launch_.emplace(plan, problem, candidate.slices, geometry.step).slices;
      fits = second_launch_->fits;
      return;
    }
    const Index bytes = split_bytes(plan, problem, geometry, slices.count, candidate.whole_tiles);
    fits = bytes <= plan.scratch_left();
    if (bytes == 0 || !fits) return;
    whole_tiles_ = candidate.whole_tiles;
    split_tiles_ = geometry.tiles - whole_tiles_;
    fan_in_ = CombiningTree(slices.count, geometry.sum_bytes).fan_in;
    partial_sums_ = plan.reserve(kOpaque<1>, bytes - kCounterBytes);
    counters_ = plan.counters();
  }

  /// What the launch computes.
  [[nodiscard]] const GemmProblem& product() const {
    return second_launch_ ? second_launch_->product() : problem_;
  }

  [[nodiscard]] Index whole_tiles() const { return whole_tiles_; }

  /// The whole tiles, and the slices of the others.
  [[nodiscard]] Index work() const { return whole_tiles_ + split_tiles_ * slices.count; }

  /// With a work-group for each piece of work.
  [[nodiscard]] Grid grid(Index group_size) const {
    return {group_size, work(), second_launch_ ? slices.count : 1};
  }

  /// With `shares_program`, an unsplit launch keeps the code that adds slices, so that one program
  /// serves split and unsplit products.
  [[nodiscard]] kernels::TileSchedule arguments(bool shares_program = true) const {
    const bool combines = !second_launch_ && (split_tiles_ > 0 || shares_program);
    return {.combines = combines,
            .whole_tiles = whole_tiles_,
            .split_tiles = split_tiles_,
            .slices = slices.count,
            .fan_in = fan_in_,
            .partial_sums = {partial_sums_, combines},
            .counters = {counters_, combines}};
  }

  void finish(const PlanBuilder& plan) const {
    if (second_launch_) second_launch_->finish(plan);
  }

  Slices slices;
  bool fits = false;

 private:
  const GemmProblem& problem_;
  std::optional<SplitK> second_launch_;
  Index whole_tiles_;
  Index split_tiles_ = 0;
  Index fan_in_ = 0;
  Matrix partial_sums_{};
  Counters counters_{};
};

}  // namespace clblast::inline v1::detail
