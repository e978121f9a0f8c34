#pragma once

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/plan/arguments.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/plan/target.hpp>
#include <clblast/kernels/swap_rows.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

inline Plan plan_swap_rows(ElementType type, const Matrix& a, const Matrix& pivots,
                           const Target& target) {
  if (is_empty(a) || is_empty(pivots)) return {};
  Plan plan;
  Launch& launch = plan.launches.emplace_back();
  launch.kernel.text = &kernels::kSwapRows;
  define_types(launch, type, type, true);
  pass(launch, {a.rows, a.cols, pivots.rows});
  pass(launch, a);
  pass_vector(launch, pivots);
  cover_items(launch, a.cols, target.device);
  launch.loop_iterations = pivots.rows;
  return plan;
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
