#pragma once

#include <algorithm>

#include <clblast/detail/backends/product_arguments.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/kernels/storage/convert.hpp>

namespace clblast::inline v1::detail {

inline void pose_conversion(KnownProblem& known);

/// B = A times its scales. At most one of them has blocks.
inline void plan_conversion(PlanBuilder plan, const ConversionProblem& given) {
  constexpr Index kGroup = 16;
  if (is_empty(given.b) || item_count(given.b.batch) == 0) return;
  plan.check_with({pose_conversion, given.a.format});
  // The kernel walks along any blocks, and else along the output's memory.
  const bool pads = given.b.cols > given.a.cols;
  const Matrix& leader = given.a.format->block > 1 ? given.a : given.b;
  const bool along_rows =
      pads || (leader.format->block > 1 ? leader.col_stride == 1 : !runs_down_columns(leader));
  const auto [a, b, scales] = along_rows ? given : transpose(given);

  const Index run = std::max(kGroup, b.format->block);
  const Index packet = kPacketBytes / element_bytes(b);
  const Index item_work = b.rows * ceil_div(b.cols, run);
  plan.add({kernels::kConvertStorage,
            covering(item_work * item_count(b.batch), plan.device(), 8 * run),
            {.types = kernels::types_of(a.format, b.format, /*wide_index=*/true),
             .run = run,
             .has_scales = !is_empty(scales),
             .loads_groups = a.format->block > 1 && a.col_stride == 1 && a.offset % run == 0 &&
                             a.cols % run == 0,
             .lanes = packet,
             .stores_packets =
                 b.cols % run == 0 && column_access(transpose(b), packet) == Access::kPackets,
             .rows_first = a.col_stride != 1 && runs_down_columns(a) && !is_cpu(plan.device()),
             .rows = b.rows,
             .a_cols = a.cols,
             .cols = b.cols,
             .a = a,
             .b = b,
             .scales = scales,
             .batch = kernels::batching_of(item_work, a, scales.values, b)}});
}

/// Each column has a scale.
inline void pose_conversion(KnownProblem& known) {
  const Matrix a = known.operand(37, 21);
  const Matrix b = known.operand(a.rows, a.cols);
  const Matrix scales = known.operand(1, a.cols, formats::kFloat);
  if (!known.plan(plan_conversion, ConversionProblem{a, b, {scales, Scales::kAll, 0}})) return;
  for (Index j = 0; j < b.cols; ++j) {
    for (Index i = 0; i < b.rows; ++i)
      known.expect(b, i, j, KnownProblem::at(a, i, j) * KnownProblem::at(scales, 0, j));
  }
}

}  // namespace clblast::inline v1::detail
