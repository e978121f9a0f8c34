#pragma once

#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/division.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(LuColumnArguments,
    Arithmetic arithmetic;
    Constant group_size;  // A power of two, and 1 on a CPU.
    Long rows, cols, rows_per_group;
    Long column;  // It eliminates the column before this, and searches this one.
    Global<"scalar*", MatrixPlace> a;
    Global<"long*", Long> pivots, positions;
    Global<"uchar*", Long> candidates;
);

/// The most that the kernel's `candidate` takes.
inline constexpr Index kLuCandidateBytes = 16;

/// One step of LU with partial pivoting, on a column-major panel. Each work-group leaves its best
/// candidate for the column's pivot in scratch, and every work-group of the next launch picks the
/// best of those. So a column takes one launch, and no work-group waits for another.
///
/// Rows are not exchanged here, since other work-groups are reading the pivot's. Instead
/// `positions[row]` follows where LAPACK's exchanges would have put the row.
inline constexpr Piece kLuColumnBody{"lu_column", {&kDivision}, R"cl(
typedef struct { real magnitude; int row, position; } candidate;
#define NO_CANDIDATE ((candidate){-1, 0, 0})

// A NaN must still give a pivot, so it counts as the largest number.
INLINE real magnitude_of(scalar x) {
#if COMPLEX
  const real magnitude = fabs(x.x) + fabs(x.y);
#else
  const real magnitude = fabs(x);
#endif
  return isnan(magnitude) ? INFINITY : magnitude;
}

// As in LAPACK, the first of several equals wins.
INLINE candidate better(candidate a, candidate b) {
  if (a.magnitude != b.magnitude) return a.magnitude > b.magnitude ? a : b;
  return a.position < b.position ? a : b;
}

// Gives every work-item the best of all that the work-items have.
INLINE candidate best_of_group(candidate own, local candidate* shared) {
#if GROUP_SIZE > 1
  const int item = get_local_id(0);
  shared[item] = own;
  for (int active = GROUP_SIZE / 2; active > 0; active /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < active) shared[item] = better(shared[item], shared[item + active]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return shared[0];
#else
  return own;
#endif
}

// l = x_0 / u_0, which replaces x_0, and x_j -= l u_j for 0 < j < count. Under a zero pivot x_0 is
// zero too. A run's loads all come before its stores, so that they are in flight together.
#define RUN 16
INLINE void eliminate(global scalar* x, global const scalar* u, long stride, int count) {
  const scalar l = is_zero(u[0]) ? x[0] : divide(x[0], u[0]);
  NO_UNROLL for (int first = 1; first < count; first += RUN) {
    scalar updated[RUN];
    GPU_UNROLL for (int j = 0; j < RUN; ++j) {
      const long at = min(first + j, count - 1) * stride;
      updated[j] = multiply_add(-l, u[at], x[at]);
    }
    GPU_UNROLL for (int j = 0; j < RUN; ++j) {
      if (first + j < count) x[(first + j) * stride] = updated[j];
    }
  }
  x[0] = l;
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void lu_column(PARAMETERS) {
  if (GROUP_IS_IDLE) return;
  local candidate shared[2][GROUP_SIZE];
  const int item = get_local_id(0), column = given.column, previous = column - 1;
  const long stride = given.a.col_stride;
  global scalar* a = a_buffer + given.a.offset;
  global long* positions = positions_buffer + given.positions;

  // Launches take turns at two lists, so that none writes what it reads.
  global candidate* lists = (global candidate*)(candidates_buffer + given.candidates);
  candidate pivot = NO_CANDIDATE;
  for (int i = item; column > 0 && i < GROUP_COUNT; i += GROUP_SIZE)
    pivot = better(pivot, lists[previous % 2 * GROUP_COUNT + i]);
  pivot = best_of_group(pivot, shared[0]);
  if (column > 0 && ITEM_INDEX == 0) pivots_buffer[given.pivots + previous] = pivot.position;

  candidate best = NO_CANDIDATE;
  const long first = GROUP_INDEX * given.rows_per_group;
  const long end = min(first + given.rows_per_group, given.rows);
  NO_UNROLL for (long row = first + item; row < end; row += GROUP_SIZE) {
    int position = column == 0 ? row : positions[row];
    if (column > 0 && row == pivot.row) {
      position = previous;
    } else if (position == previous) {
      position = pivot.position;
    }
    positions[row] = position;
    if (position < column) continue;  // It has been a pivot's row, and is a row of U.
    if (column > 0) {
      global scalar* eliminated = a + previous * stride;
      eliminate(eliminated + row, eliminated + pivot.row, stride, given.cols - previous);
    }
    if (column < given.cols)
      best = better(best, (candidate){magnitude_of(a[row + column * stride]), (int)row, position});
  }
  best = best_of_group(best, shared[1]);
  if (item == 0) lists[column % 2 * GROUP_COUNT + GROUP_INDEX] = best;
}
)cl"};

inline constexpr KernelOf<LuColumnArguments> kLuColumn{{"lu_column", {&kLuColumnBody}}};

}  // namespace clblast::inline v1::detail::kernels
