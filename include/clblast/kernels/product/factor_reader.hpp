#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/factor_sides.hpp>
#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail::kernels {

/// The first half of a work-group's copy of a factor's tile to local memory: it fetches the tile
/// into registers. The kernel deposits it later, so that multiplying hides the latency.
///
/// An earlier piece defines the tile's sizes, GROUP_SIZE, PACKET, `row_at_place`, and
/// PLACE_IN_STAGE(row, k).
inline constexpr const char* kFactorReader = R"cl(
#define ROWS OF_FACTOR(TILE_M, TILE_N)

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
  // A factor that is not plain also needs each element's position: these rows, and the first k of
  // this tile and of the next.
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
  reader->first_place = PLACE_IN_STAGE(row, k);
  GPU_UNROLL for (int i = 0; i < ROW_LOADS; ++i) {
    const int place = row + i * ROW_STEP;
    const index_t inside = min(tile_row + OF_FACTOR(row_at_place(place), place), last_row);
    reader->rows[i] = inside;
    global const FACTOR(t)* data = as_plain(source).data;
    reader->next[i] = data + inside * source.row_stride + (long)k * source.col_stride;
  }
}

// Starts to load the next `depth` values of k. Zeros fill the tile up to TILE_K.
INLINE void FACTOR(fetch)(FACTOR(reader)* reader, int depth) {
  GPU_UNROLL for (int i = 0; i < ROW_LOADS; ++i) {
    GPU_UNROLL for (int j = 0; j < K_LOADS; ++j) {
      bool wanted = depth == TILE_K || reader->first_k + j * K_STEP < depth;
      global const FACTOR(t)* from = reader->next[i] + (long)(j * K_STEP) * reader->k_stride;
#if OF_FACTOR(A_FORM, B_FORM) == FORM_TRIANGULAR
      // A triangle is stored like a plain factor, and never in a format with blocks. So `from` is
      // the element's address, and its position only decides whether it is loaded.
      wanted &= distance_inside(reader->source, reader->rows[i], reader->next_k + j * K_STEP) >= 0;
      reader->in_flight[i][j][0] = wanted ? *from : (FACTOR(t))0;
#elif !IS_PLAIN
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

// Element `e` of a load that has arrived, as a number. A factor's structure has its last say here.
INLINE scalar FACTOR(fetched)(const FACTOR(reader)* reader, int i, int j, int e) {
  const scalar stored = JOIN(from_, FACTOR_NAME)(reader->in_flight[i][j][e]);
  if (IS_PLAIN || reader->first_k + j * K_STEP >= reader->next_k - reader->k) return stored;
  return resolve_factor(reader->source, reader->rows[i], reader->k + j * K_STEP, stored);
}
)cl";

inline constexpr Piece kFactorReaderA{"factor_reader_a", {&kProduct, &kForFactorA}, kFactorReader};
inline constexpr Piece kFactorReaderB{"factor_reader_b", {&kForFactorB}, kFactorReader};

}  // namespace clblast::inline v1::detail::kernels
