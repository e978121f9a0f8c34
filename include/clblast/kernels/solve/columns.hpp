#pragma once

#include <clblast/kernels/common/chunk.hpp>
#include <clblast/kernels/solve/solver_operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// What one work-item does to the first `count` elements of a view's first column. On a CPU, which
/// has work-groups of one, it takes whole vectors if the columns are contiguous.
inline constexpr Piece kColumnOperations{"column_operations", {&kSolverOperands, &kChunk}, R"cl(
INLINE long vector_count(view x, view y, long count) {
  const bool is_plain = x.down == 1 && y.down == 1 && !x.conjugated && !y.conjugated;
  return GROUP_SIZE == 1 && is_plain ? count - count % CHUNK : 0;
}

#define CHUNK_AT(x, i) LOAD_LANES(x.data + i)

// y = y - x factor
INLINE void subtract_column(view y, view x, scalar factor, long count) {
  const long whole = vector_count(x, y, count);
  const lanes factors = repeated(-factor);
  for (long i = 0; i < whole; i += CHUNK) {
    STORE_LANES(y.data + i, multiply_add_lanes(CHUNK_AT(x, i), factors, CHUNK_AT(y, i)));
  }
  NO_UNROLL for (long i = whole; i < count; ++i) {
    set(y, i, 0, multiply_add(get(x, i, 0), -factor, get(y, i, 0)));
  }
}

// x = (x first) second
INLINE void scale_column(view x, real first, scalar second, long count) {
  const long whole = vector_count(x, x, count);
  for (long i = 0; i < whole; i += CHUNK) {
    STORE_LANES(x.data + i, scale_lanes(second, CHUNK_AT(x, i) * first));
  }
  NO_UNROLL for (long i = whole; i < count; ++i) set(x, i, 0, scale(second, get(x, i, 0) * first));
}

// (x factor)^H (y factor)
INLINE scalar dot_columns(view x, view y, real factor, long count) {
  const long whole = vector_count(x, y, count);
  lanes sums = 0;
  for (long i = 0; i < whole; i += CHUNK) {
    const lanes left = conjugate_lanes_if(COMPLEX, CHUNK_AT(x, i) * factor);
    sums = multiply_add_lanes(left, CHUNK_AT(y, i) * factor, sums);
  }
  scalar sum = sum_of_lanes(sums);
  NO_UNROLL for (long i = whole; i < count; ++i) {
    sum = multiply_add(conjugate(get(x, i, 0) * factor), get(y, i, 0) * factor, sum);
  }
  return sum;
}

// The first position of the largest `pivot_size`.
INLINE long largest_in_column(view x, long count) {
  long best = 0;
  real largest = -1;
  NO_UNROLL for (long i = 0; i < count; ++i) {
    if (size_of_parts(get(x, i, 0)) <= largest || largest == INFINITY) continue;
    largest = pivot_size(get(x, i, 0));
    best = i;
  }
  return best;
}

INLINE void swap_in_column(view x, long i, long j) {
  const scalar displaced = get(x, i, 0);
  set(x, i, 0, get(x, j, 0));
  set(x, j, 0, displaced);
}

INLINE view transposed(view m) { return (view){m.data, m.across, m.down, m.conjugated}; }
INLINE view adjoint(view m) { return (view){m.data, m.across, m.down, !m.conjugated}; }

// One step of forward substitution, for the unknown k of `order`.
INLINE void substitute(view lower, bool is_unit, view x, long k, long order) {
  if (!is_unit) set(x, k, 0, divide(get(x, k, 0), get(lower, k, k)));
  subtract_column(at(x, k + 1, 0), at(lower, k + 1, k), get(x, k, 0), order - k - 1);
}

// x = L^-1 x
INLINE void solve_lower(view lower, bool is_unit, view x, long order) {
  for (long k = 0; k < order; ++k) substitute(lower, is_unit, x, k, order);
}

// x = U^-1 x. Counted from its end, U is a lower triangle.
INLINE void solve_upper(view upper, bool is_unit, view x, long order) {
  upper = at(upper, order - 1, order - 1);
  x = at(x, order - 1, 0);
  solve_lower((view){upper.data, -upper.down, -upper.across, upper.conjugated}, is_unit,
              (view){x.data, -x.down, 0, x.conjugated}, order);
}

// x = (I - tau v v^H) x, where v starts with a 1 that is not stored.
INLINE void reflect(view v, scalar tau, view x, long count) {
  if (is_zero(tau)) return;
  const scalar factor =
      times(tau, get(x, 0, 0) + dot_columns(at(v, 1, 0), at(x, 1, 0), 1, count - 1));
  set(x, 0, 0, get(x, 0, 0) - factor);
  subtract_column(at(x, 1, 0), at(v, 1, 0), factor, count - 1);
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
