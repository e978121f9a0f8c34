#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/mma_factor.hpp>
#include <clblast/kernels/nvidia/mma_result.hpp>
#include <clblast/kernels/nvidia/tensor_scales.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(MmaArguments,
    ProductArguments product;
    TensorTile tile;
    TensorScales scales;
    Constant has_wide_double_mma;  // Otherwise the chip multiplies doubles 8 columns at a time.
    Constant warps_deep;  // How many warps share the depth of each stage, where the tile is small.
    Constant a_copy_bytes, b_copy_bytes;  // How much of a factor a work-item moves in one copy.
    // Whether a row of memory may end within a copy. A copy that is not simply all or nothing takes
    // several more instructions.
    Constant has_partial_copies;
    TileSchedule schedule;
    Batching batch;
);

/// The product with `mma.sync`, for compute capability 8.0 and later. It is a multistage pipeline:
/// the factors' tiles pass through a ring of stages, one of which is multiplied while `cp.async`
/// fills all the others.
inline constexpr Piece kGemmMmaBody{
    "gemm_mma", {&kMmaResult, &kTensorScales, &kMmaFactorA, &kMmaFactorB}, R"cl(
// A copy past the last step only fills a stage with zeros, which is cheap unless it is synchronous.
#define COPIES_ARE_ASYNCHRONOUS (A_COPY_BYTES > 2 && B_COPY_BYTES > 2)

typedef struct {
  a_fragments a;
  b_fragments b;
} operands;

// The order is serpentine, so that each instruction reuses registers of the one before.
INLINE void multiply(accumulator_block* accumulators, const operands* x) {
  UNROLL for (int j = 0; j < WARP_COLS / 16; ++j) {
    UNROLL for (int step = 0; step < ROW_BLOCKS; ++step) {
      const int i = j % 2 ? ROW_BLOCKS - 1 - step : step;
      accumulator* block = accumulators[j * ROW_BLOCKS + i];
#if TERMS == 1
      multiply_block(block, x->a.at[0][i / 2].at[i % 2], x->b.at[0][j]);
#else
      accumulator_block truncated = {0, 0, 0, 0};
      UNROLL for (int t = 0; t < TERM_PRODUCTS; ++t) {
        multiply_block(truncated, x->a.at[a_term_of(t)][i / 2].at[i % 2], x->b.at[b_term_of(t)][j]);
      }
      UNROLL for (int e = 0; e < 4; ++e) block[e] += truncated[e];
#endif
    }
  }
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void gemm_mma(PARAMETERS) {
  local real ring[STAGES * STAGE_BYTES / REAL_BYTES] __attribute__((aligned(128)));
  if (GROUP_IS_IDLE) return;

  const tile_share share = TILE_SHARE(GROUP_INDEX);
  const batch_place at = place_in_batch(given.batch, share.tile);
  const product p = PRODUCT_SHARE(at.item, share);
  const tile_task task = TILE_TASK(p, at, share, TILE_M);
  const span k = intersect(span_of(task.first_k, task.steps * TILE_K),
                           span_of(0, given.product.depth));
  const uint warp = (uint)get_local_id(0) / 32 % TILE_WARPS;
  const uint warp_row = warp % WARPS_DOWN * WARP_ROWS, warp_col = warp / WARPS_DOWN * WARP_COLS;
  a_reader a = a_open(a_buffer + FACTOR_OFFSET(p, a, 0, at.item), given.product.a,
                      task.row * PARTS, p.m * PARTS, k, warp_row);
  b_reader b = b_open(b_buffer + FACTOR_OFFSET(p, b, 1, at.item), given.product.b, task.col, p.n, k,
                      warp_col);

  const uint first_stage = local_address(ring);
  const uint last_stage = first_stage + (STAGES - 1) * STAGE_BYTES;
  NO_UNROLL for (uint stage = first_stage; stage != last_stage; stage += STAGE_BYTES) {
    if (COPIES_ARE_ASYNCHRONOUS || (stage - first_stage) / STAGE_BYTES < task.steps) {
      a_copy(&a, stage, 0, 1);
      b_copy(&b, stage, 0, 1);
    }
    end_copies_of_stage();
  }
  accumulator_block accumulators[ACCUMULATOR_BLOCKS];
  clear_accumulators(accumulators);
  if (share.slice == 0) prefetch_old_result(p, task.row, task.col);
  AWAIT_STAGES_BUT(STAGES - 2);

  // Fragments are read one step ahead of their use, across the barrier too.
  uint reading = first_stage, filling = last_stage;
  operands x[2];
  a_read(&x[0].a, &a, reading, 0);
  b_read(&x[0].b, &b, reading, 0);
  NO_UNROLL for (index_t left = task.steps; left > 0; --left) {
    UNROLL for (int step = 0; step < MMA_STEPS; ++step) {
      const int next = (step + 1) % MMA_STEPS;
      if (next == 0) {
        end_copies_of_stage();
        AWAIT_STAGES_BUT(STAGES - 2);
        filling = reading;
        reading = reading == last_stage ? first_stage : reading + STAGE_BYTES;
      }
      a_read(&x[next % 2].a, &a, reading, next);
      b_read(&x[next % 2].b, &b, reading, next);
      if (next != 0 && (COPIES_ARE_ASYNCHRONOUS || left >= STAGES)) {
        a_copy(&a, filling, step, MMA_STEPS - 1);
        b_copy(&b, filling, step, MMA_STEPS - 1);
      }
      multiply(accumulators, &x[step % 2]);
    }
  }
  PTX("cp.async.wait_all;" ::: "memory");
#if WARPS_DEEP > 1
  reduce_across_warps(accumulators, ring);
#endif
  if (STAGES_RESULT) barrier(CLK_LOCAL_MEM_FENCE);
  const index_t row = task.row + warp_row / PARTS, col = task.col + warp_col;
  sum_block sums[ACCUMULATOR_BLOCKS];
  finish_sums(sums, accumulators, FACTOR_SCALES, p, row, col);
  if (warp_depth() > 0 || !COMPLETE_SUMS(sums, p, row, col, share)) return;
#if STAGES_RESULT
  store_through_stages(sums, p, row, col, ring);
#else
  store_sums_in_c(sums, p, row, col);
#endif
}
)cl"};

inline constexpr KernelOf<MmaArguments> kGemmMma{{"gemm_mma", {&kGemmMmaBody}, true}};

}  // namespace clblast::inline v1::detail::kernels
