#pragma once

#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// As `Groups`. The groups' own factors are `factor_stride` blocks apart.
CLBLAST_DETAIL_STRUCT(GroupArguments,
    Global<"const long*", Long> bounds;
    Long bound_stride, count, length, factor_stride;
);

inline GroupArguments groups_of(const GemmProblem& problem) {
  const Groups& groups = problem.groups;
  const Matrix bounds = is_grouped(problem) ? *groups.bounds : Matrix{};
  return {
      .bounds = {bounds, is_grouped(problem)},
      .bound_stride = bounds.row_stride,
      .count = bounds.rows - 1,
      .length = groups.length,
      .factor_stride = (groups.side == Grouping::kRows ? problem.b : problem.a).batch.inner_stride};
}

/// Where an item of a grouped product lies. Group g has its strips from item bounds[g] / height + g
/// on. That leaves it enough of them, with at most one to spare, and takes no sum over the groups.
/// Whatever the bounds are, a strip lies within the matrices.
inline constexpr Piece kGroups{"groups", {&kBasics, &kGroupingEnum}, R"cl(
#if GROUPING != GROUPING_NONE
typedef struct {
  long group, first;
  span kept;  // The rows that it computes, counted from `first`.
} strip;

INLINE long bound_of(group_arguments given, global const long* bounds, long group) {
  return clamp(bounds[given.bounds + group * given.bound_stride], 0L, given.length);
}

INLINE strip strip_of(group_arguments given, global const long* bounds, long item, long height) {
  long group = 0;
  NO_UNROLL for (long end = given.count; end - group > 1;) {
    const long middle = (group + end) / 2;
    const bool is_reached = bound_of(given, bounds, middle) < (item - middle + 1) * height;
    group = is_reached ? middle : group;
    end = is_reached ? end : middle;
  }
  const long start = bound_of(given, bounds, group);
  const long wanted = start + (item - group - quotient_of(start, height)) * height;
  const long end = wanted < start ? 0 : min(wanted + height, bound_of(given, bounds, group + 1));
  if (end <= wanted || end == 0) return (strip){0, 0, {0, 0}};
  const long first = min(wanted, given.length - height);
  return (strip){group, first, {(index_t)(wanted - first), (index_t)(end - first)}};
}
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
