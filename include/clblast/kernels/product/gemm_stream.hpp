#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/intrinsics.hpp>
#include <clblast/kernels/product/tile_schedule.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(StreamArguments,
    ProductArguments product;
    Constant uses_byte_dots;
    Constant evicts_first;  // The loads of A tell the cache so. See `load_once`.
    Constant group_size;
    Constant packet;                 // The elements of A in 16 bytes.
    Constant item_rows, item_depth;  // The block of A that a work-item loads in one step.
    Constant item_cols;              // At least the columns of C.
    Long log_items_deep;  // The work-items form a grid, with 2 to this power of them along k.
    TileSchedule schedule;
    Batching batch;
);

/// What a work-item of gemm_stream gives kCombineSlices: one element of C.
inline constexpr Piece kElementSums{"element_sums", {&kLastArrival}, R"cl(
#define SUM_TYPE scalar
#define SUM_COUNT 1
#define SUM_VECTOR scalar
#define SUMMING_ITEMS GROUP_SIZE
#define TEAM_SIZE 1
#define team_is_last is_last_to_arrive
)cl"};

/// The product with a few columns, for GPUs. Its speed is that of reading A, so each element of A
/// goes from global memory straight to a register, once. B is small, and comes from the cache.
inline constexpr Piece kGemmStreamBody{
    "gemm_stream", {&kElementSums, &kCombineSlices, &kNvidiaIntrinsics}, R"cl(
// How many elements one load moves: along the rows of A, along its k, and along the k of B.
#define ROW_WIDTH (A_ACCESS == ACCESS_PACKETS && !A_ALONG_K ? PACKET : 1)
#define K_WIDTH (A_ACCESS == ACCESS_PACKETS && A_ALONG_K ? PACKET : 1)
#define B_WIDTH (B_ACCESS == ACCESS_PACKETS && B_ALONG_K && B_BITS == A_BITS ? K_WIDTH : 1)

// LLVM turns a union of words and 16-bit elements into a 128-bit integer, which not every driver
// can run. NVIDIA's can, and its speed was measured with words.
#if A_BITS == 16 && !defined(__NV_CL_C_VERSION)
typedef ushort8 packet_bits;
#else
typedef uint4 packet_bits;
#endif
typedef union { packet_bits bits; a_t at[PACKET]; } a_packet;
typedef union { packet_bits bits; b_t at[PACKET]; } b_packet;

// A is read once, so it may be the first to leave the cache.
INLINE packet_bits load_once(global const a_t* from) {
#if EVICTS_FIRST && HAS_NVIDIA_INTRINSICS
  return nvidia_streaming_load(from);
#else
  return *(global const packet_bits*)from;
#endif
}

// A work-item's place in the grid of them, and that grid's size. Neighbours read neighbouring
// memory.
typedef struct { int row, k, items_down, items_deep; } grid_place;

INLINE grid_place locate_item(int log_items_deep) {
  const int item = get_local_id(0), deep = 1 << log_items_deep, down = GROUP_SIZE >> log_items_deep;
  return A_ALONG_K ? (grid_place){item >> log_items_deep, item & (deep - 1), down, deep}
                   : (grid_place){item & (down - 1), item * deep / GROUP_SIZE, down, deep};
}

// Where a work-item's row i is in the tile, and its k number j in the step.
#define ROW_IN_TILE(i) ((i / ROW_WIDTH * at.items_down + at.row) * ROW_WIDTH + i % ROW_WIDTH)
#define K_IN_STEP(j) ((j / K_WIDTH * at.items_deep + at.k) * K_WIDTH + j % K_WIDTH)

// Adds the step from `first_k`. The loads stand before the arithmetic, so that they can overlap.
// Rows and columns past an edge repeat the last ones, and zeros stand for the k past it.
INLINE void multiply_step(scalar sums[ITEM_COLS][ITEM_ROWS], product p, grid_place at,
                          index_t tile_row, index_t first_k) {
  a_t a[ITEM_DEPTH][ITEM_ROWS];
  b_t b[ITEM_DEPTH][ITEM_COLS];
  UNROLL for (int j = 0; j < ITEM_DEPTH; j += K_WIDTH) {
    const index_t k = first_k + K_IN_STEP(j);
    UNROLL for (int i = 0; i < ITEM_ROWS; i += ROW_WIDTH) {
      const index_t row = min(tile_row + ROW_IN_TILE(i), p.m - ROW_WIDTH);
      global const a_t* from =
          (global const a_t*)p.a.data + row * p.a.row_stride + k * p.a.col_stride;
#if A_ACCESS == ACCESS_PACKETS
      const a_packet loaded = {k < p.k ? load_once(from) : (packet_bits)0};
      UNROLL for (int e = 0; e < PACKET; ++e) a[j + e % K_WIDTH][i + e % ROW_WIDTH] = loaded.at[e];
#else
      a[j][i] = k < p.k ? *from : (a_t)0;
#endif
    }
    UNROLL for (int col = 0; col < ITEM_COLS; ++col) {
      global const b_t* from = (global const b_t*)p.b.data +
                               min((index_t)col, p.n - 1) * p.b.row_stride + k * p.b.col_stride;
#if B_WIDTH > 1
      const b_packet loaded = {k < p.k ? *(global const packet_bits*)from : (packet_bits)0};
      UNROLL for (int e = 0; e < K_WIDTH; ++e) b[j + e][col] = loaded.at[e];
#else
      UNROLL for (int e = 0; e < K_WIDTH; ++e) {
        b[j + e][col] = k < p.k ? from[e * p.b.col_stride] : (b_t)0;
      }
#endif
    }
  }
  UNROLL for (int j = 0; j < ITEM_DEPTH; ++j) {
    UNROLL for (int col = 0; col < ITEM_COLS; ++col) {
      const scalar factor = conjugate_if(B_CONJUGATED, from_b(b[j][col]));
      UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
        const scalar element = conjugate_if(A_CONJUGATED, from_a(a[j][i]));
        sums[col][i] = multiply_add(element, factor, sums[col][i]);
      }
    }
  }
}

// Many tiles of sums are first added in eights, by all work-items. It gives how many are left.
INLINE int merge_tiles(local scalar* tiles, int count, int pitch) {
  if (count <= 16) return count;
  const int merged_size = count / 8 * pitch;
  NO_UNROLL for (int i = get_local_id(0); i < merged_size; i += GROUP_SIZE) {
    scalar sum = tiles[i];
    UNROLL for (int j = 1; j < 8; ++j) sum += tiles[i + j * merged_size];
    tiles[i] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return count / 8;
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void gemm_stream(PARAMETERS) {
  // A tile of sums for each place along k. They are an odd number apart, to be in different banks.
  local scalar tiles[GROUP_SIZE * (ITEM_COLS * ITEM_ROWS + 1)];
  if (GROUP_IS_IDLE) return;
  const tile_share share = TILE_SHARE(GROUP_INDEX);
  const batch_place in_batch = place_in_batch(given.batch, share.tile);
  const product p = PRODUCT_SHARE(in_batch.item, share);
  const grid_place at = locate_item(given.log_items_deep);
  const int tile_rows = at.items_down * ITEM_ROWS, pitch = tile_rows * ITEM_COLS + 1;
  const index_t tile_row = in_batch.work * tile_rows;

  scalar sums[ITEM_COLS][ITEM_ROWS];
  UNROLL for (int col = 0; col < ITEM_COLS; ++col) {
    UNROLL for (int i = 0; i < ITEM_ROWS; ++i) sums[col][i] = 0;
  }
  NO_UNROLL for (index_t k = 0; k < p.k; k += at.items_deep * ITEM_DEPTH) {
    multiply_step(sums, p, at, tile_row, k);
  }

  UNROLL for (int col = 0; col < ITEM_COLS; ++col) {
    UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
      tiles[at.k * pitch + col * tile_rows + ROW_IN_TILE(i)] = sums[col][i];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const int tile_count = merge_tiles(tiles, at.items_deep, pitch);
  // A split tile has at most one element for each work-item.
  NO_UNROLL for (int element = get_local_id(0); element < tile_rows * p.n; element += GROUP_SIZE) {
    const index_t row = tile_row + (element & (tile_rows - 1));
    if (row >= p.m) continue;
    scalar sum = 0;
    _Pragma("unroll 8") for (int k = 0; k < tile_count; ++k) sum += tiles[k * pitch + element];
#if COMBINES
    if (share.split_tile >= 0 && !COMBINE_SLICES(&sum, share)) continue;
#endif
    const int col = element * at.items_deep / (GROUP_SIZE * ITEM_ROWS);
    store_result(p.c, row, col, p.alpha, sum, p.beta);
  }
}
)cl"};

inline constexpr KernelOf<StreamArguments> kGemmStream{{"gemm_stream", {&kGemmStreamBody}}};

}  // namespace clblast::inline v1::detail::kernels
