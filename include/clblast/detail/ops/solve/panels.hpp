#pragma once

#include <algorithm>

#include <clblast/detail/ops/copy/matrix_copy.hpp>
#include <clblast/detail/ops/solve/steps.hpp>
#include <clblast/kernels/solve/lu_panel.hpp>
#include <clblast/kernels/solve/qr_panel.hpp>

namespace clblast::inline v1::detail {

inline constexpr Index kLeastPanelWidth = kernels::kPhaseWidth;

/// The shape of the kernels that factor a panel on a GPU. PanelArguments explains its members.
struct TeamShape {
  Index group_size = 0;  ///< It is 0 if the device cannot run them.
  Index team_size = 0;
  Index width = 0;
  Index item_rows = 1;
};

/// The widest shape that the device holds, and no larger than the matrix needs. A row may take
/// `row_bytes` of registers.
inline TeamShape team_shape(const SolverProblem& problem, const DeviceFacts& device,
                            Index row_bytes) {
  const Matrix& a = problem.a;
  const Index bytes = element_bytes(a);
  TeamShape shape{largest_group(device, problem.routine == Solver::kGetrf ? 256 : 128)};
  shape.width =
      std::max(std::min({ceil_power_of_two(a.cols), row_bytes / bytes, shape.group_size / 2}),
               kLeastPanelWidth);
  // A kernel's iterations grow with the square of the width.
  if (device.loop_limit > 0) shape.width = std::min(shape.width, 2 * kLeastPanelWidth);
  // QR passes all of its rows' terms through local memory.
  const auto local_bytes = [&] {
    return shape.group_size *
           (16 + bytes * (problem.routine == Solver::kGeqrf ? shape.width + 6 : 2));
  };
  while (local_bytes() > device.local_bytes && shape.width > kLeastPanelWidth) shape.width /= 2;
  while (local_bytes() > device.local_bytes) shape.group_size /= 2;
  if (is_cpu(device) || shape.group_size < 2 * shape.width) return {};
  shape.team_size = std::clamp(ceil_power_of_two(a.rows), shape.width, shape.group_size);
  // A team with a work-group to itself waits for no other, and its atomics share one address.
  const Index subgroup = device.family == Family::kNvidia ? 32 : 64;
  shape.group_size = std::min(shape.team_size >= subgroup ? shape.team_size : 64, shape.group_size);
  return shape;
}

/// NVIDIA's work-items have twice as many registers as others'.
constexpr Index register_row_bytes(const DeviceFacts& device) {
  return device.family == Family::kNvidia ? 256 : 128;
}

/// The width of LU's panels on NVIDIA's GPUs, when each work-item holds one row. For a small matrix
/// the launches between two panels cost more than the arithmetic, so one panel takes all columns
/// if a row fits in registers. Otherwise the panels are equally wide, and narrow enough for several
/// work-groups to share a compute unit.
constexpr Index widest_lu_panel(const Matrix& a) {
  constexpr Index kMostCols = 96;
  constexpr Index kWholeRowBytes = 768;
  constexpr Index kPartRowBytes = 512;
  const Index bytes = element_bytes(a);
  const Index most_cols = std::min(
      kMostCols, (a.cols * bytes <= kWholeRowBytes ? kWholeRowBytes : kPartRowBytes) / bytes);
  return round_up(ceil_div(a.cols, ceil_div(a.cols, most_cols)), kLeastPanelWidth);
}

/// The shape that keeps a panel of LU or QR in registers. On NVIDIA's GPUs there are enough of them
/// for a second row, or else for a wider panel.
inline TeamShape shape_in_registers(const SolverProblem& problem, const DeviceFacts& device) {
  TeamShape shape = team_shape(problem, device, register_row_bytes(device));
  if (device.family != Family::kNvidia) return shape;
  if (problem.a.rows > shape.team_size) {
    shape.item_rows = 2;
  } else if (problem.routine == Solver::kGetrf) {
    shape.width = std::min(widest_lu_panel(problem.a), shape.team_size);
  }
  return shape;
}

/// How a launch shares out a panel.
struct PanelShares {
  Index count = 1;  ///< The teams of each item.
  Index team_rows = 0;
  Index step = 0;
  bool is_chained = false;
  Matrix mail{};
};

inline Launch panel_launch(const kernels::KernelOf<kernels::PanelArguments>& kernel,
                           const SolverProblem& panel, const TeamShape& shape,
                           const PanelShares& shares) {
  // A kernel has a few loops over the columns for each step, or for each row that it streams.
  const Index iterations =
      8 * (shape.width + 8) * (shape.width + shares.team_rows / shape.team_size) + shares.count;
  return {kernel,
          {shape.group_size,
           ceil_div(item_count(panel) * shares.count, shape.group_size / shape.team_size), 1,
           iterations},
          {.arithmetic = kernels::arithmetic_in(panel.a.format, /*wide_index=*/true),
           .group_size = shape.group_size,
           .team_size = shape.team_size,
           .width = shape.width,
           .item_rows = shape.item_rows,
           .chained = shares.is_chained,
           .of = kernels::operands_of(panel),
           .team_rows = shares.team_rows,
           .step = shares.step,
           .mail = shares.mail,
           .batch = kernels::batching_of(panel, shares.count)}};
}

/// Factors the panels of one LU or QR, all with one kernel. It keeps their mail in scratch.
///
/// The fastest keeps a panel in registers. A panel that is too tall for one work-group's takes
/// several that wait for each other, where they may. Else it streams through memory, with a launch
/// for each column. A CPU, or a device too small for either, takes the unblocked kernel.
class PanelFactoring {
 public:
  PanelFactoring(PlanBuilder& plan, const SolverProblem& problem)
      : is_lu_(problem.routine == Solver::kGetrf) {
    if (!keep_in_registers(plan, problem) && !stream(plan, problem))
      shape_ = {.width = kUnblockedWidth};
  }

  [[nodiscard]] Index width() const { return shape_.width; }
  [[nodiscard]] bool is_in_registers() const { return method_ == Method::kInRegisters; }

  /// It has at most `width()` columns, and is not wide unless it `is_in_registers()`.
  void factor(PlanBuilder plan, const SolverProblem& panel) const {
    if (method_ == Method::kUnblocked) return factor_unblocked(plan, panel);
    PanelShares shares = shares_;
    if (method_ == Method::kStreaming)
      shares.team_rows = round_up(ceil_div(panel.a.rows, shares.count), shape_.team_size);
    shares.count = ceil_div(panel.a.rows, shares.team_rows);
    const Index last_step = method_ == Method::kStreaming ? panel.a.cols : 0;
    for (; shares.step <= last_step; ++shares.step)
      plan.add(panel_launch(kernel_for(method_), panel, shape_, shares));
  }

 private:
  enum class Method { kUnblocked, kInRegisters, kStreaming };

  static constexpr Index kUnblockedWidth = 16;

  [[nodiscard]] const kernels::KernelOf<kernels::PanelArguments>& kernel_for(Method method) const {
    if (method == Method::kInRegisters) return is_lu_ ? kernels::kLuPanel : kernels::kQrPanel;
    return is_lu_ ? kernels::kLuColumn : kernels::kQrColumn;
  }

  /// A letter is no larger than two elements, and with the numbers of its step, than twice that.
  [[nodiscard]] Index mail_bytes(const SolverProblem& problem, Index shares,
                                 bool is_chained) const {
    return item_count(problem) * 2 * (shares + 1) * shape_.width * (is_chained ? 4 : 2) *
           element_bytes(problem.a);
  }

  bool keep_in_registers(PlanBuilder& plan, const SolverProblem& problem) {
    const DeviceFacts& device = plan.device();
    const Matrix& a = problem.a;
    shape_ = shape_in_registers(problem, device);
    if (shape_.group_size == 0 ||
        !allows(plan.target(), kernel_for(Method::kInRegisters), a.format))
      return false;
    shares_.team_rows = shape_.team_size * shape_.item_rows;
    const Index shares = ceil_div(a.rows, shares_.team_rows);
    if (shares > 1) {
      // All of them must be running at once.
      const Index bytes = mail_bytes(problem, shares, true);
      if (!groups_may_wait(device) || shares > shape_.team_size ||
          shares * item_count(problem) > device.compute_units || bytes > plan.scratch_left() / 2) {
        return false;
      }
      shares_.is_chained = true;
      shares_.mail = plan.reserve(kOpaque<1>, bytes);
      plan_map(plan, {.operation = MapOperation::kFill,
                      .u = {.offset = shares_.mail.offset / 4,
                            .rows = bytes / 4,
                            .cols = 1,
                            .in_scratch = true,
                            .format = formats::kFloat}});
    }
    method_ = Method::kInRegisters;
    return true;
  }

  /// Each column passes over the rest of its panel, so one that no cache holds is narrower.
  bool stream(PlanBuilder& plan, const SolverProblem& problem) {
    constexpr Index kCachedRows = 100'000;
    constexpr Index kGroupsPerUnit = 4;
    const Matrix& a = problem.a;
    shape_ = team_shape(problem, plan.device(), (a.rows > kCachedRows ? 8 : 16) * element_bytes(a));
    if (shape_.group_size == 0 || !allows(plan.target(), kernel_for(Method::kStreaming), a.format))
      return false;
    shape_.team_size = shape_.group_size;
    plan.allow_least_scratch();
    const Index room = plan.scratch_left() / 2 / mail_bytes(problem, 0, false) - 1;
    shares_.count =
        std::min({ceil_div(a.rows, shape_.team_size), room,
                  ceil_div(kGroupsPerUnit * plan.device().compute_units, item_count(problem))});
    if (shares_.count < 1) return false;
    shares_.mail = plan.reserve(kOpaque<1>, mail_bytes(problem, shares_.count, false));
    method_ = Method::kStreaming;
    return true;
  }

  /// That kernel walks down columns, so a CPU gives it a copy of a panel that is stored by rows.
  static void factor_unblocked(PlanBuilder plan, const SolverProblem& panel) {
    const Matrix& a = panel.a;
    if (!is_cpu(plan.device()) || a.row_stride == 1 || is_batch(a) ||
        a.rows <= kernels::kSmallOrder ||
        a.rows * a.cols * element_bytes(a) > plan.scratch_left()) {
      return plan_unblocked(plan, panel);
    }
    SolverProblem copied = panel;
    copied.a = reserve_matrices(plan, a.format, a.rows, a.cols, 1);
    plan_matrix_copy(plan, {{1.0}, a, copied.a});
    plan_unblocked(plan, copied);
    plan_matrix_copy(plan, {{1.0}, copied.a, a});
  }

  bool is_lu_;
  Method method_ = Method::kUnblocked;
  TeamShape shape_;
  PanelShares shares_;
};

constexpr bool is_small(const SolverProblem& problem) {
  return std::max({problem.a.rows, problem.a.cols, problem.b.cols}) <= kernels::kSmallOrder;
}

/// Plans LU or QR in one launch, and returns true, if the matrix is small or is one panel.
inline bool plan_at_once(const PlanBuilder& plan, const SolverProblem& problem,
                         const PanelFactoring& panels) {
  if (panels.is_in_registers() && problem.a.cols <= panels.width()) {
    panels.factor(plan, problem);
  } else if (is_small(problem)) {
    plan_unblocked(plan, problem);
  } else {
    return false;
  }
  return true;
}

}  // namespace clblast::inline v1::detail
