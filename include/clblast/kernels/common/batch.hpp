#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/basics.hpp>

namespace clblast::inline v1::detail::kernels {

/// How a launch shares out the items of a batch, and finds each item's operands.
///
/// BATCHED   else there is one item
inline constexpr Piece kBatch{"batch", {&kBasics}, R"cl(
// With no `inner_count`, the operand's table has the offsets.
typedef struct { long inner_count, inner_stride, outer_stride, first_item; } batch_layout;

// Each item takes `item_work` groups, or work-items, of the launch.
typedef struct {
  long count, item_work;
  batch_layout operands[3];
} batching;

typedef struct {
  long item;
  index_t work;  // Counted within the item.
} batch_place;

// Dividing in 64 bits is several times slower.
INLINE long quotient_of(ulong a, ulong b) { return (a | b) >> 32 ? a / b : (uint)a / (uint)b; }

INLINE batch_place place_in_batch(batching batch, long work) {
  const long item = BATCHED ? quotient_of(work, batch.item_work) : 0;
  return (batch_place){item, (index_t)(work - item * batch.item_work)};
}

INLINE long batch_offset(batch_layout layout, global const long* table, long item) {
  item += layout.first_item;
  if (layout.inner_count == 0) return table[item];
  const long outer = quotient_of(item, layout.inner_count);
  return (item - outer * layout.inner_count) * layout.inner_stride + outer * layout.outer_stride;
}

#if BATCHED
#define BATCH_TABLES \
  global const long* table_0, global const long* table_1, global const long* table_2,
#define BATCH_OFFSET(operand, item) \
  batch_offset(given.batch.operands[operand], table_##operand, item)
#else
#define BATCH_TABLES
#define BATCH_OFFSET(operand, item) 0
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
