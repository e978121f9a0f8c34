#pragma once

#include <clblast/kernels/solve/columns.hpp>
#include <clblast/kernels/solve/reflector.hpp>

namespace clblast::inline v1::detail::kernels {

/// The largest order of a small item.
inline constexpr Index kSmallOrder = 32;

CLBLAST_DETAIL_STRUCT(UnblockedArguments,
    Types types;
    Chunks chunks;
    Constant solver, group_size, small_order;
    SolverOperands of;
    Global<"scalar*", MatrixPlace> b;
    Long b_cols, b_conjugated, reflections, is_adjoint, is_unit;
    Batching batch;
);

/// The textbook's factorisations, in place in global memory. The work-items of a work-group share
/// out the columns of each step.
inline constexpr Piece kUnblockedFactors{
    "unblocked_factors", {&kColumnOperations, &kReflector}, R"cl(
#define IS_LEADER (get_local_id(0) == 0)
#define FOR_OWN(i, first, end) for (long i = (first) + get_local_id(0); i < (end); i += GROUP_SIZE)

INLINE void synchronize(void) {
  if (GROUP_SIZE > 1) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// A = L L^H. It stops at a pivot that is not positive.
INLINE void factor_cholesky(operands p) {
  long failure = 0;
  for (long j = 0; j < p.cols; ++j) {
    const real pivot = real_part(get(p.a, j, j));
    if (failure == 0 && !(pivot > 0)) failure = j + 1;
    synchronize();
    if (IS_LEADER && failure == 0) {
      set(p.a, j, j, from_real(sqrt(pivot)));
      scale_column(at(p.a, j + 1, j), 1, from_real(1 / sqrt(pivot)), p.rows - j - 1);
    }
    synchronize();
    FOR_OWN(c, j + 1, failure == 0 ? p.cols : 0) {
      subtract_column(at(p.a, c, c), at(p.a, c, j), conjugate(get(p.a, c, j)), p.rows - c);
    }
    synchronize();
  }
  if (IS_LEADER) report(p, p.first == 0, failure);
}

// P A = L U
INLINE void factor_lu(operands p) {
  long failure = 0;
  for (long j = 0; j < min(p.rows, p.cols); ++j) {
    global long* chosen = p.pivots + j * p.pivot_stride;
    if (IS_LEADER) *chosen = p.first + j + largest_in_column(at(p.a, j, j), p.rows - j);
    synchronize();
    FOR_OWN(c, 0, p.cols) swap_in_column(at(p.a, 0, c), j, *chosen - p.first);
    synchronize();
    const view below = at(p.a, j + 1, j);
    const long count = p.rows - j - 1;
    if (IS_LEADER) {
      const scalar pivot = get(p.a, j, j), reciprocal = reciprocal_or_nan(pivot);
      if (failure == 0 && is_zero(pivot)) failure = j + 1;
      if (!isnan(real_part(reciprocal))) scale_column(below, 1, reciprocal, count);
      NO_UNROLL for (long i = 0; isnan(real_part(reciprocal)) && i < count; ++i) {
        set(below, i, 0, multiplier_of(get(below, i, 0), pivot, reciprocal));
      }
    }
    synchronize();
    FOR_OWN(c, j + 1, p.cols) subtract_column(at(p.a, j + 1, c), below, get(p.a, j, c), count);
    synchronize();
  }
  if (IS_LEADER) report(p, p.first == 0, failure);
}

// A = Q R
INLINE void factor_qr(operands p) {
  for (long j = 0; j < min(p.rows, p.cols); ++j) {
    if (IS_LEADER) {
      const view x = at(p.a, j + 1, j);
      const long count = p.rows - j - 1;
      const int exponent =
          count > 0 ? scaling_exponent(get(x, largest_in_column(x, count), 0)) : NO_EXPONENT;
      const real squares = real_part(dot_columns(x, x, power_of_two(-exponent), count));
      const reflector h = reflector_of(get(p.a, j, j), squares, exponent);
      scale_column(x, h.to_scaled, h.to_v, count);
      set(p.a, j, j, h.beta);
      set(p.tau, j, 0, h.tau);
    }
    synchronize();
    FOR_OWN(c, j + 1, p.cols) {
      reflect(at(p.a, j, j), conjugate(get(p.tau, j, 0)), at(p.a, j, c), p.rows - j);
    }
    synchronize();
  }
}

// Replaces the first reflections with the columns of their product.
INLINE void form_q(operands p, long reflections) {
  for (long j = p.cols - 1; j >= 0; --j) {
    const scalar tau = j < reflections ? get(p.tau, j, 0) : (scalar)0;
    FOR_OWN(c, j + 1, p.cols) reflect(at(p.a, j, j), tau, at(p.a, j, c), p.rows - j);
    synchronize();
    FOR_OWN(i, 0, p.rows) {
      const scalar below = i > j && j < reflections ? -times(tau, get(p.a, i, j)) : (scalar)0;
      set(p.a, i, j, i == j ? from_real(1) - tau : below);
    }
    synchronize();
  }
}

// Reports the first zero on the diagonal. A large triangle's has been found before its blocks are
// inverted, and those have a `first` that is not 0.
INLINE void find_zero(operands p, bool is_unit, local int* first_zero) {
  if (IS_LEADER) *first_zero = INT_MAX;
  synchronize();
  FOR_OWN(j, 0, is_unit ? 0 : p.cols) {
    if (is_zero(get(p.a, j, j))) atomic_min(first_zero, (int)j + 1);
  }
  synchronize();
  if (IS_LEADER && p.first == 0) report(p, true, *first_zero == INT_MAX ? 0 : *first_zero);
}

// Each column is solved for by forward substitution, all of them a step at a time.
INLINE void invert_lower(view lower, bool is_unit, long order) {
  for (long k = 0; k < order; ++k) {
    FOR_OWN(c, 0, k) substitute(lower, is_unit, at(lower, 0, c), k, order);
    synchronize();
    if (IS_LEADER) {
      const scalar inverse = is_unit ? from_real(1) : divide(from_real(1), get(lower, k, k));
      if (!is_unit) set(lower, k, k, inverse);
      scale_column(at(lower, k + 1, k), 1, -inverse, order - k - 1);
    }
    synchronize();
  }
}

// x = P x, or P^T x. A pivot outside the matrix is skipped.
INLINE void permute(operands p, bool is_backward, view x) {
  for (long step = 0; step < p.rows; ++step) {
    const long i = is_backward ? p.rows - 1 - step : step, pivot = p.pivots[i * p.pivot_stride];
    if (pivot >= 0 && pivot < p.rows) swap_in_column(x, i, pivot);
  }
}

// Solves X L = U^-1 for a column at a time, from the last. A^-1 is then X P.
INLINE void invert_from_lu(operands p, local scalar* multipliers) {
  invert_lower(transposed(p.a), false, p.rows);
  for (long j = p.cols - 2; j >= 0; --j) {
    FOR_OWN(i, j + 1, p.rows) multipliers[i] = get(p.a, i, j);
    synchronize();
    FOR_OWN(i, 0, p.rows) {
      scalar sum = i > j ? (scalar)0 : get(p.a, i, j);
      for (long k = j + 1; k < p.cols; ++k)
        sum = multiply_add(-get(p.a, i, k), multipliers[k], sum);
      set(p.a, i, j, sum);
    }
    synchronize();
  }
  FOR_OWN(i, 0, p.rows) permute(p, true, at(transposed(p.a), 0, i));
}
)cl"};

/// A whole routine for each item, in one work-group of any size. It serves small items, and the
/// panels of large ones where no other kernel can.
inline constexpr Piece kUnblockedBody{"solve_unblocked", {&kUnblockedFactors, &kSolverEnum}, R"cl(
#define IS(name) (SOLVER == SOLVER_##name)

// x = Q x, or Q^H x.
INLINE void apply_q(operands p, long reflections, bool is_adjoint, view x) {
  for (long step = 0; step < reflections; ++step) {
    const long j = is_adjoint ? step : reflections - 1 - step;
    reflect(at(p.a, j, j), conjugate_if(is_adjoint, get(p.tau, j, 0)), at(x, j, 0), p.rows - j);
  }
}

// What follows any factorisation, for one column of B.
INLINE void solve_column(operands p, arguments given, view x) {
  const long order = p.cols;
  if (IS(POTRS) || IS(POSV)) {
    solve_lower(p.a, false, x, order);
    solve_upper(adjoint(p.a), false, x, order);
  } else if (IS(UNMQR)) {
    apply_q(p, given.reflections, given.is_adjoint, x);
  } else if (given.is_adjoint) {
    solve_lower(adjoint(p.a), false, x, order);
    if (IS(GELS)) {
      for (long i = order; i < p.rows; ++i) set(x, i, 0, 0);
      apply_q(p, order, false, x);
    } else {
      solve_upper(adjoint(p.a), true, x, order);
      permute(p, true, x);
    }
  } else {
    if (IS(GELS)) {
      apply_q(p, order, true, x);
    } else {
      permute(p, false, x);
      solve_lower(p.a, true, x, order);
    }
    solve_upper(p.a, false, x, order);
  }
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void solve_unblocked(PARAMETERS) {
  local scalar multipliers[SMALL_ORDER];
  local int first_zero;
  if (GROUP_IS_IDLE) return;
  const long item = BATCHED ? GROUP_INDEX : 0;
  const operands p = OPERANDS(item);
  if (IS(POTRF) || IS(POSV)) factor_cholesky(p);
  if (IS(GETRF) || IS(GESV)) factor_lu(p);
  if (IS(GEQRF) || IS(GELS)) factor_qr(p);
  if (IS(FIND_ZERO) || IS(TRTRI) || IS(GETRI) || IS(GELS)) find_zero(p, given.is_unit, &first_zero);
  if (IS(TRTRI)) invert_lower(p.a, given.is_unit, p.rows);
  if (IS(GETRI)) invert_from_lu(p, multipliers);
  if (IS(UNGQR)) form_q(p, given.reflections);
  if (IS(POTRS) || IS(POSV) || IS(GETRS) || IS(GESV) || IS(UNMQR) || IS(GELS)) {
    const view b = {b_buffer + given.b.offset + BATCH_OFFSET(2, item), given.b.row_stride,
                    given.b.col_stride, given.b_conjugated};
    FOR_OWN(c, 0, given.b_cols) solve_column(p, given, at(b, 0, c));
  }
}
)cl"};

inline constexpr KernelOf<UnblockedArguments> kSolveUnblocked{
    {"solve_unblocked", {&kUnblockedBody}}};

}  // namespace clblast::inline v1::detail::kernels
