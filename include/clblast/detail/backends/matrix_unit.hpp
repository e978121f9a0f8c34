#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include <clblast/detail/backends/tile_cost.hpp>
#include <clblast/kernels/matrix_unit/gemm_matrix_unit.hpp>

namespace clblast::inline v1::detail {

/// A shape of kernels/matrix_unit/gemm_matrix_unit.hpp. Sizes are powers of two.
struct MatrixUnitShape {
  int tile_m = 0;
  int tile_n = 0;
  int tile_k = 0;
  int subgroup_m = 0;  ///< A subgroup's share of the tile is subgroup_m x subgroup_n.
  int subgroup_n = 0;
};

/// How the lanes of a subgroup hold an instruction's blocks. kernels::InstructionLayout explains
/// each member.
struct LaneLayout {
  int subgroup_size;
  int block_m, block_n, block_k;
  int a_lane_rows, a_run, b_lane_rows, b_run;
  int c_element_step, c_lane_step;
};

/// A row of a vendor's table.
struct MatrixInstruction {
  const kernels::KernelOf<kernels::MatrixUnitArguments>* kernel;
  Constant name;  ///< The enumerator by which the kernel knows it.
  Format factors;
  LaneLayout layout;
  double speedup;  ///< Its peak, over that of the chip's plain multiply-adds in the same sums.
  std::span<const MatrixUnitShape> shapes;  ///< From the smallest.
};

constexpr Index group_size(const MatrixUnitShape& shape, const MatrixInstruction& instruction) {
  return Index{shape.tile_m / shape.subgroup_m} * (shape.tile_n / shape.subgroup_n) *
         instruction.layout.subgroup_size;
}

/// As STAGE_SIZE in the kernel.
constexpr Index local_bytes(const MatrixUnitShape& shape, Format factors) {
  return (shape.tile_m + shape.tile_n) *
         ((shape.tile_k + 1) * element_bytes(factors) + kPacketBytes);
}

/// The products on one vendor's matrix units.
class MatrixUnitBackend final : public Backend {
 public:
  /// Gives the vendor's instructions that a device has, which for most devices is none.
  using Table = std::span<const MatrixInstruction> (*)(const DeviceFacts& device);

  explicit constexpr MatrixUnitBackend(Table table) : table_(table) {}

  /// Null if the device has none for such factors.
  [[nodiscard]] const MatrixInstruction* instruction_for(const DeviceFacts& device,
                                                         Format factors) const {
    for (const MatrixInstruction& instruction : table_(device)) {
      if (instruction.factors == factors &&
          instruction.layout.subgroup_size == device.subgroup_size)
        return &instruction;
    }
    return nullptr;
  }

  [[nodiscard]] Candidate choose(const PlanBuilder& plan,
                                 const GemmProblem& problem) const override {
    const Target& target = plan.target();
    if (table_(target.device).empty()) return {};
    const Format format = problem.a.format;
    const MatrixInstruction* instruction = instruction_for(target.device, format);
    if (instruction == nullptr || problem.b.format != format ||
        accumulator_of(problem) != accumulator_of(format)) {
      return {.reason = "the matrix unit has no instruction for these types"};
    }
    if (!allows(target, *instruction->kernel, format))
      return {.reason = "vendor kernels are off, or the matrix unit's has failed"};
    const Parameters* given = tuned(target, TunedKernel::kGemmMatrixUnit, problem);
    if (given == nullptr && (tuned(target, TunedKernel::kGemmTiled, problem) != nullptr ||
                             tuned(target, TunedKernel::kGemmRegisters, problem) != nullptr)) {
      return {.reason = "the profile prefers a portable kernel"};
    }

    const ProductTraffic traffic(problem, target.device);
    Candidate best{.reason = "the device's limits allow the matrix unit no tile"};
    for (const MatrixUnitShape& shape : instruction->shapes) {
      if (group_size(shape, *instruction) > target.device.max_group_size ||
          local_bytes(shape, format) > target.device.local_bytes) {
        continue;
      }
      const bool is_given = given != nullptr && *given == Parameters{shape.tile_m, shape.tile_n};
      if (is_given) best = {};
      const CostedShape costed_shape = costed(shape, *instruction, problem);
      TileCost(problem, traffic, costed_shape, kTiledCosts, target)
          .improve(best,
                   {.shape = std::bit_cast<Parameters>(shape),
                    .reason = is_given ? kTunedReason : "the chip has a matrix unit for this type"},
                   plan, problem);
      if (is_given) {
        best.cycles = 0;  // It was timed, which no estimate overrules.
        break;
      }
    }
    return best;
  }

  [[nodiscard]] bool plan(PlanBuilder plan, const GemmProblem& problem, const Candidate& candidate,
                          double /*spare_cycles*/) const override {
    const auto shape = std::bit_cast<MatrixUnitShape>(candidate.shape);
    const MatrixInstruction& instruction = *instruction_for(plan.device(), problem.a.format);
    const LaneLayout& layout = instruction.layout;
    const SplitK split(plan, problem, candidate.slices, shape.tile_k);
    if (!split.fits) return false;
    const GemmProblem& product = split.product();
    const Index packet = kPacketBytes / element_bytes(product.a);
    const Index tiles = tile_count(product.c, shape.tile_m, shape.tile_n);
    plan.add(
        {*instruction.kernel,
         {group_size(shape, instruction), tiles * item_count(product.c.batch), split.slices.count},
         {.product = product_arguments(
              product, split.slices, factor_layout(product.a, product.a_form, packet),
              factor_layout(transpose(product.b), product.b_form, packet), Access::kStrided),
          .lanes = packet,
          .instruction = instruction.name,
          .layout = {.subgroup_size = layout.subgroup_size,
                     .block_m = layout.block_m,
                     .block_n = layout.block_n,
                     .block_k = layout.block_k,
                     .a_lane_rows = layout.a_lane_rows,
                     .a_run = layout.a_run,
                     .b_lane_rows = layout.b_lane_rows,
                     .b_run = layout.b_run,
                     .c_element_step = layout.c_element_step,
                     .c_lane_step = layout.c_lane_step},
          .tile_m = shape.tile_m,
          .tile_n = shape.tile_n,
          .tile_k = shape.tile_k,
          .subgroup_m = shape.subgroup_m,
          .subgroup_n = shape.subgroup_n,
          .batch = batching_of(product, tiles)}});
    split.finish(plan);
    return true;
  }

  [[nodiscard]] bool is_unproven() const override { return true; }

 private:
  static CostedShape costed(const MatrixUnitShape& shape, const MatrixInstruction& instruction,
                            const GemmProblem& problem) {
    constexpr Index kResidentItems = 512;
    const Format accumulator = accumulator_of(problem);
    const Index items = group_size(shape, instruction);
    const Index area = Index{shape.tile_m} * shape.tile_n;
    const Index staged = Index{shape.tile_m + shape.tile_n} * shape.tile_k;
    return {.geometry = {.tiles = tile_count(problem.c, shape.tile_m, shape.tile_n) *
                                  item_count(problem.c.batch),
                         .step = shape.tile_k,
                         .sum_bytes = area * element_bytes(accumulator)},
            .rows = shape.tile_m,
            .cols = shape.tile_n,
            .group_size = items,
            .resident_groups = std::max<Index>(kResidentItems / items, 1),
            .math_cycles = as_double(area * shape.tile_k) * multiply_add_cycles(accumulator) /
                           instruction.speedup,
            .staged_bytes = as_double(staged * element_bytes(problem.a))};
  }

  Table table_;
};

}  // namespace clblast::inline v1::detail
