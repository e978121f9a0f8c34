#pragma once

#include <clblast/kernels/solve/panel.hpp>

namespace clblast::inline v1::detail::kernels {

/// Finds the pivot among the candidates of a team's work-items.
inline constexpr Piece kPivotSearch{"pivot_search", {&kPanel}, R"cl(
typedef struct { real size; int row, holder; } candidate;
#define NO_CANDIDATE ((candidate){-1, INT_MAX, 0})

// As in LAPACK, the first of several equals wins.
INLINE candidate better(candidate a, candidate b) {
  const bool takes_b = b.size > a.size || (b.size == a.size && b.row < a.row);
  return (candidate){takes_b ? b.size : a.size, takes_b ? b.row : a.row,
                     takes_b ? b.holder : a.holder};
}

// A few work-items each take a stripe of the candidates, and then all take the stripes' best.
#define STRIPES (TEAM_SIZE <= 8 ? TEAM_SIZE : TEAM_SIZE <= 64 ? 8 : 16)

// Gives every member the best. A barrier must come before the next search.
INLINE candidate best_of_team(candidate best, local candidate* all, int member) {
  all[member] = best;
  synchronize();
  if (TEAM_SIZE > STRIPES) {
    if (member < STRIPES) {
      GPU_UNROLL for (int i = STRIPES; i < TEAM_SIZE; i += STRIPES) {
        best = better(best, all[member + i]);
      }
      all[member] = best;
    }
    synchronize();
  }
  best = all[0];
  GPU_UNROLL for (int i = 1; i < STRIPES; ++i) best = better(best, all[i]);
  return best;
}
)cl"};

/// LU with partial pivoting, of a panel that stays in registers. Rows do not move until they are
/// stored: each only keeps track of where LAPACK's exchanges would have put it.
inline constexpr Piece kLuPanelBody{"lu_panel", {&kPanelRows, &kPanelMail, &kPivotSearch}, R"cl(
#if CHAINED
// Each work-group has its best row in `u`. It gives all of them the best of those, and its place.
INLINE int best_of_all(mailbox mail, int row, local scalar* u, local candidate* candidates) {
  const team_place own = mail.own;
  if (own.member < WIDTH) send(mail, own.share, own.member, (letter){u[own.member], row});
  synchronize();
  candidate best = NO_CANDIDATE;
  if (own.member < own.shares) {
    const letter head = receive(mail, own.member, 0);
    if (head.note != INT_MAX) best = (candidate){pivot_size(head.value), head.note, own.member};
  }
  best = best_of_team(best, candidates, own.member);
  if (own.member < WIDTH) u[own.member] = receive(mail, best.holder, own.member).value;
  synchronize();
  return best.row;
}
#endif

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void lu_panel(PARAMETERS) {
  local candidate candidates[TEAMS][TEAM_SIZE];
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

  const int steps = min(p.rows, p.cols);
  int failure = 0;
  NO_UNROLL for (int j = 0; j < steps; ++j) {
    candidate best = NO_CANDIDATE;
    FOR_ROWS(r) if (rows[r] >= j) best = better(best, (candidate){pivot_size(x[r][0]), rows[r], 0});
    int pivot_row = best_of_team(best, candidates[own.team], own.member).row;
    FOR_ROWS(r) {
      if (rows[r] == pivot_row) FOR_COLUMNS(k) u[k] = k < WIDTH - j ? x[r][k] : (scalar)0;
    }
    synchronize();
#if CHAINED
    if (own.shares > 1)
      pivot_row = best_of_all(MAILBOX(own, p.first + j), pivot_row, u, candidates[0]);
#endif

    const scalar pivot = u[0], reciprocal = reciprocal_or_nan(pivot);
    if (failure == 0 && is_zero(pivot)) failure = j + 1;
    if (is_leader) p.pivots[j * p.pivot_stride] = p.first + pivot_row;
    FOR_ROWS(r) {
      rows[r] = rows[r] == pivot_row ? j : rows[r] == j ? pivot_row : rows[r];
      const scalar multiplier = rows[r] > j ? multiplier_of(x[r][0], pivot, reciprocal) : (scalar)0;
      update_row(x[r], multiplier, u, rows[r] > j ? multiplier : x[r][0]);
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
INLINE void take_pivot(operands p, team_place own, global const letter* mail, int j,
                       local scalar* u, local candidate* candidates) {
  candidate best = NO_CANDIDATE;
  for (int sender = own.member; j >= 0 && sender < own.shares; sender += TEAM_SIZE) {
    const letter head = mail[slot_of(own, j, sender, j)];
    if (head.note != INT_MAX)
      best = better(best, (candidate){pivot_size(head.value), head.note, sender});
  }
  best = best_of_team(best, candidates, own.member);
  const int k = own.member;
  if (j >= 0 && k < p.cols) {
    u[k] = mail[slot_of(own, j, best.holder, k)].value;
    if (own.share == best.holder && best.row != j)
      set(p.a, best.row, k, mail[slot_of(own, j, own.shares, k)].value);
    if (own.share == 0) set(p.a, j, k, u[k]);
    if (own.share == 0 && k == j) {
      p.pivots[j * p.pivot_stride] = p.first + best.row;
      report(p, p.first + j == 0, is_zero(u[j]) ? j + 1 : 0);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void lu_column(PARAMETERS) {
  local candidate candidates[TEAM_SIZE];
  local scalar u[WIDTH];
  if (GROUP_IS_IDLE) return;
  const team_place own = place_of_team(given);
  const operands p = OPERANDS(own.item);
  global letter* mail = (global letter*)((global uchar*)mail_buffer + given.mail);
  const int next = given.step, j = next - 1;
  take_pivot(p, own, mail, j, u, candidates);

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
    best = better(best, (candidate){pivot_size(x[0]), (int)row, 0});
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  best = best_of_team(best, candidates, own.member);
  const int k = own.member;
  if (k >= p.cols || next >= p.cols) return;
  mail[slot_of(own, next, own.share, k)] =
      (letter){best.row != INT_MAX ? get(p.a, best.row, k) : (scalar)0, best.row};
  if (own.share == 0) mail[slot_of(own, next, own.shares, k)] = (letter){get(p.a, next, k), next};
}
)cl"};

inline constexpr KernelOf<PanelArguments> kLuColumn{{"lu_column", {&kLuColumnBody}}};

}  // namespace clblast::inline v1::detail::kernels
