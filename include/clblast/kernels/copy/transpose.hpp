#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(TransposeArguments,
    Types types;
    Constant tile;        // The side of a square tile, a power of two.
    Constant group_size;  // A power of two, at most TILE * TILE.
    Constant scales;      // Whether alpha is applied.
    Constant thin;        // Tiles keep that area but have 2^height_bits rows. A may run either way.
    Constant in_place;    // A is B's own transpose, so each tile swaps with its mirror image.
    Global<"const real*", CoefficientPlace> alpha;
    Global<"const input_t* RESTRICT_IF_APART", MatrixPlace> a;
    Global<"output_t* RESTRICT_IF_APART", MatrixPlace> b;
    Long rows, cols, height_bits, a_runs_down_columns, a_conjugated, b_conjugated;
);

/// B = alpha A, tile by tile, where B runs down its columns. A tile passes through local memory, so
/// that A is accessed in order too, even if it runs along its rows.
inline constexpr Piece kTransposeBody{"transpose", {&kViews, &kCoefficients}, R"cl(
#define TILE_AREA (TILE * TILE)
#if GROUP_SIZE * 32 >= TILE_AREA
#define TILE_UNROLL GPU_UNROLL
#else
#define TILE_UNROLL
#endif

#if THIN
#define HEIGHT (1u << (uint)given.height_bits)
#define WIDTH ((uint)TILE_AREA >> (uint)given.height_bits)
// Division by a power of two that is not a constant.
#define QUOTIENT(n, divisor) ((n) >> (31 - clz(divisor)))
#else
#define HEIGHT TILE
#define WIDTH TILE
#define QUOTIENT(n, divisor) ((n) / (divisor))
#endif

// Element n of a tile as (row, column), when they are counted by columns or by rows.
INLINE int2 place_in_tile(arguments given, uint n, bool by_columns) {
  return by_columns ? (int2)(n & (HEIGHT - 1), QUOTIENT(n, HEIGHT))
                    : (int2)(QUOTIENT(n, WIDTH), n & (WIDTH - 1));
}

// Local memory holds a tile by rows. A gap after each TILE elements spreads a column over the
// banks.
INLINE int place_in_local_memory(arguments given, int2 at) {
  const uint n = at.x * WIDTH + at.y;
  return THIN ? n + n / TILE : at.x * (TILE + 1) + at.y;
}

INLINE void load_tile(local input_t* tile, input_matrix a, arguments given, index_t first_row,
                      index_t first_col) {
  const index_t rows = (index_t)given.rows - first_row, cols = (index_t)given.cols - first_col;
  const uint item = get_local_id(0);
  TILE_UNROLL for (uint step = 0; step < TILE_AREA; step += GROUP_SIZE) {
    const int2 at = place_in_tile(given, step + item, THIN && given.a_runs_down_columns);
    const bool exists = at.x < rows && at.y < cols;
    tile[place_in_local_memory(given, at)] =
        exists ? a.data[(first_row + at.x) * a.row_stride + (first_col + at.y) * a.col_stride]
               : (input_t)0;
  }
}

INLINE void store_tile(local const input_t* tile, output_matrix b, arguments given, scalar alpha,
                       index_t first_row, index_t first_col) {
  const index_t rows = (index_t)given.rows - first_row, cols = (index_t)given.cols - first_col;
  const uint item = get_local_id(0);
  TILE_UNROLL for (uint step = 0; step < TILE_AREA; step += GROUP_SIZE) {
    const int2 at = place_in_tile(given, step + item, true);
    const input_t stored = tile[place_in_local_memory(given, at)];
    scalar value = conjugate_if(given.a_conjugated != 0, from_input(stored));
    if (SCALES) value = is_zero(alpha) ? (scalar)0 : scale(alpha, value);
    if (at.x < rows && at.y < cols) {
      b.data[(first_row + at.x) * b.row_stride + (first_col + at.y) * b.col_stride] =
          to_output(conjugate_if(given.b_conjugated != 0, value));
    }
  }
}

// In these variants B may be the very same view as A, or as its transpose.
#if THIN || IN_PLACE
#define RESTRICT_IF_APART
#define TILE_FENCES (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define RESTRICT_IF_APART restrict
#define TILE_FENCES CLK_LOCAL_MEM_FENCE
#endif

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void transpose(PARAMETERS) {
  local input_t tiles[1 + IN_PLACE][TILE_AREA + TILE];
  if (GROUP_IS_IDLE) return;
  const input_matrix a = MATRIX(a);
  const output_matrix b = MATRIX(b);
  const scalar alpha = COEFFICIENT(alpha);

  // In place, the work-groups go along the grid's diagonals, wrapping round at its edge. The first
  // half of the diagonals holds one tile of each mirrored pair.
  const index_t tiles_down = (given.rows + HEIGHT - 1) / HEIGHT, group = GROUP_INDEX;
  const index_t tile_row = group % tiles_down, diagonal = group / tiles_down;
  const index_t tile_col = IN_PLACE ? (tile_row + diagonal) % tiles_down : diagonal;
  const index_t row = tile_row * HEIGHT, col = tile_col * WIDTH;

  load_tile(tiles[0], a, given, row, col);
  if (IN_PLACE) load_tile(tiles[IN_PLACE], a, given, col, row);
  barrier(TILE_FENCES);
  store_tile(tiles[0], b, given, alpha, row, col);
  if (IN_PLACE && row != col) store_tile(tiles[IN_PLACE], b, given, alpha, col, row);
}
)cl"};

inline constexpr KernelOf<TransposeArguments> kTranspose{{"transpose", {&kTransposeBody}}};

}  // namespace clblast::inline v1::detail::kernels
