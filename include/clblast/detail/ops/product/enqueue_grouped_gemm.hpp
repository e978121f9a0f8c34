#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/ops/product/enqueue_gemm.hpp>
#include <clblast/detail/ops/product/grouped_gemm.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY CallEvent enqueue_grouped_gemm(const Stream& stream,
                                                    const GemmProblem& problem,
                                                    const Matrix& bounds) {
  constexpr const char* kRoutine = "grouped_gemm";
  constexpr OperandName kBounds{"the vector of bounds", StatusCode::kInvalidVectorX};
  const BatchLayout& factors = problem.b.batch;
  if (factors.levels != 1 || factors.is_listed)
    fail(kOperandB.invalid, {kRoutine, ": B must be a strided batch, and not nested"});
  GemmProblem one_group = problem;
  one_group.b.batch = {};
  check_product({kRoutine}, stream, one_group);
  const Checks checks(kRoutine, stream);
  checks.apart(kOperandC, problem.c, kOperandB, problem.b);
  checks.size(kBounds, bounds, item_count(factors) + 1);
  checks.input(kBounds, *bounds.memory);
  checks.apart(kOperandC, problem.c, kBounds, bounds);
  return run({kRoutine, problem.a.format, {{"A", problem.a}, {"B", problem.b}, {"C", problem.c}}},
             stream, plan_grouped_gemm, GroupedProduct{problem, bounds});
}

}  // namespace clblast::inline v1::detail
