#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/kernels/common/chunk.hpp>
#include <clblast/kernels/common/long_sums.hpp>

namespace clblast::inline v1::detail::kernels {

// Each piece defines one kind of reduction for kernels/reduce/reduce.hpp:
//
//   accumulator, EMPTY_ACCUMULATOR   What a work-item keeps, lane by lane.
//   accumulate                       Adds a chunk to an accumulator.
//   summary, summarise               A partial result: an accumulator with its lanes added
//   together.
//                                    It takes 32 bytes at most.
//   EMPTY_SUMMARY                    The summary of no elements.
//   merge                            Gives the summary of two summaries.
//   fold                             Moves one summary into another, as long_sums.hpp describes.
//   result_t, result_of              The answer.

/// The sum of x, of |Re x| + |Im x|, or of x y.
inline constexpr Piece kSumReduction{"sum_reduction", {&kChunk, &kLongSums, &kReductionEnum}, R"cl(
#define READS_Y (OPERATION == REDUCTION_DOT)

// A complex dot product keeps lanes of (xr yr, xi yi), and crossed lanes of (xr yi, xi yr).
typedef struct { chunk straight, crossed; } accumulator;
#define EMPTY_ACCUMULATOR {{(lanes)0}, {(lanes)0}}

INLINE void accumulate(accumulator* t, chunk x, chunk y, int step, int count) {
  if (OPERATION == REDUCTION_SUM) t->straight.all += x.all;
  if (OPERATION == REDUCTION_ASUM) t->straight.all += fabs(x.all);
  if (OPERATION == REDUCTION_DOT) t->straight.all += x.all * y.all;
  if (OPERATION == REDUCTION_DOT && COMPLEX) t->crossed.all += x.all * swap_parts(y.all);
}

typedef scalar summary;
#define EMPTY_SUMMARY 0

INLINE summary summarise(const accumulator* t, index_t first, index_t step_size) {
  scalar straight = 0, crossed = 0;
  UNROLL for (int e = 0; e < CHUNK; ++e) {
    straight += t->straight.at[e];
    crossed += t->crossed.at[e];
  }
#if COMPLEX && READS_Y
  return (scalar)(straight.x - straight.y, crossed.x + crossed.y);
#else
  return straight;
#endif
}

INLINE summary merge(summary a, summary b) { return a + b; }
INLINE void fold(summary* total, summary* partial) { FOLD(scalar, *total, *partial); }

#if COMPLEX && OPERATION == REDUCTION_ASUM
typedef real result_t;
INLINE result_t result_of(summary total) { return total.x + total.y; }
#else
typedef scalar result_t;
INLINE result_t result_of(summary total) { return conjugate_if(RESULT_CONJUGATED, total); }
#endif
)cl"};

/// The Euclidean norm in one pass, by Blue's method: squares of small, medium and large numbers are
/// summed apart, each scaled by a power of two. The bounds leave room for 2^47 terms, and keep the
/// squares clear of the subnormals.
inline constexpr Piece kNormReduction{"norm_reduction", {&kChunk, &kLongSums}, R"cl(
#define READS_Y 0
#if REAL_BYTES == 4
#define SMALL_BELOW 0x1p-48f
#define LARGE_ABOVE 0x1p40f
#define SCALE 0x1p88f
#else
#define SMALL_BELOW 0x1p-480
#define LARGE_ABOVE 0x1p480
#define SCALE 0x1p600
#endif

typedef struct { chunk small, medium, large; } accumulator;
#define EMPTY_ACCUMULATOR {{(lanes)0}, {(lanes)0}, {(lanes)0}}

// NaN fails both comparisons, and so counts as medium.
INLINE void accumulate(accumulator* t, chunk x, chunk y, int step, int count) {
  const lanes size = fabs(x.all), zero = 0;
  const lanes small = (size < SMALL_BELOW ? size : zero) * SCALE;
  const lanes large = (size > LARGE_ABOVE ? size : zero) * (1 / SCALE);
  const lanes medium = (size < SMALL_BELOW) | (size > LARGE_ABOVE) ? zero : size;
  t->small.all += small * small;
  t->medium.all += medium * medium;
  t->large.all += large * large;
}

typedef struct { real small, medium, large; } summary;
#define EMPTY_SUMMARY {0, 0, 0}

INLINE summary merge(summary a, summary b) {
  return (summary){a.small + b.small, a.medium + b.medium, a.large + b.large};
}

INLINE void fold(summary* total, summary* partial) {
  FOLD(real, total->small, partial->small);
  FOLD(real, total->medium, partial->medium);
  FOLD(real, total->large, partial->large);
}

INLINE summary summarise(const accumulator* t, index_t first, index_t step_size) {
  summary total = EMPTY_SUMMARY;
  UNROLL for (int i = 0; i < LANES; ++i) {
    total = merge(total, (summary){t->small.lane[i], t->medium.lane[i], t->large.lane[i]});
  }
  return total;
}

typedef real result_t;

// Beside a large number, the small ones cannot matter.
INLINE result_t result_of(summary total) {
  if (total.large > 0) return sqrt(total.large + total.medium / SCALE / SCALE) * SCALE;
  if (total.medium == 0) return sqrt(total.small) / SCALE;
  return sqrt(total.medium + total.small / SCALE / SCALE);
}
)cl"};

/// The position of the first NaN, else of the first largest or least element; -1 if there is none.
inline constexpr Piece kSearchReduction{"search_reduction", {&kChunk, &kReductionEnum}, R"cl(
#define READS_Y 0
#define BY_MAGNITUDE (OPERATION == REDUCTION_IAMAX || OPERATION == REDUCTION_IAMIN)
#define SEEKS_LEAST (OPERATION == REDUCTION_IAMIN || OPERATION == REDUCTION_IMIN)

// Ranks are integers in the order of preference. All NaNs have the highest, both zeros the same
// one, and no number has the lowest.
#if REAL_BYTES == 4
#define RANK int
#define HIGHEST_RANK INT_MAX
#else
#define RANK long
#define HIGHEST_RANK LONG_MAX
#endif
#define NO_RANK (-HIGHEST_RANK)
typedef JOIN(RANK, LANES) rank_lanes;
typedef union { rank_lanes all; RANK lane[LANES]; } ranks;

INLINE rank_lanes rank_of(lanes values) {
  if (BY_MAGNITUDE) values = fabs(values);
  if (COMPLEX) values += swap_parts(values);
  const rank_lanes bits = JOIN(as_, JOIN(RANK, LANES))(values), size = bits & HIGHEST_RANK;
  const rank_lanes ascending = BY_MAGNITUDE ? size : bits < 0 ? -size : size;
  return values != values ? (rank_lanes)HIGHEST_RANK : SEEKS_LEAST ? -ascending : ascending;
}

typedef struct { ranks best, step; } accumulator;
#define EMPTY_ACCUMULATOR {{(rank_lanes)NO_RANK}, {(rank_lanes)0}}

INLINE void accumulate(accumulator* t, chunk x, chunk y, int step, int count) {
  ranks rank = {rank_of(x.all)};
  if (count < CHUNK) {
    UNROLL for (int i = 0; i < LANES; ++i) {
      if (i / (1 + COMPLEX) >= count) rank.lane[i] = NO_RANK;
    }
  }
  const rank_lanes is_better = rank.all > t->best.all;
  t->best.all = is_better ? rank.all : t->best.all;
  t->step.all = is_better ? (rank_lanes)step : t->step.all;
}

typedef struct { long rank, position; } summary;
#define EMPTY_SUMMARY {NO_RANK, -1}

INLINE summary merge(summary a, summary b) {
  const bool takes_b = b.rank > a.rank || (b.rank == a.rank && b.position < a.position);
  return (summary){takes_b ? b.rank : a.rank, takes_b ? b.position : a.position};
}

// A search rounds nothing, so the two summaries may stay apart until the end.
INLINE void fold(summary* total, summary* partial) {}

INLINE summary summarise(const accumulator* t, index_t first, index_t step_size) {
  summary best = EMPTY_SUMMARY;
  UNROLL for (int e = 0; e < CHUNK; ++e) {
    const int i = e * (1 + COMPLEX);
    best = merge(best, (summary){t->best.lane[i], first + (long)t->step.lane[i] * step_size + e});
  }
  return best;
}

typedef long result_t;
INLINE result_t result_of(summary best) { return best.position; }
)cl"};

}  // namespace clblast::inline v1::detail::kernels
