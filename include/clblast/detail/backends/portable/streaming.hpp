#pragma once

#include <algorithm>
#include <bit>

#include <clblast/detail/backends/tile_schedule.hpp>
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

/// The product with a few columns, for GPUs.
class StreamingBackend final : public Backend {
 public:
  [[nodiscard]] Candidate choose(const PlanBuilder&, const GemmProblem&) const override {
    return {};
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
};

inline constexpr StreamingBackend kStreamingBackend{};

}  // namespace clblast::inline v1::detail
