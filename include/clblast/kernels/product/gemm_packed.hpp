#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/panels.hpp>

namespace clblast::inline v1::detail::kernels {

/// The workers' workspaces are `space_bytes` apart. Each holds packed A, then packed B from
/// `space_b_offset`, and then the accumulators that wait for the next step from
/// `space_sums_offset`.
CLBLAST_DETAIL_STRUCT(PackedArguments,
    ProductArguments product;
    Constant uses_byte_dots;
    Constant lanes;             // How many real numbers a vector register holds.
    Constant panel_cols;        // The columns of the register tile.
    Constant stores_scalars;    // C has the accumulators' own format.
    Constant reads_b_in_place;  // B is not packed.
    Long block_rows, block_cols;
    Long pack_rows, step_depth;  // How much of A is packed at once, for the second-level cache.
    Global<"uchar*", Long> spaces;
    Long space_bytes, space_b_offset, space_sums_offset;
    Batching batch;
);

/// The product for CPUs, after Goto's algorithm. Each work-item is a core, with a workspace of its
/// own. It packs blocks of the factors into panels that stay in cache, and accumulates a tile of
/// two vectors by PANEL_COLS columns in registers. Strides, conjugation and formats end at the
/// packing.
inline constexpr Piece kGemmPackedBody{"gemm_packed", {&kPanels}, R"cl(
#if !INTEGER
INLINE lanes add_products(lanes a, lanes b, lanes sum) { return a * b + sum; }
#endif

// accumulators = (a panel of A) (a panel of B), summed over the k in `depth`. A real panel at the
// edge may have only one vector.
INLINE void multiply_panels(lanes accumulators[PANEL_COLS][2], global const column* a, b_panel b,
                            span depth, bool has_second) {
  UNROLL for (int j = 0; j < PANEL_COLS; ++j) accumulators[j][0] = accumulators[j][1] = 0;
  _Pragma("unroll 4") for (long k = depth.first; k < depth.end; ++k) {
    const lanes first = a[k].part[0], second = a[k].part[1];
    UNROLL for (int j = 0; j < PANEL_COLS; ++j) {
      global const real* b_parts = (global const real*)(b.cols[j] + k * B_PANEL_STRIDE);
      const lanes b_real = b_parts[0];
      accumulators[j][0] = add_products(first, b_real, accumulators[j][0]);
      if (has_second) accumulators[j][1] = add_products(second, b_real, accumulators[j][1]);
#if COMPLEX
      const lanes b_imaginary = b_parts[1];
      accumulators[j][0] -= second * b_imaginary;
      accumulators[j][1] += first * b_imaginary;
#endif
    }
  }
}

INLINE void store_tile(lanes accumulators[PANEL_COLS][2], product p, index_t row, index_t col) {
#if !COMPLEX && STORES_SCALARS && C_ACCESS != ACCESS_STRIDED && !HAS_EPILOGUE
  if (row + PANEL_ROWS <= p.m && col + PANEL_COLS <= p.n &&
      is_in_result(p.c, row, col + PANEL_COLS - 1) &&
      is_in_result(p.c, row + PANEL_ROWS - 1, col)) {
    UNROLL for (int j = 0; j < PANEL_COLS; ++j) {
      global real* to = p.c.data + (row + (col + j) * p.c.col_stride);
      UNROLL for (int part = 0; part < 2; ++part) {
        lanes value = p.alpha * accumulators[j][part];
        if (p.beta != 0) value += p.beta * JOIN(vload, LANES)(part, to);
        JOIN(vstore, LANES)(value, part, to);
      }
    }
    return;
  }
#endif
  column tile[PANEL_COLS];
  UNROLL for (int j = 0; j < PANEL_COLS; ++j) {
    tile[j].part[0] = accumulators[j][0];
    tile[j].part[1] = accumulators[j][1];
  }
  const int rows = min((index_t)PANEL_ROWS, p.m - row), cols = min((index_t)PANEL_COLS, p.n - col);
  NO_UNROLL for (int j = 0; j < cols; ++j) {
    NO_UNROLL for (int i = 0; i < rows; ++i) {
      if (!is_in_result(p.c, row + i, col + j)) continue;
      store_result(p.c, row + i, col + j, p.alpha, get_from_column(&tile[j], i), p.beta);
    }
  }
}

typedef struct {
  global column* a;
  global scalar* b;
  global lanes* accumulators;  // They wait here between steps, so that C is rounded only once.
} workspace;

// The k that a block of C sums over. With none, it is still stored in the first step.
INLINE span depth_of_block(product p, span rows, span cols) {
  const span met = depth_met(p, rows, cols);
  return met.first < met.end ? met : (span){0, 0};
}

INLINE bool has_work(span depth, span step) {
  return depth.end == 0 ? step.first == 0 : depth.first < step.end && depth.end > step.first;
}

// Adds one step along k to the tiles of `rows` x `cols`. The step's panels are ready.
INLINE void multiply_packed(product p, workspace space, span rows, span cols, span step) {
  const int depth = step.end - step.first;
  global lanes* kept = space.accumulators;
  for (index_t col = cols.first; col < cols.end; col += PANEL_COLS) {
    const b_panel b = panel_of_b(space.b, starting_at(p.b, cols.first, step.first),
                                 col - cols.first, cols.end - cols.first, depth);
    for (index_t row = rows.first; row < rows.end; row += PANEL_ROWS, kept += 2 * PANEL_COLS) {
      const span tile_rows = span_of(row, PANEL_ROWS), tile_cols = span_of(col, PANEL_COLS);
      const span all = depth_of_block(p, tile_rows, tile_cols);
      if (!meets_result(p.c, tile_rows, tile_cols) || !has_work(all, step)) continue;
      const span k = {max(all.first, step.first) - step.first, min(all.end, step.end) - step.first};
      global const column* a = space.a + (row - rows.first) / PANEL_ROWS * depth;
      lanes accumulators[PANEL_COLS][2];
      if (COMPLEX || row + LANES < rows.end) {
        multiply_panels(accumulators, a, b, k, true);
      } else {
        multiply_panels(accumulators, a, b, k, false);
      }
      if (step.first > all.first) {
        UNROLL for (int i = 0; i < 2 * PANEL_COLS; ++i) accumulators[i / 2][i % 2] += kept[i];
      }
      if (step.end >= all.end) {
        store_tile(accumulators, p, row, col);
      } else {
        UNROLL for (int i = 0; i < 2 * PANEL_COLS; ++i) kept[i] = accumulators[i / 2][i % 2];
      }
    }
  }
}

// Computes a block of C, in steps of `step_depth` along k.
INLINE void multiply_block(product p, workspace space, span rows, span cols, int pack_rows,
                           int step_depth) {
  if (!meets_result(p.c, rows, cols)) return;
  p = within_depth(p, depth_met(p, rows, cols));
  const int width = cols.end - cols.first;
  span step = {0, 0};
  do {  // Once even for k = 0, which still applies beta.
    step = (span){step.end, step.end + min((index_t)step_depth, p.k - step.end)};
    const int depth = step.end - step.first;
    workspace rest = space;
    if (!READS_B_IN_PLACE) pack_b(space.b, starting_at(p.b, cols.first, step.first), width, depth);
    for (index_t row = rows.first; row < rows.end; row += pack_rows) {
      const span packed = intersect(span_of(row, pack_rows), rows);
      const bool is_met = has_work(depth_of_block(p, packed, cols), step);
      // In a slice of a triangle, rows that start late may have tiles with only zeros to store.
      if (meets_result(p.c, packed, cols) && (is_met || step.first == 0)) {
        if (is_met) pack_a(space.a, starting_at(p.a, row, step.first), packed.end - row, depth);
        multiply_packed(p, rest, packed, cols, step);
      }
      rest.accumulators +=
          pack_rows / PANEL_ROWS * 2 * ((width + PANEL_COLS - 1) / PANEL_COLS * PANEL_COLS);
    }
  } while (step.end < p.k);
}

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void gemm_packed(PARAMETERS) {
  if (IS_IDLE) return;
  const long worker = get_group_id(1) * GROUP_COUNT + GROUP_INDEX;
  global uchar* own = spaces_buffer + given.spaces + worker * given.space_bytes;
  const workspace space = {(global column*)own, (global scalar*)(own + given.space_b_offset),
                           (global lanes*)(own + given.space_sums_offset)};

  // Workers take the blocks in serpentine order, which evens out a triangle.
  const long workers = GROUP_COUNT, blocks = given.batch.count * given.batch.item_work;
  const index_t blocks_down = (given.product.rows + given.block_rows - 1) / given.block_rows;
  for (long turn = 0; turn * workers < blocks; ++turn) {
    const long block = turn * workers + (turn % 2 ? workers - 1 - GROUP_INDEX : GROUP_INDEX);
    if (block >= blocks) break;
    const batch_place at = place_in_batch(given.batch, block);
    const product p = PRODUCT_SLICE(at.item, get_global_id(1));
    const span rows = span_of(at.work % blocks_down * given.block_rows, given.block_rows);
    const span cols = span_of(at.work / blocks_down * given.block_cols, given.block_cols);
    multiply_block(p, space, intersect(rows, span_of(0, p.m)), intersect(cols, span_of(0, p.n)),
                   given.pack_rows, given.step_depth);
  }
}
)cl"};

inline constexpr KernelOf<PackedArguments> kGemmPacked{{"gemm_packed", {&kGemmPackedBody}}};

}  // namespace clblast::inline v1::detail::kernels
