#pragma once

#include <clblast/detail/backends/nvidia/tensor_pack.hpp>

namespace clblast::inline v1::detail::nvidia {

/// Estimates the cycles that a shape takes for one problem, packing included. The constants are
/// fitted to an H100.
class TensorCost {
 public:
  static constexpr double kLaunchCycles = 9600;  ///< What each further launch costs.

  TensorCost(const GemmProblem& problem, const TensorFactors& factors, const TensorShape& shape,
             const DeviceFacts& device)
      : is_persistent_(is_wgmma(shape)),
        compute_units_(device.compute_units),
        resident_groups_(resident_groups(shape, problem.a.format, device)),
        k_(ceil_div(problem.a.cols, has_triangular_factor(problem) ? 2 : 1)),
        tile_k_(tile_depth(shape, problem.a.format)),
        tiles_(tiles_per_item(problem, shape) * item_count(problem.c.batch)),
        slice_cycles_(as_double(partial_sum_bytes(problem, 2)) / 2 / kPartialSumRate) {
    const double area = shape.rows * shape.cols;
    const double rate = shape.instruction->rate / (has_full_tensor_cores(device) ? 1 : 3);
    const double products = terms(shape) > 1 ? 6 : 1;
    step_cycles_ =
        shape.depth_bytes *
        (area * products / rate + as_double(terms(shape) * (shape.rows + shape.cols)) / kCopyRate);
    store_cycles_ = area * as_double(real_bytes(problem.c.format)) / kStoreRate;
    for (const TensorFactor& factor : factors) {
      const Index bytes = packed_bytes(factor, shape, factor.matrix.rows, factor.matrix.cols,
                                       item_count(problem.c.batch));
      if (bytes > 0) packing_cycles_ += kLaunchCycles + as_double(bytes) / kPackingRate;
    }
  }

  [[nodiscard]] Index tiles() const { return tiles_; }

  /// A lower bound for this shape with any split of k.
  [[nodiscard]] double least_split_cycles() const {
    return packing_cycles_ + kStartCycles + kLaunchCycles +
           as_double(tiles_) * as_double(k_) * step_cycles_ / as_double(tile_k_ * compute_units_);
  }

  [[nodiscard]] double cycles(Index wanted_slices) const {
    const Index steps = ceil_div(ceil_div(k_, wanted_slices), tile_k_);
    const Index slices = ceil_div(k_, steps * tile_k_);
    const Index groups = ceil_div(tiles_ * slices, compute_units_);  // On the busiest unit.
    const double busy = as_double(groups) * (as_double(steps) * step_cycles_ + store_cycles_);
    // A persistent work-group loads its next tile while it finishes the last.
    const double waiting = is_persistent_ ? kStartCycles
                                          : as_double(ceil_div(groups, resident_groups_)) *
                                                (kStartCycles + as_double(steps) * kStepLatency);
    return packing_cycles_ + busy + waiting +
           (slices > 1 ? kLaunchCycles + as_double(slices) * slice_cycles_ : 0);
  }

 private:
  static constexpr double kCopyRate = 70;          // Bytes per cycle into one unit's local memory.
  static constexpr double kStoreRate = 27;         // Bytes of C per cycle from one compute unit.
  static constexpr double kPackingRate = 700;      // Packed bytes per cycle, on the whole chip.
  static constexpr double kPartialSumRate = 1100;  // Bytes of partial sums per cycle, likewise.
  static constexpr double kStartCycles = 3300;  // Cycles for a wave to fill and drain its pipeline.
  static constexpr double kStepLatency = 170;   // Cycles that a wave waits for each stage.

  bool is_persistent_;
  Index compute_units_;
  Index resident_groups_;
  Index k_;
  Index tile_k_;
  Index tiles_;
  double slice_cycles_;
  double step_cycles_ = 0;
  double store_cycles_ = 0;
  double packing_cycles_ = 0;
};

}  // namespace clblast::inline v1::detail::nvidia
