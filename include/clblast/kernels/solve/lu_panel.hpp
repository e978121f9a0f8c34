#pragma once

#include <clblast/kernels/solve/panel.hpp>

namespace clblast::inline v1::detail::kernels {

/// Finds the pivot among the candidates of a team's work-items.
inline constexpr Piece kPivotSearch{"pivot_search", {&kPanel}, R"cl(
typedef struct { real size; int row; } candidate;
#define NO_CANDIDATE ((candidate){0, INT_MAX})

// As in LAPACK, the first of several equals wins.
INLINE candidate better(candidate a, candidate b) {
  const bool takes_b = b.size > a.size || (b.size == a.size && b.row < a.row);
  return (candidate){takes_b ? b.size : a.size, takes_b ? b.row : a.row};
}

// As a key, a candidate is the bits of its size from the top, and then its row counted backwards.
#define KEY_WORDS (REAL_BYTES / 4 + 1)
typedef struct { uint word[KEY_WORDS]; } key;
#define LEAST_KEY ((key){{0}})

INLINE key key_of(candidate c) {
#if REAL_BYTES == 8
  return (key){{as_ulong(c.size) >> 32, as_ulong(c.size), INT_MAX - c.row}};
#else
  return (key){{as_uint(c.size), INT_MAX - c.row}};
#endif
}

// Gives every member the best candidate's row. `best` must start as LEAST_KEY. Each round takes the
// maximum of one word, among those who have tied so far.
INLINE int best_of_team(candidate own, local key* best) {
  const key own_key = key_of(own);
  bool is_leading = true;
  UNROLL for (int i = 0; i < KEY_WORDS; ++i) {
    if (is_leading) atomic_max(best->word + i, own_key.word[i]);
    synchronize();
    is_leading &= best->word[i] == own_key.word[i];
  }
  return INT_MAX - best->word[KEY_WORDS - 1];
}
)cl"};

/// LU with partial pivoting, of a panel that stays in registers. Rows do not move until they are
/// stored: each only keeps track of where LAPACK's exchanges would have put it.
inline constexpr Piece kLuPanelBody{"lu_panel", {&kPanelRows, &kPanelMail, &kPivotSearch}, R"cl(
#if CHAINED
// Each work-group has its best row in `u`. It gives all of them the best of those, and its place.
// Here a candidate's row also names its sender, in the lowest digits.
INLINE int best_of_all(mailbox mail, int first, int row, local scalar* u, local key* best) {
  const team_place own = mail.own;
  const bool has_column = own.member >= first && own.member < WIDTH;
  if (has_column) send(mail, own.share, own.member, (letter){u[own.member], row});
  synchronize();  // None may start to wait before all have sent.
  candidate offer = NO_CANDIDATE;
  if (own.member < own.shares) {
    const letter head = receive(mail, own.member, first);
    if (head.note != INT_MAX)
      offer = (candidate){pivot_size(head.value), head.note * TEAM_SIZE + own.member};
  }
  const int winner = best_of_team(offer, best);
  if (has_column) u[own.member] = receive(mail, winner % TEAM_SIZE, own.member).value;
  synchronize();
  return winner / TEAM_SIZE;
}
#endif

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void lu_panel(PARAMETERS) {
  local key best_keys[TEAMS][1 + CHAINED][WIDTH];  // Each search has its own.
  local scalar pivot_rows[TEAMS][WIDTH];
  if (GROUP_IS_IDLE) return;
  const team_place own = place_of_team(given);
  const operands p = OPERANDS(own.item);
  const bool is_leader = own.exists && own.member == 0 && own.share == 0;
  local scalar* u = pivot_rows[own.team];

  scalar x[ITEM_ROWS][WIDTH];
  int rows[ITEM_ROWS];  // -1 if there is none.
  FOR_ROWS(r) {
    const int row = own.share * given.team_rows + r * TEAM_SIZE + own.member;
    rows[r] = own.exists && row < p.rows ? row : -1;
    load_row(x[r], p, rows[r] >= 0, row);
  }

  if (own.member < WIDTH) {
    best_keys[own.team][0][own.member] = LEAST_KEY;
    best_keys[own.team][CHAINED][own.member] = LEAST_KEY;
  }
  synchronize();

  const int steps = min(p.rows, p.cols);
  int failure = 0;
  FOR_STEPS(j, first, steps) {
    candidate best = NO_CANDIDATE;
    FOR_ROWS(r) {
      if (rows[r] >= j) best = better(best, (candidate){pivot_size(x[r][first]), rows[r]});
    }
    int pivot_row = best_of_team(best, &best_keys[own.team][0][j]);
    FOR_ROWS(r) {
      if (rows[r] == pivot_row)
        FOR_COLUMNS_FROM(first, k) u[k] = is_finished(k, first, j) ? (scalar)0 : x[r][k];
    }
    synchronize();
#if CHAINED
    if (own.shares > 1)
      pivot_row = best_of_all(MAILBOX(own, p.first + j), first, pivot_row, u, &best_keys[0][1][j]);
#endif

    const scalar pivot = u[first], reciprocal = reciprocal_or_nan(pivot);
    if (failure == 0 && is_zero(pivot)) failure = j + 1;
    if (is_leader) p.pivots[j * p.pivot_stride] = p.first + pivot_row;
    FOR_ROWS(r) {
      rows[r] = rows[r] == pivot_row ? j : rows[r] == j ? pivot_row : rows[r];
      const scalar multiplier = multiplier_of(x[r][first], pivot, reciprocal);
      const bool is_below = rows[r] > j;
      update_row(x[r], first, is_below ? multiplier : (scalar)0, u,
                 is_below ? multiplier : x[r][first]);
    }
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  FOR_ROWS(r) if (rows[r] >= 0) store_row(x[r], p, rows[r], steps);
  if (is_leader) report(p, p.first == 0, failure);
}
)cl"};

inline constexpr KernelOf<PanelArguments> kLuPanel{{"lu_panel", {&kLuPanelBody}}};

/// One step of LU on a panel of any height, where work-groups may not wait for each other. A launch
/// eliminates the column before `step`, and then each work-group leaves a copy of its best row for
/// column `step`. Every work-group of the next launch picks the best of those.
inline constexpr Piece kLuColumnBody{"lu_column", {&kPivotSearch}, R"cl(
// Exchanges the pivot's row with row j, as far as this work-group has them, and leaves it in `u`.
INLINE void take_pivot(operands p, team_place own, long team_rows, global const letter* mail, int j,
                       local scalar* u, local key* best_key) {
  candidate best = NO_CANDIDATE;
  for (int sender = own.member; j >= 0 && sender < own.shares; sender += TEAM_SIZE) {
    const letter head = mail[slot_of(own, j, sender, j)];
    if (head.note != INT_MAX) best = better(best, (candidate){pivot_size(head.value), head.note});
  }
  const int pivot_row = best_of_team(best, best_key), holder = quotient_of(pivot_row, team_rows);
  const int k = own.member;
  if (j >= 0 && k < p.cols) {
    u[k] = mail[slot_of(own, j, holder, k)].value;
    if (own.share == holder && pivot_row != j)
      set(p.a, pivot_row, k, mail[slot_of(own, j, own.shares, k)].value);
    if (own.share == 0) set(p.a, j, k, u[k]);
    if (own.share == 0 && k == j) {
      p.pivots[j * p.pivot_stride] = p.first + pivot_row;
      report(p, p.first + j == 0, is_zero(u[j]) ? j + 1 : 0);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void lu_column(PARAMETERS) {
  local key best_keys[2];
  local scalar u[WIDTH];
  if (GROUP_IS_IDLE) return;
  const team_place own = place_of_team(given);
  const operands p = OPERANDS(own.item);
  global letter* mail = (global letter*)((global uchar*)mail_buffer + given.mail);
  const int next = given.step, j = next - 1;
  if (own.member < 2) best_keys[own.member] = LEAST_KEY;
  synchronize();
  take_pivot(p, own, given.team_rows, mail, j, u, best_keys);

  const scalar pivot = j >= 0 ? u[j] : (scalar)0, reciprocal = reciprocal_or_nan(pivot);
  const long first = own.share * given.team_rows, end = min(first + given.team_rows, p.rows);
  candidate best = NO_CANDIDATE;
  NO_UNROLL for (long row = first + own.member; row < end; row += TEAM_SIZE) {
    if (row < next) continue;
    // All loads come before the first store, so that they overlap.
    scalar x[WIDTH];
    FOR_COLUMNS(k) {
      x[k] = next + k < p.cols && (j >= 0 || k == 0) ? get(p.a, row, next + k) : (scalar)0;
    }
    if (j >= 0) {
      const scalar multiplier = multiplier_of(get(p.a, row, j), pivot, reciprocal);
      set(p.a, row, j, multiplier);
      FOR_COLUMNS(k) {
        if (next + k < p.cols)
          set(p.a, row, next + k, x[k] = multiply_add(-multiplier, u[next + k], x[k]));
      }
    }
    best = better(best, (candidate){pivot_size(x[0]), (int)row});
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  const int best_row = best_of_team(best, best_keys + 1);
  const int k = own.member;
  if (k >= p.cols || next >= p.cols) return;
  mail[slot_of(own, next, own.share, k)] =
      (letter){best_row != INT_MAX ? get(p.a, best_row, k) : (scalar)0, best_row};
  if (own.share == 0) mail[slot_of(own, next, own.shares, k)] = (letter){get(p.a, next, k), next};
}
)cl"};

inline constexpr KernelOf<PanelArguments> kLuColumn{{"lu_column", {&kLuColumnBody}}};

}  // namespace clblast::inline v1::detail::kernels
