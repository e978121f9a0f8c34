#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/batch.hpp>
#include <clblast/kernels/common/chunk.hpp>
#include <clblast/kernels/common/long_sums.hpp>
#include <clblast/kernels/reduce/reductions.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(ReduceArguments,
    Types types;
    Chunks chunks;
    Constant operation;   // A Reduction.
    Constant group_size;  // A power of two, and 1 on a CPU.
    Constant in_flight;   // How many chunks are loaded before the first is used.
    Constant folds;       // Whether a work-item's sums may have more than LONGEST_RUN terms.
    Constant x_conjugated, y_conjugated, result_conjugated;
    Long size, span, summary_count;
    Global<"const input_t*", VectorPlace> x, y;
    Global<"uchar*", Long> summaries;
    Global<"result_t*", Long> result;
    Batching batch;
);

/// Reduces a vector in a fixed order. Each work-group takes `span` consecutive chunks and leaves a
/// summary in scratch. A launch of one work-group for each item, with `summary_count` set, then
/// merges those. A work-group that has an item to itself writes the result.
inline constexpr Piece kReduceBody{"reduce", {&kBatch, &kChunk, &kLongSums}, R"cl(
// A work-item's chunks are `first`, `first + GROUP_SIZE`, ... before `end`.
INLINE summary scan(input_vector x, input_vector y, index_t size, index_t first, index_t end) {
  const index_t whole_end = min(end, size / CHUNK);
  accumulator t = EMPTY_ACCUMULATOR;
  chunk xs[IN_FLIGHT], ys[IN_FLIGHT];
  index_t i = first;
  int step = 0;
  NO_UNROLL for (; i + (IN_FLIGHT - 1) * GROUP_SIZE < whole_end; i += IN_FLIGHT * GROUP_SIZE) {
    if (!READS_Y && ACCESS != ACCESS_STRIDED) prefetch_ahead(x.data + i * CHUNK, 2048);
    UNROLL for (int j = 0; j < IN_FLIGHT; ++j) {
      xs[j] = load_input(x, X_CONJUGATED, (i + j * GROUP_SIZE) * CHUNK, CHUNK);
      ys[j] = READS_Y ? load_input(y, Y_CONJUGATED, (i + j * GROUP_SIZE) * CHUNK, CHUNK) : xs[j];
    }
    UNROLL for (int j = 0; j < IN_FLIGHT; ++j) accumulate(&t, xs[j], ys[j], step++, CHUNK);
  }
  NO_UNROLL for (; i < end; i += GROUP_SIZE) {
    const int count = min((index_t)CHUNK, size - i * CHUNK);
    xs[0] = load_input(x, X_CONJUGATED, i * CHUNK, count);
    ys[0] = READS_Y ? load_input(y, Y_CONJUGATED, i * CHUNK, count) : xs[0];
    accumulate(&t, xs[0], ys[0], step++, count);
  }
  return summarise(&t, first * CHUNK, GROUP_SIZE * CHUNK);
}

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void KERNEL_NAME(PARAMETERS) {
  if (GROUP_IS_IDLE) return;
  const int item = get_local_id(0);
  const batch_place at = place_in_batch(given.batch, GROUP_INDEX);
  const long size = given.size, first = at.work * given.span;
  const long end = min(first + given.span, (size + CHUNK - 1) / CHUNK);
  const input_vector x = VECTOR_AT(x_buffer + BATCH_OFFSET(0, at.item), given.x);
  const input_vector y = VECTOR_AT(y_buffer + BATCH_OFFSET(1, at.item), given.y);
  global summary* summaries = (global summary*)(summaries_buffer + given.summaries) +
                              at.item * max(given.summary_count, given.batch.item_work);

#if FOLDS
  summary total = EMPTY_SUMMARY, partial = EMPTY_SUMMARY;
  NO_UNROLL for (long run = first; run < end; run += LONGEST_RUN * GROUP_SIZE) {
    const long run_end = min(run + LONGEST_RUN * GROUP_SIZE, end);
    partial = merge(partial, scan(x, y, size, run + item, run_end));
    fold(&total, &partial);
  }
  for (int i = item; i < given.summary_count; i += GROUP_SIZE) {
    partial = merge(partial, summaries[i]);
    fold(&total, &partial);
  }
  total = merge(total, partial);
#else
  summary total = scan(x, y, size, first + item, end);
  for (int i = item; i < given.summary_count; i += GROUP_SIZE) total = merge(total, summaries[i]);
#endif

#if GROUP_SIZE > 1
  local summary totals[GROUP_SIZE];
  for (int active = GROUP_SIZE / 2; active > 0; active /= 2) {
    if (item >= active && item < 2 * active) totals[item] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < active) total = merge(total, totals[item + active]);
  }
#endif
  if (item != 0) return;
  if (given.batch.item_work == 1) {
    result_buffer[given.result + BATCH_OFFSET(2, at.item)] = result_of(total);
  } else {
    summaries[at.work] = total;
  }
}
)cl"};

inline constexpr KernelOf<ReduceArguments> kReduceSum{
    {"reduce_sum", {&kSumReduction, &kReduceBody}}};
inline constexpr KernelOf<ReduceArguments> kReduceNorm{
    {"reduce_norm", {&kNormReduction, &kReduceBody}}};
inline constexpr KernelOf<ReduceArguments> kReduceSearch{
    {"reduce_search", {&kSearchReduction, &kReduceBody}}};

}  // namespace clblast::inline v1::detail::kernels
