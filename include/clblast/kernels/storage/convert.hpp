#pragma once

#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/storage/scales.hpp>

namespace clblast::inline v1::detail::kernels {

/// Any blocks run along the rows. A work-item takes `run` consecutive elements of a row.
CLBLAST_DETAIL_STRUCT(ConvertArguments,
    Types types;
    Constant run, has_scales;
    Constant loads_groups;    // Each run is a whole group of one of A's blocks.
    Constant lanes;           // The elements of B in a packet.
    Constant stores_packets;  // B's rows consist of whole, aligned runs.
    Constant rows_first;      // Neighbouring work-items take neighbouring rows, as A has them.
    Long rows, a_cols, cols;
    Global<"const input_t* restrict", MatrixPlace> a;
    Global<"output_t* restrict", MatrixPlace> b;
    Global<"const float*", ScalesPlace> scales;
    Batching batch;
);

/// B = A times its scales, where one of them may have blocks.
inline constexpr Piece kConvertBody{"convert", {&kArithmetic, &kBatch, &kScales}, R"cl(
#define FOR_RUN(i) UNROLL for (int i = 0; i < RUN; ++i)

kernel void convert_storage(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.batch.count * given.batch.item_work) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  const long fast_count = ROWS_FIRST ? given.rows : (given.cols + RUN - 1) / RUN;
  const long slow = quotient_of(at.work, fast_count), fast = at.work - slow * fast_count;
  const long row = ROWS_FIRST ? fast : slow, col = (ROWS_FIRST ? slow : fast) * RUN;
  const long last = min(given.a_cols - col, (long)RUN) - 1;
  const long from = given.a.offset + BATCH_OFFSET(0, at.item) * INPUT_BLOCK +
                    row * given.a.row_stride + col * given.a.col_stride;
  const long to = given.b.offset + BATCH_OFFSET(2, at.item) * OUTPUT_BLOCK +
                  row * given.b.row_stride + col * given.b.col_stride;

  // Elements past the edge repeat the last one, until they are cleared.
  scalar values[RUN];
#if LOADS_GROUPS
  union { unpacked_weights runs[16 / UNPACKED]; float at[16]; } group;
  UNROLL for (int first = 0; first < 16; first += UNPACKED) {
    group.runs[first / UNPACKED] = input_load_run(a_buffer, (from & -16) | first);
  }
  FOR_RUN(i) values[i] = group.at[i];
#else
  FOR_RUN(i) {
    values[i] = from_input(input_load(a_buffer, from + min((long)i, last) * given.a.col_stride));
  }
#endif
#if HAS_SCALES
  const long of_item = BATCH_OFFSET(1, at.item);
  FOR_RUN(i) {
    values[i] *= scale_at(scales_buffer, given.scales, of_item, row, col + min((long)i, last));
  }
#endif
  FOR_RUN(i) values[i] = LOADS_GROUPS || i <= last ? values[i] : 0;

#if OUTPUT_BLOCK > 1
  to_output_block((global uchar*)output_block_of(b_buffer, to), values);
#elif STORES_PACKETS
  output_chunk chunks[RUN / CHUNK];
  FOR_RUN(i) chunks[i / CHUNK].at[i % CHUNK] = to_output(values[i]);
  UNROLL for (int i = 0; i < RUN / CHUNK; ++i) {
    ((global output_lanes*)(b_buffer + to))[i] = chunks[i].all;
  }
#else
  FOR_RUN(i) {
    if (col + i < given.cols) b_buffer[to + i * given.b.col_stride] = to_output(values[i]);
  }
#endif
}
)cl"};

inline constexpr KernelOf<ConvertArguments> kConvertStorage{{"convert_storage", {&kConvertBody}}};

}  // namespace clblast::inline v1::detail::kernels
