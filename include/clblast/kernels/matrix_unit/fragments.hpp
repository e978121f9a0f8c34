#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/product/factor_reader.hpp>

namespace clblast::inline v1::detail::kernels {

/// A matrix instruction adds a BLOCK_M x BLOCK_K block of A times a BLOCK_K x BLOCK_N block of B to
/// a block of C. Each lane of a subgroup holds a fragment of all three.
///
/// In the vendors' documents, neighbouring lanes hold neighbouring columns of C. Our C is
/// column-major, so we compute its transpose: what they call A is our B, and the reverse.
CLBLAST_DETAIL_STRUCT(InstructionLayout,
    Constant subgroup_size;
    Constant block_m, block_n, block_k;
    // A lane has `run` consecutive k in every `lane_rows`th row of a factor, which is rows x k.
    // Lane l starts at row l % lane_rows, and at k = l / lane_rows * run % BLOCK_K.
    Constant a_lane_rows, a_run, b_lane_rows, b_run;
    // Element e of lane l is in row l % BLOCK_M of C, and in column
    // e * c_element_step + l / BLOCK_M * c_lane_step.
    Constant c_element_step, c_lane_step;
);

/// The layout of the matrix units' local memory. The factors stay in their own format there.
inline constexpr Piece kFragmentStage{"fragment_stage", {&kProduct}, R"cl(
#define PACKET CHUNK
#define GROUP_SIZE (TILE_M / SUBGROUP_M * (TILE_N / SUBGROUP_N) * SUBGROUP_SIZE)

// A factor's tile is [row][k], so that a lane's run is one load. A packet of padding after each row
// keeps those loads free of bank conflicts. One more after each PACKET rows does that for the
// stores that transpose a packet.
#define PITCH (TILE_K + PACKET)
#define START_OF_ROW(row) ((row) * PITCH + ((row) & -PACKET))
#define STAGE_SIZE START_OF_ROW(TILE_M + TILE_N)
#define PLACE_IN_STAGE(row, k) (OF_FACTOR(0, START_OF_ROW(TILE_M)) + START_OF_ROW(row) + (k))
#define row_at_place(place) (place)
)cl"};

/// Moves a fetched tile of a factor through such a stage to the lanes' fragments. It stands in a
/// program twice, after kForFactorA and kForFactorB. An earlier piece defines `a_registers` and
/// `b_registers`, the types that the instruction takes.
inline constexpr const char* kFragments = R"cl(
#if ROW_STEP % PACKET != 0
#error "The padding of a work-item's later rows would depend on its first."
#endif

INLINE void FACTOR(deposit)(const FACTOR(reader)* reader, local FACTOR(t)* stage) {
  GPU_UNROLL for (int i = 0; i < ROW_LOADS; ++i) {
    GPU_UNROLL for (int j = 0; j < K_LOADS; ++j) {
      local FACTOR(t)* to = stage + reader->first_place + (START_OF_ROW(i * ROW_STEP) + j * K_STEP);
      FACTOR(chunk) packet;
      UNROLL for (int e = 0; e < WIDTH; ++e) {
        packet.at[e] = IS_PLAIN ? reader->in_flight[i][j][e]
                                : JOIN(to_, FACTOR_NAME)(FACTOR(fetched)(reader, i, j, e));
      }
#if WIDTH > 1 && ALONG_K
      *(local FACTOR(lanes)*)to = packet.all;
#else
      UNROLL for (int e = 0; e < WIDTH; ++e) to[e * PITCH] = packet.at[e];
#endif
    }
  }
}

#define LANE_ROWS OF_FACTOR(A_LANE_ROWS, B_LANE_ROWS)
#define RUN OF_FACTOR(A_RUN, B_RUN)
#define RUNS (OF_FACTOR(BLOCK_M, BLOCK_N) / LANE_ROWS)

typedef struct __attribute__((aligned(LESSER(RUN, PACKET) * sizeof(FACTOR(t))))) {
  FACTOR(t) at[RUN];
} FACTOR(run);

// This lane's fragment of the block at (row, k) of the tile.
INLINE FACTOR(registers) FACTOR(read_fragment)(local const FACTOR(t)* stage, int row, int k) {
  const uint lane = get_local_id(0) % SUBGROUP_SIZE;
  stage += PLACE_IN_STAGE(lane % LANE_ROWS, lane / LANE_ROWS * RUN % BLOCK_K);
  union { FACTOR(registers) all; FACTOR(run) runs[RUNS]; } fragment;
  UNROLL for (int i = 0; i < RUNS; ++i) {
    const int place = START_OF_ROW(row) + START_OF_ROW(i * LANE_ROWS) + k;
    fragment.runs[i] = *(local const FACTOR(run)*)(stage + place);
  }
  return fragment.all;
}
)cl";

inline constexpr Piece kFragmentsA{"fragments_a", {&kFragmentStage, &kFactorReaderA}, kFragments};
inline constexpr Piece kFragmentsB{"fragments_b", {&kFragmentsA, &kFactorReaderB}, kFragments};

}  // namespace clblast::inline v1::detail::kernels
