#pragma once

#include <array>
#include <bit>
#include <span>

#include <clblast/detail/backends/tile_cost.hpp>
#include <clblast/kernels/product/gemm_tiled.hpp>
#include <clblast/kernels/product/shapes.hpp>

namespace clblast::inline v1::detail {

// Tile shapes by the size of an accumulator, in the order in which they are tried: first the
// one for most small problems. Each one is a program to compile, so a shape is here only if some
// kind of problem runs clearly faster on it.

inline constexpr std::array<TileShape, 8> kTilesOf4Bytes{{
    {32, 32, 16, 4, 4},
    {64, 64, 16, 8, 4},
    {128, 64, 16, 8, 8},
    {64, 32, 16, 4, 4},
    {128, 128, 16, 8, 16},
    {16, 16, 16, 4, 4},
    {128, 16, 32, 4, 4},
    {16, 64, 32, 4, 4},
}};

inline constexpr std::array<TileShape, 6> kTilesOf8Bytes{{
    {64, 128, 8, 8, 8},
    {64, 64, 8, 4, 8},
    {32, 32, 16, 4, 4},
    {16, 16, 16, 2, 2},
    {64, 16, 16, 4, 2},
    {16, 64, 16, 2, 4},
}};

inline constexpr std::array<TileShape, 3> kTilesOf16Bytes{{
    {64, 32, 8, 4, 4},
    {16, 16, 16, 2, 2},
    {64, 8, 16, 2, 2},
}};

constexpr std::span<const TileShape> tile_shapes(Format format) {
  if (accumulator_bytes(format) == 4) return kTilesOf4Bytes;
  if (accumulator_bytes(format) == 8) return kTilesOf8Bytes;
  return kTilesOf16Bytes;
}

constexpr bool can_run(const TileShape& shape, const DeviceFacts& device, Format format) {
  constexpr Index kStages = 2;
  constexpr Index kPaddingBytes = 2 * kPacketBytes;
  const Index bytes_per_k =
      (shape.tile_m + shape.tile_n) * accumulator_bytes(format) + kPaddingBytes;
  return group_size(shape) <= device.max_group_size &&
         kStages * shape.tile_k * bytes_per_k <= device.local_bytes;
}

/// How many 32-bit registers of accumulators a work-item can hold without spilling.
constexpr Index accumulator_register_limit(Vendor vendor) {
  if (vendor == Vendor::kNvidia) return 128;
  return vendor == Vendor::kAmd ? 64 : 32;
}

constexpr TileGeometry geometry_of(const GemmProblem& problem, const TileShape& shape) {
  return {.tiles = tile_count(problem.c, shape.tile_m, shape.tile_n) * item_count(problem.c.batch),
          .step = shape.tile_k,
          .sum_bytes = element_bytes(accumulator_of(problem)) * shape.tile_m * shape.tile_n,
          .teams = group_size(shape)};
}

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
  return {
      .geometry = geometry_of(problem, shape),
      .rows = shape.tile_m,
      .cols = shape.tile_n,
      .group_size = items,
      .resident_groups = std::clamp<Index>(kRegisters / std::min(registers, 255 * items), 1, 16),
      .math_cycles = as_double(area * shape.tile_k) * multiply_add_cycles(format),
      .staged_bytes = as_double(staged * element_bytes(format))};
}

/// The product for any GPU, in register tiles that are fed through local memory.
class TiledBackend final : public Backend {
 public:
  [[nodiscard]] Candidate choose(const PlanBuilder& plan,
                                 const GemmProblem& problem) const override {
    const DeviceFacts& device = plan.device();
    if (is_cpu(device) || device.loop_limit > 0) return {};
    const Format format = accumulator_of(problem);
    const ProductTraffic traffic(problem, device);
    Candidate best{.reason = "the device's limits allow no tile"};
    const auto consider = [&](const TileShape& shape, const char* reason) {
      if (!can_run(shape, device, format)) return false;
      const CostedShape costed_shape = costed(shape, problem);
      TileCost(problem, traffic, costed_shape, kTiledCosts, plan.target())
          .improve(best, {.shape = std::bit_cast<Parameters>(shape), .reason = reason}, plan,
                   problem);
      return true;
    };

    const Parameters* given = tuned(plan.target(), TunedKernel::kGemmTiled, problem);
    if (given != nullptr && consider(std::bit_cast<TileShape>(*given), kTunedReason)) return best;
    for (const TileShape& shape : tile_shapes(format)) {
      const Index registers = Index{shape.item_m} * shape.item_n * element_bytes(format) / 4;
      if (registers <= accumulator_register_limit(device.vendor)) consider(shape, nullptr);
      if (best.cycles <= kLaunchCycles) break;
    }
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
    if (!schedule.fits || !can_run(shape, plan.device(), format)) return false;
    const GemmProblem& product = schedule.product();
    plan.add({kernels::kGemmTiled,
              schedule.grid(group_size(shape)),
              {.product = product_arguments(product, schedule.slices,
                                            kPacketBytes / element_bytes(format)),
               .lanes = kPacketBytes / real_bytes(format),
               .tile_m = shape.tile_m,
               .tile_n = shape.tile_n,
               .tile_k = shape.tile_k,
               .item_m = shape.item_m,
               .item_n = shape.item_n,
               .schedule = schedule.arguments(),
               .batch = batching_of(product, tiles)}});
    schedule.finish(plan);
    return true;
  }
};

inline constexpr TiledBackend kTiledBackend{};

}  // namespace clblast::inline v1::detail
