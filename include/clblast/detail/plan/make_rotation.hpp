#pragma once

#include <array>

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/plan/arguments.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/kernels/kernel_text.hpp>
#include <clblast/kernels/make_rotation.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// (a, b, c, s) of rotg, or (d1, d2, x1, y1) of rotmg.
using RotationScalars = std::array<Matrix, 4>;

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

}  // namespace detail
}  // namespace v1
}  // namespace clblast
