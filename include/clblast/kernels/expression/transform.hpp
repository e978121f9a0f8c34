#pragma once

#include <clblast/detail/core/arguments.hpp>
#include <clblast/kernels/expression/team_reduction.hpp>

namespace clblast::inline v1::detail::kernels {

/// The kernel walks down lines, which are the columns of all items in turn. The planner transposes
/// the expression to make them its rows. `merged_lines` consecutive lines share a result of the
/// reduction, and with no reduction that is all of them.
///
/// A task is a segment of each of `task_lines` lines, and a team of work-items does it. None of
/// this is compiled in, so one program serves every size and layout.
CLBLAST_DETAIL_STRUCT(TransformArguments,
    Arithmetic arithmetic;
    UserExpression has_expression;
    Constant lanes, group_size;
    Constant held_chunks;       // How many stay in a work-item's registers from pass to pass.
    Constant chunks_in_flight;  // How many of its others are loaded before the first is used.
    Constant reduces, reduction;  // Whether the results are reduced, and by which Reduce.
    Long length, item_lines, merged_lines;
    Long task_lines, line_splits;  // The merged lines are split into so many runs of tasks.
    Long line_tasks;               // How many such runs there are in all.
    Long segment_length, segments;
    Long log_team_size;
    Long teams_interleave;  // Neighbouring work-items are in different teams, not in the same.
    Long is_aligned;        // All operands' lines are contiguous, and on a GPU start at a packet.
    Long partial_count;     // If it is not 0, a task merges so many results of an earlier launch.
    Global<"real*", Long> partial_results;
);

/// A work-item's share of a pass over a line, in blocks of chunks whose loads overlap.
inline constexpr Piece kTransformBlocks{"transform_blocks", {&kTeamReduction}, R"cl(
#define MOST_CHUNKS GREATER(HELD_CHUNKS, CHUNKS_IN_FLIGHT)
#define FOR_CHUNKS(c, count) UNROLL for (int c = 0; c < MOST_CHUNKS; ++c) if (c < count)

// Chunk c of a block starts at row first + c step. Of the rows from `first`, `left` exist, unless
// all of the block is known to.
typedef struct { long first; int step, left; bool is_aligned, is_whole; } block_place;

#define FIRST_OF_CHUNK(c) (at.first + c * at.step)
#define COUNT_OF_CHUNK(c)                                 \
  (at.is_whole     ? LANES                                \
   : at.is_aligned ? (c * at.step < at.left ? LANES : 0) \
                   : clamp(at.left - c * at.step, 0, LANES))

#define DECLARE_MEMORY(x, unused) x##_memory x[MOST_CHUNKS];
typedef struct { FOR_INPUTS(DECLARE_MEMORY, ) char is_never_empty; } block;

// Loads chunk c of the inputs that are first used in the passes from `first_pass` to `pass`.
INLINE void fetch_chunk(block* to, int c, expression e, block_place at, int first_pass, int pass) {
#define FETCH(x, unused)                                                                 \
  if (x##_FIRST_USE >= first_pass && x##_FIRST_USE <= pass) {                            \
    x##_fetch(to->x + c, e.x, e.user.x.row_stride, FIRST_OF_CHUNK(c), COUNT_OF_CHUNK(c), \
              at.is_aligned);                                                            \
  }
  FOR_INPUTS(FETCH, )
}

// The arrays have one element to spare, since none may be empty.
typedef struct {
  real row_values[ROW_REDUCTIONS + 1];
  accumulator of_row[ROW_REDUCTIONS + 1];
  accumulator of_results[RESULT_PARTS];
} progress;

#define FOR_ROW_REDUCTIONS(r) UNROLL for (int r = 0; r < ROW_REDUCTIONS; ++r)
#define FOR_RESULT_PARTS(part) UNROLL for (int part = 0; part < RESULT_PARTS; ++part)

INLINE int operation_of(int r) { return (const int[]){ROW_OPERATIONS 0}[r]; }
INLINE int pass_of(int r) { return (const int[]){ROW_PASSES 0}[r]; }

INLINE void store_results(expression e, long first, int count, bool is_aligned,
                          const real_values* results) {
#define STORE(x, unused) \
  x##_store(e.x, e.user.x.row_stride, first, count, is_aligned, results + x##_FIRST_PART);
  FOR_OUTPUTS(STORE, )
}

// Each pass evaluates the whole formula. For a block that is held, the compiler keeps what an
// earlier pass has computed.
INLINE void finish_chunk(const block* from, int c, expression e, block_place at, int pass,
                         progress* state) {
  const int count = COUNT_OF_CHUNK(c);
  real_values inputs[INPUT_PARTS + 1] = {(real_values)0};
#define DECODE_INPUT(x, unused) \
  if (x##_FIRST_USE <= pass) x##_decode(inputs + x##_FIRST_PART, from->x + c);
  FOR_INPUTS(DECODE_INPUT, )
  real_values terms[ROW_REDUCTIONS + 1], results[RESULT_PARTS];
  const integer_values rows = FIRST_OF_CHUNK(c) + TO_INTEGER(lane_numbers());
  evaluate(e.user, position_in(e, rows), inputs, state->row_values, terms, results);

  FOR_ROW_REDUCTIONS(r) {
    if (pass_of(r) == pass) accumulate(operation_of(r), state->of_row + r, terms[r], count);
  }
  if (pass == LAST_PASS && REDUCES) {
    FOR_RESULT_PARTS(part) accumulate(REDUCTION, state->of_results + part, results[part], count);
  } else if (pass == LAST_PASS) {
    store_results(e, FIRST_OF_CHUNK(c), count, at.is_aligned, results);
  }
}

INLINE void fold_sums(int pass, progress* state) {
  FOR_ROW_REDUCTIONS(r) if (pass_of(r) == pass) fold(operation_of(r), state->of_row + r);
  FOR_RESULT_PARTS(part) {
    if (pass == LAST_PASS && REDUCES) fold(REDUCTION, state->of_results + part);
  }
}

INLINE void pass_block(int chunks, expression e, block_place at, int pass, progress* state) {
  block passing;
  FOR_CHUNKS(c, chunks) fetch_chunk(&passing, c, e, at, 0, pass);
  FOR_CHUNKS(c, chunks) finish_chunk(&passing, c, e, at, pass, state);
  fold_sums(pass, state);
}

// What only the last pass needs is loaded a chunk at a time, which saves registers.
INLINE void pass_held_block(block* held, expression e, block_place at, int pass, progress* state) {
  FOR_CHUNKS(c, HELD_CHUNKS) if (pass < LAST_PASS) fetch_chunk(held, c, e, at, pass, pass);
  FOR_CHUNKS(c, HELD_CHUNKS) {
    if (pass == LAST_PASS) fetch_chunk(held, c, e, at, pass, pass);
    finish_chunk(held, c, e, at, pass, state);
  }
}
)cl"};

/// Applies a user's expression to every element, and stores or reduces its results. If it has
/// reductions over rows, each takes a pass over the line. The start of a line stays in registers
/// meanwhile, and the rest is read again, mostly from the cache.
inline constexpr Piece kTransformBody{"transform", {&kTransformBlocks}, R"cl(
#define HAS_BARRIERS (REDUCES || ROW_REDUCTIONS > 0)

// This work-item's chunks of the line start at `first`, and lie before `end`. Only whole, aligned
// chunks are held, since any other's addresses would take as many registers again.
INLINE void transform_line(expression e, arguments given, long first, long end, team own,
                           progress* state) {
  const int log_size = GROUP_SIZE == 1 ? 0 : given.log_team_size, step = LANES << log_size;
  const int left = given.is_aligned ? clamp(end - first, 0L, (long)(HELD_CHUNKS * step)) : 0;
  // The held rows are rounded to whole steps: up if the last chunk is whole, and else down.
  const block_place start = {first, step, (left + step - LANES) & -step, true, false};
  block held;
  FOR_ROW_REDUCTIONS(r) {
    state->row_values[r] = 0;
    state->of_row[r] = empty_accumulator(operation_of(r));
  }
  UNROLL for (int pass = 0; pass <= LAST_PASS; ++pass) {
    pass_held_block(&held, e, start, pass, state);
    // The loop that does nearly all of a long line checks no edge.
    long row = first + start.left;
    const long whole_end = given.is_aligned ? end - (CHUNKS_IN_FLIGHT - 1) * step - LANES : -1;
    NO_UNROLL for (; row <= whole_end; row += CHUNKS_IN_FLIGHT * step) {
      pass_block(CHUNKS_IN_FLIGHT, e, (block_place){row, step, 0, true, true}, pass, state);
    }
    NO_UNROLL for (; row < end; row += step) {
      pass_block(1, e, (block_place){row, step, min(end - row, (long)LANES)}, pass, state);
    }
    FOR_ROW_REDUCTIONS(r) {
      if (pass_of(r) == pass)
        state->row_values[r] = across_team(operation_of(r), state->of_row[r], own);
    }
  }
}

// (a / b, a % b). Most launches have only one line or one item, and so need not divide.
INLINE long2 split_index(long a, long b) {
  const long quotient = b == 1 ? a : a < b ? 0 : quotient_of(a, b);
  return (long2)(quotient, a - quotient * b);
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void transform(PARAMETERS) {
  local real shared[HAS_BARRIERS ? 2 * GROUP_SIZE : 1];
  if (HAS_BARRIERS ? GROUP_IS_IDLE : IS_IDLE) return;
  const int item = get_local_id(0), log_size = GROUP_SIZE == 1 ? 0 : given.log_team_size;
  const int teams = GROUP_SIZE >> log_size;
  const team own = {1 << log_size, given.teams_interleave ? teams : 1, shared};
  const int team_number = given.teams_interleave ? item & (teams - 1) : item >> log_size;
  const int member =
      given.teams_interleave ? (item << log_size) / GROUP_SIZE : item & (own.size - 1);

  // A team past the last task has nothing to do, but it must pass the barriers.
  const long2 task = split_index(GROUP_INDEX * teams + team_number, given.line_tasks);
  const long segment = task.x, line_task = task.y;
  const bool has_task = segment < given.segments;
  const long2 run = split_index(line_task, given.line_splits);
  const long first_merged = run.x * given.merged_lines;
  const long first = segment * given.segment_length + member * LANES;
  const long end = min((segment + 1) * given.segment_length, given.length);

  progress state;
  FOR_RESULT_PARTS(part) state.of_results[part] = empty_accumulator(REDUCTION);
  // On a GPU a task that stores has one line. Knowing that, the compiler hoists no addresses out of
  // this loop, and so needs fewer registers.
  const long task_lines = GROUP_SIZE > 1 && !REDUCES ? 1 : given.task_lines;
  NO_UNROLL for (long i = 0; i < task_lines; ++i) {
    const long number = run.y * given.task_lines + i;
    const bool exists = has_task && number < given.merged_lines;
    const long2 line = split_index(exists ? first_merged + number : 0, given.item_lines);
    transform_line(at_column(EXPRESSION_AT(line.x), line.y), given, first, exists ? end : 0, own,
                   &state);
  }

#if REDUCES
  global real* partial_results = partial_results_buffer + given.partial_results;
  real_values results[RESULT_PARTS];
  real totals[RESULT_PARTS];
  FOR_RESULT_PARTS(part) {
    NO_UNROLL for (long i = member; has_task && i < given.partial_count; i += own.size) {
      const real partial =
          partial_results[(line_task * given.partial_count + i) * RESULT_PARTS + part];
      accumulate(REDUCTION, state.of_results + part, partial, 1);
      fold(REDUCTION, state.of_results + part);
    }
    results[part] = totals[part] = across_team(REDUCTION, state.of_results[part], own);
  }
  if (!has_task || member != 0) return;
  if (given.line_splits * given.segments == 1) {
    const long2 line = split_index(first_merged, given.item_lines);
    store_results(at_column(EXPRESSION_AT(line.x), line.y), 0, 1, false, results);
  } else {
    FOR_RESULT_PARTS(part) {
      partial_results[(line_task * given.segments + segment) * RESULT_PARTS + part] = totals[part];
    }
  }
#endif
}
)cl"};

inline constexpr KernelOf<TransformArguments> kTransform{{"transform", {&kTransformBody}}};

}  // namespace clblast::inline v1::detail::kernels
