#pragma once

#include <clblast/detail/backends/product_launch.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/kernels/product/gemm_tiled.hpp>

namespace clblast::inline v1::detail {

constexpr bool can_run(const TileShape& shape, const DeviceFacts& device, ElementType input) {
  return group_size(shape) <= device.max_group_size &&
         local_bytes(shape, input) <= device.local_bytes;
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
  launch.groups[0] = pass_batch(launch, problem, tile_count(problem.c, shape.tile_m, shape.tile_n));
  return launch;
}

}  // namespace clblast::inline v1::detail
