#pragma once

#include <clblast/kernels/solve/panel.hpp>

namespace clblast::inline v1::detail::kernels {

/// Cholesky's factorisation of a panel. Every team factors the diagonal block for itself, with its
/// first WIDTH work-items, and its others solve for its share of the rows below. So no team waits
/// for another.
///
/// If there are several, none may overwrite that block. No later step needs it, so one last launch
/// factors all such blocks again, with a team for each.
inline constexpr Piece kCholeskyPanelBody{"cholesky_panel", {&kPanelRows}, R"cl(
kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void cholesky_panel(PARAMETERS) {
  local scalar columns[TEAMS][2][WIDTH];
  if (GROUP_IS_IDLE) return;
  const team_place own = place_of_team(given);
  operands p = OPERANDS(own.item);
  const bool is_last_launch = given.step != 0, is_diagonal = own.member < WIDTH;
  if (is_last_launch) p.a = at(p.a, own.share * WIDTH, own.share * WIDTH);
  const long row = own.member + (is_diagonal ? 0 : own.share * given.team_rows);
  const bool exists = own.exists && row < p.rows;
  const bool stores = exists && (!is_diagonal || own.shares == 1 || is_last_launch);

  scalar x[WIDTH];
  FOR_COLUMNS(k) x[k] = exists && k < p.cols && k <= row ? get(p.a, row, k) : (scalar)0;
  const int steps = p.cols;
  int failure = 0;
  real own_pivot = 1;
  FOR_STEPS(j, first, steps) {
    // A row of the diagonal block leaves its element where x has the column of that number.
    local scalar* column = columns[own.team][j % 2];
    const bool is_in_phase = own.member >= first && own.member < first + PHASE_WIDTH;
    const int place = is_in_phase ? first + ((own.member - j) & (PHASE_WIDTH - 1)) : own.member;
    if (is_diagonal) column[place] = row >= j ? conjugate(x[first]) : (scalar)0;
    synchronize();
    const real pivot = real_part(column[first]);
    if (failure == 0 && !(pivot > 0)) failure = j + 1;
    if (own.member == j) own_pivot = pivot;
    // The next step waits for this, so the diagonal's own square roots come at the end.
    const real inverse = rsqrt(pivot);
    const scalar element = x[first] * inverse;
    if (stores && row > j) set(p.a, row, j, element);
    update_row(x, first, element * inverse, column, 0);
  }
  if (stores && row < steps) set(p.a, row, row, from_real(sqrt(own_pivot)));
  if (own.exists && own.member == 0 && own.share == 0 && !is_last_launch)
    report(p, p.first == 0, failure);
}
)cl"};

inline constexpr KernelOf<PanelArguments> kCholeskyPanel{{"cholesky_panel", {&kCholeskyPanelBody}}};

}  // namespace clblast::inline v1::detail::kernels
