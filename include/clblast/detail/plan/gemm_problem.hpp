#pragma once

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// C = alpha A B + beta C
struct GemmProblem {
  ElementType input = ElementType::kFloat;  ///< Of A and B.
  ElementType output = ElementType::kFloat;
  Coefficient alpha;
  Matrix a;
  Matrix b;
  Coefficient beta;
  Matrix c;
};

/// Kernels store C down its columns, so one that runs along its rows is computed as C^T = B^T A^T.
constexpr GemmProblem with_column_major_output(const GemmProblem& problem) {
  if (runs_down_columns(problem.c)) return problem;
  GemmProblem flipped = problem;
  flipped.a = transpose(problem.b);
  flipped.b = transpose(problem.a);
  flipped.c = transpose(problem.c);
  return flipped;
}

/// The scratch that the slices of a split product take.
constexpr Index partial_sum_bytes(const GemmProblem& problem, Index slices) {
  if (slices == 1) return 0;
  return saturated_product(problem.c.rows * problem.c.cols, slices * compute_bytes(problem.input));
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
