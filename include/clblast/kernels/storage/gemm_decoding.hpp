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
    Constant turns;  // A CPU's work-item takes so many tiles, since starting one takes as long.
    Batching batch;
);

/// The product of a matrix that must be decoded, and that runs along k, with a few columns. It
/// decodes each group of weights in registers, once for all of a team's columns.
inline constexpr Piece kGemmDecodingBody{"gemm_decoding", {&kProduct, &kLongSums}, R"cl(
#define FOR_OUTPUT_ELEMENTS(i, j) \
  UNROLL for (int j = 0; j < ITEM_COLS; ++j) UNROLL for (int i = 0; i < ITEM_ROWS; ++i)

// A work-item takes WIDTH consecutive weights at a time. If that is less than a group of 16,
// SHARERS neighbours share each step.
#if A_BLOCK > 1
#define WIDTH UNPACKED
#else
#define WIDTH 16
#endif
#define SHARERS LESSER(16 / WIDTH, TEAM_SIZE)
typedef JOIN(float, WIDTH) terms;
typedef union { terms all; float at[WIDTH]; } term_array;

// A CPU keeps its lanes apart until the end. A GPU has better uses for those registers.
#if GROUP_SIZE == 1
typedef terms running;
INLINE running add_products(terms a, terms b, running sum) { return a * b + sum; }

INLINE float total_of(running sums) {
  term_array lanes = {sums};
  UNROLL for (int e = WIDTH - 1; e > 0; --e) lanes.at[e / 2] += lanes.at[e];
  return lanes.at[0];
}
#else
typedef float running;
INLINE float total_of(running sum) { return sum; }

INLINE running add_products(terms a, terms b, running sum) {
  const term_array left = {a}, right = {b};
  UNROLL for (int e = 0; e < WIDTH; ++e) sum += left.at[e] * right.at[e];
  return sum;
}
#endif

INLINE terms activations_at(factor b, index_t k) {
#if B_ALONG_K && B_ACCESS != ACCESS_STRIDED && WIDTH == 16
  return from_b_lanes(vload16(0, (global const b_t*)b.data + k));
#elif B_ALONG_K && B_ACCESS == ACCESS_PACKETS
  typedef struct __attribute__((aligned(4 * sizeof(b_t)))) { b_t at[4]; } packet;
  const packet x = *(global const packet*)((global const b_t*)b.data + k);
  return (terms)(from_b(x.at[0]), from_b(x.at[1]), from_b(x.at[2]), from_b(x.at[3]));
#else
  term_array gathered;
  UNROLL for (int e = 0; e < WIDTH; ++e) gathered.at[e] = load_factor(b, 0, k + e);
  return gathered.all;
#endif
}

// Adds the step from k of one row of A times one column of B: of each group, the run from `first`.
#if A_BLOCK > 1
INLINE running add_step(factor a, factor b, index_t k, int first, running sum) {
  b = starting_at(b, 0, k + first);
  global const uchar* block = a_block_of(a.data, a.first) + (ulong)k / A_BLOCK * (A_BITS / 8);
  running of_codes = -0.0f;  // Adding to it takes no instruction.
  // If a long block were unrolled, a CPU's compiler would decode all of it first, and spill that.
  NO_UNROLL for (uint done = 0; done < STEP / 16; done += 8) {
    UNROLL for (int i = 0; i < LESSER(STEP / 16, 8); ++i) {
      const int g = done | i, in_block = (STEP < A_BLOCK ? (uint)k % A_BLOCK / 16 : 0) + g;
      if (i % 4 == 0) prefetch_ahead(block + g * (A_BITS * 2 / A_BLOCK), 2048);
      const weight_run run = a_unpack(block, in_block, first);
      // With one column it takes fewer multiplications to scale the sum than each weight. The short
      // sums are also independent of each other, so their latencies overlap.
      const bool scales_sum = ITEM_COLS == 1 && !run.has_minimum;
      const terms weights = scales_sum ? unbiased(run.codes, run.bias) : weights_of(run);
      of_codes = add_products(weights, activations_at(b, 16 * g), of_codes);
      if ((i + 1) % run.groups_per_scale != 0) continue;
      sum = (scales_sum ? run.scale : 1) * of_codes + sum;
      of_codes = -0.0f;
    }
  }
  return sum;
}
#else
INLINE running add_step(factor a, factor b, index_t k, int first, running sum) {
  global const a_t* weights = (global const a_t*)a.data + k;
  prefetch_ahead(weights, 512);
  UNROLL for (int g = 0; g < STEP / 16; ++g) {
    sum = add_products(from_a_lanes(vload16(g, weights)), activations_at(b, k + 16 * g), sum);
  }
  return sum;
}
#endif

// A work-item's sums are an odd number apart in local memory, to be in different banks.
typedef float item_sums[ITEM_COLS * ITEM_ROWS | 1];

INLINE void multiply_tile(product p, index_t first_row, index_t first_col, local item_sums* sums) {
  const int item = get_local_id(0), member = item % TEAM_SIZE;
  if (!meets_result(p.c, span_of(first_row, ITEM_ROWS), span_of(first_col, ITEM_COLS))) p.k = 0;

  // Rows and columns past an edge repeat the last ones.
  factor rows[ITEM_ROWS], cols[ITEM_COLS];
  running totals[ITEM_COLS][ITEM_ROWS], partials[ITEM_COLS][ITEM_ROWS];
  FOR_OUTPUT_ELEMENTS(i, j) {
    rows[i] = starting_at(p.a, min(first_row + i, p.m - 1), 0);
    cols[j] = starting_at(p.b, min(first_col + j, p.n - 1), 0);
    totals[j][i] = partials[j][i] = 0;
  }

  const index_t whole = p.k - p.k % STEP;
  NO_UNROLL for (index_t k = member / SHARERS * STEP; k < whole;) {
    const index_t end = min(whole - k, (index_t)(LONGEST_RUN * TEAM_SIZE)) + k;
    NO_UNROLL for (; k < end; k += TEAM_SIZE / SHARERS * STEP) {
      UNROLL for (int first = 0; first < 16; first += SHARERS * WIDTH) {
        FOR_OUTPUT_ELEMENTS(i, j) {
          partials[j][i] =
              add_step(rows[i], cols[j], k, first + member % SHARERS * WIDTH, partials[j][i]);
        }
      }
    }
    FOR_OUTPUT_ELEMENTS(i, j) FOLD(running, totals[j][i], partials[j][i]);
  }

  FOR_OUTPUT_ELEMENTS(i, j) {
    float sum = total_of(totals[j][i] + partials[j][i]);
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
