#pragma once

#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/kernels/copy/swap_rows.hpp>

namespace clblast::inline v1::detail {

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

}  // namespace clblast::inline v1::detail
