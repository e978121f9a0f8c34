#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/factor_sides.hpp>
#include <clblast/kernels/product/gemm_tile.hpp>
#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail::kernels {

/// Moves a factor from global memory, through a stage in local memory, to registers. A copy is a
/// `fetch` and a later `deposit`, so that multiplying hides its latency. It stands in a program
/// twice, after kForFactorA and kForFactorB.
inline constexpr const char* kGemmTileFactor = R"cl(
#define ROWS OF_FACTOR(TILE_M, TILE_N)
#define ITEM_ROWS OF_FACTOR(ITEM_M, ITEM_N)
#define PLACE_IN_STAGE OF_FACTOR(0, TILE_SIZE(TILE_M))
#define ALONG_K OF_FACTOR(A_ALONG_K, B_ALONG_K)
// Whether a pointer can step from one element to the next.
#define IS_PLAIN (OF_FACTOR(A_FORM, B_FORM) == FORM_PLAIN && OF_FACTOR(A_BLOCK, B_BLOCK) == 1)

// How many elements one load moves.
#define WIDTH (OF_FACTOR(A_ACCESS, B_ACCESS) == ACCESS_PACKETS && \
               ROWS * TILE_K >= GROUP_SIZE * PACKET ? PACKET : 1)

// The work-items form a grid, with neighbours side by side in memory. Along k that is 4 packets or
// 32 bytes of scalars: longer runs would collide in the banks of local memory.
#define K_RUN LESSER(TILE_K / WIDTH, WIDTH > 1 || PACKET == 1 ? 4 : 2 * PACKET)
#define K_ITEMS (ALONG_K ? GREATER(K_RUN, GROUP_SIZE / ROWS) \
                         : GREATER(1, GROUP_SIZE * WIDTH / ROWS))
#define ROW_ITEMS (GROUP_SIZE / K_ITEMS)

// The elements that the grid covers at once, and how often it takes to cover a tile.
#define ROW_STEP (ALONG_K ? ROW_ITEMS : ROW_ITEMS * WIDTH)
#define K_STEP (ALONG_K ? K_ITEMS * WIDTH : K_ITEMS)
#define ROW_LOADS (ROWS / ROW_STEP)
#define K_LOADS (TILE_K / K_STEP)

typedef struct {
  global const FACTOR(t)* next[ROW_LOADS];  // This work-item's rows in the next tile.
  index_t k_stride;
  // A factor that is not plain is read by position instead: from these rows, and from the first k
  // of this tile and of the next.
  factor source;
  index_t rows[ROW_LOADS], k, next_k;
  int first_k, first_place;  // Where this work-item's first element is, in a tile and in a stage.
  FACTOR(t) in_flight[ROW_LOADS][K_LOADS][WIDTH];
} FACTOR(reader);

// Rows past the edge repeat the last ones, whose results are dropped, so no load needs a check.
INLINE void FACTOR(open)(FACTOR(reader)* reader, factor source, index_t tile_row,
                         index_t row_count) {
  const uint item = get_local_id(0);
  const int row = ALONG_K ? item / K_ITEMS : item % ROW_ITEMS * WIDTH;
  const int k = ALONG_K ? item % K_ITEMS * WIDTH : item / ROW_ITEMS;
  const index_t last_row = row_count - (ALONG_K ? 1 : WIDTH);
  reader->k_stride = source.col_stride;
  reader->source = source;
  reader->first_k = reader->next_k = k;
  reader->first_place = PLACE_IN_STAGE + k * TILE_PITCH(ROWS) + row;
  GPU_UNROLL for (int i = 0; i < ROW_LOADS; ++i) {
    const int place = row + i * ROW_STEP;
    const index_t inside = min(tile_row + OF_FACTOR(row_at_place(place), place), last_row);
    reader->rows[i] = inside;
    global const FACTOR(t)* data = source.data;
    reader->next[i] = data + inside * source.row_stride + (long)k * source.col_stride;
  }
}

// Starts to load the next `depth` values of k. Zeros fill the tile up to TILE_K.
INLINE void FACTOR(fetch)(FACTOR(reader)* reader, int depth) {
  GPU_UNROLL for (int i = 0; i < ROW_LOADS; ++i) {
    GPU_UNROLL for (int j = 0; j < K_LOADS; ++j) {
      bool wanted = depth == TILE_K || reader->first_k + j * K_STEP < depth;
      global const FACTOR(t)* from = reader->next[i] + (long)(j * K_STEP) * reader->k_stride;
#if !IS_PLAIN
      const factor f = reader->source;
      const long at = locate_in_factor(f, &wanted, reader->rows[i], reader->next_k + j * K_STEP);
      reader->in_flight[i][j][0] = wanted ? FACTOR(load)(f.data, at) : (FACTOR(t))0;
#elif WIDTH > 1
      FACTOR(chunk) loaded = {(FACTOR(lanes))0};
      if (wanted) loaded.all = *(global const FACTOR(lanes)*)from;
      UNROLL for (int e = 0; e < WIDTH; ++e) reader->in_flight[i][j][e] = loaded.at[e];
#else
      reader->in_flight[i][j][0] = wanted ? *from : (FACTOR(t))0;
#endif
    }
    reader->next[i] += (long)depth * reader->k_stride;
  }
  reader->k = reader->next_k;
  reader->next_k += depth;
}

// Puts what was fetched in a stage.
INLINE void FACTOR(deposit)(const FACTOR(reader)* reader, local scalar* stage) {
  GPU_UNROLL for (int i = 0; i < ROW_LOADS; ++i) {
    GPU_UNROLL for (int j = 0; j < K_LOADS; ++j) {
      local scalar* to =
          stage + reader->first_place + (j * K_STEP * TILE_PITCH(ROWS) + i * ROW_STEP);
      chunk widened;
      UNROLL for (int e = 0; e < WIDTH; ++e) {
        widened.at[e] = JOIN(from_, FACTOR_NAME)(reader->in_flight[i][j][e]);
      }
#if !IS_PLAIN
      if (reader->first_k + j * K_STEP < reader->next_k - reader->k) {
        widened.at[0] =
            resolve_factor(reader->source, reader->rows[i], reader->k + j * K_STEP, widened.at[0]);
      }
#endif
#if WIDTH > 1 && !ALONG_K
      *(local lanes*)to = widened.all;
#else
      UNROLL for (int e = 0; e < WIDTH; ++e) to[e * TILE_PITCH(ROWS)] = widened.at[e];
#endif
    }
  }
}

// The rows of the work-item whose first is `row`, at one k.
INLINE void FACTOR(read_rows)(scalar* to, local const scalar* stage, int row, int k) {
  local const scalar* first = stage + row + (PLACE_IN_STAGE + k * TILE_PITCH(ROWS));
  GPU_UNROLL for (int i = 0; i < ITEM_ROWS; i += PACKET) {
    const chunk loaded = {*(local const lanes*)(first + spread(i, ROWS / ITEM_ROWS))};
    UNROLL for (int e = 0; e < PACKET; ++e) {
      to[i + e] = conjugate_if(OF_FACTOR(A_CONJUGATED, B_CONJUGATED), loaded.at[e]);
    }
  }
}
)cl";

inline constexpr Piece kGemmTileFactorA{
    "gemm_tile_factor_a", {&kProduct, &kGemmTile, &kForFactorA}, kGemmTileFactor};
inline constexpr Piece kGemmTileFactorB{
    "gemm_tile_factor_b", {&kGemmTileFactorA, &kForFactorB}, kGemmTileFactor};

}  // namespace clblast::inline v1::detail::kernels
