#pragma once

#include <clblast/detail/backends/nvidia/tensor_pack.hpp>
#include <clblast/detail/backends/tile_cost.hpp>

namespace clblast::inline v1::detail::nvidia {

// The tensor cores' part of the cost model, and the search for a shape's best height and split.

inline constexpr KernelCosts kWgmmaCosts{.launch = 6560,
                                         .copied_byte = 1 / 163.0,
                                         .misaligned_byte = 1 / 129.0,
                                         .single_load = 0,
                                         .stored_byte = 1 / 71.6,
                                         .tile = 544,
                                         .step_latency = 94,
                                         .tile_latency = 0,
                                         .accumulator_latency = 12.7};
inline constexpr KernelCosts kMmaCosts{.launch = 4820,
                                       .copied_byte = 1 / 58.9,
                                       .misaligned_byte = 1 / 192.0,
                                       .single_load = 1 / 12.3,
                                       .stored_byte = 1 / 42.5,
                                       .tile = 28,
                                       .step_latency = 261,
                                       .tile_latency = 2010,
                                       .accumulator_latency = 0};
inline constexpr KernelCosts kDoubleMmaCosts{.launch = 2890,
                                             .copied_byte = 1 / 63.5,
                                             .misaligned_byte = 1 / 72.2,
                                             .single_load = 0,
                                             .stored_byte = 1 / 212.0,
                                             .tile = 451,
                                             .step_latency = 68,
                                             .tile_latency = 81,
                                             .accumulator_latency = 123};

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
    // If A runs across k, a height that is no multiple of TMA's box would make the tiles start
    // within cache lines, and load some of their neighbours' rows.
    const bool is_across_k = packing == 0 && !traffic_.a.along_k;
    const Index step = is_across_k && fewest_down > 1 ? kBoxRows : kHeightStep;
    const auto unused_rows = [&](Index tiles_down) {
      const Index height = std::max<Index>(ceil_div(rows, tiles_down), shape.rows / 2 + 1);
      return shape.rows - static_cast<int>(round_up(height, step));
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
  /// TMA stores C in boxes of this many rows, and loads a factor that runs across k in them too.
  static constexpr int kBoxRows = 64;

  [[nodiscard]] const KernelCosts& costs_of(const TensorShape& shape) const {
    if (is_wgmma(shape)) return kWgmmaCosts;
    return needs_fp64(problem_.a.format) ? kDoubleMmaCosts : kMmaCosts;
  }

  [[nodiscard]] double math_cycles(const TensorShape& shape) const {
    const double rate = shape.instruction->rate / (has_full_tensor_cores(plan_.device()) ? 1 : 3);
    const int products = terms(shape) > 1 ? 6 : 1;
    return products * shape.depth_bytes * (shape.rows - shape.unused_rows) * shape.cols / rate;
  }

  /// TMA loads no more columns than B has.
  [[nodiscard]] double staged_bytes(const TensorShape& shape) const {
    const Index cols = is_wgmma(shape) ? std::min<Index>(shape.cols, problem_.c.cols) : shape.cols;
    return as_double(terms(shape) * shape.depth_bytes * (shape.rows - shape.unused_rows + cols));
  }

  /// A short ring of stages hides only a part of the time that TMA's loads take to arrive.
  [[nodiscard]] double stall_cycles(const TensorShape& shape) const {
    constexpr double kCacheLatency = 670;
    constexpr double kMemoryLatency = 1070;  // More for a load that misses the cache.
    if (!is_wgmma(shape)) return 0;
    const double in_flight = shape.stages - 1;
    return (kCacheLatency + traffic_.uncached * kMemoryLatency) / (in_flight * in_flight);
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

  /// Whether the launch has so many waves of wgmma that the chip runs at its power limit.
  [[nodiscard]] bool is_throttled(const TensorShape& shape, const TileGeometry& geometry) const {
    constexpr Index kManyWaves = 8;
    return is_wgmma(shape) && geometry.tiles > kManyWaves * plan_.device().compute_units;
  }

  /// A penalty for the square tile, with its three warpgroups of consumers. The model was fitted to
  /// short runs, and at the power limit that tile takes about a tenth longer than a tall one.
  [[nodiscard]] double throttled_cycles(const TensorShape& shape,
                                        const TileGeometry& geometry) const {
    constexpr double kShareOfMath = 0.3;
    if (!is_throttled(shape, geometry) || shape.cols <= 128) return 0;
    const double waves = as_double(geometry.tiles) / as_double(plan_.device().compute_units);
    return kShareOfMath * waves * as_double(ceil_div(traffic_.depth, geometry.step)) *
           math_cycles(shape);
  }

  void consider_height(const TensorShape& shape, const char* reason, double packing,
                       bool may_split) {
    // The rest of a tile, past its last whole box, costs this much more for each column.
    constexpr double kPartOfBoxCycles = 5.5;
    const bool ends_within_box = shape.unused_rows % kBoxRows != 0;
    const Format format = problem_.a.format;
    const TileGeometry geometry = geometry_of(problem_, shape);
    CostedShape costed{.geometry = geometry,
                       .rows = tile_rows(shape, format),
                       .cols = shape.cols,
                       .group_size = group_size(shape),
                       .resident_groups = resident_groups(shape, format, plan_.device()),
                       .math_cycles = math_cycles(shape),
                       .staged_bytes = staged_bytes(shape),
                       .extra_cycles = packing + throttled_cycles(shape, geometry),
                       .stall_cycles = stall_cycles(shape),
                       .tile_cycles = ends_within_box ? kPartOfBoxCycles * shape.cols : 0,
                       .is_persistent = is_wgmma(shape)};
    // The slices of a last wave would take scratch from the packed panels, and so add to those.
    if (packing > 0 && geometry.tiles > 2 * plan_.device().compute_units) may_split = false;
    // At the power limit, energy sets the time, and evening out the last wave saves none.
    if (is_throttled(shape, geometry)) may_split = false;
    ProductTraffic traffic = traffic_;
    if (packing > 0) {
      traffic.a = traffic.b = {.along_k = true, .misaligned = 0, .has_packets = true};
    } else if (!traffic.a.along_k) {
      // Across k, TMA loads the whole of a tile's last box.
      costed.staged_bytes += shape.unused_rows % kBoxRows * shape.depth_bytes;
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
