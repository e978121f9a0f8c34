#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/mma_pipeline.hpp>
#include <clblast/kernels/product/factor_sides.hpp>

namespace clblast::inline v1::detail::kernels {

/// How the factors of gemm_mma lie in local memory. A stage holds a tile of A and one of B for each
/// term. A tile keeps the orientation that it has in global memory, so a row of memory runs either
/// along k or across it. To tell the two apart, this file calls a row of the factor a line.
inline constexpr Piece kMmaStage{"mma_stage", {&kMmaPipeline}, R"cl(
#define MMA_STEPS (TILE_K * PARTS / MMA_DEPTH / WARPS_DEEP)
#define LINE_BYTES (TILE_K * ELEMENT_BYTES)
#define TERM_BYTES ((A_ROWS + TILE_N) * LINE_BYTES)
#define STAGE_BYTES (TERMS * TERM_BYTES)

// Where a byte of a row lies. Within each 128 bytes they are swizzled, so that the 16 bytes of 8
// rows that ldmatrix reads, or the 32 of 4 rows that plain loads do, are in different banks.
INLINE uint swizzled(uint row, uint byte, uint row_bytes, bool uses_ldmatrix) {
  const uint banks = uses_ldmatrix ? row % 8 * LESSER(row_bytes, 128) / 128 * 16 : row % 4 * 32;
  return (row * row_bytes + byte) ^ banks;
}

// Adds two swizzled places, whose rows and bytes must have no bits in common.
INLINE uint moved_by(uint address, uint place) {
  return (address ^ place % 128) + place / 128 * 128;
}
)cl"};

/// Moves a factor from global memory to a stage with cp.async, and from there to the registers of
/// fragments. It stands in a program twice, after kForFactorA and kForFactorB.
inline constexpr const char* kMmaFactor = R"cl(
#define LINES OF_FACTOR(A_ROWS, TILE_N)
#define LINES_OF_WARP OF_FACTOR(WARP_ROWS, WARP_COLS)
#define ALONG_K OF_FACTOR(A_ALONG_K, B_ALONG_K)
#define PLACE_IN_STAGE OF_FACTOR(0, A_ROWS * LINE_BYTES)
#define MEMORY_ROWS (ALONG_K ? LINES : TILE_K)
#define ROW_BYTES (ALONG_K ? LINE_BYTES : LINES * PART_BYTES)
#define USES_LDMATRIX (PART_BYTES == 2 || (PART_BYTES == 4 && ALONG_K))
#define PLACE(row, byte) swizzled(row, byte, ROW_BYTES, USES_LDMATRIX)
#define PLACE_OF_PART(line, k) \
  (ALONG_K ? PLACE(line, (k) * PART_BYTES) : PLACE(k, (line) * PART_BYTES))
#define COPY_BYTES OF_FACTOR(A_COPY_BYTES, B_COPY_BYTES)

// The work-items form a grid, with neighbours side by side in a row.
#define ITEMS_IN_ROW LESSER(ROW_BYTES / COPY_BYTES, GROUP_SIZE)
#define ROW_STEP (GROUP_SIZE / ITEMS_IN_ROW)
#define COPIES_IN_ROW (TERMS * ROW_BYTES / COPY_BYTES / ITEMS_IN_ROW)
#define COPIES (MEMORY_ROWS / ROW_STEP * COPIES_IN_ROW)
#if MEMORY_ROWS % ROW_STEP != 0 || (!USES_LDMATRIX && ROW_BYTES < 128)
#error "The tile is too small."
#endif

typedef struct {
  global const char* next;  // This work-item's first copy in the next tile.
  long row_bytes;
  index_t memory_rows_left, elements_left;  // Counted from there.
  uint copy_place, read_place;       // In a stage.
} FACTOR(reader);

// `data` is element (0, 0). The warp's lines start at `warp_row` in the tile.
INLINE FACTOR(reader) FACTOR(open)(global const a_t* data, matrix_place place,
                                   index_t tile_line, index_t line_count, span k, uint warp_row) {
  const uint row = (uint)get_local_id(0) / ITEMS_IN_ROW;
  const uint element = (uint)get_local_id(0) % ITEMS_IN_ROW * (COPY_BYTES / ELEMENT_BYTES);
  const long stride = ALONG_K ? place.row_stride : place.col_stride;
  const index_t lines = line_count - tile_line, depth = k.end - k.first;
  data += ALONG_K ? (tile_line + row) * stride + (long)k.first * TERMS + element
                  : (k.first + row) * stride + tile_line + element;

  const uint warp_k = warp_depth() * MMA_STEPS * MMA_DEPTH;
#if USES_LDMATRIX
  // Eight lanes name the rows of each of four matrices, in the order of the instruction's operand.
  const uint matrix = lane() / 8, line_half = OF_FACTOR(matrix / 2, matrix % 2);
  const uint k_half = OF_FACTOR(matrix % 2, matrix / 2), line = warp_row + 8 * line_half;
  const uint read_place = ALONG_K ? PLACE(line + lane() % 8, warp_k * PART_BYTES + 16 * k_half)
                                  : PLACE(warp_k + 8 * k_half + lane() % 8, line * PART_BYTES);
#else
  const uint read_place = PLACE_OF_PART(warp_row + lane() / 4, warp_k + lane() % 4);
#endif
  return (FACTOR(reader)){(global const char*)data,
                          stride * ELEMENT_BYTES,
                          (ALONG_K ? lines : depth) - (index_t)row,
                          (ALONG_K ? depth : lines) - (index_t)element,
                          PLACE_IN_STAGE + PLACE(row, element * ELEMENT_BYTES),
                          PLACE_IN_STAGE + read_place};
}

// Starts one of `shares` shares of the next tile. A copy reads only what lies inside the factor,
// and fills up with zeros.
INLINE void FACTOR(copy)(FACTOR(reader)* reader, uint stage, int share, int shares) {
  ushort loaded[COPIES];  // The smallest cp.async has 4 bytes, so 2 go through a register.
  uint places[COPIES];
  UNROLL for (int i = 0; i < COPIES; ++i) {
    if (i * shares / COPIES != share) continue;
    const int row = i / COPIES_IN_ROW * ROW_STEP;
    const int byte = i % COPIES_IN_ROW * (ITEMS_IN_ROW * COPY_BYTES);
    const index_t elements = reader->elements_left - byte % ROW_BYTES / ELEMENT_BYTES;
    const uint inside = HAS_PARTIAL_COPIES && elements < COPY_BYTES / ELEMENT_BYTES
                            ? (uint)elements * ELEMENT_BYTES : COPY_BYTES;
    const uint bytes = row < reader->memory_rows_left && elements > 0 ? inside : 0;
    const uint to = moved_by(stage + reader->copy_place,
                             byte / ROW_BYTES * TERM_BYTES + PLACE(row, byte % ROW_BYTES));
    global const char* from = reader->next + row * reader->row_bytes + byte;
#if COPY_BYTES == 16
    copy_packet(to, from, bytes);
#elif COPY_BYTES == 2
    loaded[i] = bytes > 0 ? *(global const ushort*)from : 0;
    places[i] = to;
#else
    PTX("cp.async.ca.shared.global.L2::128B [%0], [%1], %3, %2;"
        :: "r"(to), "l"(from), "r"(bytes), "n"(COPY_BYTES) : "memory");
#endif
  }
  UNROLL for (int i = 0; i < COPIES; ++i) {
    if (COPY_BYTES > 2 || i * shares / COPIES != share) continue;
    PTX("st.shared.u16 [%0], %1;" :: "r"(places[i]), "h"(loaded[i]) : "memory");
  }
  if (share < shares - 1) return;
  reader->next += ALONG_K ? TERMS * ROW_BYTES : TILE_K * reader->row_bytes;
  reader->memory_rows_left -= ALONG_K ? 0 : TILE_K;
  reader->elements_left -= ALONG_K ? TILE_K : 0;
}

typedef struct { fragment at[TERMS][LINES_OF_WARP / 16]; } FACTOR(fragments);

// The warp's lines at one of a stage's MMA_STEPS.
INLINE void FACTOR(read)(FACTOR(fragments)* to, const FACTOR(reader)* reader, uint stage,
                         int step) {
#define READ_ADDRESS(h, d)             \
  moved_by(stage + reader->read_place, \
           term * TERM_BYTES + PLACE_OF_PART(16 * i + 8 * h, step * MMA_DEPTH + 4 * d))
  UNROLL for (int term = 0; term < TERMS; ++term) {
    UNROLL for (int i = 0; i < LINES_OF_WARP / 16; ++i) {
      fragment f;
#if USES_LDMATRIX
#undef TRANSPOSES
#if ALONG_K
#define TRANSPOSES ""
#else
#define TRANSPOSES ".trans"
#endif
      PTX("ldmatrix.sync.aligned.m8n8.x4" TRANSPOSES ".shared.b16 {%0, %1, %2, %3}, [%4];"
          : "=r"(f.at[0][0]), "=r"(f.at[OF_FACTOR(0, 1)][OF_FACTOR(1, 0)]),
            "=r"(f.at[OF_FACTOR(1, 0)][OF_FACTOR(0, 1)]), "=r"(f.at[1][1])
          : "r"(READ_ADDRESS(0, 0)) : "memory");
#endif
      UNROLL for (int h = 0; h < 2; ++h) {
        UNROLL for (int d = 0; d < DEPTH_WORDS; ++d) {
#if PART_BYTES == 8
          PTX("ld.shared.f64 %0, [%1];" : "=d"(f.at[h][d]) : "r"(READ_ADDRESS(h, d)) : "memory");
#elif !USES_LDMATRIX
          PTX("ld.shared.b32 %0, [%1];" : "=r"(f.at[h][d]) : "r"(READ_ADDRESS(h, d)) : "memory");
#endif
          to->at[term][i].at[h][d] = rounded_for_multiplying(f.at[h][d]);
        }
      }
    }
  }
}
)cl";

inline constexpr Piece kMmaFactorA{"mma_factor_a", {&kMmaStage, &kForFactorA}, kMmaFactor};
inline constexpr Piece kMmaFactorB{"mma_factor_b", {&kMmaFactorA, &kForFactorB}, kMmaFactor};

}  // namespace clblast::inline v1::detail::kernels
