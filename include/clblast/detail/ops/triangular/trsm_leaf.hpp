#pragma once

#include <algorithm>

#include <clblast/detail/core/launch.hpp>
#include <clblast/detail/core/problems/routines.hpp>
#include <clblast/kernels/triangular/trsm_leaf.hpp>

namespace clblast::inline v1::detail {

/// The shape of the kernels that solve one diagonal block. TrsmLeafArguments explains its members.
struct LeafShape {
  Index block = 0;
  Index run = 0;
  Index group_width = 0;
};

/// The largest block that the device holds, and no larger than a triangle of `order` needs.
inline LeafShape leaf_shape(Format format, Index order, const DeviceFacts& device) {
  const Index bytes = accumulator_bytes(format);
  if (is_cpu(device)) {
    // Each launch makes the cores wait for each other, and this kernel is nearly as fast as gemm's.
    Index block = 384;
    while (block > 12 && block * (block / 2 + 16) * bytes > device.private_bytes) block /= 2;
    return {block, is_complex(format) ? 4 : 6, 0};
  }
  LeafShape shape{std::clamp<Index>(ceil_power_of_two(order), 16, 64), is_complex(format) ? 4 : 8,
                  32};
  const auto local_bytes = [&] {
    return (shape.block * (shape.block + 3) + 2 * shape.run * shape.group_width) * bytes;
  };
  const Index most_items = largest_group(device, 256);
  while (shape.block > shape.run &&
         (local_bytes() > device.local_bytes || shape.block / shape.run > most_items))
    shape.block /= 2;
  // The work-group loads the block in whole steps, so it must not be larger than the block.
  shape.group_width = std::min(
      {shape.group_width, shape.block * shape.run, most_items / (shape.block / shape.run)});
  while (shape.group_width > 1 && local_bytes() > device.local_bytes) shape.group_width /= 2;
  return shape;
}

constexpr Matrix with_rows_reversed(Matrix matrix) {
  matrix.offset += (matrix.rows - 1) * matrix.row_stride;
  matrix.row_stride = -matrix.row_stride;
  return matrix;
}

/// Solves a triangle of one block. Its right-hand side is alpha B if `applies_alpha`, and otherwise
/// B. With `sums` that are not empty, it is alpha B - sums.
inline Launch leaf_launch(TriangularProblem leaf, bool applies_alpha, Matrix sums,
                          const LeafShape& shape, const DeviceFacts& device) {
  auto& [alpha, a, b] = leaf;
  const bool has_sums = !is_empty(sums);
  if (!a.structure.is_lower) {  // Counted from its end, it is a lower triangle.
    a = transpose(with_rows_reversed(transpose(with_rows_reversed(a))));
    b = with_rows_reversed(b);
    if (has_sums) sums = with_rows_reversed(sums);
  }

  const bool on_cpu = is_cpu(device);
  const Index count = item_count(b.batch);
  const Index lanes =
      std::clamp<Index>(2 * device.vector_bytes / real_bytes(accumulator_of(b.format)), 4, 16);
  const Index group_cols =
      on_cpu ? round_up(ceil_div(b.cols, ceil_div(device.compute_units, count)), lanes)
             : shape.group_width;
  const Index groups = ceil_div(b.cols, group_cols);
  const Grid grid = on_cpu ? Grid{1, count * groups}
                           : Grid{shape.block / shape.run * group_cols, count * groups, 1, 0};

  // conj(A) X = alpha B is the same system as A conj(X) = conj(alpha) conj(B).
  return {
      on_cpu ? kernels::kTrsmLanes : kernels::kTrsmRuns,
      grid,
      {.types = kernels::types_of(a.format, b.format, needs_wide_index(a) || needs_wide_index(b)),
       .chunks = {.lanes = on_cpu ? lanes : 4, .access = Access::kStrided},
       .group_width = shape.group_width,
       .block = shape.block,
       .run = shape.run,
       .subtracts_sums = has_sums,
       .alpha = conjugate_if(a.conjugated, alpha),
       .a = a,
       .b = b,
       .sums = sums,
       .rows = b.rows,
       .cols = b.cols,
       .group_cols = group_cols,
       .applies_alpha = applies_alpha && !has_sums,
       .unit_diagonal = a.structure.unit_diagonal,
       .b_conjugated = a.conjugated != b.conjugated,
       .batch = kernels::batching_of(groups, a, sums, b)}};
}

}  // namespace clblast::inline v1::detail
