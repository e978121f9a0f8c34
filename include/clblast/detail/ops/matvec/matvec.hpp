#pragma once

#include <algorithm>

#include <clblast/detail/backends/backends.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/ops/matvec/matvec_choice.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/matvec/matvec_combine.hpp>
#include <clblast/kernels/matvec/matvec_direct.hpp>
#include <clblast/kernels/matvec/matvec_tiled.hpp>

namespace clblast::inline v1::detail {

constexpr MatvecSums sums_of(const MatvecProblem& problem) {
  const Matrix& a = problem.a;
  const bool by_columns = runs_down_columns(a);
  const Index count = item_count(problem.y.batch);
  if (problem.symmetry == Symmetry::kNone)
    return {by_columns ? a : transpose(a), by_columns, !by_columns, count};
  const bool is_hermitian = problem.symmetry == Symmetry::kHermitian;
  return {off_diagonal(by_columns ? a : mirrored(a, is_hermitian)), true, true, count};
}

/// Folding takes registers that the inner loop would miss, so it is a variant for long sums alone.
/// Only a CPU's row sums, which are in memory, always fold. A tile that gives both kinds of sum is
/// never long.
constexpr bool folds_sums(const MatvecSums& sums, const MatvecVariant& variant,
                          const DeviceFacts& device) {
  if (sums.of_rows && sums.of_columns) return false;
  if (sums.of_rows && variant.kernel == MatvecKernel::kDown) return true;
  // The accumulators that share one sum. A single work-item keeps a column's sum in each lane.
  Index accumulators = variant.group_size / variant.items_down;
  if (sums.of_columns) {
    accumulators =
        variant.group_size == 1 ? column_chunk(sums.stored.format, device) : variant.items_down;
  }
  const Index length =
      std::min(sums.of_rows ? variant.grid.cols : variant.grid.rows, diagonal_count(sums.stored));
  return length > accumulators * kernels::kLongestRun;
}

constexpr const auto& tiled_kernel(const MatvecVariant& variant) {
  return variant.kernel == MatvecKernel::kAcross ? kernels::kMatvecAcross : kernels::kMatvecDown;
}

/// The launches of one product. If `partial_sums` is not empty, the tiles leave their sums there,
/// and `combine` adds those up.
struct MatvecLaunches {
  const MatvecProblem& problem;
  const MatvecSums& sums;
  const MatvecVariant& variant;
  const DeviceFacts& device;
  Matrix partial_sums;

  /// The kernels that are not tiled have one variant for each format.
  static constexpr kernels::MatvecBlocking kNoBlocking{.row_sums = false,
                                                       .column_sums = false,
                                                       .folds = false,
                                                       .item_cols = 1,
                                                       .item_sums = 1,
                                                       .tile_chunks = 1};

  [[nodiscard]] Launch direct() const {
    const Index terms = std::min(2 * diagonal_count(problem.a), problem.a.cols);
    const Index iterations = saturated_product(problem.symmetry == Symmetry::kNone ? 1 : 2, terms);
    const Index size = problem.y.rows;
    return {kernels::kMatvecDirect, covering(size * sums.count, device, iterations),
            arguments(kNoChunks, 0, kNoBlocking, 1, size)};
  }

  [[nodiscard]] Launch tiled() const {
    const bool walks_across = variant.kernel == MatvecKernel::kAcross;
    const Matrix& a = sums.stored;
    const Tiling& grid = variant.grid;
    const Index tiles = sums.of_columns ? ceil_div(a.cols, grid.cols) * grid.col_slots
                                        : ceil_div(a.rows, grid.rows) * grid.row_slots;
    const kernels::MatvecBlocking blocking{
        .row_sums = sums.of_rows,
        .column_sums = sums.of_columns,
        .folds = folds_sums(sums, variant, device),
        .item_cols = variant.item_cols,
        .item_sums = walks_across ? column_chunk(a.format, device) : variant.item_cols,
        .tile_chunks = variant.tile_chunks};
    Launch launch(tiled_kernel(variant), {variant.group_size, sums.count * tiles},
                  arguments(column_chunks(a, device), variant.group_size, blocking,
                            variant.items_down, tiles));
    if (variant.is_tuned) launch.reason = kTunedReason;
    return launch;
  }

  [[nodiscard]] Launch combine() const {
    constexpr Index kSlotsPerItem = 8;
    constexpr Index kElementsPerCore = 256;
    const Index slots = slot_count(sums, variant.grid);
    const Index group_size = cooperating_group(device, 256, element_bytes(partial_sums));
    const Index items_across =
        std::min(floor_power_of_two(slots / kSlotsPerItem), ceil_div(group_size, 8));
    const Index items_down = is_cpu(device) ? kElementsPerCore : group_size / items_across;
    const Index groups = ceil_div(problem.y.rows, items_down);
    kernels::MatvecBlocking blocking = kNoBlocking;
    // Folding slows the loop, and is needed only if a work-item adds more than one run of slots.
    blocking.folds = slots > items_across * kernels::kLongestRun;
    return {kernels::kMatvecCombine,
            {group_size, sums.count * groups, 1, is_cpu(device) ? kMaxIndex : slots},
            arguments(kNoChunks, group_size, blocking, items_down, groups)};
  }

  [[nodiscard]] kernels::MatvecArguments arguments(const kernels::Chunks& chunks, Index group_size,
                                                   const kernels::MatvecBlocking& blocking,
                                                   Index items_down, Index item_work) const {
    const Matrix& a = sums.stored;
    const Matrix& x = problem.x;
    const Matrix& y = problem.y;
    return {.layout = {.types = kernels::types_of(a.format, y.format, needs_wide_index(a, x, y)),
                       .vector_format = x.format,
                       .chunks = chunks,
                       .group_size = group_size},
            .blocking = blocking,
            .has_epilogue = problem.epilogue,
            .alpha = problem.alpha,
            .beta = problem.beta,
            .a = a,
            .x = x,
            .y = y,
            .partial_sums = partial_sums,
            .grid = tile_grid(variant.grid),
            .size = y.rows,
            .symmetry = problem.symmetry,
            .has_row_sums = sums.of_rows,
            .has_column_sums = sums.of_columns,
            .is_split = !is_empty(partial_sums),
            .items_down = items_down,
            .batch = kernels::batching_of(item_work, a, x, y)};
  }
};

/// On the GPUs where it has been measured to be faster, a general matrix times a vector is planned
/// as a product with one column. That kernel does not fold its sums, so they must be short.
inline bool plan_as_product(const PlanBuilder& plan, const MatvecProblem& problem) {
  const Target& target = plan.target();
  const Matrix& a = problem.a;
  if (!combines_in_launch(target) || !is_general(a) || a.structure.storage != Storage::kDense ||
      problem.overwrites_x ||
      tuned(target, TunedKernel::kMatvec, a.format, matvec_class(sums_of(problem))) != nullptr) {
    return false;
  }
  GemmProblem product{problem.alpha, a, problem.x, problem.beta, problem.y};
  product.epilogue = problem.epilogue;
  const Candidate candidate = kMatvecBackend.choose(plan, product);
  return candidate.cycles < kProhibitiveCost &&
         candidate.longest_sum <= 2 * Index{kernels::kLongestRun} &&
         plan.attempt(
             kMatvecBackend, candidate.reason,
             [&](PlanBuilder inner) { return kMatvecBackend.plan(inner, product, candidate, 0); });
}

inline void pose_matvecs(KnownProblem& known);

/// If the problem overwrites x, the plan must have scratch left for y.
inline void plan_matvec(PlanBuilder plan, const MatvecProblem& given) {
  MatvecProblem problem = given;
  const Index size = problem.y.rows;
  if (problem.a.cols == 0 || is_known(problem.alpha, 0)) {
    if (is_known(problem.beta, 1) && is_identity(problem.epilogue)) return;
    problem.alpha = {};
    problem.a = {.rows = size, .format = problem.a.format};
    problem.symmetry = Symmetry::kNone;
  }
  plan.check_with({pose_matvecs, problem.a.format});
  const Index outputs = size * item_count(problem.y.batch);
  if (outputs == 0 || plan_as_product(plan, problem)) return;

  const Format accumulator = accumulator_of(problem.a.format, problem.y.format);
  const Index most_slots = plan.scratch_left() / outputs / element_bytes(accumulator);
  MatvecSums sums = sums_of(problem);
  MatvecVariant variant = choose_matvec(sums, plan.target(), most_slots);
  const bool is_direct = variant.kernel == MatvecKernel::kDirect ||
                         !allows(plan.target(), tiled_kernel(variant), problem.a.format);
  if (is_direct) {
    // It takes any layout, and leaves one sum for each row.
    sums = {sums.of_rows ? sums.stored : problem.a, true, false, sums.count};
    variant = {.grid = {.rows = size, .cols = std::max<Index>(problem.a.cols, 1)}};
  }
  const Index slots = slot_count(sums, variant.grid);
  const bool is_split = slots > 1 || problem.overwrites_x;
  const MatvecLaunches launches{problem, sums, variant, plan.device(),
                                plan.reserve(accumulator, is_split ? slots * outputs : 0)};
  plan.add(is_direct ? launches.direct() : launches.tiled());
  if (is_split) plan.add(launches.combine());
}

/// y = 2 A x - y, with A stored either way, and with sums that are finished in a second launch.
inline void pose_matvecs(KnownProblem& known) {
  const Matrix square = known.operand(200, 200);
  const Matrix x = known.operand(200);
  const Matrix y = known.operand(200);
  for (const bool combines : {false, true}) {
    for (const Matrix& a : {square, transpose(square)}) {
      if (!known.plan(plan_matvec,
                      MatvecProblem{{2.0}, a, Symmetry::kNone, x, {-1.0}, y, combines}))
        continue;
      for (Index i = 0; i < y.rows; ++i)
        known.expect(y, i, 0, 2.0 * KnownProblem::product(a, x, i) - KnownProblem::at(y, i));
      return;
    }
  }
}

}  // namespace clblast::inline v1::detail
