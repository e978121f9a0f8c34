#pragma once

#include <clblast/kernels/solve/panel.hpp>
#include <clblast/kernels/solve/reflector.hpp>

namespace clblast::inline v1::detail::kernels {

/// A step of Householder's QR needs one sum over the rows for each column: of conj(x) a, where x is
/// the step's own column under the diagonal. Column `first` is x itself. Each sum goes with the
/// exponent by which its x was scaled, as a letter's note.
inline constexpr Piece kReflectorSums{"reflector_sums", {&kPanel, &kReflector}, R"cl(
// A sum, as if x had been scaled by a further 2^shift.
INLINE scalar rescaled(scalar sum, bool is_of_squares, int shift) {
  const real factor = power_of_two(shift);
  return is_of_squares ? sum * factor * factor : sum * factor;
}

INLINE letter merged(letter a, letter b, bool is_of_squares) {
  const int exponent = max(a.note, b.note);
  return (letter){rescaled(a.value, is_of_squares, a.note - exponent) +
                      rescaled(b.value, is_of_squares, b.note - exponent),
                  exponent};
}

#define NO_SUM ((letter){(scalar)0, NO_EXPONENT})

// A work-item's sums.
typedef struct { scalar of[WIDTH]; int exponent; } row_sums;

INLINE void clear_sums(row_sums* sums, int exponent) {
  FOR_COLUMNS(k) sums->of[k] = 0;
  sums->exponent = exponent;
}

// A row that does not count adds zeros.
INLINE void add_row(row_sums* sums, const scalar x[WIDTH], int first, bool counts) {
  const scalar scaled = counts ? x[first] * power_of_two(-sums->exponent) : (scalar)0;
  FOR_COLUMNS_FROM(first, k) {
    sums->of[k] = multiply_add(conjugate(scaled), k == first ? scaled : x[k], sums->of[k]);
  }
}

// A row of `terms` is one longer than the team, which spreads a column over the banks.
typedef struct {
  scalar terms[WIDTH][TEAM_SIZE + 1];
  letter parts[TEAM_SIZE];
  int exponents[WIDTH];   // For each step, the largest in the team. They start as NO_EXPONENT.
  scalar top[WIDTH];      // The row on the diagonal.
  scalar weights[WIDTH];  // H^H takes v times these from the columns.
  reflector h;
} team_memory;

INLINE int exponent_of_team(int own, local int* largest) {
  atomic_max(largest, own);
  synchronize();
  return *largest;
}

// Member i leaves a part of the sum of column i % WIDTH. All have the same exponent.
INLINE void leave_parts(const row_sums* sums, int first, local team_memory* m, int member) {
  FOR_COLUMNS_FROM(first, k) m->terms[k][member] = sums->of[k];
  synchronize();
  const int k = member % WIDTH;
  scalar chains[4] = {(scalar)0};  // Their additions overlap.
  if (k >= first) FOR_COLUMNS(i) chains[i % 4] += m->terms[k][member - k + i];
  m->parts[member] = (letter){(chains[0] + chains[1]) + (chains[2] + chains[3]), sums->exponent};
  synchronize();
}

#define FOR_PARTS(i) GPU_UNROLL for (int i = 0; i < TEAM_SIZE; i += WIDTH)

INLINE letter sum_of_parts(local const team_memory* m, int first, int k) {
  letter sum = NO_SUM;
  FOR_PARTS(i) sum.note = max(sum.note, m->parts[i + k].note);
  FOR_PARTS(i) {
    sum.value += rescaled(m->parts[i + k].value, k == first, m->parts[i + k].note - sum.note);
  }
  return sum;
}

// From the parts of the whole panel's sums, and its top row. Member k finds the weight of column k.
INLINE void find_reflector(local team_memory* m, int first, int member, bool gets_weight) {
  if (member >= first && member < WIDTH) {
    const letter squares = sum_of_parts(m, first, first);
    const scalar sum = sum_of_parts(m, first, member).value;
    const reflector h = reflector_of(m->top[first], real_part(squares.value), squares.note);
    const scalar product = multiply_add(conjugate(h.to_v), sum, m->top[member]);
    m->weights[member] =
        gets_weight && !is_zero(h.tau) ? times(conjugate(h.tau), product) : (scalar)0;
    if (member == first) m->h = h;
  }
  synchronize();
}
)cl"};

/// Householder's QR of a panel that stays in registers.
inline constexpr Piece kQrPanelBody{"qr_panel", {&kPanelRows, &kPanelMail, &kReflectorSums}, R"cl(
#if CHAINED
// Replaces the parts of this work-group's sums with parts of all work-groups' sums, and gives
// each the top row, which the first has.
INLINE void sum_over_all(mailbox mail, int first, local team_memory* m) {
  const team_place own = mail.own;
  const int k = own.member % WIDTH, readers = TEAM_SIZE / WIDTH;
  if (own.member >= first && own.member < WIDTH) {
    send(mail, own.share, k, sum_of_parts(m, first, k));
    if (own.share == 0) send(mail, own.shares, k, (letter){m->top[k], 0});
  }
  synchronize();
  // The top row comes as the letter of one more sender.
  const int senders = k >= first ? own.shares + 1 : 0;
  letter sum = NO_SUM;
  NO_UNROLL for (int sender = own.member / WIDTH; sender < senders; sender += readers) {
    const letter received = receive(mail, sender, k);
    if (sender < own.shares) sum = merged(sum, received, k == first);
    if (sender == own.shares) m->top[k] = received.value;
  }
  m->parts[own.member] = sum;
  synchronize();
}
#endif

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void qr_panel(PARAMETERS) {
  local team_memory memories[TEAMS];
  if (GROUP_IS_IDLE) return;
  const team_place own = place_of_team(given);
  const operands p = OPERANDS(own.item);
  local team_memory* m = memories + own.team;
  const int first_row = own.share * given.team_rows + own.member;
#define ROW(r) (first_row + r * TEAM_SIZE)

  scalar x[ITEM_ROWS][WIDTH];
  FOR_ROWS(r) load_row(x[r], p, own.exists && ROW(r) < p.rows, ROW(r));

  if (own.member < WIDTH) m->exponents[own.member] = NO_EXPONENT;
  synchronize();

  const int steps = min(p.rows, p.cols);
  FOR_STEPS(j, first, steps) {
    int exponent = NO_EXPONENT;
    FOR_ROWS(r) if (ROW(r) > j) exponent = max(exponent, scaling_exponent(x[r][first]));
    if (ROW(0) == j) FOR_COLUMNS_FROM(first, k) m->top[k] = x[0][k];
    row_sums sums;
    clear_sums(&sums, exponent_of_team(exponent, m->exponents + j));
    FOR_ROWS(r) add_row(&sums, x[r], first, ROW(r) > j);
    leave_parts(&sums, first, m, own.member);
#if CHAINED
    if (own.shares > 1) sum_over_all(MAILBOX(own, p.first + j), first, m);
#endif
    find_reflector(m, first, own.member, !is_finished(own.member, first, j));

    const reflector h = m->h;
    if (own.exists && ROW(0) == j) set(p.tau, j, 0, h.tau);
    FOR_ROWS(r) {
      const scalar v = ROW(r) > j ? element_of_v(h, x[r][first]) : from_real(ROW(r) == j ? 1 : 0);
      update_row(x[r], first, v, m->weights, ROW(r) > j ? v : ROW(r) == j ? h.beta : x[r][first]);
    }
  }
  FOR_ROWS(r) if (own.exists && ROW(r) < p.rows) store_row(x[r], p, ROW(r), steps);
}
)cl"};

inline constexpr KernelOf<PanelArguments> kQrPanel{{"qr_panel", {&kQrPanelBody}}};

/// One step of QR on a panel of any height, where work-groups may not wait for each other. A launch
/// applies the reflection of the column before `step`, and in the same pass over the rows, each
/// work-group takes its sums for column `step`. Every work-group of the next launch adds those up.
inline constexpr Piece kQrColumnBody{"qr_column", {&kReflectorSums}, R"cl(
INLINE void raise_exponent(row_sums* sums, int exponent) {
  if (exponent <= sums->exponent) return;
  FOR_COLUMNS(k) sums->of[k] = rescaled(sums->of[k], k == 0, sums->exponent - exponent);
  sums->exponent = exponent;
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void qr_column(PARAMETERS) {
  local team_memory m;
  if (GROUP_IS_IDLE) return;
  const team_place own = place_of_team(given);
  const operands p = OPERANDS(own.item);
  global letter* mail = (global letter*)((global uchar*)mail_buffer + given.mail);
  const int next = given.step, j = next - 1, own_column = own.member % WIDTH;

  letter sum = NO_SUM;
  const int senders = j >= 0 ? own.shares : 0, readers = TEAM_SIZE / WIDTH;
  _Pragma("unroll 4") for (int sender = own.member / WIDTH; sender < senders; sender += readers) {
    sum = merged(sum, mail[slot_of(own, j, sender, own_column)], own_column == 0);
  }
  m.parts[own.member] = sum;
  if (own.member < WIDTH)
    m.top[own_column] = j >= 0 ? mail[slot_of(own, j, own.shares, own_column)].value : (scalar)0;
  if (own.member == 0) m.exponents[0] = NO_EXPONENT;
  synchronize();
  find_reflector(&m, 0, own.member, true);
  const reflector h = m.h;

  row_sums sums;
  clear_sums(&sums, NO_EXPONENT);
  const long first = own.share * given.team_rows, end = min(first + given.team_rows, p.rows);
  NO_UNROLL for (long row = first + own.member; row < end; row += TEAM_SIZE) {
    if (row < j) continue;
    scalar x[WIDTH];
    FOR_COLUMNS(k) x[k] = next + k < p.cols ? get(p.a, row, next + k) : (scalar)0;
    if (j >= 0) {
      const scalar v = row == j ? from_real(1) : element_of_v(h, get(p.a, row, j));
      set(p.a, row, j, row == j ? h.beta : v);
      if (row == j) set(p.tau, j, 0, h.tau);
      GPU_UNROLL for (int k = 0; k < WIDTH - 1; ++k) {
        if (next + k < p.cols)
          set(p.a, row, next + k, x[k] = multiply_add(-v, m.weights[k + 1], x[k]));
      }
    }
    if (row == next) FOR_COLUMNS(k) mail[slot_of(own, next, own.shares, k)] = (letter){x[k], 0};
    if (row <= next) continue;
    raise_exponent(&sums, scaling_exponent(x[0]));
    add_row(&sums, x, 0, true);
  }
  raise_exponent(&sums, exponent_of_team(sums.exponent, m.exponents));
  leave_parts(&sums, 0, &m, own.member);
  if (own.member < WIDTH)
    mail[slot_of(own, next, own.share, own_column)] = sum_of_parts(&m, 0, own_column);
}
)cl"};

inline constexpr KernelOf<PanelArguments> kQrColumn{{"qr_column", {&kQrColumnBody}}};

}  // namespace clblast::inline v1::detail::kernels
