#pragma once

#include <array>

#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/kernels/map/make_rotation.hpp>

namespace clblast::inline v1::detail {

inline Plan plan_on_scalars(const kernels::KernelText& text, ElementType type,
                            const RotationScalars& scalars) {
  Plan plan;
  Launch& launch = plan.launches.emplace_back();
  launch.kernel.text = &text;
  launch.loop_iterations = 0;
  define_types(launch, type, type, false);
  for (const Matrix& scalar : scalars) pass_scalar(launch, scalar);
  return plan;
}

inline Plan plan_rotg(ElementType type, const RotationScalars& scalars) {
  Plan plan = plan_on_scalars(kernels::kRotg, type, scalars);
  define(plan.launches.front(), {{"A_CONJUGATED", flag(scalars[0].conjugated)},
                                 {"B_CONJUGATED", flag(scalars[1].conjugated)},
                                 {"S_CONJUGATED", flag(scalars[3].conjugated)}});
  return plan;
}

inline Plan plan_rotmg(ElementType type, const RotationScalars& scalars, const Matrix& parameters) {
  Plan plan = plan_on_scalars(kernels::kRotmg, type, scalars);
  pass_vector(plan.launches.front(), parameters);
  return plan;
}

}  // namespace clblast::inline v1::detail
