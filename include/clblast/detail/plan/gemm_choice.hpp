#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>

#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/device_facts.hpp>
#include <clblast/detail/plan/gemm_problem.hpp>
#include <clblast/detail/plan/gemm_shapes.hpp>
#include <clblast/detail/plan/gemm_tensor.hpp>
#include <clblast/detail/plan/gemm_tiled.hpp>
#include <clblast/detail/plan/gemm_variant.hpp>
#include <clblast/detail/plan/target.hpp>
#include <clblast/detail/plan/tensor_choice.hpp>
#include <clblast/detail/plan/tensor_shapes.hpp>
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
        tiles_(tile_count(problem.c, shape.tile_m, shape.tile_n) * item_count(problem.c.batch)) {
    const Index words = compute_bytes(problem.input) / 4;
    const Index area = Index{shape.tile_m} * shape.tile_n;
    const Index lines = shape.tile_m + shape.tile_n;
    step_cycles_ = as_double(area * multiply_adds(problem.input) + kCopyCost * words * lines) / kLanes;
    store_cycles_ = as_double(kStoreCost * words * area) / kLanes;
    slice_cycles_ = kSliceCycles +
                    kPartialSumCycles * as_double(words) *
                        as_double(problem.c.rows * problem.c.cols * item_count(problem.c.batch)) /
                        as_double(compute_units);

    // Sums, two fragments, the next tile, and addresses.
    const Index registers = words * (area + lines * shape.tile_k) / group_size(shape) +
                            2 * words * (shape.item_m + shape.item_n) + 32;
    resident_groups_ = std::clamp<Index>(
        kRegisters / (group_size(shape) * std::min<Index>(registers, 255)), 1, 16);
  }

  [[nodiscard]] Index tiles() const { return tiles_; }

  /// No shape takes less.
  static double least_cycles(const GemmProblem& problem, Index compute_units) {
    const double products = as_double(problem.c.rows * problem.c.cols * item_count(problem.c.batch)) *
                            as_double(problem.a.cols) * as_double(multiply_adds(problem.input));
    const bool is_halved = has_triangular_factor(problem) || problem.c.structure.is_triangle;
    return products / (is_halved ? 2 : 1) / (kLanes * as_double(compute_units));
  }

  /// No split takes less.
  [[nodiscard]] double least_split_cycles() const {
    return kStartCycles + kCombineCycles +
           as_double(tiles_) * as_double(k_) * step_cycles_ / as_double(compute_units_);
  }

  [[nodiscard]] double cycles(Index wanted_slices) const {
    const Index depth = round_up(ceil_div(k_, wanted_slices), shape_.tile_k);
    const Index slices = ceil_div(k_, depth);
    const Index groups = ceil_div(tiles_ * slices, compute_units_);  // On the busiest unit.
    const Index waves = ceil_div(groups, resident_groups_);

    // The last of several waves is spread unevenly, and a lone small group leaves lanes idle.
    const double load =
        waves == 1 ? as_double(groups) : as_double(groups + waves * resident_groups_) / 2;
    const double turns = std::max(load, as_double(waves) * kLanes / as_double(group_size(shape_)));
    const double busy = turns * (as_double(depth) * step_cycles_ + store_cycles_);
    const double waiting = as_double(waves) * (kStartCycles + as_double(depth) * kStepLatency);
    return busy + waiting + (slices > 1 ? kCombineCycles + as_double(slices) * slice_cycles_ : 0);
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

  /// In float, for one of this type.
  static constexpr Index multiply_adds(ElementType type) {
    return compute_bytes(type) / 4 * (is_complex(type) ? 2 : 1);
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

/// The cheapest variant so far.
struct Choice {
  GemmVariant variant{.reason = "the device's limits allow no tile"};
  double cycles = std::numeric_limits<double>::infinity();
};

/// Weighs the variant with each split that gives every compute unit a whole number of groups.
template <class Cost>
void consider(Choice& best, GemmVariant variant, const Cost& cost, Index tile_k,
              const GemmProblem& problem, const Target& target) {
  variant.slices = 0;
  for (const Index groups_per_unit : {0, 1, 2, 3, 4, 6, 8, 16}) {
    if (groups_per_unit == 1 && cost.least_split_cycles() >= best.cycles) break;
    const Index slices =
        std::max<Index>(groups_per_unit * target.device.compute_units / cost.tiles(), 1);
    if (slices == variant.slices) continue;
    if (slices > 1 && (problem.a.cols < 2 * slices * tile_k ||
                       partial_sum_bytes(problem, slices) > target.scratch_bytes / 2)) {
      break;
    }
    variant.slices = slices;
    if (const double cycles = cost.cycles(slices); cycles < best.cycles) best = {variant, cycles};
  }
}

/// The cheapest tile shape and split that the device can run; the direct kernel if there is none.
inline Choice choose_tiles(const GemmProblem& problem, const Target& target) {
  const DeviceFacts& device = target.device;
  const char* reason = reason_against_tensor_cores(problem.input, target);
  if (reason == nullptr) reason = "tensor cores would be no faster for this problem";
  Choice best;
  for (const TileShape& shape : tile_shapes(problem.input)) {
    const Index sum_registers =
        Index{shape.item_m} * shape.item_n * compute_bytes(problem.input) / 4;
    if (sum_registers > sum_register_limit(device.vendor) || !can_run(shape, device, problem.input))
      continue;
    consider(best, {.kernel = GemmKernel::kTiled, .tile = shape, .reason = reason},
             TileCost(problem, shape, device.compute_units), shape.tile_k, problem, target);
  }
  return best;
}

/// The direct kernel, at no finite cost, if no shape can run.
inline Choice choose_tensor_shape(const GemmProblem& problem, const Target& target) {
  std::span<const TensorShape> shapes = tensor_shapes(problem.input, target.math);
  if (target.tensor_shape) shapes = shapes.subspan(*target.tensor_shape % shapes.size(), 1);
  const Factors factors = factors_of(problem);
  Choice best;
  for (const TensorShape& listed : shapes) {
    const TensorShape shape = fitted(listed, target.device);
    if (!can_run(shape, problem, target)) continue;
    consider(best,
             {.kernel = GemmKernel::kTensor,
              .tensor = shape,
              .reason = "it is the fastest of the kernels that the chip and the queue allow"},
             TensorCost(problem, factors, shape, target.device), tile_depth(shape, problem.input),
             problem, target);
  }
  return best;
}

inline GemmVariant choose_for_gpu(const GemmProblem& problem, const Target& target) {
  Choice tensor;
  if (reason_against_tensor_cores(problem.input, target) == nullptr)
    tensor = choose_tensor_shape(problem, target);
  const bool is_forced = target.tensor_shape && tensor.variant.kernel == GemmKernel::kTensor;
  if (is_forced || tensor.cycles < TileCost::least_cycles(problem, target.device.compute_units))
    return tensor.variant;
  const Choice tiles = choose_tiles(problem, target);
  return tensor.cycles < tiles.cycles ? tensor.variant : tiles.variant;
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
          .slices = slices,
          .reason = "the device is a CPU"};
}

inline GemmVariant choose_gemm_variant(const GemmProblem& problem, const Target& target) {
  return target.device.type == DeviceType::kCpu ? choose_for_cpu(problem, target)
                                                : choose_for_gpu(problem, target);
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
