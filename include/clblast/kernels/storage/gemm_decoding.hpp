#pragma once

#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/storage/decoding_steps.hpp>

namespace clblast::inline v1::detail::kernels {

/// A team of work-items computes item_rows x item_cols elements of C. Its members take turns at the
/// steps along k.
CLBLAST_DETAIL_STRUCT(DecodingArguments,
    ProductArguments product;
    Constant lanes;  // It is 16, the weights in a group.
    Constant uses_byte_dots;
    Constant group_size, team_size, item_rows, item_cols;
    Constant step;  // How many consecutive k a work-item takes at a time.
    Constant turns;  // A CPU's work-item takes so many tiles, since starting one takes as long.
    Batching batch;
);

/// The product of a matrix that must be decoded, and that runs along k, with a few columns. It
/// decodes each group of weights in registers, once for all of a team's columns.
inline constexpr Piece kGemmDecodingBody{"gemm_decoding", {&kDecodingSteps, &kLongSums}, R"cl(
#define FOR_OUTPUT_ELEMENTS(i, j) FOR_COLUMNS(j) UNROLL for (int i = 0; i < ITEM_ROWS; ++i)

// A work-item's sums are an odd number apart in local memory, to be in different banks.
typedef float item_sums[ITEM_COLS * ITEM_ROWS | 1];

INLINE void multiply_tile(product p, index_t first_row, index_t first_col, local item_sums* sums) {
  const int item = get_local_id(0), member = item % TEAM_SIZE;
  if (!meets_result(p.c, span_of(first_row, ITEM_ROWS), span_of(first_col, ITEM_COLS))) p.k = 0;

  // Rows and columns past an edge repeat the last ones.
  factor rows[ITEM_ROWS], cols[ITEM_COLS];
  running totals[ITEM_ROWS][ITEM_COLS], partials[ITEM_ROWS][ITEM_COLS];
  FOR_OUTPUT_ELEMENTS(i, j) {
    rows[i] = starting_at(p.a, min(first_row + i, p.m - 1), 0);
    cols[j] = starting_at(p.b, min(first_col + j, p.n - 1), 0);
    totals[i][j] = partials[i][j] = 0;
  }

  const index_t steps = p.k / STEP;
  NO_UNROLL for (index_t step = member / SHARERS; step < steps;) {
    const index_t end = min(steps - step, (index_t)(LONGEST_RUN * TEAM_SIZE / STEP)) + step;
    NO_UNROLL for (; step < end; step += TEAM_SIZE / SHARERS) {
      UNROLL for (int first = 0; first < 16; first += SHARERS * WIDTH) {
        UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
          add_step(rows[i], cols, step, first + member % SHARERS * WIDTH, partials[i]);
        }
      }
    }
    FOR_OUTPUT_ELEMENTS(i, j) FOLD(running, totals[i][j], partials[i][j]);
  }

  FOR_OUTPUT_ELEMENTS(i, j) {
    float sum = total_of(totals[i][j] + partials[i][j]);
    NO_UNROLL for (index_t k = steps * STEP + member; A_BLOCK == 1 && k < p.k; k += TEAM_SIZE) {
      sum += load_factor(rows[i], 0, k) * load_factor(cols[j], 0, k);
    }
    sums[item][j * ITEM_ROWS + i] = sum;
  }
  if (GROUP_SIZE > 1) barrier(CLK_LOCAL_MEM_FENCE);
  NO_UNROLL for (int e = member; e < ITEM_COLS * ITEM_ROWS; e += TEAM_SIZE) {
    const index_t row = first_row + e % ITEM_ROWS, col = first_col + e / ITEM_ROWS;
    float sum = 0;
    GPU_UNROLL for (int other = 0; other < TEAM_SIZE; ++other) {
      sum += sums[item - member + other][e];
    }
    if (row < p.m && col < p.n) store_result(p.c, row, col, p.alpha, sum, p.beta);
  }
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void gemm_decoding(PARAMETERS) {
  local item_sums sums[GROUP_SIZE];
  if (GROUP_IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const product p = PRODUCT_SLICE(at.item, 0);
  const index_t tiles_across = (p.n + ITEM_COLS - 1) / ITEM_COLS;
  const index_t team =
      at.work / tiles_across * (GROUP_SIZE / TEAM_SIZE) + get_local_id(0) / TEAM_SIZE;
  NO_UNROLL for (int turn = 0; turn < TURNS; ++turn) {
    const index_t first_row = (team * TURNS + turn) * ITEM_ROWS;
    if (GROUP_SIZE == 1 && first_row >= p.m) return;
    multiply_tile(p, first_row, at.work % tiles_across * ITEM_COLS, sums);
  }
}
)cl"};

inline constexpr KernelOf<DecodingArguments> kGemmDecoding{{"gemm_decoding", {&kGemmDecodingBody}}};

}  // namespace clblast::inline v1::detail::kernels
