#pragma once

#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/expression/values.hpp>

namespace clblast::inline v1::detail::kernels {

inline constexpr Piece kReduceEnum{"Reduce", {}, "kSum, kMax, kMin", /*is_enum=*/true};
static_assert(Reduce::kSum == Reduce{0} && Reduce::kMax == Reduce{1} && Reduce::kMin == Reduce{2});

/// Sums, maxima and minima in a fixed order: first in each work-item, and then across a team of
/// them. `operation` is always a Reduce that is known when the kernel is compiled.
inline constexpr Piece kTeamReduction{
    "team_reduction", {&kChunkValues, &kLongSums, &kReduceEnum}, R"cl(
// It keeps a NaN of either.
#define MERGE(operation, a, b)             \
  (operation == REDUCE_SUM ? (a) + (b)     \
   : (operation == REDUCE_MAX ? (a) > (b) : (a) < (b)) | ((a) != (a)) ? (a) : (b))

INLINE real identity_of(int operation) {
  return operation == REDUCE_SUM ? 0 : operation == REDUCE_MAX ? -INFINITY : INFINITY;
}

INLINE real merge_lanes(int operation, real_values values) {
  chunk rest = {values};
  UNROLL for (int i = 1; i < LANES; ++i) {
    rest.lane[0] = MERGE(operation, rest.lane[0], rest.lane[i]);
  }
  return rest.lane[0];
}

// A CPU keeps its lanes apart until the end. A GPU has better uses for those registers.
#if GROUP_SIZE == 1
typedef real_values running;
#define TO_RUNNING(operation, values) (values)
#define FROM_RUNNING merge_lanes
#else
typedef real running;
#define TO_RUNNING merge_lanes
#define FROM_RUNNING(operation, value) (value)
#endif

// Only a sum uses `total`, as kLongSums describes.
typedef struct { running total, partial; } accumulator;

INLINE accumulator empty_accumulator(int operation) {
  return (accumulator){(running)0, (running)identity_of(operation)};
}

INLINE condition_values lane_numbers(void) {
  union { condition_values all; CONDITION lane[LANES]; } numbers;
  UNROLL for (int i = 0; i < LANES; ++i) numbers.lane[i] = i;
  return numbers.all;
}

// Takes the first `count` terms.
INLINE void accumulate(int operation, accumulator* t, real_values terms, int count) {
  if (count < LANES) terms = lane_numbers() < count ? terms : (real_values)identity_of(operation);
  const running term = TO_RUNNING(operation, terms);
  t->partial = MERGE(operation, t->partial, term);
}

INLINE void fold(int operation, accumulator* t) {
  if (operation == REDUCE_SUM) FOLD(running, t->total, t->partial);
}

// A team is `size` work-items whose local ids are `spacing` apart. Both are powers of two.
typedef struct { int size, spacing; local real* shared; } team;

// Gives each member the whole team's result. All work-items of the work-group must call it.
INLINE real across_team(int operation, accumulator t, team own) {
  real value = FROM_RUNNING(operation, operation == REDUCE_SUM ? t.total + t.partial : t.partial);
#if GROUP_SIZE > 1
  // Each step merges four values, and the last perhaps two. Since a + b = b + a, all members get
  // the same bits. The steps take turns with two halves of `shared`, which saves each a barrier.
  const int item = get_local_id(0), end = own.size * own.spacing;
  for (int bit = own.spacing, turn = 0; bit < end; bit *= 4, turn ^= GROUP_SIZE) {
    local real* values = own.shared + turn;
    values[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    const int next_bit = 2 * bit < end ? 2 * bit : 0;
    const real near = values[item ^ bit];
    const real far = values[item ^ next_bit], farthest = values[item ^ next_bit ^ bit];
    const real own_pair = MERGE(operation, value, near);
    const real other_pair = MERGE(operation, far, farthest);
    value = next_bit == 0 ? own_pair : MERGE(operation, own_pair, other_pair);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return value;
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
