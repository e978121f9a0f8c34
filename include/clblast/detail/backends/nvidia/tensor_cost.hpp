#pragma once

#include <clblast/detail/backends/nvidia/gemm_tensor.hpp>
#include <clblast/detail/backends/nvidia/tensor_pack.hpp>
#include <clblast/detail/backends/nvidia/tensor_shapes.hpp>
#include <clblast/detail/backends/product_launch.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/gemm_variant.hpp>

namespace clblast::inline v1::detail {

/// Estimates the cycles that a shape takes for one problem, packing included. The constants are
/// fitted to an H100, on the scale of TileCost's.
class TensorCost {
 public:
  static constexpr double kLaunchCycles = 9600;

  TensorCost(const GemmProblem& problem, const TensorFactors& factors, const TensorShape& shape,
             const DeviceFacts& device)
      : is_wgmma_(shape.is_wgmma),
        compute_units_(device.compute_units),
        resident_groups_(resident_groups(shape, problem.input, device)),
        k_(ceil_div(problem.a.cols, has_triangular_factor(problem) ? 2 : 1)),
        tile_k_(tile_depth(shape, problem.input)),
        tiles_(tile_count(problem.c, tile_rows(shape, problem.input), shape.cols) *
               item_count(problem.c.batch)),
        slice_cycles_(as_double(partial_sum_bytes(problem, 2)) / 2 / kPartialSumBytes) {
    const double area = shape.lines * shape.cols;
    double rate = needs_fp64(problem.input) ? kDoubleRate : is_wgmma_ ? kWgmmaRate : kMmaRate;
    if (!has_full_tensor_cores(device)) rate /= 3;
    step_cycles_ = shape.depth_bytes * (area * (shape.terms > 1 ? 6 : 1) / rate +
                                        shape.terms * (shape.lines + shape.cols) / kCopyBytes);
    store_cycles_ = area * as_double(real_bytes(problem.output)) / kStoreBytes;
    for (const TensorFactor& factor : factors) {
      const Index bytes = packed_bytes(factor, problem.input, shape, factor.matrix.rows,
                                       factor.matrix.cols, item_count(problem.c.batch));
      if (bytes > 0) packing_cycles_ += kLaunchCycles + as_double(bytes) / kPackedBytes;
    }
  }

  [[nodiscard]] Index tiles() const { return tiles_; }

  /// No split takes less.
  [[nodiscard]] double least_split_cycles() const {
    return packing_cycles_ + kStartCycles + kLaunchCycles +
           as_double(tiles_) * as_double(k_) * step_cycles_ / as_double(tile_k_ * compute_units_);
  }

  [[nodiscard]] double cycles(Index wanted_slices) const {
    const Index steps = ceil_div(ceil_div(k_, wanted_slices), tile_k_);
    const Index slices = ceil_div(k_, steps * tile_k_);
    const Index groups = ceil_div(tiles_ * slices, compute_units_);  // On the busiest unit.
    const double busy = as_double(groups) * (as_double(steps) * step_cycles_ + store_cycles_);
    // wgmma's groups load the next tile while they finish the last.
    const double waiting = is_wgmma_ ? kStartCycles
                                     : as_double(ceil_div(groups, resident_groups_)) *
                                           (kStartCycles + as_double(steps) * kStepLatency);
    return packing_cycles_ + busy + waiting +
           (slices > 1 ? kLaunchCycles + as_double(slices) * slice_cycles_ : 0);
  }

 private:
  // In a cycle on one compute unit: bytes of k times elements of C, then bytes.
  static constexpr double kWgmmaRate = 8700;
  static constexpr double kMmaRate = 2600;
  static constexpr double kDoubleRate = 1700;
  static constexpr double kCopyBytes = 70;
  static constexpr double kStoreBytes = 27;
  // In a cycle on the whole chip.
  static constexpr double kPackedBytes = 700;
  static constexpr double kPartialSumBytes = 1100;

  static constexpr double kStartCycles = 3300;
  static constexpr double kStepLatency = 170;

  bool is_wgmma_;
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

}  // namespace clblast::inline v1::detail
