#pragma once

#include <clblast/kernels/solve/panel.hpp>
#include <clblast/kernels/solve/reflector.hpp>

namespace clblast::inline v1::detail::kernels {

/// A step of Householder's QR needs one sum over the rows for each column: of conj(x) a, where x is
/// the step's own column under the diagonal. Column 0 is x itself. Each sum goes with the exponent
/// by which its x was scaled, as a letter's note.
inline constexpr Piece kReflectorSums{"reflector_sums", {&kPanel, &kReflector}, R"cl(
// The sum of column k, as if x had been scaled by a further 2^shift.
INLINE scalar rescaled(scalar sum, int k, int shift) {
  const real factor = power_of_two(shift);
  return k == 0 ? sum * factor * factor : sum * factor;
}

INLINE letter merged(letter a, letter b, int k) {
  const int exponent = max(a.note, b.note);
  return (letter){rescaled(a.value, k, a.note - exponent) + rescaled(b.value, k, b.note - exponent),
                  exponent};
}

#define NO_SUM ((letter){(scalar)0, NO_EXPONENT})

// A work-item's sums.
typedef struct { scalar of[WIDTH]; int exponent; } row_sums;

INLINE void clear_sums(row_sums* sums, int exponent) {
  FOR_COLUMNS(k) sums->of[k] = 0;
  sums->exponent = exponent;
}

INLINE void add_row(row_sums* sums, const scalar x[WIDTH]) {
  const scalar scaled = x[0] * power_of_two(-sums->exponent);
  FOR_COLUMNS(k) sums->of[k] = multiply_add(conjugate(scaled), k == 0 ? scaled : x[k], sums->of[k]);
}

// A row of `terms` is one longer than the team, which spreads a column over the banks.
typedef struct {
  scalar terms[WIDTH][TEAM_SIZE + 1];
  int exponents[TEAM_SIZE];
  letter parts[TEAM_SIZE];
  scalar top[WIDTH];      // The row on the diagonal.
  scalar weights[WIDTH];  // H^H takes v times these from the columns.
  reflector h;
} team_memory;

// Member i leaves a part of the sum of column i % WIDTH.
INLINE void leave_parts(const row_sums* sums, local team_memory* m, int member) {
  FOR_COLUMNS(k) m->terms[k][member] = sums->of[k];
  m->exponents[member] = sums->exponent;
  synchronize();
  const int k = member % WIDTH, first = member - k;
  letter part = NO_SUM;
  FOR_COLUMNS(i) part.note = max(part.note, m->exponents[first + i]);
  FOR_COLUMNS(i) {
    part.value += rescaled(m->terms[k][first + i], k, m->exponents[first + i] - part.note);
  }
  m->parts[member] = part;
  synchronize();
}

INLINE letter sum_of_parts(local const team_memory* m, int k) {
  letter sum = m->parts[k];
  GPU_UNROLL for (int i = WIDTH; i < TEAM_SIZE; i += WIDTH) sum = merged(sum, m->parts[i + k], k);
  return sum;
}

// From the parts of the whole panel's sums, and its top row. Only `live` columns get a weight.
INLINE void find_reflector(local team_memory* m, int member, int live) {
  if (member < WIDTH) {
    const letter squares = sum_of_parts(m, 0);
    const reflector h = reflector_of(m->top[0], real_part(squares.value), squares.note);
    const scalar product =
        multiply_add(conjugate(h.to_v), sum_of_parts(m, member).value, m->top[member]);
    m->weights[member] =
        member < live && !is_zero(h.tau) ? times(conjugate(h.tau), product) : (scalar)0;
    if (member == 0) m->h = h;
  }
  synchronize();
}
)cl"};

/// Householder's QR of a panel that stays in registers.
inline constexpr Piece kQrPanelBody{"qr_panel", {&kPanelRows, &kPanelMail, &kReflectorSums}, R"cl(
#if CHAINED
#define LETTERS_IN_FLIGHT 4

// Replaces the parts of this work-group's sums with parts of all work-groups' sums, and gives
// each the top row, which the first has.
INLINE void sum_over_all(mailbox mail, local team_memory* m) {
  const team_place own = mail.own;
  const int k = own.member % WIDTH, readers = TEAM_SIZE / WIDTH;
  if (own.member < WIDTH) {
    send(mail, own.share, k, sum_of_parts(m, k));
    if (own.share == 0) send(mail, own.shares, k, (letter){m->top[k], 0});
  }
  synchronize();
  // The top row comes as the letter of one more sender.
  letter sum = NO_SUM;
  for (int first = own.member / WIDTH; first <= own.shares; first += LETTERS_IN_FLIGHT * readers) {
    letter received[LETTERS_IN_FLIGHT];
    for (bool all_have_come = false; !all_have_come;) {
      all_have_come = true;
      UNROLL for (int i = 0; i < LETTERS_IN_FLIGHT; ++i) {
        all_have_come &= peek(mail, min(first + i * readers, own.shares), k, received + i);
      }
    }
    UNROLL for (int i = 0; i < LETTERS_IN_FLIGHT; ++i) {
      if (first + i * readers < own.shares) sum = merged(sum, received[i], k);
      if (first + i * readers == own.shares) m->top[k] = received[i].value;
    }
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

  const int steps = min(p.rows, p.cols);
  NO_UNROLL for (int j = 0; j < steps; ++j) {
    int exponent = NO_EXPONENT;
    FOR_ROWS(r) if (ROW(r) > j) exponent = max(exponent, scaling_exponent(x[r][0]));
    row_sums sums;
    clear_sums(&sums, exponent);
    FOR_ROWS(r) if (ROW(r) > j) add_row(&sums, x[r]);
    if (ROW(0) == j) FOR_COLUMNS(k) m->top[k] = x[0][k];
    leave_parts(&sums, m, own.member);
#if CHAINED
    if (own.shares > 1) sum_over_all(MAILBOX(own, p.first + j), m);
#endif
    find_reflector(m, own.member, WIDTH - j);

    const reflector h = m->h;
    if (own.exists && ROW(0) == j) set(p.tau, j, 0, h.tau);
    FOR_ROWS(r) {
      const scalar v = ROW(r) > j ? element_of_v(h, x[r][0]) : from_real(ROW(r) == j ? 1 : 0);
      update_row(x[r], v, m->weights, ROW(r) > j ? v : ROW(r) == j ? h.beta : x[r][0]);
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
    sum = merged(sum, mail[slot_of(own, j, sender, own_column)], own_column);
  }
  m.parts[own.member] = sum;
  if (own.member < WIDTH)
    m.top[own_column] = j >= 0 ? mail[slot_of(own, j, own.shares, own_column)].value : (scalar)0;
  synchronize();
  find_reflector(&m, own.member, WIDTH);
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
    const int exponent = scaling_exponent(x[0]);
    if (exponent > sums.exponent) {
      FOR_COLUMNS(k) sums.of[k] = rescaled(sums.of[k], k, sums.exponent - exponent);
      sums.exponent = exponent;
    }
    add_row(&sums, x);
  }
  leave_parts(&sums, &m, own.member);
  if (own.member < WIDTH)
    mail[slot_of(own, next, own.share, own_column)] = sum_of_parts(&m, own_column);
}
)cl"};

inline constexpr KernelOf<PanelArguments> kQrColumn{{"qr_column", {&kQrColumnBody}}};

}  // namespace clblast::inline v1::detail::kernels
