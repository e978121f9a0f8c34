#pragma once

#include <algorithm>

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/solver.hpp>
#include <clblast/detail/ops/triangular/solve_order.hpp>
#include <clblast/detail/ops/triangular/trsm.hpp>
#include <clblast/detail/ops/triangular/trsv.hpp>
#include <clblast/kernels/solve/unblocked.hpp>

namespace clblast::inline v1::detail {

// What the blocked solvers are made of.

/// The rest of [0, size) after a span.
constexpr Span after(Span span, Index size) {
  return {span.first + span.count, size - span.first - span.count};
}

/// A dense matrix, or the square that holds a triangle, as a general one.
constexpr Matrix whole(Matrix matrix) {
  matrix.structure = {};
  return matrix;
}

inline Matrix triangle(const Matrix& square, Triangle which, bool is_unit = false) {
  return triangle_of("", whole(square), which, is_unit);
}

/// An operand that all items share stays as it is.
inline Matrix some_items(const Matrix& matrix, Span items) {
  const bool is_shared = matrix.batch.levels == 0 && !is_batch(matrix);
  return is_shared ? matrix : some_items(matrix, items, item_count(matrix.batch));
}

/// `items` matrices of rows x cols in scratch, by columns.
inline Matrix reserve_matrices(PlanBuilder& plan, Format format, Index rows, Index cols,
                               Index items) {
  Matrix matrices = plan.reserve(format, rows * cols * items);
  matrices.rows = matrices.col_stride = rows;
  matrices.cols = cols;
  matrices.batch = {.inner_count = items, .inner_stride = rows * cols};
  return matrices;
}

/// How many times that many bytes fit in half of the scratch, which must hold them once. The other
/// half is for the products.
inline Index times_in_scratch(PlanBuilder& plan, Index bytes) {
  plan.allow_least_scratch();
  const Index times = plan.scratch_left() / 2 / std::max<Index>(bytes, 1);
  if (times > 0) return times;
  fail(StatusCode::kInsufficientMemoryTemp,
       {"a solver needs ", 2 * bytes, " bytes of scratch for this matrix, but only ",
        plan.scratch_left(), " are left under the limit; see set_scratch_limit"});
}

/// B = A^-1 B for a triangle A. One long column is quicker with the kernels of level 2.
inline void solve_triangular(const PlanBuilder& plan, const Matrix& a, const Matrix& b) {
  if (b.cols == 1 && !is_batch(a) && !is_batch(b) && b.rows > kernels::kSmallOrder)
    return plan_trsv(plan, {.a = a, .b = b});
  plan_trsm(plan, {{1.0}, a, b});
}

/// The problem's routine in one launch, with a work-group for each item.
inline void plan_unblocked(PlanBuilder plan, const SolverProblem& problem) {
  const Matrix& a = problem.a;
  const DeviceFacts& device = plan.device();
  const Index group_size =
      cooperating_group(device, problem.routine == Solver::kFindZero ? 256 : kernels::kSmallOrder);
  const Index order = std::min(a.rows, a.cols);
  const Index columns = ceil_div(a.cols, group_size) + 2 * ceil_div(problem.b.cols, group_size) + 3;
  const Index iterations = problem.routine == Solver::kFindZero
                               ? order
                               : saturated_product(2 * order * columns, a.rows + 8);
  plan.add({kernels::kSolveUnblocked,
            {group_size, item_count(problem), 1, iterations},
            {.types = kernels::types_of(a.format, a.format, /*wide_index=*/true),
             .chunks = {.lanes = is_cpu(device) ? 64 / real_bytes(a.format) : 4,
                        .access = Access::kContiguous},
             .solver = problem.routine,
             .group_size = group_size,
             .small_order = kernels::kSmallOrder,
             .of = kernels::operands_of(problem),
             .b = problem.b,
             .b_cols = problem.b.cols,
             .b_conjugated = problem.b.conjugated,
             .reflections = problem.tau.rows,
             .is_adjoint = problem.is_adjoint,
             .is_unit = a.structure.unit_diagonal,
             .batch = kernels::batching_of(problem, 1)}});
}

/// The factorisation of these columns alone, from their diagonal down.
inline SolverProblem panel_of(SolverProblem problem, Span cols) {
  const Span steps{cols.first, std::min(cols.count, problem.a.rows - cols.first)};
  problem.a = general_part(problem.a, {cols.first, problem.a.rows - cols.first}, cols);
  if (!is_empty(problem.pivots)) problem.pivots = rows_of(problem.pivots, steps);
  if (!is_empty(problem.tau)) problem.tau = rows_of(problem.tau, steps);
  problem.first = cols.first;
  return problem;
}

/// How many columns are factored before the rest of the matrix is updated.
/// While a GPU's cache holds it, each panel updates all of it, which takes the fewest launches.
inline Index block_width(const Matrix& a, Span rest, Index panel_width, const DeviceFacts& device) {
  constexpr Index kCachedBytes = 12 << 20;
  constexpr Index kWidth = 256;
  if (is_cpu(device)) return kWidth;
  const Index bytes = saturated_product(saturated_product(a.rows - rest.first, rest.count),
                                        element_bytes(a) * item_count(a.batch));
  if (bytes <= (a.structure.is_triangle ? 2 : 1) * kCachedBytes) return panel_width;
  return rest.count > 16 * kWidth ? 2 * kWidth : kWidth;
}

/// The order of a right-looking factorisation. `factor(panel, block)` factors a panel of a block of
/// columns, and `update(factored, pending)` brings pending columns up to date. Within a block, the
/// steps are those of halving it recursively. After it, all other columns are updated at once.
template <class Factor, class Update>
void for_each_panel(const Matrix& a, Index width, const DeviceFacts& device, Factor factor,
                    Update update) {
  const Index order = std::min(a.rows, a.cols);
  for (Span block; (block.first += block.count) < order;) {
    const Span rest{block.first, a.cols - block.first};
    block.count = std::min(block_width(a, rest, width, device), order - block.first);
    const auto shifted = [&](Span span) { return Span{block.first + span.first, span.count}; };
    for (Index step = 0; step * width < block.count; ++step) {
      const auto [panel, factored, pending] = solve_step(step, block.count, width, false);
      factor(shifted(panel), block);
      if (pending.count > 0) update(shifted(factored), shifted(pending));
    }
    if (after(block, a.cols).count > 0) update(block, after(block, a.cols));
  }
}

}  // namespace clblast::inline v1::detail
