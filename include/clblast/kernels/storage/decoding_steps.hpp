#pragma once

#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail::kernels {

/// The inner loop of gemm_decoding. `add_step` adds one step of STEP products, of a row of A and
/// each of ITEM_COLS columns of B, to their `running` sums. Of each group of 16 it takes the run
/// that starts at `first`. There is one for blocks times rounded activations, one for blocks times
/// numbers, and one for single elements.
inline constexpr Piece kDecodingSteps{"decoding_steps", {&kProduct}, R"cl(
// A work-item takes WIDTH consecutive weights at a time. If that is less than a group of 16,
// SHARERS neighbours share each step.
#if A_BLOCK > 1
#define WIDTH UNPACKED
#else
#define WIDTH 16
#endif
#define SHARERS LESSER(16 / WIDTH, TEAM_SIZE)

#define FOR_COLUMNS(j) UNROLL for (int j = 0; j < ITEM_COLS; ++j)

// With rounded activations, a term is the sum of four products, and two runs make a vector of them.
#if B_BLOCK == 1
#define TERMS WIDTH
#elif IS_CPU_TARGET
#define TERMS 8
#else
#define TERMS 2
#endif
typedef JOIN(float, TERMS) terms;
typedef union { terms all; float at[TERMS]; } term_array;

// A CPU keeps its lanes apart until the end. A GPU has better uses for those registers.
#if GROUP_SIZE == 1
typedef terms running;
INLINE running add_products(terms a, terms b, running sum) { return a * b + sum; }

INLINE float total_of(running sums) {
  term_array lanes = {sums};
  UNROLL for (int e = TERMS - 1; e > 0; --e) lanes.at[e / 2] += lanes.at[e];
  return lanes.at[0];
}
#else
typedef float running;
INLINE float total_of(running sum) { return sum; }

INLINE running add_products(terms a, terms b, running sum) {
  const term_array left = {a}, right = {b};
  UNROLL for (int e = 0; e < TERMS; ++e) sum += left.at[e] * right.at[e];
  return sum;
}
#endif

#if A_BLOCK > 1
// The block that a step lies in, and the step's first group in that block.
INLINE block_bytes block_of_step(factor a, index_t step) {
  return a_block_of(a.data, a.first) + (ulong)step / (A_BLOCK / STEP) * (A_BITS / 8);
}

INLINE int group_of_step(index_t step) { return (uint)step % (A_BLOCK / STEP) * (STEP / 16); }

// Prefetches later blocks, once for every four groups, which take about one cache line.
INLINE void prefetch_from(block_bytes block, int g) {
  if (g % 4 == 0) prefetch_ahead(block + g * (A_BITS * 2 / A_BLOCK), 2048);
}
#endif

#if B_BLOCK > 1
// Sums of four products (code of w - bias) (code of x - 128). The lower half has those of run 0.
INLINE terms code_products(const weight_run w[2], int bias, const weight_run x[2]) {
#if USES_BYTE_DOTS && IS_CPU_TARGET && defined(__AVX2__)
  typedef char bytes __attribute__((ext_vector_type(32)));
#define SIGNED(run, bias) as_int4(AS_SIGNED(run.codes, bias))
  bytes left = __builtin_astype((int8)(SIGNED(w[0], bias), SIGNED(w[1], bias)), bytes);
  bytes right = __builtin_astype((int8)(SIGNED(x[0], 128), SIGNED(x[1], 128)), bytes);
  // pmaddubsw takes its left factor as unsigned, so each weight's sign moves to its activation. No
  // activation is -128, so neither that negation nor a sum of two products overflows.
  if (bias != 0) {
    right = __builtin_ia32_psignb256(right, left);
    left = __builtin_ia32_psignb256(left, left);
  }
  const short16 pairs = __builtin_ia32_pmaddubsw256(left, right);
  return convert_float8(as_int8(__builtin_ia32_pmaddwd256(pairs, (short16)1)));
#else
#define SIGNED(run, bias) JOIN(convert_int, WIDTH)(AS_SIGNED(run.codes, bias))
#define IN_FOURS(v) (v.even.even + v.even.odd + v.odd.even + v.odd.odd)
  const JOIN(int, WIDTH) low = SIGNED(w[0], bias) * SIGNED(x[0], 128);
  const JOIN(int, WIDTH) high = SIGNED(w[1], bias) * SIGNED(x[1], 128);
  return JOIN(convert_float, TERMS)((JOIN(int, TERMS))(IN_FOURS(low), IN_FOURS(high)));
#endif
}

// Over a block of activations x, the sum of (scale (code - bias) - minimum) x is
// scale (sum of code x - bias sum of x) - minimum sum of x.
INLINE running add_block(const weight_run w[2], block_bytes rounded, int first, running sum) {
  const weight_run x[2] = {b_unpack(rounded, 0, first), b_unpack(rounded, 1, first)};
  const terms sum_of_x = eighth_of_sum(rounded);
  terms scales = w[0].scale;
  if (w[0].groups_per_scale == 1) scales.hi = w[1].scale;

  // It is cheaper to subtract the bias from the sum, but then the codes must be small and the two
  // runs must have one scale.
  const int bias_in_codes = w[0].bias == 128 || w[0].groups_per_scale == 1 ? w[0].bias : 0;
  const terms bias_term = w[0].bias == bias_in_codes ? 0 : w[0].bias * sum_of_x;
  const terms dots = x[0].scale * code_products(w, bias_in_codes, x) - bias_term;
  if (!w[0].has_minimum) return add_products(dots, scales, sum);
  return add_products(dots, scales, add_products(-w[0].minimum, sum_of_x, -0.0f)) + sum;
}

INLINE void add_step(factor a, const factor* b, index_t step, int first, running* sums) {
  const block_bytes block = block_of_step(a, step);
  UNROLL for (int g = 0; g < STEP / 16; g += 2) {
    prefetch_from(block, g);
    const int group = group_of_step(step) + g;
    const weight_run w[2] = {a_unpack(block, group, first), a_unpack(block, group + 1, first)};
    const long passed = ((long)step * (STEP / 32) + g / 2) * (B_BITS / 8);
    FOR_COLUMNS(j) {
      sums[j] = add_block(w, b_block_of(b[j].data, b[j].first) + passed, first, sums[j]);
    }
  }
}
#else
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

#if A_BLOCK > 1
INLINE void add_step(factor a, const factor* b, index_t step, int first, running* sums) {
  const block_bytes block = block_of_step(a, step);
  running short_sums[ITEM_COLS];
  // If a long block were unrolled, a CPU's compiler would decode all of it first, and spill that.
  NO_UNROLL for (uint done = 0; done < STEP / 16; done += 8) {
    UNROLL for (int i = 0; i < LESSER(STEP / 16, 8); ++i) {
      const int g = done | i;
      prefetch_from(block + done * (A_BITS * 2 / A_BLOCK), i);
      const weight_run run = a_unpack(block, group_of_step(step) + g, first);
      // With one column it takes fewer multiplications to scale the sum than each weight. The short
      // sums are also independent of each other, so their latencies overlap.
      const bool scales_sum = ITEM_COLS == 1 && !run.has_minimum;
      const terms weights = scales_sum ? unbiased(run.codes, run.bias) : weights_of(run);
      FOR_COLUMNS(j) {
        const terms x = activations_at(starting_at(b[j], 0, step * STEP + first), 16 * g);
        if (i % run.groups_per_scale == 0) short_sums[j] = -0.0f;  // Adding to it is free.
        short_sums[j] = add_products(weights, x, short_sums[j]);
        if ((i + 1) % run.groups_per_scale == 0) {
          sums[j] = (scales_sum ? run.scale : 1) * short_sums[j] + sums[j];
        }
      }
    }
  }
}
#else
INLINE void add_step(factor a, const factor* b, index_t step, int first, running* sums) {
  const index_t k = step * STEP;
  global const a_t* stored = (global const a_t*)a.data + k;
  prefetch_ahead(stored, 512);
  UNROLL for (int g = 0; g < STEP / 16; ++g) {
    const terms weights = from_a_lanes(vload16(g, stored));
    FOR_COLUMNS(j) sums[j] = add_products(weights, activations_at(b[j], k + 16 * g), sums[j]);
  }
}
#endif
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
