#pragma once

#include <algorithm>

#include <clblast/detail/ops/copy/matrix_copy.hpp>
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

/// A B^T + B A^T = [A B] [B A]^T, so one product of twice the depth gives both. Its factors are
/// overlapping parts of [A B A], which is copied into scratch. The numbers must be real.
inline void plan_as_one_product(PlanBuilder plan, GemmProblem problem) {
  const Index depth = problem.a.cols;
  Matrix joined = problem.a;
  joined.cols = 3 * depth;
  joined = shaped_like(joined, plan.reserve(joined.format, joined.rows * joined.cols));
  plan_matrix_copy(plan, {{1.0}, problem.a, cols_of(joined, {0, depth})});
  plan_matrix_copy(plan, {{1.0}, transpose(problem.b), cols_of(joined, {depth, depth})});
  plan_matrix_copy(plan, {{1.0}, problem.a, cols_of(joined, {2 * depth, depth})});
  problem.a = cols_of(joined, {0, 2 * depth});
  problem.b = transpose(cols_of(joined, {depth, 2 * depth}));
  plan_gemm(plan, problem);
}

/// Adds the two products of each block of C in scratch, and then adds that into C.
inline void plan_summed_in_scratch(PlanBuilder plan, const GemmProblem& given) {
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

/// A product into a triangle, plus its `mirrored` one.
inline void plan_syr2k(PlanBuilder plan, const GemmProblem& problem) {
  const Matrix& a = problem.a;
  if (!is_narrow(problem.c.format) || a.cols == 0 || is_known(problem.alpha, 0)) {
    plan_gemm(plan, problem);
    plan_gemm(plan, mirrored(problem));
    return;
  }
  if (is_batch(problem.c)) return plan_each_item(plan, plan_syr2k, problem, problem.c);

  // A narrow C must be rounded only once. Copying the factors costs less than keeping C's sums in
  // scratch, unless they are much larger than C. A quarter of the scratch is left for the product.
  constexpr Index kMostDepthPerOrder = 4;
  const Index room = plan.scratch_left() / 4 * 3 / element_bytes(a);
  if (a.cols <= kMostDepthPerOrder * a.rows && 3 * a.cols <= room / a.rows)
    return plan_as_one_product(plan, problem);
  plan_summed_in_scratch(plan, problem);
}

}  // namespace clblast::inline v1::detail
