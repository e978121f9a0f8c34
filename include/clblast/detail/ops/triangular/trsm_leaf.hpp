#pragma once

#include <algorithm>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/problems.hpp>
#include <clblast/kernels/triangular/trsm_leaf.hpp>

namespace clblast::inline v1::detail {

/// The parameters of kernels/triangular/trsm_leaf.hpp.
struct LeafShape {
  Index block = 0;
  Index run = 0;
  Index group_cols = 0;  ///< Of a GPU.
};

/// The largest block that the device holds, and no larger than a triangle of `order` needs.
inline LeafShape leaf_shape(ElementType type, Index order, const DeviceFacts& device) {
  const Index bytes = compute_bytes(type);
  if (device.type == DeviceType::kCpu) {
    // Each launch makes the cores wait for each other, and this kernel is nearly as quick as
    // gemm's.
    Index block = 384;
    while (block > 12 && block * (block / 2 + 16) * bytes > device.private_bytes) block /= 2;
    return {block, is_complex(type) ? 4 : 6, 0};
  }
  LeafShape shape{std::clamp<Index>(ceil_power_of_two(order), 16, 64), is_complex(type) ? 4 : 8,
                  32};
  const auto local_bytes = [&] {
    return (shape.block * (shape.block + 3) + 2 * shape.run * shape.group_cols) * bytes;
  };
  const Index most_items = std::min<Index>(device.max_group_size, 256);
  while (shape.block > shape.run &&
         (local_bytes() > device.local_bytes || shape.block / shape.run > most_items))
    shape.block /= 2;
  // The group loads the block in whole steps, so it must not be larger.
  shape.group_cols = std::min({shape.group_cols, shape.block * shape.run,
                               floor_power_of_two(most_items / (shape.block / shape.run))});
  while (shape.group_cols > 1 && local_bytes() > device.local_bytes) shape.group_cols /= 2;
  return shape;
}

constexpr Matrix with_rows_reversed(Matrix matrix) {
  matrix.offset += (matrix.rows - 1) * matrix.row_stride;
  matrix.row_stride = -matrix.row_stride;
  return matrix;
}

/// Solves a triangle of one block. Its right-hand side is alpha B if `applies_alpha`, else B; or
/// with `sums` that are not empty, alpha B - sums.
inline Launch leaf_launch(TriangularProblem leaf, bool applies_alpha, Matrix sums,
                          const LeafShape& shape, const DeviceFacts& device) {
  Matrix& a = leaf.a;
  Matrix& b = leaf.b;
  const bool has_sums = !is_empty(sums);
  if (!a.structure.is_lower) {  // From its end, it is a lower one.
    a = transpose(with_rows_reversed(transpose(with_rows_reversed(a))));
    b = with_rows_reversed(b);
    if (has_sums) sums = with_rows_reversed(sums);
  }

  const bool on_cpu = device.type == DeviceType::kCpu;
  const Index count = item_count(b.batch);
  Launch launch;
  launch.kernel.text = on_cpu ? &kernels::kTrsmLanes : &kernels::kTrsmRuns;
  define_types(launch, leaf.type, leaf.type, needs_wide_index(a) || needs_wide_index(b));
  define(launch, {{"BLOCK", static_cast<int>(shape.block)},
                  {"RUN", static_cast<int>(shape.run)},
                  {"SUBTRACTS_SUMS", flag(has_sums)}});
  Index group_cols = shape.group_cols;
  if (on_cpu) {
    const Index lanes =
        std::clamp<Index>(2 * device.vector_bytes / real_bytes(compute_type(leaf.type)), 4, 16);
    define(launch, {{"LANES", static_cast<int>(lanes)}, {"ACCESS", 0}});
    group_cols = round_up(ceil_div(b.cols, ceil_div(device.compute_units, count)), lanes);
  } else {
    define(launch, {{"GROUP_COLS", static_cast<int>(group_cols)}});
    launch.group_size = shape.block / shape.run * group_cols;
    launch.loop_iterations = 0;
  }
  launch.groups[0] = count * ceil_div(b.cols, group_cols);

  // conj(A) X = alpha B is A conj(X) = conj(alpha) conj(B).
  pass(launch, conjugate_if(a.conjugated, leaf.alpha), needs_fp64(leaf.type));
  pass(launch, a);
  pass(launch, b);
  pass(launch, sums);
  pass(launch, {b.rows, b.cols, group_cols, flag(applies_alpha && !has_sums),
                flag(a.structure.unit_diagonal), flag(a.conjugated != b.conjugated)});
  pass_batch(launch, count, ceil_div(b.cols, group_cols), a, b, sums);
  return launch;
}

}  // namespace clblast::inline v1::detail
