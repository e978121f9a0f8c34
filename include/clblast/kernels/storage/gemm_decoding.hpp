#pragma once

#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail::kernels {

/// A team of work-items computes item_rows x item_cols elements of C. Its members take turns at the
/// steps along k.
CLBLAST_DETAIL_STRUCT(DecodingArguments,
    ProductArguments product;
    Constant lanes;  // It is 16, the weights in a group.
    Constant group_size, team_size, item_rows, item_cols;
    Constant step;  // How many consecutive k a work-item takes at a time.
    Batching batch;
);

/// The product of a matrix that must be decoded, and that runs along k, with a few columns. It
/// decodes each group of weights in registers, once for all of a team's columns.
inline constexpr Piece kGemmDecodingBody{"gemm_decoding", {&kProduct, &kLongSums}, R"cl(
#define FOR_OUTPUT_ELEMENTS(i, j) \
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) UNROLL for (int i = 0; i < ITEM_ROWS; ++i)

INLINE float sum_of_group(float16 terms) {
  const float4 sums = (terms.lo.lo + terms.lo.hi) + (terms.hi.lo + terms.hi.hi);
  return (sums.x + sums.y) + (sums.z + sums.w);
}

// A CPU keeps its lanes apart until the end. A GPU has better uses for those registers.
#if GROUP_SIZE == 1
typedef float16 running;
#define FROM_RUNNING sum_of_group
INLINE running add_products(float16 a, float16 b, running sum) { return a * b + sum; }
#else
typedef float running;
#define FROM_RUNNING(sum) (sum)
INLINE running add_products(float16 a, float16 b, running sum) {
  const chunk left = {a}, right = {b};
  UNROLL for (int e = 0; e < 16; ++e) sum += left.at[e] * right.at[e];
  return sum;
}
#endif

// Group g of the step that starts at k. `a` is one row.
INLINE float16 weights_at(factor a, index_t k, int g) {
#if A_BLOCK > 1
  global const uchar* block = a_block_of(a.data, a.first) + (ulong)k / A_BLOCK * (A_BITS / 8);
  if (g % 4 == 0) prefetch_ahead(block + g * (A_BITS * 2 / A_BLOCK), 2048);
  return from_a_group(block, (STEP < A_BLOCK ? (uint)k % A_BLOCK / 16 : 0) + g);
#else
  if (g == 0) prefetch_ahead((global const a_t*)a.data + k, 512);
  return from_a_lanes(vload16(g, (global const a_t*)a.data + k));
#endif
}

INLINE float16 activations_at(factor b, index_t k) {
#if B_ALONG_K && B_ACCESS != ACCESS_STRIDED
  return from_b_lanes(vload16(0, (global const b_t*)b.data + k));
#else
  chunk gathered;
  UNROLL for (int e = 0; e < 16; ++e) gathered.at[e] = load_factor(b, 0, k + e);
  return gathered.all;
#endif
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void gemm_decoding(PARAMETERS) {
  // A work-item's sums are an odd number apart, to be in different banks.
  local float sums[GROUP_SIZE][ITEM_COLS * ITEM_ROWS | 1];
  if (GROUP_IS_IDLE) return;
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const product p = PRODUCT_SLICE(at.item, 0);
  const int item = get_local_id(0), member = item % TEAM_SIZE;
  const index_t blocks_across = (p.n + ITEM_COLS - 1) / ITEM_COLS;
  const index_t first_col = at.work % blocks_across * ITEM_COLS;
  const index_t first_row =
      (at.work / blocks_across * (GROUP_SIZE / TEAM_SIZE) + item / TEAM_SIZE) * ITEM_ROWS;

  // Rows and columns past an edge repeat the last ones.
  factor rows[ITEM_ROWS], cols[ITEM_COLS];
  running totals[ITEM_COLS][ITEM_ROWS], partials[ITEM_COLS][ITEM_ROWS];
  FOR_OUTPUT_ELEMENTS(i, j) {
    rows[i] = starting_at(p.a, min(first_row + i, p.m - 1), 0);
    cols[j] = starting_at(p.b, min(first_col + j, p.n - 1), 0);
    totals[j][i] = partials[j][i] = 0;
  }

  const index_t whole = p.k - p.k % STEP;
  NO_UNROLL for (index_t k = member * STEP; k < whole;) {
    const index_t end = min(whole - k, (index_t)(LONGEST_RUN * TEAM_SIZE)) + k;
    NO_UNROLL for (; k < end; k += TEAM_SIZE * STEP) {
      UNROLL for (int g = 0; g < STEP / 16; ++g) {
        FOR_OUTPUT_ELEMENTS(i, j) {
          partials[j][i] = add_products(weights_at(rows[i], k, g),
                                        activations_at(cols[j], k + 16 * g), partials[j][i]);
        }
      }
    }
    FOR_OUTPUT_ELEMENTS(i, j) FOLD(running, totals[j][i], partials[j][i]);
  }

  FOR_OUTPUT_ELEMENTS(i, j) {
    float sum = FROM_RUNNING(totals[j][i] + partials[j][i]);
    NO_UNROLL for (index_t k = whole + member; A_BLOCK == 1 && k < p.k; k += TEAM_SIZE) {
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
)cl"};

inline constexpr KernelOf<DecodingArguments> kGemmDecoding{{"gemm_decoding", {&kGemmDecodingBody}}};

}  // namespace clblast::inline v1::detail::kernels
