#pragma once

#include <algorithm>

#include <clblast/detail/backends/product_arguments.hpp>
#include <clblast/kernels/product/shapes.hpp>

namespace clblast::inline v1::detail {

/// Estimates the cycles that a tile shape takes for one problem. The constants are fitted to an
/// H100. Elsewhere they still weigh reuse in a tile against idle compute units and wasted edges.
class TileCost {
 public:
  TileCost(const GemmProblem& problem, const TileShape& shape, Index compute_units)
      : shape_(shape),
        compute_units_(compute_units),
        k_(ceil_div(problem.a.cols, has_triangular_factor(problem) ? 2 : 1)),
        tiles_(tile_count(problem.c, shape.tile_m, shape.tile_n) * item_count(problem.c.batch)) {
    const Format format = accumulator_of(problem);
    const Index words = element_bytes(format) / 4;
    const Index area = Index{shape.tile_m} * shape.tile_n;
    const Index edge = shape.tile_m + shape.tile_n;
    step_cycles_ = as_double(area * multiply_adds(format) + kCopyCost * words * edge) / kLanes;
    store_cycles_ = as_double(kStoreCost * words * area) / kLanes;
    slice_cycles_ = kSliceCycles + kPartialSumCycles * as_double(words) *
                                       as_double(output_count(problem)) / as_double(compute_units);

    // The accumulators, two fragments, the next tile, and addresses.
    const Index registers = words * (area + edge * shape.tile_k) / group_size(shape) +
                            2 * words * (shape.item_m + shape.item_n) + 32;
    resident_groups_ = std::clamp<Index>(
        kRegisters / (group_size(shape) * std::min<Index>(registers, 255)), 1, 16);
  }

  [[nodiscard]] Index tiles() const { return tiles_; }

  /// A lower bound for any shape: one wave's start, and the arithmetic.
  static double least_cycles(const GemmProblem& problem, Index compute_units) {
    const double products = as_double(output_count(problem)) * as_double(problem.a.cols) *
                            as_double(multiply_adds(accumulator_of(problem)));
    const bool is_halved = has_triangular_factor(problem) || problem.c.structure.is_triangle;
    return kStartCycles + products / (is_halved ? 2 : 1) / (kLanes * as_double(compute_units));
  }

  /// A lower bound for this shape with any split of k.
  [[nodiscard]] double least_split_cycles() const {
    return kStartCycles + kCombineCycles +
           as_double(tiles_) * as_double(k_) * step_cycles_ / as_double(compute_units_);
  }

  [[nodiscard]] double cycles(Index wanted_slices) const {
    const Index depth = round_up(ceil_div(k_, wanted_slices), shape_.tile_k);
    const Index slices = ceil_div(k_, depth);
    const Index groups = ceil_div(tiles_ * slices, compute_units_);  // On the busiest unit.
    const Index waves = ceil_div(groups, resident_groups_);

    // The last of several waves is spread unevenly, and a lone small work-group leaves lanes idle.
    const double load =
        waves == 1 ? as_double(groups) : as_double(groups + waves * resident_groups_) / 2;
    const double turns = std::max(load, as_double(waves) * kLanes / as_double(group_size(shape_)));
    const double busy = turns * (as_double(depth) * step_cycles_ + store_cycles_);
    const double waiting = as_double(waves) * (kStartCycles + as_double(depth) * kStepLatency);
    return busy + waiting + (slices > 1 ? kCombineCycles + as_double(slices) * slice_cycles_ : 0);
  }

 private:
  static constexpr double kLanes = 128;         // Multiply-adds per cycle and compute unit.
  static constexpr Index kRegisters = 65536;    // 32-bit registers per compute unit.
  static constexpr Index kCopyCost = 12;        // Multiply-adds that staging one word costs.
  static constexpr Index kStoreCost = 16;       // Multiply-adds that storing one word of C costs.
  static constexpr double kStartCycles = 1300;  // Cycles for a wave to start and to end.
  static constexpr double kStepLatency = 20;    // Cycles that a wave waits for each value of k.
  static constexpr double kCombineCycles = 14000;    // Cycles for the launch that adds the slices.
  static constexpr double kSliceCycles = 40;         // Cycles that each slice adds to that launch.
  static constexpr double kPartialSumCycles = 0.15;  // Cycles of one unit per word of partial sums.

  /// How many multiply-adds of floats one in this format costs.
  static constexpr Index multiply_adds(Format accumulator) {
    return element_bytes(accumulator) / 4 * (is_complex(accumulator) ? 2 : 1);
  }

  TileShape shape_;
  Index compute_units_;
  Index k_;
  Index tiles_;
  Index resident_groups_ = 1;
  double step_cycles_ = 0;
  double store_cycles_ = 0;
  double slice_cycles_ = 0;
};

}  // namespace clblast::inline v1::detail
