#pragma once

#include <clblast/detail/core/problems/solver.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/division.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(InfoPlace, Long offset, stride;);

constexpr InfoPlace place_of(As<InfoPlace>, const Matrix& info) {
  return {.offset = info.offset + first_item(info.batch) * info.batch.inner_stride,
          .stride = info.batch.inner_stride};
}

/// What all of the solvers' kernels take. A is rows x cols, and lies at (first, first) in the
/// whole.
CLBLAST_DETAIL_STRUCT(SolverOperands,
    Long rows, cols, first;
    Global<"scalar*", MatrixPlace> a;
    Global<"long*", VectorPlace> pivots;
    Global<"scalar*", VectorPlace> tau;
    Global<"long*", InfoPlace> info;
);

inline SolverOperands operands_of(const SolverProblem& problem) {
  return {.rows = problem.a.rows,
          .cols = problem.a.cols,
          .first = problem.first,
          .a = problem.a,
          .pivots = problem.pivots,
          .tau = problem.tau,
          .info = problem.info};
}

/// Each item takes `item_work` work-groups, or teams.
inline Batching batching_of(const SolverProblem& problem, Index item_work) {
  const Matrix& last = is_empty(problem.b) ? problem.a : problem.b;
  return batching_of(item_work, problem.a, is_empty(problem.tau) ? problem.pivots : problem.tau,
                     last);
}

/// The kernel's arguments must have these as `of`, and a Batching as `batch`.
inline constexpr Piece kSolverOperands{"solver_operands", {&kBatch, &kQuickDivision}, R"cl(
typedef struct { global scalar* data; long down, across, conjugated; } view;

INLINE view at(view m, long row, long col) {
  m.data += row * m.down + col * m.across;
  return m;
}

INLINE scalar get(view m, long row, long col) {
  return conjugate_if(m.conjugated, *at(m, row, col).data);
}

INLINE void set(view m, long row, long col, scalar value) {
  *at(m, row, col).data = conjugate_if(m.conjugated, value);
}

// One item's operands.
typedef struct {
  long rows, cols, first;
  view a, tau;
  global long* pivots;
  long pivot_stride;
  global long* info;
} operands;

#define OPERANDS(item)                                                                             \
  (operands){given.of.rows, given.of.cols, given.of.first,                                         \
             {a_buffer + given.of.a.offset + BATCH_OFFSET(0, item), given.of.a.row_stride,         \
              given.of.a.col_stride, 0},                                                           \
             {tau_buffer + given.of.tau.offset + BATCH_OFFSET(1, item), given.of.tau.stride, 0,    \
              given.of.tau.conjugated},                                                            \
             pivots_buffer + given.of.pivots.offset + BATCH_OFFSET(1, item),                       \
             given.of.pivots.stride,                                                               \
             info_buffer + given.of.info.offset + item * given.of.info.stride}

// `failure` is 0, or the column from 1 at which this step of the factorisation failed. The first
// step starts `info`, and the first failure stays.
INLINE void report(operands p, bool is_first_step, long failure) {
  if (is_first_step || (failure != 0 && *p.info == 0))
    *p.info = failure != 0 ? p.first + failure : 0;
}

#if COMPLEX
INLINE real real_part(scalar x) { return x.x; }
INLINE real squared_size(scalar x) { return x.x * x.x + x.y * x.y; }
#else
INLINE real real_part(scalar x) { return x; }
INLINE real squared_size(scalar x) { return x * x; }
#endif

INLINE scalar times(scalar a, scalar b) { return multiply_add(a, b, 0); }
INLINE scalar conjugate(scalar x) { return conjugate_if(true, x); }

// What partial pivoting compares. A NaN must still give a pivot, so it counts as the largest.
INLINE real pivot_size(scalar x) { return isnan(size_of_parts(x)) ? INFINITY : size_of_parts(x); }

// x / pivot, by its `reciprocal_or_nan` where that is safe. Under a zero pivot, x is zero too.
INLINE scalar multiplier_of(scalar x, scalar pivot, scalar reciprocal) {
  if (!isnan(real_part(reciprocal))) return times(x, reciprocal);
  return is_zero(pivot) ? x : divide(x, pivot);
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
