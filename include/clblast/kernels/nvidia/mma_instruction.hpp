#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/tensor_tile.hpp>

namespace clblast::inline v1::detail::kernels {

/// `mma.sync`: adds 8 rows of A times 16 columns of B, over MMA_DEPTH real numbers of k, to one
/// block of accumulators.
inline constexpr Piece kMmaInstruction{"mma_instruction", {&kTensorTile}, R"cl(
// A word is what a register holds. Of 8 rows by 4 words along k, lane l has word l % 4 of row
// l / 4; a fragment is those of 16 rows, as [half of the rows][four words along k].
#if PART_BYTES == 8
typedef double word;
#define MMA_DEPTH 4
#define DEPTH_WORDS 1
#else
typedef uint word;
#define MMA_DEPTH (32 / PART_BYTES)
#define DEPTH_WORDS 2
#endif
typedef struct { word at[2][DEPTH_WORDS]; } fragment;

INLINE void multiply_block(accumulator_block accumulators, const word* a, fragment b) {
#if PART_BYTES < 8
  PTX("mma.sync.aligned.m16n8" INSTRUCTION_DEPTH ".row.col" ACCUMULATOR_TYPE FACTOR_TYPES
      ACCUMULATOR_TYPE " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : BLOCK_OPERANDS(accumulators)
      : "r"(b.at[0][0]), "r"(b.at[1][0]), "r"(b.at[0][1]), "r"(b.at[1][1]), "r"(a[0]), "r"(a[1]));
#elif HAS_WIDE_DOUBLE_MMA
  PTX("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
      "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
      : "+d"(accumulators[0]), "+d"(accumulators[1]), "+d"(accumulators[2]), "+d"(accumulators[3])
      : "d"(b.at[0][0]), "d"(b.at[1][0]), "d"(a[0]));
#else
  UNROLL for (int h = 0; h < 2; ++h) {
    PTX("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(accumulators[2 * h]), "+d"(accumulators[2 * h + 1]) : "d"(b.at[h][0]), "d"(a[0]));
  }
#endif
}

// A tensor core would truncate a float.
INLINE word rounded_for_multiplying(word x) {
#if PART_BYTES == 4 && A_TYPE != PTX_TYPE_S8
  __asm__("cvt.rna.tf32.f32 %0, %1;" : "=r"(x) : "f"(as_float(x)));
#endif
  return x;
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
