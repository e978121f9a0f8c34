#pragma once

#include <algorithm>
#include <optional>

#include <clblast/detail/backends/product_launch.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/kernels/product/gemm_packed.hpp>

namespace clblast::inline v1::detail {

constexpr Index lanes(const PanelShape& shape, ElementType input) {
  return shape.vector_bytes / real_bytes(compute_type(input));
}

/// How the cores divide one slice of a product, and the workspace that each needs.
struct Blocking {
  Index workers = 1;
  Index rows = 0;
  Index cols = 0;
  Index step_depth = 0;
  Index a_bytes = 0;
  Index b_bytes = 0;
  Index sums_bytes = 0;
};

constexpr Index workspace_bytes(const Blocking& blocking) {
  return blocking.a_bytes + blocking.b_bytes + blocking.sums_bytes;
}

/// Equal blocks, a whole number of them per worker, in the grid that packs least. Blocks of a
/// triangle are not equal work, so it is cut into pairs of a long and a short strip.
inline Blocking divide_among(Index all_workers, const GemmProblem& problem, const PanelShape& shape,
                             Index slice_depth) {
  // Packing an element takes as long as this many multiply-adds.
  constexpr Index kPackingCost = 16;
  const Index m = problem.c.rows;
  const Index n = problem.c.cols;
  const Index count = item_count(problem.c.batch);
  const Index workers = ceil_div(all_workers, count);
  const bool is_triangle = problem.c.structure.is_triangle;

  Blocking best;
  double best_cost = kProhibitiveCost;
  for (Index down = 1; down <= (is_triangle ? 1 : workers); ++down) {
    if (workers % down != 0) continue;
    const Index across = is_triangle && workers > 1 ? 2 * workers : workers / down;
    const Index blocks_down = round_up(ceil_div(m, shape.largest_block), down);
    const Index blocks_across = round_up(ceil_div(n, shape.largest_block), across);
    const Index rows = round_up(ceil_div(m, blocks_down), panel_rows(shape, problem.input));
    const Index cols = round_up(ceil_div(n, blocks_across), shape.panel_cols);
    const Index blocks = ceil_div(m, rows) * ceil_div(n, cols);
    // The busiest of p equal shares of a triangle has 2 - 1 / p times the mean.
    Index uneven_shares = problem.a_form == Form::kTriangular ? down : 1;
    if (problem.b_form == Form::kTriangular) uneven_shares = across;
    const double cost = static_cast<double>(ceil_div(blocks, workers) *
                                            (rows * cols + kPackingCost * (rows + cols))) *
                        (2 - 1 / static_cast<double>(uneven_shares));
    if (cost < best_cost) {
      best_cost = cost;
      best = {.workers = std::min(all_workers, count * blocks), .rows = rows, .cols = cols};
    }
  }

  const auto bytes = [&](Index elements) {
    return round_up(elements * compute_bytes(problem.input), kScratchAlignment);
  };
  const Index steps = ceil_div(slice_depth, shape.step_depth);
  best.step_depth = ceil_div(slice_depth, steps);
  best.a_bytes = bytes(std::min<Index>(best.rows, shape.pack_rows) * best.step_depth);
  best.b_bytes = bytes(best.cols * best.step_depth);
  best.sums_bytes = steps > 1 ? bytes(best.rows * best.cols) : 0;
  return best;
}

/// The fastest blocking whose workspaces fit in `bytes`, if any does.
inline std::optional<Blocking> fit_blocking(const GemmProblem& problem, PanelShape shape,
                                            Index slice_depth, Index workers, Index bytes) {
  constexpr int kSmallestBlock = 32;
  while (workers > 0) {
    const Blocking blocking = divide_among(workers, problem, shape, slice_depth);
    if (blocking.workers * workspace_bytes(blocking) <= bytes) return blocking;
    if (shape.largest_block > kSmallestBlock) {
      shape.largest_block /= 2;
    } else {
      workers /= 2;
    }
  }
  return std::nullopt;
}

/// The workspaces start `workspace_offset` bytes into the scratch buffer.
inline Launch packed_launch(const GemmProblem& problem, const PanelShape& shape, Index slice_depth,
                            const Blocking& blocking, Index workspace_offset) {
  Launch launch = product_launch(kernels::kGemmPacked, problem, slice_depth, 0);
  define(launch, {{"LANES", static_cast<int>(lanes(shape, problem.input))},
                  {"PANEL_COLS", shape.panel_cols},
                  {"PACK_ROWS", shape.pack_rows}});
  pass(launch, {blocking.rows, blocking.cols, blocking.step_depth});
  pass(launch, kScratch);
  pass(launch, {workspace_offset, workspace_bytes(blocking), blocking.a_bytes,
                blocking.a_bytes + blocking.b_bytes});
  pass_batch(launch, problem,
             ceil_div(problem.c.rows, blocking.rows) * ceil_div(problem.c.cols, blocking.cols));
  launch.groups[0] = blocking.workers;
  return launch;
}

}  // namespace clblast::inline v1::detail
