#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/tensor_result.hpp>
#include <clblast/kernels/nvidia/tensor_scales.hpp>
#include <clblast/kernels/nvidia/wgmma_instruction.hpp>

namespace clblast::inline v1::detail::kernels {

/// The tensor maps that each work-group of gemm_wgmma writes for itself. A factor has a second one
/// for the tiles at its edge.
CLBLAST_DETAIL_ENUM(MapOf, kA, kEdgeOfA, kB, kEdgeOfB, kC, kCount);

CLBLAST_DETAIL_STRUCT(WgmmaArguments,
    ProductArguments product;
    TensorTile tile;
    TensorScales scales;
    // 1, or a whole warpgroup of 4, which then gives most of its registers to the consumers.
    Constant producer_warps;
    // How many staging buffers each warp has, from which TMA stores a 16-bit C. With none, the warp
    // stores C itself.
    Constant staging_buffers;
    // A tile has `tile_rows` rows of C, which lets a wave of tiles fit the chip. That is TILE_M, or
    // a multiple of 16 above half of it. `fixed_height` is the same in real rows, or 0 if the
    // program serves every height.
    Long tile_rows;
    Constant fixed_height;
    Constant reads_c;  // Otherwise beta is 0, which halves the program and its time to compile.
    Global<"tensor_map*", Long> maps;  // See MapOf.
    TileSchedule schedule;
    Long first_work, end_work;  // This launch's part of the schedule.
    Batching batch;
);

/// The product with `wgmma`, for compute capability 9.0. It is a persistent kernel, in which each
/// work-group loops over tiles, and its warps are specialised. The last warp is the producer, which
/// has TMA fill a ring of stages. Each other warp is a consumer, which accumulates 16 columns of C.
inline constexpr Piece kGemmWgmmaBody{
    "gemm_wgmma", {&kTensorResult, &kTensorScales, &kWgmmaInstruction, &kMapOfEnum}, R"cl(
#define CONSUMER_WARPS (TILE_N / WARP_COLS)
#define GROUP_SIZE (32 * (CONSUMER_WARPS + PRODUCER_WARPS))
#define A_BYTES (A_ROWS * ROW_BYTES)
#define TERM_BYTES (A_BYTES + TILE_N * ROW_BYTES)
#define STAGE_BYTES (TERMS * TERM_BYTES)
#define STAGING_BYTES (WARP_COLS * ROW_BYTES)
#define SWIZZLE_PERIOD (8 * ROW_BYTES)
#define HEIGHT (FIXED_HEIGHT > 0 ? FIXED_HEIGHT : (int)given.tile_rows)

// A place in the ring of stages. Each stage has two mbarriers: for being full, and for being empty.
typedef struct { uint stages, barriers, index, parity; } ring_place;

INLINE uint stage_at(ring_place at) { return at.stages + at.index * STAGE_BYTES; }
INLINE uint full_barrier(ring_place at) { return at.barriers + at.index * 16; }
INLINE uint empty_barrier(ring_place at) { return full_barrier(at) + 8; }

INLINE void advance(ring_place* at) {
  if (++at->index < STAGES) return;
  at->index = 0;
  at->parity ^= 1;
}

// A tensor map starts at its matrix, or for a batch at the start of its buffer.
#define MAP_START(buffer, offset) (buffer + (BATCHED ? 0 : offset))
#define ITEM_PLACE(offset) (BATCHED ? (int)((offset) / (ITEM_UNIT_BYTES / ELEMENT_BYTES)) : 0)

// A tile at the edge loads only the rows that the factor has. TMA would fill the others with zeros,
// but the whole chip does that several times more slowly than it reads the cache. What a stage
// holds in their place only reaches accumulators that are dropped.
INLINE int rows_at_edge(int rows, int tile_rows) { return (uint)(rows - 1) % tile_rows + 1; }

// What the producer loads of one factor, in each step of one tile.
typedef struct { global const tensor_map* map; int row, rows, item; } tile_source;

// `maps` are the factor's two. Across k a box is a block of 64 rows, so the first serves all tiles.
INLINE tile_source source_of(global const tensor_map* maps, int row, int all_rows, int tile_rows,
                             int item, bool along_k) {
  const int rows = min(all_rows - row, tile_rows);
  return along_k ? (tile_source){maps + (rows < tile_rows), row, rows, item}
                 : (tile_source){maps, row, (rows + 63) & -64, item};
}

INLINE mapped_matrix map_of_factor(global const a_t* buffer, matrix_place place, long rows,
                                   long depth, int tile_rows, bool is_edge, bool along_k) {
  if (is_edge) tile_rows = rows_at_edge(rows, tile_rows);
  const long length = TERMS == 1 ? depth * PARTS : place.row_stride;
  return (mapped_matrix){MAP_START(buffer, place.offset),
                         (along_k ? place.row_stride : place.col_stride) * ELEMENT_BYTES,
                         along_k ? length : rows, along_k ? rows : depth,
                         ROW_BYTES / PART_BYTES, along_k ? tile_rows : TILE_K};
}

INLINE void load_tile(uint to, tile_source from, int k, bool along_k, uint barrier) {
  if (along_k) return load_box(to, from.map, (int3)(k, from.row, from.item), barrier);
  UNROLL for (int block = 0; block < GREATER(A_ROWS, TILE_N) / 64; ++block) {
    if (block * 64 >= from.rows) break;
    const int3 place = {from.row + block * 64, k, from.item};
    load_box(to + block * BLOCK_BYTES, from.map, place, barrier);
  }
}

INLINE void produce_stages(ring_place* ring, tile_task task, tile_source a, tile_source b) {
  NO_UNROLL for (int step = 0; step < task.steps; ++step, advance(ring)) {
    await_phase(empty_barrier(*ring), ring->parity ^ 1);
    const uint full = full_barrier(*ring);
    arrive_expecting(full, TERMS * (a.rows + b.rows) * ROW_BYTES);
    UNROLL for (int term = 0; term < TERMS; ++term) {
      const uint to = stage_at(*ring) + term * TERM_BYTES;
      const int k = ((task.first_k + step * TILE_K) * TERMS + term * TILE_K) * PARTS;
      load_tile(to, a, k, A_ALONG_K, full);
      load_tile(to + A_BYTES, b, k, B_ALONG_K, full);
    }
  }
}

#define MMA_BLOCKS (MMA_ROWS / 8)

INLINE void promote(accumulator_block* to, accumulator_block* truncated, stage_scales scales) {
  UNROLL for (int i = 0; i < MMA_BLOCKS; ++i) {
    UNROLL for (int e = 0; e < 4; ++e) to[i][e] += scales.a * scales.b[e / 2] * truncated[i][e];
  }
  PTX("");  // This keeps the compiler from merging two calls into one that indexes registers.
}

INLINE void consume_stages(accumulator_block* accumulators, ring_place* ring, product p,
                           factor_scales scales, tile_task task, uint warp, int rows) {
  clear_accumulators(accumulators);
  const uint b_in_stage = A_BYTES + warp / 4 * BLOCK_BYTES;
  const int steps = task.steps;
#if !PROMOTES
  // A stage is released once the next one's MMAs have been issued.
  uint finished = 0;
  NO_UNROLL for (int step = 0; step < steps; ++step, advance(ring)) {
    await_phase(full_barrier(*ring), ring->parity);
    multiply_tiles(accumulators, rows, stage_at(*ring), stage_at(*ring) + b_in_stage, true);
    await_earlier_products();
    if (step > 0 && lane() == 0) arrive(finished);
    finished = empty_barrier(*ring);
  }
  await_all_products(accumulators);
  if (steps > 0 && lane() == 0) arrive(finished);
#else
#define TILE_PARTS (WARP_ROWS / MMA_ROWS)
  accumulator_block truncated[MMA_BLOCKS] = {{0}};
  // If the parts were unrolled, the assembler would overlap them, in more registers than there are.
  NO_UNROLL for (uint done = 0; done < steps * TILE_PARTS; ++done) {
    const uint part = done % TILE_PARTS;
    const stage_scales factors =
        scales_of_stage(scales, p, task.row + part * MMA_ROWS, task.col + warp * WARP_COLS,
                        (uint)task.first_k / TILE_K + done / TILE_PARTS);
    const uint a = stage_at(*ring) + part * MMA_ROWS * ROW_BYTES, b = stage_at(*ring) + b_in_stage;
    if (part == 0) await_phase(full_barrier(*ring), ring->parity);
    UNROLL for (int t = 0; t < TERM_PRODUCTS; ++t) {
      multiply_tiles(truncated, rows, a + a_term_of(t) * TERM_BYTES, b + b_term_of(t) * TERM_BYTES,
                     t > 0);
    }
    await_all_products(truncated);
    if (part == TILE_PARTS - 1) {
      if (lane() == 0) arrive(empty_barrier(*ring));
      advance(ring);
      promote(accumulators + ACCUMULATOR_BLOCKS - MMA_BLOCKS, truncated, factors);
    } else {
      promote(accumulators, truncated, factors);
    }
  }
#endif
}

#if STAGING_BUFFERS > 0
// TMA's box is 64 rows high, and would overwrite the next tile if this one ends within it.
INLINE void store_part_of_box(uint buffer, product p, corner at) {
  const uint unit = lane() % 8;
  NO_UNROLL for (uint col = lane() / 8; col < WARP_COLS; col += 4) {
    if (at.row + 8 * (int)unit >= p.m || at.col + (int)col >= p.n) break;
    uint4 rows;
    PTX("ld.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
        : "=r"(rows.x), "=r"(rows.y), "=r"(rows.z), "=r"(rows.w)
        : "r"(buffer + col * ROW_BYTES + (unit ^ col % 8) * 16) : "memory");
    *(global uint4*)(p.c.data + (long)(at.col + col) * p.c.col_stride + at.row + 8 * unit) = rows;
  }
}

// Like store_sums_in_c, but through staging buffers, so that the warp need not wait for C.
INLINE void store_through_tma(sum_block* sums, product p, index_t row, index_t col,
                              global const tensor_map* map, int item, uint staging, uint* stores) {
  PASS_UNROLL for (int pass = 0; pass < PASSES; ++pass) {
    const corner at = corner_of_pass(pass, row, col);
    if (at.row >= p.m) return;
    output_pair finished[PASS_BLOCKS][2];
    finish_pass(finished, sums, p, at);

    const uint buffer = staging + (*stores)++ % STAGING_BUFFERS * STAGING_BYTES;
    if (lane() == 0) AWAIT_STORES_BUT(STAGING_BUFFERS - 1);
    synchronize_warp();
    UNROLL for (int i = 0; i < PASS_BLOCKS; i += 2) {
      const uint unit = (i + lane() / 16) ^ lane() % 8;
      PTX("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};"
          :: "r"(buffer + lane() % 16 * ROW_BYTES + unit * 16), "r"(finished[i][0].bits),
             "r"(finished[i][1].bits), "r"(finished[i + 1][0].bits), "r"(finished[i + 1][1].bits)
          : "memory");
    }
    fence_for_tma();
    synchronize_warp();
    if (64 * (pass + 1) > GREATER(FIXED_HEIGHT, WARP_ROWS / 2) && at.row + 64 > p.m) {
      store_part_of_box(buffer, p, at);
    } else if (lane() == 0) {
      store_box(buffer, map, (int3)((int)at.row, (int)at.col, item));
    }
    if (lane() == 0) end_group_of_stores();
  }
}
#endif

// A barrier of the whole work-group, which its warps may reach by different paths. The compiler
// cannot put off computing `ready`, since the barrier takes it as an operand.
INLINE void await_preparations(uint ready) {
  PTX("{\n.reg .pred set;\nsetp.ne.b32 set, %0, 0;\nbarrier.red.or.pred set, 0, set;\n}"
      :: "r"(ready) : "memory");
}

// In each round, every work-group takes one share: a tile, or a slice of one. With a triangular
// factor the shares are ordered from the most work to the least. Every second round then goes
// through the work-groups in reverse, so that the same one does not always get the most work.
INLINE uint next_share(uint work, uint first_work, uint groups) {
  if (!HAS_TRIANGULAR_FACTOR) return work + groups;
  const uint later_in_round = groups - 1 - (work - first_work) % groups;
  return work + 2 * later_in_round + 1;
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void gemm_wgmma(PARAMETERS) {
  local uint4 boxes[(STAGES * STAGE_BYTES + CONSUMER_WARPS * STAGING_BUFFERS * STAGING_BYTES +
                     SWIZZLE_PERIOD) / 16];
  local tensor_map drafts[MAP_OF_COUNT] __attribute__((aligned(128)));
  local ulong barriers[2 * STAGES];
  if (GROUP_IS_IDLE) return;
  exit_unless_patched();

  // The shuffle tells the compiler that a warp's lanes agree.
  uint warp;
  PTX("shfl.sync.idx.b32 %0, %1, 0, 31, -1;" : "=r"(warp) : "r"((uint)get_local_id(0) / 32));
  ring_place ring = {(local_address(boxes) + SWIZZLE_PERIOD - 1) & -SWIZZLE_PERIOD,
                     local_address(barriers), 0, 0};
  global tensor_map* maps = maps_buffer + given.maps + MAP_OF_COUNT * GROUP_INDEX;
  const matrix_place c = given.product.result.c;
  const int tile_rows = HEIGHT / PARTS;
  // Only a real C has a map, so `m` counts real rows.
  const int m = given.product.rows * PARTS, n = given.product.cols;

#define FOR_EACH_SHARE(work)                                                              \
  NO_UNROLL for (uint work = given.first_work + GROUP_INDEX; work < (uint)given.end_work; \
                 work = next_share(work, given.first_work, GROUP_COUNT))

  // A short launch spends much of its time on the way to its first load, so the warps prepare for
  // that side by side. The producer finds its first tile while consumers write the tensor maps.
  if (warp >= CONSUMER_WARPS) {
#if PRODUCER_WARPS > 1
    PTX(SM_90A "setmaxnreg.dec.sync.aligned.u32 40;");
    if (warp > CONSUMER_WARPS) return await_preparations(0);
#endif
    if (lane() < STAGES) {
      make_barrier(ring.barriers + lane() * 16, 1);
      make_barrier(ring.barriers + lane() * 16 + 8, CONSUMER_WARPS);
      fence_for_tma();
    }
    bool is_first = true;
    FOR_EACH_SHARE(work) {
      const tile_share share = TILE_SHARE(work);
      const batch_place at = place_in_batch(given.batch, share.tile);
      const product p = PRODUCT_SHARE(at.item, share);
      const tile_task task = TILE_TASK(p, at, share, tile_rows);
      const tile_source a = source_of(maps + MAP_OF_A, task.row * PARTS, m, HEIGHT,
                                      ITEM_PLACE(FACTOR_OFFSET(p, a, 0, at.item)), A_ALONG_K);
      const tile_source b = source_of(maps + MAP_OF_B, task.col, n, TILE_N,
                                      ITEM_PLACE(FACTOR_OFFSET(p, b, 1, at.item)), B_ALONG_K);
      if (is_first) {
        await_preparations(task.steps ^ a.rows ^ b.rows ^ a.item ^ b.item);
        if (lane() != 0) return;
        is_first = false;
      }
      produce_stages(&ring, task, a, b);
    }
    return;
  }

#if PRODUCER_WARPS > 1
  PTX(SM_90A "setmaxnreg.inc.sync.aligned.u32 232;");
#endif
  const uint map = 2 * warp + lane();
  if (lane() < 2 && map < MAP_OF_C + (STAGING_BUFFERS > 0)) {
    const product_arguments x = given.product;
    mapped_matrix matrix = {MAP_START(c_buffer, c.offset), c.col_stride * sizeof(output_t), m, n,
                            ROW_BYTES / 2, WARP_COLS};
    if (warp == 0) matrix = map_of_factor(a_buffer, x.a, m, x.depth, HEIGHT, lane(), A_ALONG_K);
    if (warp == 1) matrix = map_of_factor(b_buffer, x.b, n, x.depth, TILE_N, lane(), B_ALONG_K);
    write_map(maps + map, drafts + map, matrix, map == MAP_OF_C);
  }
  await_preparations(0);

  uint stores = 0;  // The staging buffers take turns.
  FOR_EACH_SHARE(work) {
    const tile_share share = TILE_SHARE(work);
    const batch_place at = place_in_batch(given.batch, share.tile);
    product p = PRODUCT_SHARE(at.item, share);
    const tile_task task = TILE_TASK(p, at, share, tile_rows);
    p.m = min(p.m, task.row + tile_rows);
    if (!READS_C) p.beta = 0;
    const index_t col = task.col + warp * WARP_COLS;
    accumulator_block accumulators[ACCUMULATOR_BLOCKS];
    consume_stages(accumulators, &ring, p, FACTOR_SCALES, task, warp, tile_rows);
    sum_block sums[ACCUMULATOR_BLOCKS];
    finish_sums(sums, accumulators, FACTOR_SCALES, p, task.row, col);
    if (!COMPLETE_SUMS(sums, p, task.row, col, share)) continue;
#if STAGING_BUFFERS > 0
    store_through_tma(sums, p, task.row, col, maps + MAP_OF_C,
                      ITEM_PLACE(c.offset + BATCH_OFFSET(2, at.item)),
                      ring.stages + STAGES * STAGE_BYTES + warp * STAGING_BUFFERS * STAGING_BYTES,
                      &stores);
#else
    store_sums_in_c(sums, p, task.row, col);
#endif
  }
  if (STAGING_BUFFERS > 0 && lane() == 0) AWAIT_STORES_BUT(0);
}
)cl"};

inline constexpr KernelOf<WgmmaArguments> kGemmWgmma{{"gemm_wgmma", {&kGemmWgmmaBody}, true}};

}  // namespace clblast::inline v1::detail::kernels
