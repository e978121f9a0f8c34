#pragma once

#include <algorithm>
#include <bit>

#include <clblast/detail/backends/tile_cost.hpp>
#include <clblast/kernels/product/gemm_stream.hpp>

namespace clblast::inline v1::detail {

/// The shape of gemm_stream. Sizes are powers of two, and all but the last are compiled in.
struct StreamShape {
  int group_size = 0;
  int item_rows = 0;  ///< A work-item loads item_rows x item_depth elements of A in each step.
  int item_depth = 0;
  int item_cols = 0;   ///< At least the columns of C.
  int items_deep = 0;  ///< How many work-items stand side by side along k.
};

constexpr Index tile_rows(const StreamShape& shape) {
  return Index{shape.group_size} / shape.items_deep * shape.item_rows;
}

constexpr TileGeometry geometry_of(const GemmProblem& problem, const StreamShape& shape) {
  return {.tiles = ceil_div(problem.c.rows, tile_rows(shape)) * item_count(problem.c.batch),
          .step = Index{shape.items_deep} * shape.item_depth,
          .sum_bytes = element_bytes(accumulator_of(problem)) * shape.group_size,
          .teams = shape.group_size};
}

/// The most columns that gemm_stream takes. With more, the arithmetic needs a tile's reuse.
inline constexpr Index kMostStreamedColumns = 4;

inline constexpr int kStreamGroupSize = 128;

/// The shape with the fewest work-items along k that read A at full speed.
inline StreamShape shallowest_stream_shape(const GemmProblem& problem) {
  const Matrix& a = problem.a;
  const int packet = static_cast<int>(kPacketBytes / element_bytes(a));
  const int elements = std::min(32, 8 * packet);  // Each work-item has so many in flight.
  const int item_cols = problem.c.cols == 1 ? 1 : static_cast<int>(kMostStreamedColumns);
  if (runs_down_columns(a)) {
    // 32 neighbours read one run of memory if the matrix has runs that long.
    const Index items_down = std::min<Index>(ceil_power_of_two(ceil_div(a.rows, packet)), 32);
    return {kStreamGroupSize, packet, elements / packet, item_cols,
            kStreamGroupSize / static_cast<int>(items_down)};
  }
  // The same holds along k. A large matrix is read faster still in fewer and longer runs, so long
  // rows take more work-items, each of which keeps four steps, and wide elements take fewer rows.
  const int item_rows = element_bytes(a) >= 8 ? 2 : std::min(4, elements / packet);
  const int item_depth = elements / item_rows;
  const Index lone_steps = ceil_div(a.cols, item_depth);
  const Index items_deep = std::max(std::min<Index>(lone_steps / 2, 32), lone_steps / 4);
  return {kStreamGroupSize, item_rows, item_depth, item_cols,
          static_cast<int>(floor_power_of_two(std::clamp<Index>(items_deep, 4, kStreamGroupSize)))};
}

/// A split of k takes as long as this many steps.
inline constexpr Index kStepsPerSplit = 5;

/// Whether a tile of that many rows can be split along k: each work-item adds up one element.
constexpr bool can_split_tile(const GemmProblem& problem, Index rows) {
  return rows * problem.c.cols <= kStreamGroupSize;
}

/// Whether the matrix is so large that little of it stays in the cache until the next call.
constexpr bool is_uncached(const Matrix& a) {
  constexpr double kMostUncached = 0.75;
  return uncached_share(all_elements(a) * as_double(element_bytes(a))) > kMostUncached;
}

/// The fewest work-items that may stand side by side down a column of A.
inline Index least_items_down(const GemmProblem& problem, const StreamShape& shape) {
  const Matrix& a = problem.a;
  if (!runs_down_columns(a)) return 1;
  // A tile with all of the rows reads whole columns, one after another, which is the fastest way to
  // read from memory.
  if (a.rows <= tile_rows(shape) && is_uncached(a) && can_split_tile(problem, tile_rows(shape)))
    return shape.group_size / shape.items_deep;
  // Without packets, each load of eight work-items would use a fraction of a cache line.
  const bool has_packets =
      factor_layout(a, Form::kPlain, kPacketBytes / element_bytes(a)).access == Access::kPackets;
  if (!has_packets && can_split_tile(problem, Index{16} * shape.item_rows)) return 16;
  // With packets, eight read a whole line. Half a line is only worth it for narrow elements, and
  // only if that avoids a split, or allows one.
  const bool avoids_split =
      ceil_div(a.cols, shape.item_depth) <= kStepsPerSplit * kStreamGroupSize / 4;
  const bool allows_split = !can_split_tile(problem, Index{8} * shape.item_rows);
  return element_bytes(a) < 4 && (avoids_split || allows_split) ? 4 : 8;
}

/// The grid of work-items and the split of k that fill the GPU. Work-groups that are deeper along k
/// are more in number, but read shorter runs of a column-major A, and take longer to add their
/// sums.
inline Candidate streaming_candidate(const PlanBuilder& plan, const GemmProblem& problem) {
  constexpr Index kGroupsPerUnit = 8;
  const Matrix& a = problem.a;
  StreamShape shape = shallowest_stream_shape(problem);
  const Index wanted_groups = kGroupsPerUnit * plan.device().compute_units;
  // For a work-item that had all of k.
  const Index lone_steps = ceil_div(a.cols, shape.item_depth);
  const Index most_deep = kStreamGroupSize / least_items_down(problem, shape);
  const auto groups = [&] { return geometry_of(problem, shape).tiles; };
  while (shape.items_deep < std::min(most_deep, lone_steps / 2 + 1) &&
         2 * groups() <= wanted_groups)
    shape.items_deep *= 2;

  const Index steps = ceil_div(lone_steps, shape.items_deep);
  Index slices = std::min(wanted_groups / groups(), steps / 2);
  const Index saved_steps = steps - steps * groups() / wanted_groups;
  if (slices < 2 || saved_steps <= kStepsPerSplit || !can_split_tile(problem, tile_rows(shape)) ||
      split_bytes(plan, problem, geometry_of(problem, shape), slices, 0) > plan.scratch_left()) {
    slices = 1;
  }
  return {.shape = std::bit_cast<Parameters>(shape),
          .slices = slices,
          .reason = "the product has so few columns that it only streams its matrix",
          .longest_sum = ceil_div(steps, slices) * shape.item_depth};
}

/// Whether the loads of A tell the cache that it is read only once. That only pays if no other
/// work-group needs the rest of a cache line. A matrix of narrow elements is usually one of a
/// model's many layers, but a solver multiplies by the same wide one again and again, and gains if
/// the cache can keep it.
inline bool evicts_first(const Target& target, const Matrix& a, const StreamShape& shape) {
  if (target.device.compute_capability == 0 || target.vendor_kernels == VendorKernels::kNone)
    return false;
  if (runs_down_columns(a)) return a.rows <= tile_rows(shape) && is_uncached(a);
  return element_bytes(a) < 4 || is_uncached(a);
}

/// The product with a few columns, or a few rows, for GPUs.
class StreamingBackend final : public Backend {
 public:
  [[nodiscard]] Candidate choose(const PlanBuilder& plan, const GemmProblem& given) const override {
    const DeviceFacts& device = plan.device();
    if (std::min(given.c.rows, given.c.cols) > kMostStreamedColumns || is_cpu(device)) return {};
    const GemmProblem problem = with_fewest_columns(given);
    if (!is_plain(problem) || is_tuned(plan.target(), given) || device.loop_limit > 0 ||
        problem.c.rows < kLeastSize || problem.a.cols < kLeastSize ||
        !allows(plan.target(), kernels::kGemmStream, given.a.format)) {
      return {};
    }
    Candidate candidate = streaming_candidate(plan, problem);
    const auto shape = std::bit_cast<StreamShape>(candidate.shape);
    const Index local_bytes = element_bytes(accumulator_of(problem)) * shape.group_size *
                              (shape.item_cols * shape.item_rows + 1);
    if (shape.group_size > device.max_group_size || local_bytes > device.local_bytes) return {};

    // With one column nothing is faster. With more, narrow elements leave too little time for each.
    const double arithmetic = as_double(shape.item_cols) / as_double(element_bytes(problem.a));
    candidate.cycles = shape.item_cols == 1
                           ? 0
                           : kLaunchCycles / 2 + ProductTraffic(problem, device).memory_cycles *
                                                     std::max(1.0, arithmetic);
    return candidate;
  }

  [[nodiscard]] bool plan(PlanBuilder plan, const GemmProblem& given, const Candidate& candidate,
                          double /*spare_cycles*/) const override {
    const GemmProblem problem = with_fewest_columns(given);
    const auto shape = std::bit_cast<StreamShape>(candidate.shape);
    const TileSchedule schedule(plan, problem, geometry_of(problem, shape), candidate);
    if (!schedule.fits) return false;
    const GemmProblem& product = schedule.product();
    const Index packet = kPacketBytes / element_bytes(product.a);
    plan.add({kernels::kGemmStream,
              schedule.grid(shape.group_size),
              {.product = product_arguments(
                   product, schedule.slices, factor_layout(product.a, Form::kPlain, packet),
                   factor_layout(transpose(product.b), Form::kPlain, packet), Access::kStrided),
               .uses_byte_dots = uses_byte_dots(plan.target(), product),
               .evicts_first = evicts_first(plan.target(), product.a, shape),
               .group_size = shape.group_size,
               .packet = packet,
               .item_rows = shape.item_rows,
               .item_depth = shape.item_depth,
               .item_cols = shape.item_cols,
               .log_items_deep = std::countr_zero(static_cast<unsigned>(shape.items_deep)),
               .schedule = schedule.arguments(),
               .batch = batching_of(product, ceil_div(product.c.rows, tile_rows(shape)))}});
    schedule.finish(plan);
    return true;
  }

 private:
  static constexpr Index kLeastSize = 16;  // A smaller matrix would leave most work-items idle.
};

inline constexpr StreamingBackend kStreamingBackend{};

}  // namespace clblast::inline v1::detail
