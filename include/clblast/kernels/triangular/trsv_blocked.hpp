#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/arithmetic.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/common/structure.hpp>
#include <clblast/kernels/triangular/substitution.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(TrsvBlockedArguments,
    Types types;
    Constant side;     // The work-group is a square with this many work-items each way.
    Constant block;    // A multiple of SIDE and of RUN, and at most SIDE * SIDE.
    Constant run;      // Between barriers, each work-item finds this many unknowns for itself.
    Constant folds;    // Whether a work-item's sums may have more than LONGEST_RUN terms.
    Constant chained;  // Each work-group solves one block in its turn, and not one all of them.
    Global<"const input_t* restrict", StructurePlace> a;
    Global<"output_t*", VectorPlace> x;
    Global<"volatile uint*", Long> mail;
    Long unit_diagonal, is_backward, runs_down_columns;
);

/// How a block of x reaches the work-groups that need it, if they are chained.
inline constexpr Piece kTrsvMail{"trsv_mail", {&kArithmetic}, R"cl(
#if CHAINED
// Scratch starts as zeros: a counter, then a mailbox for each 32 bits of x. The bits and the mark
// that they have come are one 64-bit store, so no fence is needed.
#define SCALAR_WORDS (REAL_BYTES / 4 * (1 + COMPLEX))
#define ARRIVED ((ulong)1 << 32)
typedef union { scalar value; uint words[SCALAR_WORDS]; } message;

INLINE void send(volatile global ulong* mail, index_t step, scalar value) {
  const message sent = {value};
  UNROLL for (int i = 0; i < SCALAR_WORDS; ++i) {
    mail[1 + (long)step * SCALAR_WORDS + i] = ARRIVED | sent.words[i];
  }
}

INLINE scalar receive(volatile global ulong* mail, index_t step) {
  message received;
  ulong all;
  do {
    all = ARRIVED;
    UNROLL for (int i = 0; i < SCALAR_WORDS; ++i) {
      const ulong box = mail[1 + (long)step * SCALAR_WORDS + i];
      received.words[i] = box;
      all &= box;
    }
  } while (all == 0);
  return received.value;
}
#endif
)cl"};

/// Solves A x = b in place by substitution, on a GPU. Rows and columns are counted as steps, in the
/// order of solving, so A is a lower triangle here. For each block of x, a work-group subtracts the
/// blocks of A on its left and then substitutes in the one on the diagonal.
inline constexpr Piece kTrsvBlockedBody{
    "trsv_blocked", {&kSubstitution, &kStructure, &kTrsvMail, &kLongSums}, R"cl(
#define GROUP_SIZE (SIDE * SIDE)
#define ITEM_SIDE (BLOCK / SIDE)

typedef struct {
  global const input_t* a;
  structure shape;
  index_t size, bandwidth;
  bool is_backward;
  int2 item;  // Its rows and columns in a block are these, plus multiples of SIDE.
} triangle;

INLINE index_t index_of(triangle t, index_t step) {
  return t.is_backward ? t.size - 1 - step : step;
}

INLINE bool is_left_of_diagonal(triangle t, index_t row, index_t col) {
  return row < t.size && row > col && row - col <= t.bandwidth;
}

INLINE void load_block(scalar to[ITEM_SIDE][ITEM_SIDE], triangle t, index_t first_row,
                       index_t first_col) {
  GPU_UNROLL for (int j = 0; j < ITEM_SIDE; ++j) {
    GPU_UNROLL for (int i = 0; i < ITEM_SIDE; ++i) {
      const index_t row = first_row + t.item.x + i * SIDE, col = first_col + t.item.y + j * SIDE;
      const index_t position = position_of(t.shape, index_of(t, row), index_of(t, col));
      to[j][i] = is_left_of_diagonal(t, row, col) ? from_input(t.a[position]) : (scalar)0;
    }
  }
}

// Work-item i comes with the right-hand side of row i, and leaves with its unknown.
INLINE scalar solve_diagonal(local const diagonal* d, local scalar* known, scalar own,
                             index_t bandwidth) {
  const int row = get_local_id(0);
  NO_UNROLL for (int first = 0; first < BLOCK; first += RUN) {
    if (row >= first && row < first + RUN) known[row] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (row < first || row >= BLOCK) continue;

    scalar x[RUN];
    UNROLL for (int j = 0; j < RUN; ++j) x[j] = known[first + j];
    solve_run(x, d, first, bandwidth);
    GPU_UNROLL for (int j = 0; j < RUN; ++j) {
      const int distance = row - first - j;
      const scalar updated = multiply_add(-d->block[first + j][row], x[j], own);
      own = distance == 0 ? x[j] : distance > 0 && distance <= bandwidth ? updated : own;
    }
  }
  return own;
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void trsv_blocked(PARAMETERS) {
  local diagonal d;
  local scalar known[BLOCK], row_sums[SIDE][PITCH];
  if (GROUP_IS_IDLE) return;
  const int own_row = get_local_id(0);
  const int2 item = (int2)(own_row % SIDE, own_row / SIDE);
  const triangle t = {a_buffer + given.a.offset, structure_of(given.a), (index_t)given.a.rows,
                      (index_t)max(given.a.below, given.a.above), given.is_backward != 0,
                      given.runs_down_columns ? item : item.yx};
  const output_vector x = {x_buffer + given.x.offset, (index_t)given.x.stride};
  const bool conjugated = given.x.conjugated != 0;
#define X_AT(step) x.data[index_of(t, step) * x.stride]

#if CHAINED
  // Work-groups take blocks in the order that they start, so each waits only for running
  // work-groups.
  volatile global ulong* mail = (volatile global ulong*)(mail_buffer + given.mail);
  local index_t ticket;
  if (own_row == 0) ticket = atomic_inc(mail_buffer + given.mail);
  barrier(CLK_LOCAL_MEM_FENCE);
  const span rows = span_of(ticket * BLOCK, BLOCK);
#else
  const span rows = span_of(0, t.size);
#endif

  NO_UNROLL for (index_t first = rows.first; first < rows.end; first += BLOCK) {
    const index_t step = first + own_row;
    const bool has_row = own_row < BLOCK && step < t.size;
    scalar own = has_row ? conjugate_if(conjugated, from_output(X_AT(step))) : (scalar)0;

    scalar block[ITEM_SIDE][ITEM_SIDE], sums[ITEM_SIDE], totals[ITEM_SIDE];
    load_block(block, t, first, first);
    GPU_UNROLL for (int i = 0; i < ITEM_SIDE; ++i) {
      sums[i] = totals[i] = 0;
      GPU_UNROLL for (int j = 0; j < ITEM_SIDE; ++j) {
        d.block[t.item.y + j * SIDE][t.item.x + i * SIDE] = block[j][i];
      }
    }
    if (own_row < BLOCK) {
      const index_t position = position_of(t.shape, index_of(t, step), index_of(t, step));
      set_pivot(&d, own_row, has_row && !given.unit_diagonal, t.a + position);
    }

    // A block of A is on its way while the work-group waits for the unknowns that multiply it.
    const index_t first_col = max(first - t.bandwidth, (index_t)0) / BLOCK * BLOCK;
    NO_UNROLL for (index_t col = first_col; col < first; col += BLOCK) {
      load_block(block, t, first, col);
      if (FOLDS && col % (LONGEST_RUN * SIDE) == 0) {
        GPU_UNROLL for (int i = 0; i < ITEM_SIDE; ++i) FOLD(scalar, totals[i], sums[i]);
      }
      barrier(CLK_LOCAL_MEM_FENCE);
#if CHAINED
      if (own_row < BLOCK) known[own_row] = receive(mail, col + own_row);
#else
      if (own_row < BLOCK) {
        known[own_row] = conjugate_if(conjugated, from_output(X_AT(col + own_row)));
      }
#endif
      barrier(CLK_LOCAL_MEM_FENCE);
      GPU_UNROLL for (int j = 0; j < ITEM_SIDE; ++j) {
        const scalar factor = known[t.item.y + j * SIDE];
        GPU_UNROLL for (int i = 0; i < ITEM_SIDE; ++i) {
          const index_t distance = first + t.item.x + i * SIDE - (col + t.item.y + j * SIDE);
          if (distance <= t.bandwidth) sums[i] = multiply_add(block[j][i], factor, sums[i]);
        }
      }
    }

    GPU_UNROLL for (int i = 0; i < ITEM_SIDE; ++i) {
      row_sums[t.item.y][t.item.x + i * SIDE] = FOLDS ? totals[i] + sums[i] : sums[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own_row < BLOCK) {
      GPU_UNROLL for (int j = 0; j < SIDE; ++j) own -= row_sums[j][own_row];
    }
    own = solve_diagonal(&d, known, own, t.bandwidth);
#if CHAINED
    if (has_row) send(mail, step, own);
#endif
    if (has_row) X_AT(step) = to_output(conjugate_if(conjugated, own));
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
)cl"};

inline constexpr KernelOf<TrsvBlockedArguments> kTrsvBlocked{{"trsv_blocked", {&kTrsvBlockedBody}}};

}  // namespace clblast::inline v1::detail::kernels
