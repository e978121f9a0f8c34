#pragma once

#include <algorithm>
#include <optional>

#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/arguments.hpp>
#include <clblast/detail/plan/device_facts.hpp>
#include <clblast/detail/plan/gemm_problem.hpp>
#include <clblast/detail/plan/gemm_variant.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/plan/product_launch.hpp>
#include <clblast/kernels/gemm_packed.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

constexpr Index lanes(const PanelShape& shape, ElementType input) {
  return shape.vector_bytes / real_bytes(compute_type(input));
}

constexpr Index panel_rows(const PanelShape& shape, ElementType input) {
  return Index{2} * shape.vector_bytes / compute_bytes(input);
}

/// Parts of a workspace start on a page, and so on a cache line and a vector.
inline constexpr Index kWorkspaceAlignment = 4096;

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

/// Equal blocks, a whole number of them per worker, in the grid that packs least.
inline Blocking divide_among(Index workers, const GemmProblem& problem, const PanelShape& shape,
                             Index slice_depth) {
  // Packing an element takes as long as this many multiply-adds.
  constexpr Index kPackingCost = 16;
  const Index m = problem.c.rows;
  const Index n = problem.c.cols;

  Blocking best;
  Index best_cost = kMaxIndex;
  for (Index down = 1; down <= workers; ++down) {
    if (workers % down != 0) continue;
    const Index blocks_down = round_up(ceil_div(m, shape.largest_block), down);
    const Index blocks_across = round_up(ceil_div(n, shape.largest_block), workers / down);
    const Index rows = round_up(ceil_div(m, blocks_down), panel_rows(shape, problem.input));
    const Index cols = round_up(ceil_div(n, blocks_across), shape.panel_cols);
    const Index blocks = ceil_div(m, rows) * ceil_div(n, cols);
    const Index cost = ceil_div(blocks, workers) * (rows * cols + kPackingCost * (rows + cols));
    if (cost < best_cost) {
      best_cost = cost;
      best = {.workers = std::min(workers, blocks), .rows = rows, .cols = cols};
    }
  }

  const auto bytes = [&](Index elements) {
    return round_up(elements * compute_bytes(problem.input), kWorkspaceAlignment);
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
  launch.groups[0] = blocking.workers;
  return launch;
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
