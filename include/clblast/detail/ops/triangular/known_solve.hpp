#pragma once

#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>

namespace clblast::inline v1::detail {

/// A X = B for a lower triangle with a unit diagonal. X is what B is made with, and B is then set
/// to A X.
inline void pose_solve(KnownProblem& known, Planner<TriangularProblem> planner, Index order,
                       Index cols) {
  const Matrix a = triangle_of("", known.operand(order, order), Triangle::kLower, true);
  const Matrix b = known.operand(order, cols);
  if (!known.plan(planner, TriangularProblem{{1.0}, a, b})) return;
  for (Index j = 0; j < cols; ++j) {
    for (Index i = 0; i < order; ++i) {
      Matrix left_of_diagonal = a;
      left_of_diagonal.cols = i;
      const KnownProblem::Number unknown = KnownProblem::at(b, i, j);
      known.set(b, i, j, KnownProblem::product(left_of_diagonal, b, i, j) + unknown);
      known.expect(b, i, j, unknown);
    }
  }
}

}  // namespace clblast::inline v1::detail
