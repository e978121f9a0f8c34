#pragma once

#include <algorithm>

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/plan/arguments.hpp>
#include <clblast/detail/plan/device_facts.hpp>
#include <clblast/detail/plan/gemm_problem.hpp>
#include <clblast/detail/plan/gemm_variant.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/plan/product_launch.hpp>
#include <clblast/kernels/gemm_tiled.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

constexpr bool can_run(const TileShape& shape, const DeviceFacts& device, ElementType input) {
  return group_size(shape) <= device.max_group_size &&
         local_bytes(shape, input) <= device.local_bytes;
}

/// Those that hold an element of C; see kernels/gemm_tile_order.hpp.
constexpr Index tile_count(const Matrix& c, const TileShape& shape) {
  if (!c.structure.is_triangle)
    return ceil_div(c.rows, shape.tile_m) * ceil_div(c.cols, shape.tile_n);
  const auto [short_side, long_side] = std::minmax(shape.tile_m, shape.tile_n);
  const Index thin_lines = long_side / short_side;
  const Index steps = ceil_div(c.rows, long_side);
  const Index missing_lines = steps * thin_lines - ceil_div(c.rows, short_side);
  const bool grows = (shape.tile_m < shape.tile_n) == c.structure.is_lower;
  return thin_lines * steps * (steps + 1) / 2 - missing_lines * (grows ? steps : 1);
}

inline Launch tiled_launch(const GemmProblem& problem, const TileShape& shape, Index slice_depth) {
  const Index packet = kPacketBytes / compute_bytes(problem.input);
  Launch launch = product_launch(kernels::kGemmTiled, problem, slice_depth, packet);
  define(launch, {{"TILE_M", shape.tile_m},
                  {"TILE_N", shape.tile_n},
                  {"TILE_K", shape.tile_k},
                  {"ITEM_M", shape.item_m},
                  {"ITEM_N", shape.item_n}});
  launch.group_size = group_size(shape);
  launch.groups[0] = pass_batch(launch, problem, tile_count(problem.c, shape));
  return launch;
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
