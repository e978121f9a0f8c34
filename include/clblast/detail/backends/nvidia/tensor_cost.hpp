#pragma once

#include <clblast/detail/backends/nvidia/tensor_pack.hpp>
#include <clblast/detail/backends/tile_cost.hpp>

namespace clblast::inline v1::detail::nvidia {

// The tensor cores' part of the cost model, and the search for a shape's best height and split.

inline constexpr KernelCosts kWgmmaCosts{.launch = 6520,
                                         .copied_byte = 1 / 100.0,
                                         .misaligned_byte = 1 / 131.0,
                                         .single_load = 0,
                                         .stored_byte = 1 / 34.1,
                                         .tile = 1040,
                                         .step_latency = 0,
                                         .tile_latency = 0,
                                         .accumulator_latency = 15.5};
inline constexpr KernelCosts kMmaCosts{.launch = 1790,
                                       .copied_byte = 1 / 84.0,
                                       .misaligned_byte = 1 / 69.3,
                                       .single_load = 1 / 19.5,
                                       .stored_byte = 1 / 42.5,
                                       .tile = 74,
                                       .step_latency = 297,
                                       .tile_latency = 5040,
                                       .accumulator_latency = 0};
inline constexpr KernelCosts kDoubleMmaCosts{.launch = 3840,
                                             .copied_byte = 1 / 94.3,
                                             .misaligned_byte = 1 / 57.9,
                                             .single_load = 0,
                                             .stored_byte = 1 / 68.3,
                                             .tile = 70,
                                             .step_latency = 46,
                                             .tile_latency = 2680,
                                             .accumulator_latency = 46.5};

/// Finds the cheapest way to compute one product with the shapes that it is shown.
class TensorSearch {
 public:
  TensorSearch(const PlanBuilder& plan, const GemmProblem& problem)
      : plan_(plan),
        problem_(problem),
        factors_(factors_of(problem)),
        traffic_(problem, plan.device()) {}

  /// Whether the shape could be cheaper than the best so far. This is far quicker than `consider`.
  [[nodiscard]] bool may_improve(const TensorShape& shape) const {
    const double steps =
        as_double(traffic_.depth) / as_double(tile_depth(shape, problem_.a.format));
    const double area = as_double(std::max<Index>(problem_.c.rows, shape.rows / 2)) *
                        as_double(std::max<Index>(problem_.c.cols, shape.cols));
    const double tiles = area * as_double(item_count(problem_.c.batch)) /
                         (shape.rows * shape.cols) / (problem_.c.structure.is_triangle ? 2 : 1);
    const KernelCosts& costs = costs_of(shape);
    const double step_cycles =
        std::max(math_cycles(shape), staged_bytes(shape) * costs.copied_byte);
    return costs.launch + costs.tile_latency + costs.tile +
               tiles * steps * step_cycles / as_double(plan_.device().compute_units) <
           best.cycles;
  }

  void consider(TensorShape shape, const char* reason) {
    const double packing = packing_cycles(shape);
    if (packing > 0 && is_grouped(problem_)) return;  // Only the product's kernels find a strip.
    if (!varies_height(shape, problem_)) return consider_height(shape, reason, packing, true);

    // The tiles are made equally high. More and lower ones can also fill the last wave, with no
    // split.
    const Index rows = problem_.c.rows;
    const Index units = plan_.device().compute_units;
    const Index across = ceil_div(problem_.c.cols, shape.cols) * item_count(problem_.c.batch);
    const Index fewest_down = ceil_div(rows, shape.rows);
    const auto unused_rows = [&](Index tiles_down) {
      const Index height = round_up(ceil_div(rows, tiles_down), kHeightStep);
      return shape.rows - static_cast<int>(std::max<Index>(height, shape.rows / 2 + kHeightStep));
    };
    const int when_equal = unused_rows(fewest_down);
    const int when_filling = unused_rows(round_up(fewest_down * across, units) / across);
    shape.unused_rows = when_filling;
    if (when_filling != when_equal) consider_height(shape, reason, packing, false);
    shape.unused_rows = when_equal;
    consider_height(shape, reason, packing, true);
  }

  Candidate best{.reason = "no kernel for tensor cores can run"};

 private:
  [[nodiscard]] const KernelCosts& costs_of(const TensorShape& shape) const {
    if (is_wgmma(shape)) return kWgmmaCosts;
    return needs_fp64(problem_.a.format) ? kDoubleMmaCosts : kMmaCosts;
  }

  [[nodiscard]] double math_cycles(const TensorShape& shape) const {
    const double rate = shape.instruction->rate / (has_full_tensor_cores(plan_.device()) ? 1 : 3);
    const int products = terms(shape) > 1 ? 6 : 1;
    return products * shape.depth_bytes * (shape.rows - shape.unused_rows) * shape.cols / rate;
  }

  static double staged_bytes(const TensorShape& shape) {
    return as_double(terms(shape) * shape.depth_bytes *
                     (shape.rows - shape.unused_rows + shape.cols));
  }

  [[nodiscard]] double packing_cycles(const TensorShape& shape) const {
    constexpr double kPackingRate = 700;  // Packed bytes per cycle, on the whole chip.
    double cycles = 0;
    for (const TensorFactor& factor : factors_) {
      const Index bytes = packed_bytes(factor, shape, factor.matrix.rows, factor.matrix.cols,
                                       item_count(problem_.c.batch));
      if (bytes > 0) cycles += kLaunchCycles + as_double(bytes) / kPackingRate;
    }
    return cycles;
  }

  /// The model gives the square tile, with its three warpgroups of consumers, a tenth less time
  /// than a tall one. In a long run of products of many waves, where the chip is at its power
  /// limit, it took a tenth more.
  [[nodiscard]] double throttled_cycles(const TensorShape& shape,
                                        const TileGeometry& geometry) const {
    constexpr double kManyWaves = 8;
    constexpr double kShareOfMath = 0.25;
    const double waves = as_double(geometry.tiles) / as_double(plan_.device().compute_units);
    if (!is_wgmma(shape) || shape.cols <= 128 || waves <= kManyWaves) return 0;
    return kShareOfMath * waves * as_double(ceil_div(traffic_.depth, geometry.step)) *
           math_cycles(shape);
  }

  void consider_height(const TensorShape& shape, const char* reason, double packing,
                       bool may_split) {
    constexpr double kLowerTileCost = 1.05;  // Its instructions read as much of B for less work.
    const Format format = problem_.a.format;
    const TileGeometry geometry = geometry_of(problem_, shape);
    CostedShape costed{
        .geometry = geometry,
        .rows = tile_rows(shape, format),
        .cols = shape.cols,
        .group_size = group_size(shape),
        .resident_groups = resident_groups(shape, format, plan_.device()),
        .math_cycles = math_cycles(shape) * (shape.unused_rows > 0 ? kLowerTileCost : 1),
        .staged_bytes = staged_bytes(shape),
        .extra_cycles = packing + throttled_cycles(shape, geometry),
        .is_persistent = is_wgmma(shape)};
    // The slices of a last wave would take scratch from the packed panels, and so add to those.
    if (packing > 0 && geometry.tiles > 2 * plan_.device().compute_units) may_split = false;
    ProductTraffic traffic = traffic_;
    if (packing > 0) {
      traffic.a = traffic.b = {.along_k = true, .misaligned = 0, .has_packets = true};
    } else if (!traffic.a.along_k && shape.unused_rows % 64 != 0) {
      // Across k, TMA loads whole blocks of 64 rows, and the tiles start within cache lines.
      costed.staged_bytes += shape.unused_rows % 64 * shape.depth_bytes;
      traffic.a.misaligned =
          std::max(traffic.a.misaligned, ProductTraffic::misaligned_share(2 * costed.rows));
    }
    TileCost(problem_, traffic, costed, costs_of(shape), plan_.target())
        .improve(best, {.shape = parameters_of(shape), .reason = reason}, plan_, problem_,
                 may_split);
  }

  const PlanBuilder& plan_;
  const GemmProblem& problem_;
  TensorFactors factors_;
  ProductTraffic traffic_;
};

}  // namespace clblast::inline v1::detail::nvidia
