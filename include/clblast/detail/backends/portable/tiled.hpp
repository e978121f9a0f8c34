#pragma once

#include <algorithm>
#include <bit>

#include <clblast/detail/backends/portable/tile_shapes.hpp>
#include <clblast/detail/backends/tile_cost.hpp>
#include <clblast/kernels/product/gemm_registers.hpp>
#include <clblast/kernels/product/gemm_tiled.hpp>

namespace clblast::inline v1::detail {

constexpr TileGeometry geometry_of(const GemmProblem& problem, const TileShape& shape) {
  // A work-item with more bytes of accumulators has every register in use, and code that adds
  // slices would slow its main loop.
  constexpr Index kMostCombinedBytes = 256;
  const Index bytes = element_bytes(accumulator_of(problem));
  return {.tiles = tile_count(problem.c, shape.tile_m, shape.tile_n) * item_count(problem.c.batch),
          .step = shape.tile_k,
          .sum_bytes = bytes * shape.tile_m * shape.tile_n,
          .teams = group_size(shape),
          .may_combine = bytes * shape.item_m * shape.item_n <= kMostCombinedBytes};
}

constexpr CostedShape costed(const TileShape& shape, const GemmProblem& problem) {
  constexpr Index kRegisters = 65536;  // Of 32 bits, in a compute unit.
  const Format format = accumulator_of(problem);
  const Index words = element_bytes(format) / 4;
  const Index items = group_size(shape);
  const Index area = Index{shape.tile_m} * shape.tile_n;
  const Index staged = Index{shape.tile_m + shape.tile_n} * shape.tile_k;
  // The accumulators, the next tile, two fragments, and addresses.
  const Index registers =
      words * (area + staged + 2 * items * (shape.item_m + shape.item_n)) + 48 * items;
  // The model was fitted to kernels that can add slices. Without that code they are faster.
  const TileGeometry geometry = geometry_of(problem, shape);
  const double share = geometry.may_combine ? 1 : 0.92;
  return {
      .geometry = geometry,
      .rows = shape.tile_m,
      .cols = shape.tile_n,
      .group_size = items,
      .resident_groups = std::clamp<Index>(kRegisters / std::min(registers, 255 * items), 1, 16),
      .math_cycles = share * as_double(area * shape.tile_k) * multiply_add_cycles(format),
      .staged_bytes = as_double(staged * element_bytes(format))};
}

constexpr TunedKernel tuned_kernel_of(Staging staging) {
  return staging == Staging::kRegisters ? TunedKernel::kGemmRegisters : TunedKernel::kGemmTiled;
}

/// The product for any GPU, in register tiles: gemm_tiled, or gemm_registers.
class TiledBackend final : public Backend {
 public:
  explicit constexpr TiledBackend(Staging staging) : staging_(staging) {}

  /// A profile's line decides between the two kernels, and else the device's family does. The other
  /// kernel makes no estimate, so it only runs where the preferred one cannot.
  [[nodiscard]] Candidate choose(const PlanBuilder& plan,
                                 const GemmProblem& problem) const override {
    const DeviceFacts& device = plan.device();
    if (is_cpu(device) || device.loop_limit > 0 ||
        !allows(plan.target(), kernel(), problem.a.format)) {
      return {};
    }
    const Format format = accumulator_of(problem);
    const ProductTraffic traffic(problem, device);
    Candidate best{.reason = "the device's limits allow no tile"};
    const auto consider = [&](const TileShape& shape, const char* reason) {
      if (!can_run(shape, device, format, staging_)) return;
      const CostedShape costed_shape = costed(shape, problem);
      // A batch that is split takes a program that is 7% slower, so one wave must be worth that.
      const bool may_split = !is_batch(problem.c) ||
                             costed_shape.geometry.tiles <= kMostSplitWaves * device.compute_units;
      TileCost(problem, traffic, costed_shape, kTiledCosts, plan.target())
          .improve(best, {.shape = std::bit_cast<Parameters>(shape), .reason = reason}, plan,
                   problem, may_split);
    };

    if (const Parameters* given = line_for(staging_, plan.target(), problem)) {
      consider(std::bit_cast<TileShape>(*given), kTunedReason);
      return best;
    }
    const Staging other =
        staging_ == Staging::kRegisters ? Staging::kLocalMemory : Staging::kRegisters;
    const bool is_preferred = staging_ == defaults_of(device).staging &&
                              line_for(other, plan.target(), problem) == nullptr;
    const char* reason = is_preferred && staging_ == Staging::kRegisters
                             ? "local memory gains nothing on this family of GPUs"
                             : nullptr;
    for (const TileShape& shape : default_tile_shapes(device, format, staging_)) {
      consider(shape, reason);
      if (best.cycles <= kLaunchCycles) break;
    }
    if (!is_preferred) best.cycles = std::max(best.cycles, kUnestimatedCost);
    return best;
  }

  [[nodiscard]] double least_cycles(const DeviceFacts& device,
                                    const GemmProblem& problem) const override {
    const double products = as_double(output_count(problem)) * as_double(problem.a.cols);
    const bool is_halved = has_triangular_factor(problem) || problem.c.structure.is_triangle;
    return kTiledCosts.launch + products * multiply_add_cycles(accumulator_of(problem)) /
                                    as_double(device.compute_units * (is_halved ? 2 : 1));
  }

  [[nodiscard]] bool plan(PlanBuilder plan, const GemmProblem& problem, const Candidate& candidate,
                          double /*spare_cycles*/) const override {
    const auto shape = std::bit_cast<TileShape>(candidate.shape);
    const Format format = accumulator_of(problem);
    const Index tiles = tile_count(problem.c, shape.tile_m, shape.tile_n);
    const TileSchedule schedule(plan, problem, geometry_of(problem, shape), candidate);
    if (!schedule.fits || !can_run(shape, plan.device(), format, staging_)) return false;
    const GemmProblem& product = schedule.product();
    plan.add({kernel(),
              schedule.grid(group_size(shape)),
              {.product = product_arguments(product, schedule.slices,
                                            kPacketBytes / element_bytes(format)),
               .uses_byte_dots = uses_byte_dots(plan.target(), product),
               .lanes = kPacketBytes / real_bytes(format),
               .tile_m = shape.tile_m,
               .tile_n = shape.tile_n,
               .tile_k = shape.tile_k,
               .item_m = shape.item_m,
               .item_n = shape.item_n,
               // Batches are seldom split, and the code that adds slices costs them registers.
               .schedule = schedule.arguments(/*shares_program=*/!is_batch(product.c)),
               .batch = batching_of(product, tiles)}});
    schedule.finish(plan);
    return true;
  }

 private:
  static constexpr Index kMostSplitWaves = 16;

  [[nodiscard]] const kernels::KernelOf<kernels::TiledArguments>& kernel() const {
    return staging_ == Staging::kRegisters ? kernels::kGemmRegisters : kernels::kGemmTiled;
  }

  /// Null unless a profile has a shape for that kernel, and the device can run it.
  static const Parameters* line_for(Staging staging, const Target& target,
                                    const GemmProblem& problem) {
    const Parameters* line = tuned(target, tuned_kernel_of(staging), problem);
    return line != nullptr && can_run(std::bit_cast<TileShape>(*line), target.device,
                                      accumulator_of(problem), staging)
               ? line
               : nullptr;
  }

  Staging staging_;
};

inline constexpr TiledBackend kTiledBackend{Staging::kLocalMemory};
inline constexpr TiledBackend kRegistersBackend{Staging::kRegisters};

}  // namespace clblast::inline v1::detail
