#pragma once

#include <algorithm>
#include <optional>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/columns.hpp>
#include <clblast/detail/ops/map/map.hpp>
#include <clblast/detail/ops/matvec/matvec.hpp>
#include <clblast/detail/ops/triangular/solve_order.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/triangular/trsv_blocked.hpp>
#include <clblast/kernels/triangular/trsv_serial.hpp>

namespace clblast::inline v1::detail {

/// The parameters of kernels/triangular/trsv_blocked.hpp.
struct SolveShape {
  int side = 0;
  int block = 0;
};

/// The largest that fits the device. A CPU, a very small GPU, or a driver that limits loops has
/// none.
inline std::optional<SolveShape> solve_shape(ElementType type, const DeviceFacts& device) {
  if (device.type == DeviceType::kCpu || device.loop_limit > 0) return std::nullopt;
  for (const SolveShape shape : {SolveShape{16, 64}, SolveShape{16, 32}, SolveShape{8, 16}}) {
    const Index scalars = Index{shape.block + shape.side + 4} * (shape.block + 1);
    if (Index{shape.side} * shape.side <= device.max_group_size &&
        scalars * compute_bytes(type) <= device.local_bytes) {
      return shape;
    }
  }
  return std::nullopt;
}

inline Launch trsv_launch(const kernels::KernelText& text, ElementType type, const Matrix& stored,
                          const Matrix& x, bool is_backward) {
  Launch launch;
  launch.kernel.text = &text;
  define_types(launch, type, type, needs_wide_index(stored, {x}));
  pass_structured(launch, off_diagonal(stored));
  // conj(A) x = b is A conj(x) = conj(b).
  pass_vector(launch, conjugate_if(stored.conjugated, x));
  pass(launch, {flag(stored.structure.unit_diagonal), flag(is_backward)});
  return launch;
}

inline Launch serial_trsv_launch(ElementType type, const Matrix& a, const Matrix& x,
                                 const DeviceFacts& device) {
  const bool is_transposed = !runs_down_columns(a);
  const Matrix stored = is_transposed ? transpose(a) : a;
  Launch launch = trsv_launch(kernels::kTrsvSerial, type, stored, x, !a.structure.is_lower);
  define_columns(launch, type, stored, device);
  const Index block = std::min<Index>(512, device.private_bytes / 4 / compute_bytes(type));
  define(launch, {{"TRANSPOSED", flag(is_transposed)}, {"BLOCK", static_cast<int>(block)}});
  // Each element of a column takes up to 8 iterations, in the loops over a chunk's lanes.
  launch.loop_iterations = saturated_product(a.rows, 8 * diagonal_count(a) + 100);
  return launch;
}

inline Launch blocked_trsv_launch(ElementType type, const Matrix& a, const Matrix& x,
                                  SolveShape shape, bool is_chained) {
  Launch launch = trsv_launch(kernels::kTrsvBlocked, type, a, x, !a.structure.is_lower);
  define(launch, {{"SIDE", shape.side},
                  {"BLOCK", shape.block},
                  {"RUN", is_complex(type) ? 4 : 8},
                  {"FOLDS", flag(diagonal_count(a) > Index{shape.side} * kernels::kLongestRun)},
                  {"CHAINED", flag(is_chained)}});
  pass(launch, kScratch);
  pass(launch, {flag(runs_down_columns(a))});
  launch.group_size = Index{shape.side} * shape.side;
  launch.groups[0] = is_chained ? ceil_div(a.rows, shape.block) : 1;
  return launch;
}

/// Whether a work-group keeps running while a later one waits for it, which OpenCL does not
/// promise. It depends on how the driver schedules them, and not only on the chip.
constexpr bool groups_may_wait(const DeviceFacts& device) {
  return device.type == DeviceType::kGpu && device.driver == Driver::kNvidia;
}

/// x = A^-1 x, for a triangle.
inline Plan plan_trsv(ElementType type, const Matrix& a, const Matrix& x, const Target& target) {
  const DeviceFacts& device = target.device;
  const Index size = x.rows;
  const std::optional<SolveShape> shape = solve_shape(type, device);

  // One launch, after one that empties its mailboxes.
  const Index mail_bytes = 8 + 2 * size * compute_bytes(type);
  if (shape && groups_may_wait(device) && size > Index{2} * shape->block &&
      mail_bytes <= target.scratch_bytes) {
    const Matrix mail{.rows = mail_bytes / 4, .cols = 1, .in_scratch = true};
    Plan plan = plan_map({.operation = MapOperation::kFill, .u = mail}, target);
    plan.launches.push_back(blocked_trsv_launch(type, a, x, *shape, true));
    plan.scratch_bytes = mail_bytes;
    return plan;
  }

  // One group solves a leaf. A narrow band is one leaf, since its products would be too small to
  // share. So is a 16-bit x, which could not hold the sums between leaves.
  const bool needs_short_loops = device.loop_limit > 0;
  const Index usual_leaf = needs_short_loops ? 32 : shape ? 256 : 512;
  const bool is_one_leaf =
      (diagonal_count(a) <= usual_leaf / 2 && !needs_short_loops) || is_16_bit(type);
  const Index leaf_size = is_one_leaf ? std::max<Index>(size, 1) : usual_leaf;
  Plan plan;
  for (Index i = 0; i < ceil_div(size, leaf_size); ++i) {
    const SolveStep step = solve_step(i, size, leaf_size, !a.structure.is_lower);
    const Matrix leaf = part(a, step.leaf, step.leaf);
    const Matrix unknowns = rows_of(x, step.leaf);
    plan.launches.push_back(shape ? blocked_trsv_launch(type, leaf, unknowns, *shape, false)
                                  : serial_trsv_launch(type, leaf, unknowns, device));
    add_matvec(plan,
               {.input = type,
                .output = type,
                .alpha = {-1.0},
                .a = part(a, step.pending, step.solved),
                .x = rows_of(x, step.solved),
                .beta = {1.0},
                .y = rows_of(x, step.pending)},
               target);
  }
  return plan;
}

}  // namespace clblast::inline v1::detail
