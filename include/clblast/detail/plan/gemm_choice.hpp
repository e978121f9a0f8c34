#pragma once

#include <algorithm>
#include <limits>

#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/device_facts.hpp>
#include <clblast/detail/plan/gemm_problem.hpp>
#include <clblast/detail/plan/gemm_shapes.hpp>
#include <clblast/detail/plan/gemm_tiled.hpp>
#include <clblast/detail/plan/gemm_variant.hpp>
#include <clblast/detail/plan/target.hpp>
#include <clblast/device_type.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// How many 32-bit registers of sums a work-item can hold without spilling.
constexpr Index sum_register_limit(Vendor vendor) {
  if (vendor == Vendor::kNvidia) return 128;
  return vendor == Vendor::kAmd ? 64 : 32;
}

/// Estimates the cycles that a tile shape takes for one problem. The constants are fitted to an
/// H100; elsewhere they still weigh reuse in a tile against idle compute units and wasted edges.
class TileCost {
 public:
  TileCost(const GemmProblem& problem, const TileShape& shape, Index compute_units)
      : shape_(shape),
        compute_units_(compute_units),
        k_(ceil_div(problem.a.cols, has_triangular_factor(problem) ? 2 : 1)),
        tiles_(tile_count(problem.c, shape) * item_count(problem.c.batch)) {
    const Index words = compute_bytes(problem.input) / 4;
    const Index multiply_adds = words * (is_complex(problem.input) ? 2 : 1);
    const Index area = Index{shape.tile_m} * shape.tile_n;
    const Index lines = shape.tile_m + shape.tile_n;
    step_cycles_ = real(area * multiply_adds + kCopyCost * words * lines) / kLanes;
    store_cycles_ = real(kStoreCost * words * area) / kLanes;
    slice_cycles_ =
        kSliceCycles + kPartialSumCycles * real(words) *
                           real(problem.c.rows * problem.c.cols * item_count(problem.c.batch)) /
                           real(compute_units);

    // Sums, two fragments, the next tile, and addresses.
    const Index registers = words * (area + lines * shape.tile_k) / group_size(shape) +
                            2 * words * (shape.item_m + shape.item_n) + 32;
    resident_groups_ = std::clamp<Index>(
        kRegisters / (group_size(shape) * std::min<Index>(registers, 255)), 1, 16);
  }

  [[nodiscard]] Index tiles() const { return tiles_; }

  [[nodiscard]] double cycles(Index wanted_slices) const {
    const Index depth = round_up(ceil_div(k_, wanted_slices), shape_.tile_k);
    const Index slices = ceil_div(k_, depth);
    const Index groups = ceil_div(tiles_ * slices, compute_units_);  // On the busiest unit.
    const Index waves = ceil_div(groups, resident_groups_);

    // The last of several waves is spread unevenly, and a lone small group leaves lanes idle.
    const double load = waves == 1 ? real(groups) : real(groups + waves * resident_groups_) / 2;
    const double turns = std::max(load, real(waves) * kLanes / real(group_size(shape_)));
    const double busy = turns * (real(depth) * step_cycles_ + store_cycles_);
    const double waiting = real(waves) * (kStartCycles + real(depth) * kStepLatency);
    return busy + waiting + (slices > 1 ? kCombineCycles + real(slices) * slice_cycles_ : 0);
  }

 private:
  static constexpr double kLanes = 128;       // Multiply-adds per cycle and compute unit.
  static constexpr Index kRegisters = 65536;  // Per compute unit.
  static constexpr Index kCopyCost = 12;      // Of a word of a factor, in multiply-adds.
  static constexpr Index kStoreCost = 16;     // Of a word of C, likewise.
  static constexpr double kStartCycles = 1300;
  static constexpr double kStepLatency = 20;
  static constexpr double kCombineCycles = 14000;
  static constexpr double kSliceCycles = 40;
  static constexpr double kPartialSumCycles = 0.15;

  static constexpr double real(Index count) { return static_cast<double>(count); }

  TileShape shape_;
  Index compute_units_;
  Index k_;
  Index tiles_;
  Index resident_groups_ = 1;
  double step_cycles_ = 0;
  double store_cycles_ = 0;
  double slice_cycles_ = 0;
};

/// The cheapest tile shape and split that the device can run; the direct kernel if there is none.
inline GemmVariant choose_for_gpu(const GemmProblem& problem, const Target& target) {
  const DeviceFacts& device = target.device;
  GemmVariant best;
  double best_cycles = std::numeric_limits<double>::infinity();
  for (const TileShape& shape : tile_shapes(problem.input)) {
    const Index sum_registers =
        Index{shape.item_m} * shape.item_n * compute_bytes(problem.input) / 4;
    if (sum_registers > sum_register_limit(device.vendor) || !can_run(shape, device, problem.input))
      continue;

    // Splits worth trying give each compute unit a whole number of groups.
    const TileCost cost(problem, shape, device.compute_units);
    Index tried = 0;
    for (const Index groups_per_unit : {0, 1, 2, 3, 4, 6, 8, 16}) {
      const Index slices =
          std::max<Index>(groups_per_unit * device.compute_units / cost.tiles(), 1);
      if (slices == tried) continue;
      if (slices > 1 && (problem.a.cols < 2 * slices * shape.tile_k ||
                         partial_sum_bytes(problem, slices) > target.scratch_bytes)) {
        break;
      }
      tried = slices;
      if (const double cycles = cost.cycles(slices); cycles < best_cycles) {
        best_cycles = cycles;
        best = {.kernel = GemmKernel::kTiled, .tile = shape, .slices = slices};
      }
    }
  }
  return best;
}

/// Cores share out C, unless it is so small that each would pack most of both factors.
inline GemmVariant choose_for_cpu(const GemmProblem& problem, const Target& target) {
  constexpr Index kSmallShare = Index{128} * 128;
  constexpr Index kShortestSlice = 2048;
  const Index cores = ceil_div(target.device.compute_units, item_count(problem.c.batch));
  Index slices = 1;
  if (problem.c.rows * problem.c.cols <= cores * kSmallShare) {
    slices = std::clamp<Index>(problem.a.cols / kShortestSlice, 1, cores);
  }
  if (partial_sum_bytes(problem, slices) > target.scratch_bytes / 2) slices = 1;
  return {.kernel = GemmKernel::kPacked,
          .panel = panel_shape(target.device.vector_bytes, problem.input),
          .slices = slices};
}

inline GemmVariant choose_gemm_variant(const GemmProblem& problem, const Target& target) {
  return target.device.type == DeviceType::kCpu ? choose_for_cpu(problem, target)
                                                : choose_for_gpu(problem, target);
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
