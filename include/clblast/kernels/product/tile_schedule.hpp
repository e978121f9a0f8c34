#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/nvidia/intrinsics.hpp>
#include <clblast/kernels/product/product.hpp>

namespace clblast::inline v1::detail::kernels {

/// A launch's work is `whole_tiles` tiles, and then `split_tiles` more, each in `slices` slices of
/// k. Tiles count through the whole batch. Slice 0 of every split tile comes first, so that
/// work-groups which run together read the same k of the factors.
CLBLAST_DETAIL_STRUCT(TileSchedule,
    // Otherwise all tiles are whole, and any split of k is the second dimension of the grid.
    Constant combines;
    Long whole_tiles, split_tiles, slices;
    Long fan_in;  // How many slices' sums are added in one step.
    Global<"uchar*", Long> partial_sums;
    Global<"uint*", Long> counters;
);

/// Which tile a work-group computes, and over which k.
inline constexpr Piece kTileSchedule{"tile_schedule", {&kProduct}, R"cl(
typedef struct {
  long tile, depth;
  int slice, split_tile;  // The last counts among the split tiles, and is -1 for a whole one.
} tile_share;

INLINE tile_share share_of(tile_schedule s, product_arguments given, long work) {
#if COMBINES
  if (work < s.whole_tiles) return (tile_share){work, given.depth, 0, -1};
  const uint rest = work - s.whole_tiles, tiles = s.split_tiles;
  return (tile_share){s.whole_tiles + rest % tiles, given.slice_depth, rest / tiles, rest % tiles};
#else
  return (tile_share){work, given.slice_depth, get_group_id(1), -1};
#endif
}

#define TILE_SHARE(work) share_of(given.schedule, given.product, work)
#define PRODUCT_SHARE(item, share) PRODUCT_PART(item, share.slice, share.depth)
)cl"};

/// Adds up the slices of a split tile within the launch. Each work-item stores its sums and counts
/// itself in. The last to arrive adds them all, in the order of k, so the result does not depend on
/// which one that is, and no work-group ever waits for another. Many slices are added in a tree.
///
/// An earlier piece defines a work-item's sums as SUM_COUNT of the type SUM_TYPE, which move to and
/// from memory as SUM_VECTOR, and how many work-items of a work-group have such sums,
/// SUMMING_ITEMS. TEAM_SIZE neighbours share a counter, through `team_is_last`.
inline constexpr Piece kCombineSlices{"combine_slices", {&kTileSchedule}, R"cl(
#if COMBINES
#define SUMS_IN_VECTOR ((int)(sizeof(SUM_VECTOR) / sizeof(SUM_TYPE)))
#define SUM_VECTORS (SUM_COUNT / SUMS_IN_VECTOR)
typedef union { SUM_VECTOR all; SUM_TYPE at[SUMS_IN_VECTOR]; } sum_vector;

// A work-item with few sums loads several slices at once, to hide the latency of the cache.
#define SLICES_IN_FLIGHT GREATER(8 / SUM_VECTORS, 1)

INLINE void store_sums(global SUM_VECTOR* to, const SUM_TYPE* sums) {
  GPU_UNROLL for (int v = 0; v < SUM_VECTORS; ++v) {
    sum_vector some;
    UNROLL for (int e = 0; e < SUMS_IN_VECTOR; ++e) some.at[e] = sums[v * SUMS_IN_VECTOR + e];
    to[v * SUMMING_ITEMS] = some.all;
  }
}

// sums += those of `count` slices, `pitch` apart, but for the one that is `skipped`.
INLINE void add_slices(SUM_TYPE* sums, global const SUM_VECTOR* from, long pitch, int count,
                       int skipped) {
  NO_UNROLL for (int first = 0; first < count; first += SLICES_IN_FLIGHT) {
    GPU_UNROLL for (int slice = 0; slice < SLICES_IN_FLIGHT; ++slice, from += pitch) {
      const bool is_wanted = first + slice < count && first + slice != skipped;
      if (SLICES_IN_FLIGHT == 1 && !is_wanted) continue;
      GPU_UNROLL for (int v = 0; v < SUM_VECTORS; ++v) {
        const sum_vector terms = {is_wanted ? from[v * SUMMING_ITEMS] : -(SUM_VECTOR)0};
        UNROLL for (int e = 0; e < SUMS_IN_VECTOR; ++e) sums[v * SUMS_IN_VECTOR + e] += terms.at[e];
      }
    }
  }
}

// Returns whether `sums` now holds the whole tile's, which this work-item must then store in C.
INLINE bool combine_slices(SUM_TYPE* sums, tile_schedule s, tile_share share,
                           global uchar* scratch, global uint* counters) {
  const uint item = get_local_id(0), fan_in = s.fan_in, teams = SUMMING_ITEMS / TEAM_SIZE;
  global SUM_VECTOR* stored = (global SUM_VECTOR*)(scratch + s.partial_sums) +
                              (long)share.split_tile * (SUM_VECTORS * SUMMING_ITEMS) + item;
  counters += share.split_tile * teams + item / TEAM_SIZE;
  // A node of the tree keeps its sums in the place of its first slice.
  long pitch = s.split_tiles * (SUM_VECTORS * SUMMING_ITEMS);
  uint node = share.slice, nodes = s.slices;
  do {
    const uint parent = node / fan_in, place = node % fan_in;
    const uint siblings = min(fan_in, nodes - (node - place));
    store_sums(stored + node * pitch, sums);
    if (!team_is_last(counters + parent * s.split_tiles * teams, siblings)) return false;

    // Since a + b = b + a, the first two can start from their own sums. The others start from -0,
    // which changes no number that it is added to.
    GPU_UNROLL for (int i = 0; i < SUM_COUNT; ++i) sums[i] = place < 2 ? sums[i] : -(SUM_TYPE)0;
    add_slices(sums, stored + (node - place) * pitch, pitch, siblings, place < 2 ? place : -1);
    node = parent;
    nodes = (nodes + fan_in - 1) / fan_in;
    pitch *= fan_in;
    counters += nodes * s.split_tiles * teams;
  } while (nodes > 1);
  return true;
}

#define COMBINE_SLICES(sums, share) \
  combine_slices(sums, given.schedule, share, partial_sums_buffer, counters_buffer)
#endif
)cl"};

/// OpenCL 1.2 cannot order memory between work-groups, so only drivers that are known to can
/// combine.
inline constexpr Piece kLastArrival{"last_arrival", {&kNvidiaIntrinsics}, R"cl(
#if COMBINES
// Counts the caller in. The last of `count` leaves the counter at zero, and sees all that the
// others wrote before they arrived.
INLINE bool is_last_to_arrive(global uint* counter, uint count) {
#if HAS_NVIDIA_INTRINSICS
  const uint earlier = nvidia_ordered_increment(counter, count - 1);
#else  // This is enough on a CPU, where the tests run it.
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  const uint earlier = atomic_inc(counter);
  if (earlier == count - 1) atomic_xchg(counter, 0);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
  return earlier == count - 1;
}
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
