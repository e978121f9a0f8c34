#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/gemm_tile_order.hpp>
#include <clblast/kernels/product/tile_schedule.hpp>

namespace clblast::inline v1::detail::kernels {

/// The formats whose instructions have names of their own in PTX.
CLBLAST_DETAIL_ENUM(PtxType, kF16, kBf16, kS8, kE4m3, kE5m2, kOther);

CLBLAST_DETAIL_STRUCT(TensorTile,
    Constant a_type, b_type, output_type;  // Each is a PtxType.
    Constant tile_m, tile_n;            // The tile of C that a work-group computes.
    Constant tile_k;                    // The depth of one stage of the factors in local memory.
    Constant warp_rows, warp_cols;      // A warp's real rows of A, and its columns of B.
    Constant stages;
    Constant terms;  // 3 if each number is split into that many, else 1.
);

/// What the products on NVIDIA's tensor cores share. They multiply real numbers only, so a complex
/// A arrives with two real rows for each of its own (see tensor_pack.hpp). The factors have one
/// format, or two of FP8, and are plain in memory: a triangular one has its zeros stored.
///
/// The instructions compute C^T = B^T A^T, which gives a work-item neighbours in a column of C.
inline constexpr Piece kTensorTile{
    "tensor_tile", {&kGemmTileOrder, &kTileSchedule, &kPtxTypeEnum}, R"cl(
#if IS_CPU_TARGET
#error "This is for NVIDIA GPUs, and may crash the compiler of another device."
#endif

#define PTX __asm__ volatile
#define QUOTE_TOKENS(x) #x
#define QUOTE(x) QUOTE_TOKENS(x)

#if A_TYPE == PTX_TYPE_F16
#define A_PTX ".f16"
#elif A_TYPE == PTX_TYPE_BF16
#define A_PTX ".bf16"
#elif A_TYPE == PTX_TYPE_S8
#define A_PTX ".s8"
#elif A_TYPE == PTX_TYPE_E4M3
#define A_PTX ".e4m3"
#elif A_TYPE == PTX_TYPE_E5M2
#define A_PTX ".e5m2"
#else
#define A_PTX ".tf32"
#endif
#if B_TYPE == PTX_TYPE_E4M3
#define FACTOR_TYPES ".e4m3" A_PTX
#elif B_TYPE == PTX_TYPE_E5M2
#define FACTOR_TYPES ".e5m2" A_PTX
#else
#define FACTOR_TYPES A_PTX A_PTX
#endif

// An instruction takes 32 bytes of k. An element of int8 has four, as one of TF32 does.
#if A_TYPE == PTX_TYPE_S8 || A_BITS == 8
#define INSTRUCTION_DEPTH "k32"
#elif A_BITS == 16
#define INSTRUCTION_DEPTH "k16"
#else
#define INSTRUCTION_DEPTH "k8"
#endif

#if A_TYPE == PTX_TYPE_S8
typedef int accumulator;
#define ACCUMULATOR_TYPE ".s32"
#define ACCUMULATOR_OPERAND "+r"
#else
typedef real accumulator;
#define ACCUMULATOR_TYPE ".f32"
#define ACCUMULATOR_OPERAND "+f"
#endif

#define PARTS (1 + COMPLEX)
#define ELEMENT_BYTES (A_BITS / 8)
#define PART_BYTES (ELEMENT_BYTES / PARTS)
#define A_ROWS (TILE_M * PARTS)

// A warp's accumulators are blocks of 8 rows by 16 columns, with the rows counting fastest. Of
// each, lane l has rows 2 (l % 4) and the next, in columns l / 4 and l / 4 + 8.
#define ROW_BLOCKS (WARP_ROWS / 8)
#define ACCUMULATOR_BLOCKS (ROW_BLOCKS * (WARP_COLS / 16))
typedef accumulator accumulator_block[4];
typedef real sum_block[4];  // The same, once they are on their way to C.

#define BLOCK_OPERANDS(s)                                                         \
  ACCUMULATOR_OPERAND(s[0]), ACCUMULATOR_OPERAND(s[1]), ACCUMULATOR_OPERAND(s[2]), \
  ACCUMULATOR_OPERAND(s[3])

// Two split numbers have 9 products of terms, and only 6 reach a float's last bit. The smallest
// come first, since each addition on a tensor core truncates. Term 0 is the largest.
#define TERM_PRODUCTS (TERMS == 3 ? 6 : 1)
INLINE int a_term_of(int product) {
  const int terms[] = {2, 0, 1, 1, 0, 0};
  return TERMS == 3 ? terms[product] : 0;
}
INLINE int b_term_of(int product) {
  const int terms[] = {0, 2, 1, 0, 1, 0};
  return TERMS == 3 ? terms[product] : 0;
}

INLINE uint local_address(local const void* pointer) { return (uint)(size_t)pointer; }
INLINE uint lane(void) { return get_local_id(0) % 32; }

INLINE void synchronize_warp(void) { PTX("bar.warp.sync -1;" ::: "memory"); }

INLINE void clear_accumulators(accumulator_block* accumulators) {
  UNROLL for (int i = 0; i < ACCUMULATOR_BLOCKS; ++i) {
    UNROLL for (int e = 0; e < 4; ++e) accumulators[i][e] = 0;
  }
}

// A tile of C, and the stages along k in which it has something to sum.
typedef struct { index_t row, col, first_k, steps; } tile_task;

INLINE tile_task task_of(product p, uint group, index_t slice_start, int tile_rows) {
  const uint2 tile =
      C_TRIANGLE ? tile_of_triangle(p, group) : tile_of_rectangle(p, group, tile_rows);
  const index_t row = (index_t)tile.x * tile_rows, col = (index_t)tile.y * TILE_N;
  const span met = depth_met(p, span_of(row, tile_rows), span_of(col, TILE_N));
  const index_t first = met.first & -TILE_K;
  return (tile_task){row, col, slice_start + first,
                     met.end > met.first ? (met.end - first + TILE_K - 1) / TILE_K : 0};
}

#define TILE_TASK(p, at, share, rows) task_of(p, at.work, share.slice * share.depth, rows)
)cl"};

}  // namespace clblast::inline v1::detail::kernels
