#pragma once

#include <algorithm>

#include <clblast/detail/backends/gemm_slices.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/product/gemm.hpp>

namespace clblast::inline v1::detail {

/// From alpha A B^T + beta C, the product that adds alpha B A^T to C; or for a Hermitian C, from
/// alpha A B^H the one that adds conj(alpha) B A^H.
constexpr GemmProblem mirrored(const GemmProblem& first) {
  GemmProblem second = first;
  second.alpha = conjugate_if(first.is_hermitian, first.alpha);
  second.a = conjugate_if(first.is_hermitian, transpose(first.b));
  second.b = conjugate_if(first.is_hermitian, transpose(first.a));
  second.beta = {1.0};
  return second;
}

/// A product into a triangle, plus its `mirrored` one.
inline Plan plan_syr2k(const GemmProblem& given, const Target& given_target) {
  if (!is_16_bit(given.output) || given.a.cols == 0 || is_known(given.alpha, 0)) {
    Plan plan = plan_gemm(given, given_target);
    append(plan, plan_gemm(mirrored(given), given_target));
    return plan;
  }

  // A 16-bit C is rounded once, so both sums of each block meet in scratch first.
  const GemmProblem problem = with_column_major_output(given);
  const Target target = with_least_scratch(given_target);
  const Index order = problem.c.rows;
  const Index room = target.scratch_bytes / 2 / compute_bytes(problem.input);
  Index side = 1;
  while (4 * side * side <= room) side *= 2;
  side = std::min(side, order);
  Plan plan{.launches = {}, .scratch_bytes = side * side * compute_bytes(problem.input)};
  const Target rest = without_scratch(target, plan.scratch_bytes);
  for (Index col = 0; col < order; col += side) {
    for (Index row = 0; row < order; row += side) {
      if (!stores_block(problem.c, row, col)) continue;
      const Span rows{row, std::min(side, order - row)};
      const Span cols{col, std::min(side, order - col)};
      const Span depth{0, problem.a.cols};
      const GemmProblem first = block_of(problem, rows, cols, depth);
      GemmProblem second =
          into_partial_sums(block_of(mirrored(problem), rows, cols, depth), 1, target);
      second.beta = {1.0};
      append(plan, plan_gemm(into_partial_sums(first, 1, target), rest));
      append(plan, plan_gemm(second, rest));
      plan.launches.push_back(combine_launch(first, 1, target));
    }
  }
  return plan;
}

}  // namespace clblast::inline v1::detail
