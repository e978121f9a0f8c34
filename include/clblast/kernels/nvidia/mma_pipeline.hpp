#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/mma_instruction.hpp>

namespace clblast::inline v1::detail::kernels {

/// What the kernels with `mma.sync` share: a grid of warps, some of which may share the depth of a
/// stage, and a ring of stages that `cp.async` fills.
inline constexpr Piece kMmaPipeline{"mma_pipeline", {&kMmaInstruction}, R"cl(
#define WARPS_DOWN (A_ROWS / WARP_ROWS)
#define TILE_WARPS (WARPS_DOWN * (TILE_N / WARP_COLS))
#define GROUP_SIZE (32 * TILE_WARPS * WARPS_DEEP)

INLINE uint warp_depth(void) { return (uint)get_local_id(0) / (32 * TILE_WARPS) % WARPS_DEEP; }

// Starts to copy the first `bytes` of a packet, and fills it up with zeros.
INLINE void copy_packet(uint to, global const void* from, uint bytes) {
  PTX("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
      :: "r"(to), "l"(from), "r"(bytes) : "memory");
}

INLINE void end_copies_of_stage(void) { PTX("cp.async.commit_group;" ::: "memory"); }

// Waits for all of the work-group's copies but those of the last `count` stages.
#define AWAIT_STAGES_BUT(count)                                \
  do {                                                         \
    PTX("cp.async.wait_group %0;" :: "n"(count) : "memory");   \
    barrier(CLK_LOCAL_MEM_FENCE);                              \
  } while (false)

// Adds to the first warps' accumulators those of the warps that took other parts of k. No copy may
// be in flight.
INLINE void reduce_across_warps(accumulator_block* accumulators, local real* ring) {
  local real* own = ring + get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int i = 0; i < 4 * ACCUMULATOR_BLOCKS; ++i) {
    own[i * GROUP_SIZE] = accumulators[i / 4][i % 4];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (warp_depth() > 0) return;
  UNROLL for (int other = 32 * TILE_WARPS; other < GROUP_SIZE; other += 32 * TILE_WARPS) {
    UNROLL for (int i = 0; i < 4 * ACCUMULATOR_BLOCKS; ++i) {
      accumulators[i / 4][i % 4] += own[i * GROUP_SIZE + other];
    }
  }
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
