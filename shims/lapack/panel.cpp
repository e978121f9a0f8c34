#include "panel.hpp"

#include <algorithm>

#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/ops/run.hpp>

#include "panel_kernel.hpp"

namespace netlib {
namespace {

using namespace clblast::detail;

/// Each work-group reads a candidate from every other, so their number is bounded.
constexpr Index kMostGroups = 256;

/// A GPU's work-items get one row each, which spreads a panel over many compute units.
constexpr Index kLeastRowsPerGroup = 128;

void plan_panel(PlanBuilder plan, const Panel& panel) {
  const Matrix& a = panel.a;
  const Index group_size =
      cooperating_group(plan.device(), kLeastRowsPerGroup, 2 * kernels::kLuCandidateBytes);
  const Index rows_per_group = round_up(ceil_div(a.rows, kMostGroups), kLeastRowsPerGroup);
  const Index groups = ceil_div(a.rows, rows_per_group);
  // A row takes one loop to load and one to store, over columns that are rounded up to whole runs.
  const Index iterations = ceil_div(rows_per_group, group_size) * 4 * (a.cols + 8) + groups;
  plan.allow_least_scratch();
  const Matrix candidates = plan.reserve(kOpaque<1>, 2 * groups * kernels::kLuCandidateBytes);
  for (Index column = 0; column <= a.cols; ++column) {
    plan.add({kernels::kLuColumn,
              {group_size, groups, 1, iterations},
              {.arithmetic = kernels::arithmetic_in(a.format, /*wide_index=*/true),
               .group_size = group_size,
               .rows = a.rows,
               .cols = a.cols,
               .rows_per_group = rows_per_group,
               .column = column,
               .a = a,
               .pivots = panel.pivots,
               .positions = panel.positions,
               .candidates = candidates}});
  }
}

}  // namespace

void factor_panel(const Stream& stream, const Panel& panel) {
  run({"getrf", panel.a.format, {{"panel", panel.a}}}, stream, plan_panel, panel);
}

}  // namespace netlib
