#pragma once

#include <algorithm>
#include <optional>

#include <clblast/detail/ops/map/map.hpp>
#include <clblast/detail/ops/matvec/matvec.hpp>
#include <clblast/detail/ops/triangular/known_solve.hpp>
#include <clblast/detail/ops/triangular/solve_order.hpp>
#include <clblast/kernels/common/formats.hpp>
#include <clblast/kernels/triangular/trsv_blocked.hpp>
#include <clblast/kernels/triangular/trsv_serial.hpp>

namespace clblast::inline v1::detail {

/// The shape of trsv_blocked. TrsvBlockedArguments explains its members.
struct SolveShape {
  Index side = 0;
  Index block = 0;
};

/// The largest shape that fits the device. A CPU, a very small GPU, or a driver that limits loops
/// has none.
inline std::optional<SolveShape> solve_shape(Format format, const DeviceFacts& device) {
  if (is_cpu(device) || device.loop_limit > 0) return std::nullopt;
  for (const SolveShape shape : {SolveShape{16, 64}, SolveShape{16, 32}, SolveShape{8, 16}}) {
    const Index scalars = (shape.block + shape.side + 4) * (shape.block + 1);
    if (shape.side * shape.side <= device.max_group_size &&
        scalars * accumulator_bytes(format) <= device.local_bytes) {
      return shape;
    }
  }
  return std::nullopt;
}

// Both kernels take A as it is stored, since conj(A) x = b is the same system as A conj(x) =
// conj(b).

inline Launch serial_trsv_launch(const Matrix& a, const Matrix& x, const DeviceFacts& device) {
  const bool is_transposed = !runs_down_columns(a);
  const Matrix stored = is_transposed ? transpose(a) : a;
  // Each element of a column takes up to 8 iterations, in the loops over a chunk's lanes.
  return {kernels::kTrsvSerial,
          {.loop_iterations = saturated_product(a.rows, 8 * diagonal_count(a) + 100)},
          {.layout = {.types = kernels::types_of(a.format, x.format, needs_wide_index(a, x, x)),
                      .vector_format = x.format,
                      .chunks = column_chunks(stored, device),
                      .group_size = 1},
           .transposed = is_transposed,
           .block = std::min<Index>(512, device.private_bytes / 4 / accumulator_bytes(x.format)),
           .a = off_diagonal(stored),
           .x = conjugate_if(a.conjugated, x),
           .unit_diagonal = a.structure.unit_diagonal,
           .is_backward = !a.structure.is_lower}};
}

/// With `mail` that is not empty, each block has a work-group of its own.
inline Launch blocked_trsv_launch(const Matrix& a, const Matrix& x, SolveShape shape,
                                  const Matrix& mail = {}) {
  return {kernels::kTrsvBlocked,
          {shape.side * shape.side, is_empty(mail) ? 1 : ceil_div(a.rows, shape.block)},
          {.types = kernels::types_of(a.format, x.format, needs_wide_index(a, x, x)),
           .side = shape.side,
           .block = shape.block,
           .run = is_complex(x.format) ? 4 : 8,
           .folds = diagonal_count(a) > shape.side * kernels::kLongestRun,
           .chained = !is_empty(mail),
           .a = off_diagonal(a),
           .x = conjugate_if(a.conjugated, x),
           .mail = mail,
           .unit_diagonal = a.structure.unit_diagonal,
           .is_backward = !a.structure.is_lower,
           .runs_down_columns = runs_down_columns(a)}};
}

inline void pose_trsv(KnownProblem& known);

/// x = A^-1 x
inline void plan_trsv(PlanBuilder plan, const TriangularProblem& problem) {
  const auto& [alpha, a, x] = problem;
  if (is_batch(x)) return plan_each_item(plan, plan_trsv, problem, x);
  plan.check_with({pose_trsv, x.format});
  const DeviceFacts& device = plan.device();
  const Index size = x.rows;
  const std::optional<SolveShape> shape = allows(plan.target(), kernels::kTrsvBlocked, x.format)
                                              ? solve_shape(x.format, device)
                                              : std::nullopt;

  // Where work-groups may wait for each other it is one launch, after one that empties the
  // mailboxes.
  const Index mail_bytes = 8 + 2 * size * accumulator_bytes(x.format);
  if (shape && groups_may_wait(device) && size > 2 * shape->block &&
      mail_bytes <= plan.scratch_left()) {
    const Matrix mail = plan.reserve(formats::kFloat, mail_bytes / 4);
    plan_map(plan, {.operation = MapOperation::kFill, .u = mail});
    return plan.add(blocked_trsv_launch(a, x, *shape, mail));
  }

  // Otherwise the triangle is halved, and one work-group solves each leaf. A narrow band is one
  // leaf, since its products would be too small to share. So is a narrow x, which could not hold
  // the partial sums between leaves.
  const bool needs_short_loops = device.loop_limit > 0;
  const Index usual_leaf = needs_short_loops ? 32 : shape ? 256 : 512;
  const bool is_one_leaf =
      (diagonal_count(a) <= usual_leaf / 2 && !needs_short_loops) || is_narrow(x.format);
  const Index leaf_size = is_one_leaf ? std::max<Index>(size, 1) : usual_leaf;
  for (Index i = 0; i < ceil_div(size, leaf_size); ++i) {
    const auto [leaf, solved, pending] = solve_step(i, size, leaf_size, !a.structure.is_lower);
    plan.add(shape ? blocked_trsv_launch(part(a, leaf, leaf), rows_of(x, leaf), *shape)
                   : serial_trsv_launch(part(a, leaf, leaf), rows_of(x, leaf), device));
    plan_matvec(plan, {.alpha = {-1.0},
                       .a = part(a, pending, solved),
                       .x = rows_of(x, solved),
                       .beta = {1.0},
                       .y = rows_of(x, pending)});
  }
}

inline void pose_trsv(KnownProblem& known) { pose_solve(known, plan_trsv, 203, 1); }

}  // namespace clblast::inline v1::detail
