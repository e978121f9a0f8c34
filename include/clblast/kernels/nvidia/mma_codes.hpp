#pragma once

#include <clblast/kernels/nvidia/mma_instruction.hpp>
#include <clblast/kernels/storage/block_formats.hpp>

namespace clblast::inline v1::detail::kernels {

/// A warp's product of activations with 16 columns of quantised weights, both in local memory. The
/// weights' codes are small integers, which the activations' type holds exactly, so the tensor
/// cores multiply the codes themselves. A scale then applies to their sum, in float, and no weight
/// is ever rounded.
inline constexpr Piece kMmaCodes{"mma_codes", {&kMmaInstruction, &kBlockFields}, R"cl(
#define WARP_K (TILE_K / WARPS_DEEP)
#define BYTES_OF_K(k) ((k) / B_BLOCK * (B_BITS / 8))

// Two of four codes, less the bias, in the activations' type. A code is set into the low bits of a
// power of two whose last place is 1, and then that is subtracted.
INLINE uint two_codes(weight_run run, bool are_last) {
  const uint power = A_TYPE == PTX_TYPE_F16 ? 0x64 : 0x43;  // The upper byte of 1024, or of 128.
  uint bits, offset = 0x10001 * (power * 256 + run.bias);
  __asm__("prmt.b32 %0, %1, %2, %3;"
          : "=r"(bits) : "r"(run.codes), "r"(power), "r"(are_last ? 0x4342 : 0x4140));
#if A_TYPE == PTX_TYPE_F16
  __asm__("sub.f16x2 %0, %0, %1;" : "+r"(bits) : "r"(offset));
#define ONES 0x3c003c00
#else
  if (run.bias == 128) {  // The fraction has 7 bits, so the eighth goes into the offset.
    offset ^= bits & 0x800080;
    bits &= ~0x800080;
  }
  __asm__("fma.rn.bf16x2 %0, %1, %2, %0;" : "+r"(bits) : "r"(offset), "r"(0xbf80bf80));
#define ONES 0x3f803f80
#endif
  return bits;
}

// An instruction takes one group of 16 columns. Of that, lane l has the weights and the activations
// 4 (l % 4) to 4 (l % 4) + 3: any order of k serves that both share. `columns` are its two columns
// in the stage, and `rows` are its activations there.
typedef local const uchar* staged;

INLINE weight_run run_of(staged column, uint g) {
  return b_unpack(column + BYTES_OF_K(16 * g), g % (B_BLOCK / 16), lane() % 4 * 4);
}

INLINE fragment codes_of(const staged columns[2], int g) {
  fragment codes;
  UNROLL for (int e = 0; e < 4; ++e) {
    codes.at[e / 2][e % 2] = two_codes(run_of(columns[e / 2], g), e % 2);
  }
  return codes;
}

INLINE void multiply_group(accumulator_block sums, uint2 activations, fragment codes) {
  const word words[2] = {activations.x, activations.y};
  multiply_block(sums, words, codes);
}

// The product with these is the sum of the activations, which a minimum needs.
#define ALL_ONES (fragment){{{ONES, ONES}, {ONES, ONES}}}

INLINE real scaled(weight_run run, real of_codes, real of_ones, real sum) {
  sum += run.scale * of_codes;
  return run.has_minimum ? sum - run.minimum * of_ones : sum;
}

#if STAGED_ROWS > 1
INLINE void multiply_stage(accumulator_block* accumulators, const staged rows[ROW_BLOCKS],
                           const staged columns[2]) {
  const weight_run any = run_of(columns[0], 0);
  accumulator_block of_codes[ROW_BLOCKS], of_ones[ROW_BLOCKS];
  UNROLL for (int g = 0; g < WARP_K / 16; ++g) {
    if (g % any.groups_per_scale == 0) {
      clear_accumulators(of_codes);
      clear_accumulators(of_ones);
    }
    const fragment codes = codes_of(columns, g);
    UNROLL for (int i = 0; i < ROW_BLOCKS; ++i) {
      const uint2 activations = *(local const uint2*)(rows[i] + 32 * g);
      multiply_group(of_codes[i], activations, codes);
      if (any.has_minimum) multiply_group(of_ones[i], activations, ALL_ONES);
    }
    if ((g + 1) % any.groups_per_scale != 0) continue;
    UNROLL for (int i = 0; i < ROW_BLOCKS; ++i) {
      UNROLL for (int e = 0; e < 4; ++e) {
        const weight_run run = run_of(columns[e / 2], g);
        accumulators[i][e] = scaled(run, of_codes[i][e], of_ones[i][e], accumulators[i][e]);
      }
    }
  }
}
#else
// One row would leave seven of the instruction's idle. So each of the eight takes the activations
// of one scale, and zeros elsewhere. A lane then has only two scales of a column to decode.
INLINE void multiply_stage(accumulator_block* accumulators, const staged rows[ROW_BLOCKS],
                           const staged columns[2]) {
  const weight_run any = run_of(columns[0], 0);
  const int span = any.groups_per_scale;
  accumulator_block of_codes, of_ones;
  uint2 own[2];
  UNROLL for (int g = 0; g < WARP_K / 16; ++g) {
    const int turn = g / span % 8;
    if (g % (8 * span) == 0) {
      clear_accumulators(&of_codes);
      clear_accumulators(&of_ones);
    }
    if (turn == 0) {
      own[g % span] = *(local const uint2*)(rows[0] + 32 * (g + lane() / 4 * span));
      if (any.has_minimum) multiply_group(of_ones, own[g % span], ALL_ONES);
    }
    multiply_group(of_codes, lane() / 4 == turn ? own[g % span] : (uint2)0, codes_of(columns, g));
    if ((g + 1) % (8 * span) != 0) continue;
    UNROLL for (int e = 0; e < 4; ++e) {
      const uint first = g + 1 - 8 * span + (lane() % 4 * 2 + e % 2) * span;
      const weight_run run = run_of(columns[e / 2], first);
      accumulators[0][e] = scaled(run, of_codes[e], of_ones[e], accumulators[0][e]);
    }
  }
}

// Leaves the total of the eight in the first row.
INLINE void add_rows(accumulator_block sums) {
  UNROLL for (int e = 0; e < 4; e += 2) {
    sums[e] += sums[e + 1];
    UNROLL for (int bit = 1; bit < 4; bit *= 2) {
      float other;
      PTX("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;" : "=f"(other) : "f"(sums[e]), "r"(bit));
      sums[e] += other;
    }
  }
}
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
