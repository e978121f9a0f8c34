#pragma once

#include <algorithm>

#include <clblast/detail/backends/tile_schedule.hpp>

namespace clblast::inline v1::detail {

// The cost model of the kernels that compute C in tiles. Its time is that of the busiest compute
// unit, or of the chip's memory if that is longer. Times are in cycles. The constants are fitted to
// an H100, and to an H200, which has the same compute units. Elsewhere they still weigh reuse in a
// tile against idle compute units and wasted edges.

/// The constants that differ from kernel to kernel.
struct KernelCosts {
  /// From the end of the previous kernel to the first load, and after the last store.
  double launch;
  /// For each byte that a stage holds.
  double copied_byte;
  /// More for each byte from a cache line of which the rest is not used.
  double misaligned_byte;
  /// For each element that is loaded on its own, and not in a packet.
  double single_load;
  /// For each byte of C that is read or written.
  double stored_byte;
  /// The rest of the work on each tile.
  double tile;
  /// What a work-group waits in each step, and for each tile. Others may run meanwhile.
  double step_latency;
  double tile_latency;
  /// More of the latter for each accumulator of a work-item.
  double accumulator_latency;
};

/// Those of gemm_tiled. Kernels that have not been timed borrow them.
inline constexpr KernelCosts kTiledCosts{.launch = 4690,
                                         .copied_byte = 1 / 18.5,
                                         .misaligned_byte = 0,
                                         .single_load = 1 / 40.0,
                                         .stored_byte = 1 / 483.0,
                                         .tile = 99,
                                         .step_latency = 345,
                                         .tile_latency = 618,
                                         .accumulator_latency = 36.4};

/// The cycles of a compute unit for one multiply-add in this format.
constexpr double multiply_add_cycles(Format accumulator) {
  constexpr double kFloatRate = 121;
  return as_double(element_bytes(accumulator) / 4 * (is_complex(accumulator) ? 2 : 1)) / kFloatRate;
}

/// One shape of a kernel, as the model sees it.
struct CostedShape {
  TileGeometry geometry;
  Index rows;
  Index cols;
  Index group_size;
  Index resident_groups;       ///< How many work-groups share a compute unit.
  double math_cycles;          ///< The arithmetic of one step.
  double staged_bytes;         ///< What one step puts in local memory.
  double extra_cycles = 0;     ///< Any other launches, such as for packing.
  double stall_cycles = 0;     ///< What each step waits for loads that the pipeline does not hide.
  double tile_cycles = 0;      ///< Any further work on each tile.
  bool is_persistent = false;  ///< The work-groups loop over the tiles, so they get equal shares.
};

/// The time of two things that overlap: the longer, or a little more where they are close.
constexpr double overlapped(double one, double other) {
  const double longer = std::max(one, other);
  const double shorter = std::min(one, other);
  return longer + shorter * shorter / (5.8 * longer);
}

/// How much of this many bytes the cache has lost by the time that the next call reads them.
constexpr double uncached_share(double bytes) {
  constexpr double kCachedBytes = 24e6;    // So much stays in the cache between calls.
  constexpr double kUncachedBytes = 56e6;  // Nothing of so much does.
  return std::clamp((bytes - kCachedBytes) / (kUncachedBytes - kCachedBytes), 0.0, 1.0);
}

/// The elements of all of a batch's items.
constexpr double all_elements(const Matrix& matrix) {
  return as_double(matrix.rows) * as_double(matrix.cols) * as_double(item_count(matrix.batch));
}

/// What the model needs to know of a problem, whichever shape computes it.
class ProductTraffic {
 public:
  struct Factor {
    bool along_k;
    double misaligned;  ///< The share of its runs of 128 bytes that lie in two cache lines.
    bool has_packets;
  };

  ProductTraffic(const GemmProblem& problem, const DeviceFacts& device)
      : a(factor_of(problem.a)),
        b(factor_of(transpose(problem.b))),
        depth(has_triangular_factor(problem) ? ceil_div(problem.a.cols, 2) : problem.a.cols),
        element_bytes(as_double(detail::element_bytes(problem.a))),
        output_bytes(as_double(detail::element_bytes(problem.c)) *
                     (is_known(problem.beta, 0) ? 1 : 2)) {
    constexpr double kCacheRate = 23;  // Bytes per cycle and compute unit.
    constexpr double kMemoryRate = 12.5;
    const double bytes = (all_elements(problem.a) + all_elements(problem.b)) * element_bytes +
                         all_elements(problem.c) * output_bytes;
    uncached = uncached_share(bytes);
    memory_cycles = bytes * (uncached / kMemoryRate + (1 - uncached) / kCacheRate) /
                    as_double(device.compute_units);
  }

  Factor a;
  Factor b;
  Index depth;  ///< The mean length of a tile's sums.
  double element_bytes;
  double output_bytes;   ///< Of each element of C, which may be read as well as written.
  double uncached;       ///< The share of the operands that comes from memory, and not the cache.
  double memory_cycles;  ///< To move each operand once.

 private:
  static Factor factor_of(const Matrix& factor) {
    const bool along_k = !runs_down_columns(factor);
    const Index pitch = magnitude(along_k ? factor.row_stride : factor.col_stride);
    const Index pitch_bytes = (pitch | factor.offset) % 128 * detail::element_bytes(factor);
    const Index alignment = (pitch_bytes | 128) & -(pitch_bytes | 128);
    return {along_k, 1 - as_double(alignment) / 128, pitch_bytes % kPacketBytes == 0};
  }
};

/// Estimates the cycles that one shape takes for one problem, with any split of k.
class TileCost {
 public:
  TileCost(const GemmProblem& problem, const ProductTraffic& traffic, const CostedShape& shape,
           const KernelCosts& costs, const Target& target)
      : shape_(shape),
        costs_(costs),
        units_(target.device.compute_units),
        combines_in_launch_(combines_in_launch(target, shape.geometry)),
        steps_(ceil_div(traffic.depth, shape.geometry.step)) {
    // Bytes per cycle and compute unit, if all are loading.
    constexpr double kSharedCacheRate = 68;
    // A factor that several tiles read comes from memory a little more than once.
    constexpr double kRereading = 1.25;
    const double step = as_double(shape.geometry.step);
    const double rows = as_double(shape.rows);
    const double cols = as_double(shape.cols);
    // The part of the average tile that lies within C.
    const double used_rows =
        as_double(problem.c.rows) / as_double(ceil_div(problem.c.rows, shape.rows));
    const double used_cols =
        as_double(problem.c.cols) / as_double(ceil_div(problem.c.cols, shape.cols));
    const double misaligned_bytes =
        (used_rows * traffic.a.misaligned + used_cols * traffic.b.misaligned) * step *
        traffic.element_bytes;
    const double single_loads =
        ((traffic.a.has_packets ? 0 : rows) + (traffic.b.has_packets ? 0 : cols)) * step;
    step_cycles_ = overlapped(
        shape.math_cycles + single_loads * costs.single_load,
        shape.staged_bytes * costs.copied_byte + misaligned_bytes * costs.misaligned_byte);
    tile_cycles_ =
        rows * cols * traffic.output_bytes * costs.stored_byte + costs.tile + shape.tile_cycles;
    tile_latency_ =
        costs.tile_latency + costs.accumulator_latency * rows * cols / as_double(shape.group_size);
    used_sum_bytes_ = used_rows * used_cols * as_double(element_bytes(accumulator_of(problem)));
    const double loaded_bytes =
        (used_rows + used_cols) * step * traffic.element_bytes + misaligned_bytes;
    const bool shares_both_factors = problem.c.rows > shape.rows && problem.c.cols > shape.cols;
    chip_cycles_ = std::max(traffic.memory_cycles * (shares_both_factors ? kRereading : 1),
                            steps_per_unit() * loaded_bytes / kSharedCacheRate);
  }

  /// Replaces `best` with `candidate`, if that is cheaper with some schedule. It tries the splits
  /// that give each compute unit a whole number of slices, and that take at most half of the
  /// scratch.
  void improve(Candidate& best, Candidate candidate, const PlanBuilder& plan,
               const GemmProblem& problem, bool may_split = true) const {
    const Index tiles = shape_.geometry.tiles;
    const auto consider = [&](Index whole_tiles, Index slices) {
      candidate.cycles = cycles(whole_tiles, slices);
      if (candidate.cycles >= best.cycles || split_bytes(plan, problem, shape_.geometry, slices,
                                                         whole_tiles) > plan.scratch_left() / 2) {
        return;
      }
      candidate.slices = slices;
      candidate.whole_tiles = whole_tiles;
      best = candidate;
    };
    const auto consider_splits = [&](Index whole_tiles) {
      const Index most = std::min(steps_ / 2, units_);
      Index tried = 1;
      const Index one_each = units_ / (tiles - whole_tiles);
      for (const Index wanted :
           {one_each / 4, one_each / 2, one_each, 2 * units_ / (tiles - whole_tiles),
            3 * units_ / (tiles - whole_tiles), 4 * units_ / (tiles - whole_tiles)}) {
        const Index slices = std::min(wanted, most);
        if (slices > tried) consider(whole_tiles, tried = slices);
      }
    };
    consider(tiles, 1);
    const double least_split_cycles = shape_.extra_cycles + costs_.launch + kLevelCycles +
                                      std::max(steps_per_unit() * step_cycles_, chip_cycles_);
    if (!may_split || least_split_cycles >= best.cycles) return;
    if (tiles <= 2 * units_) consider_splits(0);
    constexpr Index kMostWaves = 32;  // After more, an uneven last one hardly counts.
    if (combines_in_launch_ && tiles > units_ && tiles < kMostWaves * units_ && tiles % units_ != 0)
      consider_splits(tiles - tiles % units_);
  }

  [[nodiscard]] double cycles(Index whole_tiles, Index wanted_slices) const {
    const Index split_tiles = shape_.geometry.tiles - whole_tiles;
    const Index slice_steps = ceil_div(steps_, wanted_slices);
    const Index slices = ceil_div(steps_, slice_steps);

    // The share of the busiest compute unit.
    const Index all_slices = split_tiles * slices;
    const bool fills_chip = whole_tiles + all_slices >= units_ * shape_.resident_groups;
    const double unit_tiles = busiest_share(whole_tiles, fills_chip);
    const double unit_slices = busiest_share(all_slices, fills_chip && whole_tiles == 0);
    const double groups = unit_tiles + unit_slices;
    const double steps = unit_tiles * as_double(steps_) + unit_slices * as_double(slice_steps);
    const double together = std::min(as_double(shape_.resident_groups), groups);

    const double idle_lanes = std::max(1.0, kLanes / (as_double(shape_.group_size) * together));
    const double busy = steps * step_cycles_ * idle_lanes + groups * tile_cycles_;
    const double longest = as_double(whole_tiles > 0 ? steps_ : slice_steps);
    const double waiting =
        std::max(steps / together, longest) * (costs_.step_latency + shape_.stall_cycles) +
        groups / together * tile_latency_;
    // A persistent work-group stops to store the sums of each slice before it starts the next.
    const double pauses = shape_.is_persistent ? std::max(unit_slices - 1, 0.0) / together : 0;
    return shape_.extra_cycles + costs_.launch + overlapped(busy + waiting, chip_cycles_) +
           pauses * kPauseCycles + (split_tiles > 0 ? combining_cycles(split_tiles, slices) : 0);
  }

 private:
  static constexpr double kLanes = 100;         // The work-items that it takes to keep a unit busy.
  static constexpr double kLevelCycles = 800;   // To store, count in and start loading, once.
  static constexpr double kPauseCycles = 3820;  // Between two slices of one work-group.

  /// How many of these work-groups the busiest compute unit runs. Once the chip is full, the next
  /// ones tend to fill the first unit that falls idle, so the share is between an even one and
  /// whole sets of resident groups.
  [[nodiscard]] double busiest_share(Index groups, bool fills_chip) const {
    constexpr double kClumping = 0.25;
    const Index even = ceil_div(groups, units_);
    if (!fills_chip || shape_.is_persistent) return as_double(even);
    return as_double(even) + kClumping * as_double(round_up(even, shape_.resident_groups) - even);
  }

  [[nodiscard]] double steps_per_unit() const {
    return as_double(shape_.geometry.tiles) * as_double(steps_) / as_double(units_);
  }

  [[nodiscard]] double combining_cycles(Index split_tiles, Index slices) const {
    constexpr double kSliceLatency = 119;  // Cycles for each slice that a node adds.
    constexpr double kSumLoadRate = 71.5;  // Bytes per cycle with which it reads them.
    constexpr double kChipSumRate = 10.2;  // Bytes per cycle and compute unit, if all have sums.
    const double traffic =
        as_double(split_tiles * slices) * used_sum_bytes_ / (kChipSumRate * as_double(units_));
    if (!combines_in_launch_) return kLaunchCycles + traffic;
    const CombiningTree tree(slices, shape_.geometry.sum_bytes);
    const double loads = as_double(tree.fan_in == 2 ? 1 : tree.fan_in);
    return traffic +
           as_double(tree.levels) *
               (kLevelCycles +
                loads * (kSliceLatency + as_double(shape_.geometry.sum_bytes) / kSumLoadRate));
  }

  const CostedShape& shape_;
  const KernelCosts& costs_;
  Index units_;
  bool combines_in_launch_;
  Index steps_;
  double step_cycles_ = 0;
  double tile_cycles_ = 0;
  double tile_latency_ = 0;
  double used_sum_bytes_ = 0;
  double chip_cycles_ = 0;
};

}  // namespace clblast::inline v1::detail
