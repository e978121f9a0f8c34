#pragma once

#include <algorithm>
#include <span>

#include <clblast/detail/backends/nvidia/tensor_shapes.hpp>
#include <clblast/detail/backends/portable/gemm_shapes.hpp>
#include <clblast/detail/backends/portable/gemm_tiled.hpp>
#include <clblast/detail/backends/portable/tile_cost.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/core/tuning.hpp>

namespace clblast::inline v1::detail {

/// How many 32-bit registers of sums a work-item can hold without spilling.
constexpr Index sum_register_limit(Vendor vendor) {
  if (vendor == Vendor::kNvidia) return 128;
  return vendor == Vendor::kAmd ? 64 : 32;
}

inline const Parameters* tuned(const Target& target, TunedKernel kernel,
                               const GemmProblem& problem) {
  const Matrix& c = problem.c;
  return tuned(target, kernel, problem.input,
               product_class(c.rows, c.cols, problem.a.cols, item_count(c.batch)));
}

/// The cheapest variant so far.
struct Choice {
  GemmVariant variant{.reason = "the device's limits allow no tile"};
  double cycles = kProhibitiveCost;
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
  if (reason == nullptr) reason = "tensor cores would be no faster, or need more scratch";
  std::span<const TileShape> shapes = tile_shapes(problem.input);
  Index most_registers = sum_register_limit(device.vendor);
  const Parameters* parameters = tuned(target, TunedKernel::kGemmTiled, problem);
  const TileShape tuned_shape = parameters != nullptr ? tile_shape_of(*parameters) : TileShape{};
  if (parameters != nullptr && can_run(tuned_shape, device, problem.input)) {
    shapes = {&tuned_shape, 1};
    most_registers = kMaxIndex;
    reason = kTunedReason;
  }

  Choice best;
  for (const TileShape& shape : shapes) {
    const Index sum_registers =
        Index{shape.item_m} * shape.item_n * compute_bytes(problem.input) / 4;
    if (sum_registers > most_registers || !can_run(shape, device, problem.input)) continue;
    consider(best, {.kernel = GemmKernel::kTiled, .tile = shape, .reason = reason},
             TileCost(problem, shape, device.compute_units), shape.tile_k, problem, target);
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
  const Parameters* parameters = tuned(target, TunedKernel::kGemmPacked, problem);
  return {.kernel = GemmKernel::kPacked,
          .panel = parameters != nullptr ? panel_shape_of(*parameters)
                                         : panel_shape(target.device.vector_bytes, problem.input),
          .slices = slices,
          .reason = parameters != nullptr ? kTunedReason : "the device is a CPU"};
}

/// The iterations of all of gemm_direct's loops for one value of k, if none of them is unrolled.
inline constexpr Index kDirectIterationsPerStep = 32;

/// Under a limit on loops: the kernel with the shortest, and slices of k that keep within it.
inline GemmVariant choose_for_short_loops(const GemmProblem& problem, const DeviceFacts& device) {
  const Index slice_depth = std::max<Index>(iteration_budget(device) / kDirectIterationsPerStep, 1);
  return {.slices = ceil_div(problem.a.cols, slice_depth),
          .reason = "the driver ends long loops early"};
}

/// Among the portable kernels.
inline GemmVariant choose_gemm_variant(const GemmProblem& problem, const Target& target) {
  if (target.device.loop_limit > 0) return choose_for_short_loops(problem, target.device);
  return target.device.type == DeviceType::kCpu ? choose_for_cpu(problem, target)
                                                : choose_tiles(problem, target).variant;
}

}  // namespace clblast::inline v1::detail
