#pragma once

#include <algorithm>

#include <clblast/detail/ops/product/gemm.hpp>

namespace clblast::inline v1::detail {

/// From alpha A B^T + beta C, the product that adds alpha B A^T to C. For a Hermitian C, it is from
/// alpha A B^H the one that adds conj(alpha) B A^H.
constexpr GemmProblem mirrored(const GemmProblem& first) {
  GemmProblem second = first;
  second.alpha = conjugate_if(first.is_hermitian, first.alpha);
  second.a = mirrored(first.b, first.is_hermitian);
  second.b = mirrored(first.a, first.is_hermitian);
  second.beta = {1.0};
  return second;
}

/// A product into a triangle, plus its `mirrored` one.
inline void plan_syr2k(PlanBuilder plan, const GemmProblem& given) {
  if (!is_narrow(given.c.format) || given.a.cols == 0 || is_known(given.alpha, 0)) {
    plan_gemm(plan, given);
    plan_gemm(plan, mirrored(given));
    return;
  }
  if (is_batch(given.c)) return plan_each_item(plan, plan_syr2k, given, given.c);

  // A narrow C is rounded only once, so both products of each block are added in scratch first.
  const GemmProblem problem = with_column_major_output(given);
  const Format accumulator = accumulator_of(problem);
  const Index order = problem.c.rows;
  plan.allow_least_scratch();
  Index side = 1;
  while (4 * side * side <= plan.scratch_left() / 2 / element_bytes(accumulator)) side *= 2;
  side = std::min(side, order);
  const Matrix sums = plan.reserve(accumulator, side * side);
  const Span depth{0, problem.a.cols};
  for (const Span cols : Spans(order, side)) {
    for (const Span rows : Spans(order, side)) {
      if (!stores_block(problem.c, rows, cols)) continue;
      const GemmProblem first = block_of(problem, rows, cols, depth);
      GemmProblem second = into_partial_sums(block_of(mirrored(problem), rows, cols, depth), sums);
      second.beta = {1.0};
      plan_gemm(plan, into_partial_sums(first, sums));
      plan_gemm(plan, second);
      plan_combine(plan, first, sums);
    }
  }
}

}  // namespace clblast::inline v1::detail
