#pragma once

#include <clblast/kernels/solve/solver_operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// For the kernels that factor a panel on a GPU. A team of work-items takes an item, or one share
/// of its rows, and a work-item has whole rows of the panel.
CLBLAST_DETAIL_STRUCT(PanelArguments,
    Arithmetic arithmetic;
    Constant group_size, team_size;  // Powers of two.
    // At least the panel's columns, and at most TEAM_SIZE. It is a power of two, or for LU any
    // multiple of PHASE_WIDTH.
    Constant width;
    Constant item_rows;  // How many rows a work-item keeps in registers.
    Constant chained;    // An item's teams are work-groups that wait for each other.
    SolverOperands of;
    Long team_rows;  // How many rows each team has.
    // For a kernel that takes a launch for each column, which one this is. For Cholesky's,
    // whether it factors the diagonal blocks that earlier launches have left.
    Long step;
    Global<"void*", Long> mail;
    Batching batch;
);

inline constexpr Piece kPanel{"panel", {&kSolverOperands}, R"cl(
#define TEAMS (GROUP_SIZE / TEAM_SIZE)
#define FOR_COLUMNS(k) GPU_UNROLL for (int k = 0; k < WIDTH; ++k)
#define FOR_COLUMNS_FROM(first, k) FOR_COLUMNS(k) if (k >= first)
#define FOR_ROWS(r) UNROLL for (int r = 0; r < ITEM_ROWS; ++r)

INLINE void synchronize(void) { barrier(CLK_LOCAL_MEM_FENCE); }

// A team past the last item has no rows, and passes the barriers with the others.
typedef struct { int member, team, share, shares; long item; bool exists; } team_place;

INLINE team_place place_of_team(arguments given) {
  const int team = TEAMS == 1 ? 0 : get_local_id(0) / TEAM_SIZE;
  const long number = GROUP_INDEX * TEAMS + team;
  const bool exists = number < given.batch.count * given.batch.item_work;
  const batch_place in_batch = place_in_batch(given.batch, exists ? number : 0);
  return (team_place){get_local_id(0) % TEAM_SIZE, team, in_batch.work, given.batch.item_work,
                      in_batch.item, exists};
}

// A value and an integer, as the teams of an item tell them to each other.
typedef struct { scalar value; int note; } letter;

// Each step has a row of letters from each share, and then from the panel's top row. Steps take
// turns at two such lists, so that none overwrites what is still being read.
INLINE long row_of_mail(team_place own, long step, int sender) {
  return (own.item * 2 + (step & 1)) * (own.shares + 1) + sender;
}

INLINE long slot_of(team_place own, long step, int sender, int k) {
  return row_of_mail(own, step, sender) * WIDTH + k;
}
)cl"};

/// Letters between work-groups that run at the same time. Each 32 bits travel with the number of
/// their step in one 64-bit store, so no fence is needed. The mail must start as zeros.
inline constexpr Piece kPanelMail{"panel_mail", {&kPanel}, R"cl(
#if CHAINED
#define LETTER_WORDS (REAL_BYTES / 4 * (1 + COMPLEX) + 1)
typedef union { letter whole; uint words[LETTER_WORDS]; } letter_words;
typedef struct { volatile global ulong* boxes; team_place own; int step; } mailbox;

#define MAILBOX(own, step) \
  (mailbox){(volatile global ulong*)((global uchar*)mail_buffer + given.mail), own, step}

// A letter's words lie WIDTH apart, so that neighbouring work-items move neighbouring words.
INLINE volatile global ulong* box_of(mailbox mail, int sender, int k) {
  return mail.boxes + (int)row_of_mail(mail.own, mail.step, sender) * (LETTER_WORDS * WIDTH) + k;
}

INLINE void send(mailbox mail, int sender, int k, letter sent) {
  const letter_words parts = {sent};
  UNROLL for (int i = 0; i < LETTER_WORDS; ++i) {
    box_of(mail, sender, k)[i * WIDTH] = (ulong)(mail.step + 1) << 32 | parts.words[i];
  }
}

// Whether the letter has come.
INLINE bool peek(mailbox mail, int sender, int k, letter* received) {
  letter_words parts;
  bool has_come = true;
  UNROLL for (int i = 0; i < LETTER_WORDS; ++i) {
    const ulong box = box_of(mail, sender, k)[i * WIDTH];
    parts.words[i] = box;
    has_come &= (int)(box >> 32) == mail.step + 1;
  }
  *received = parts.whole;
  return has_come;
}

INLINE letter receive(mailbox mail, int sender, int k) {
  letter received;
  while (!peek(mail, sender, k, &received)) {}
  return received;
}
#endif
)cl"};

/// The host's name for PHASE_WIDTH.
inline constexpr Index kPhaseWidth = 8;

/// A work-item's rows of the panel. Registers cannot be indexed by a loop's counter, so the steps
/// go in phases, each with a copy of the loop and with its own columns, from `first`. A step's
/// column is always in x[first]: the step before has rotated the phase's columns to the left as it
/// updated them. Earlier phases' columns cost nothing.
inline constexpr Piece kPanelRows{"panel_rows", {&kPanel}, R"cl(
#define PHASE_WIDTH 8  // How many steps share one copy of the loop. No panel is narrower.
#define FOR_STEPS(j, first, steps)                                     \
  GPU_UNROLL for (int first = 0; first < WIDTH; first += PHASE_WIDTH) \
  NO_UNROLL for (int j = first; j < min(steps, first + PHASE_WIDTH); ++j)

// The column that x[k] holds after that many steps.
INLINE int column_in(int k, int steps) {
  const int first = k - k % PHASE_WIDTH;
  return first + (k + clamp(steps - first, 0, PHASE_WIDTH)) % PHASE_WIDTH;
}

// Whether x[k] holds a column that an earlier step of step j's phase has finished.
INLINE bool is_finished(int k, int first, int j) {
  return k < first + PHASE_WIDTH && k - first >= first + PHASE_WIDTH - j;
}

INLINE void load_row(scalar x[WIDTH], operands p, bool exists, long row) {
  FOR_COLUMNS(k) x[k] = exists && k < p.cols ? get(p.a, row, k) : (scalar)0;
}

// x = x - factor u, and the rotation. `u` is zero where x has columns that are finished.
INLINE void update_row(scalar x[WIDTH], int first, scalar factor, local const scalar* u,
                       scalar finished) {
  FOR_COLUMNS_FROM(first, k) {
    const int last = first + PHASE_WIDTH - 1, from = k < last ? k + 1 : k;
    x[k] = k == last ? finished : multiply_add(-factor, u[from], x[from]);
  }
}

INLINE void store_row(const scalar x[WIDTH], operands p, long row, int steps) {
  FOR_COLUMNS(k) if (column_in(k, steps) < p.cols) set(p.a, row, column_in(k, steps), x[k]);
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
