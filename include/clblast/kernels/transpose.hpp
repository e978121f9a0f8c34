#pragma once

#include <array>

#include <clblast/kernels/arithmetic.hpp>
#include <clblast/kernels/basics.hpp>
#include <clblast/kernels/kernel_text.hpp>
#include <clblast/kernels/storage.hpp>

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// B = alpha A, where A runs along its rows and B down its columns. A tile turns in local memory,
/// so that both are accessed in order.
///
/// TILE         its side, a power of two
/// GROUP_SIZE   a power of two, at most TILE * TILE
/// SCALES       whether alpha is applied
inline constexpr const char* kTransposeBody = R"cl(
#if GROUP_SIZE * 32 >= TILE * TILE
#define TILE_UNROLL GPU_UNROLL
#else
#define TILE_UNROLL
#endif

typedef struct {
  coefficient alpha;
  matrix_place a, b;
  long rows, cols, a_conjugated, b_conjugated;
} arguments;

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void transpose(BUFFER(const real, alpha), UNSHARED_BUFFER(const input_t, a),
               UNSHARED_BUFFER(output_t, b), arguments given) {
  local input_t tile[TILE][TILE + 1];
  const input_matrix a = MATRIX(a);
  const output_matrix b = MATRIX(b);
  const scalar alpha = COEFFICIENT(alpha);
  const index_t tiles_down = (given.rows + TILE - 1) / TILE, group = get_group_id(0);
  const index_t first_row = group % tiles_down * TILE, first_col = group / tiles_down * TILE;
  const index_t rows = (index_t)given.rows - first_row, cols = (index_t)given.cols - first_col;
  const uint item = get_local_id(0);

  TILE_UNROLL for (uint step = 0; step < TILE * TILE; step += GROUP_SIZE) {
    const int i = (step + item) / TILE, j = (step + item) % TILE;
    const bool exists = i < rows && j < cols;
    tile[i][j] = exists ? a.data[(first_row + i) * a.row_stride + (first_col + j) * a.col_stride]
                        : (input_t)0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  TILE_UNROLL for (uint step = 0; step < TILE * TILE; step += GROUP_SIZE) {
    const int i = (step + item) % TILE, j = (step + item) / TILE;
    scalar value = conjugate_if(given.a_conjugated != 0, from_input(tile[i][j]));
    if (SCALES) value = is_zero(alpha) ? (scalar)0 : scale(alpha, value);
    if (i < rows && j < cols) {
      b.data[(first_row + i) * b.row_stride + (first_col + j) * b.col_stride] =
          to_output(conjugate_if(given.b_conjugated != 0, value));
    }
  }
}
)cl";

inline constexpr std::array kTransposePieces{kBasics, kArithmetic, kStorage, kTransposeBody};
inline constexpr KernelText kTranspose{"transpose", kTransposePieces};

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
