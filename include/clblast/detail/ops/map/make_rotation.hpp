#pragma once

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/kernels/map/make_rotation.hpp>

namespace clblast::inline v1::detail {

inline void plan_rotg(PlanBuilder plan, const RotationProblem& problem) {
  const auto& [a, b, c, s] = problem.scalars;
  if (is_batch(a)) return plan_each_item(plan, plan_rotg, problem, a);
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
  plan.add({kernels::kRotmg,
            {.loop_iterations = 0},
            {.arithmetic = kernels::arithmetic_in(d1.format, false),
             .d1 = d1,
             .d2 = d2,
             .x1 = x1,
             .y1 = y1,
             .h = problem.parameters}});
}

}  // namespace clblast::inline v1::detail
