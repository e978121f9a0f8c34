#pragma once

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/map/make_rotation.hpp>

namespace clblast::inline v1::detail {

inline void pose_rotg(KnownProblem& known);
inline void pose_rotmg(KnownProblem& known);

inline void plan_rotg(PlanBuilder plan, const RotationProblem& problem) {
  const auto& [a, b, c, s] = problem.scalars;
  if (is_batch(a)) return plan_each_item(plan, plan_rotg, problem, a);
  plan.check_with({pose_rotg, a.format});
  plan.add({kernels::kRotg,
            {.loop_iterations = 0},
            {.arithmetic = kernels::arithmetic_in(a.format, false),
             .a_conjugated = a.conjugated,
             .b_conjugated = b.conjugated,
             .s_conjugated = s.conjugated,
             .a = a,
             .b = b,
             .s = s,
             .c = c}});
}

inline void plan_rotmg(PlanBuilder plan, const RotationProblem& problem) {
  const auto& [d1, d2, x1, y1] = problem.scalars;
  if (is_batch(d1)) return plan_each_item(plan, plan_rotmg, problem, d1);
  plan.check_with({pose_rotmg, d1.format});
  plan.add({kernels::kRotmg,
            {.loop_iterations = 0},
            {.arithmetic = kernels::arithmetic_in(d1.format, false),
             .d1 = d1,
             .d2 = d2,
             .x1 = x1,
             .y1 = y1,
             .h = problem.parameters}});
}

/// (a, b) = (0, 4) gives r = 4, c = 0 and s = 1, with no rounding on any device.
inline void pose_rotg(KnownProblem& known) {
  const Matrix a = known.operand(1);
  const Matrix b = known.operand(1);
  const Matrix c = known.operand(1, 1, real_format(known.format()));
  const Matrix s = known.operand(1);
  known.set(a, 0, 0, 0);
  known.set(b, 0, 0, 4);
  if (!known.plan(plan_rotg, RotationProblem{{a, b, c, s}})) return;
  known.expect(a, 0, 0, 4);
  if (!is_complex(known.format())) known.expect(b, 0, 0, 1);
  known.expect(c, 0, 0, 0);
  known.expect(s, 0, 0, 1);
}

/// d1 = d2 = 2 and x1 = y1 = 1 give d1 = d2 = 1 and x1 = 2, with a flag, h11 and h22 of 1.
inline void pose_rotmg(KnownProblem& known) {
  const Matrix numbers = known.operand(4);
  const Matrix h = known.operand(5);
  RotationProblem problem{{}, h};
  Index place = 0;
  for (Matrix& scalar : problem.scalars) {
    scalar = rows_of(numbers, {place, 1});
    known.set(scalar, 0, 0, place++ < 2 ? 2 : 1);
  }
  if (!known.plan(plan_rotmg, problem)) return;
  for (const Index i : {0, 1, 2}) known.expect(numbers, i, 0, i < 2 ? 1 : 2);
  for (const Index i : {0, 1, 4}) known.expect(h, i, 0, 1);
}

}  // namespace clblast::inline v1::detail
