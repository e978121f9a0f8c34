#pragma once

#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/basics.hpp>

namespace clblast::inline v1::detail::kernels {

/// See `item_rule`. Unless `inner_count` is positive, the items' offsets are in the operand's
/// table.
CLBLAST_DETAIL_STRUCT(ItemOffsets, Long inner_count, inner_stride, outer_stride, first_item;);

constexpr ItemOffsets place_of(As<ItemOffsets>, const BatchLayout& batch) {
  const auto [count, inner, outer, first] = item_rule(batch);
  return {.inner_count = count, .inner_stride = inner, .outer_stride = outer, .first_item = first};
}

CLBLAST_DETAIL_STRUCT(Batching,
    Constant batched;  // Otherwise there is one item.
    Long count;
    Long item_work;    // How many of the launch's work-groups, or work-items, each item takes.
    Global<"const long*", ItemOffsets> operand_0, operand_1, operand_2;
);

/// For a kernel with up to three operands that may be batches. The last has all the items. The
/// kernel's `BATCH_OFFSET(operand, item)` numbers them 0, 1 and 2, in this order.
inline Batching batching_of(Index item_work, const Matrix& first, const Matrix& second,
                            const Matrix& last) {
  const bool batched = is_batch(first) || is_batch(second) || is_batch(last);
  return {.batched = batched,
          .count = item_count(last.batch),
          .item_work = item_work,
          .operand_0 = {first.batch, batched},
          .operand_1 = {second.batch, batched},
          .operand_2 = {last.batch, batched}};
}

/// Where an item of a batch starts, from the four numbers of `item_rule`.
inline constexpr Piece kItemRule{"item_rule", {&kBasics}, R"cl(
typedef struct { long inner_count, inner_stride, outer_stride, first_item; } item_rule;

// Most batches have one level, and are spared the division, which counts in a small product.
INLINE long strided_offset(item_rule rule, long item) {
  item += rule.first_item;
  if (item < rule.inner_count) return item * rule.inner_stride;
  const long outer = quotient_of(item, rule.inner_count);
  return (item - outer * rule.inner_count) * rule.inner_stride + outer * rule.outer_stride;
}

// The entry is clamped, so that no value leads outside the buffer.
INLINE long listed_offset(item_rule rule, global const long* table, long item) {
  const long least = rule.outer_stride, most = -rule.inner_count, unit = rule.inner_stride;
  return clamp(table[rule.first_item + item], least, most) * unit;
}
)cl"};

/// How a launch shares out the items of a batch, and finds each item's operands.
inline constexpr Piece kBatch{"batch", {&kItemRule}, R"cl(
typedef struct {
  long item;
  index_t work;  // Counted within the item.
} batch_place;

INLINE batch_place place_in_batch(batching batch, long work) {
  const long item = !BATCHED ? 0 : batch.item_work == 1 ? work : quotient_of(work, batch.item_work);
  return (batch_place){item, (index_t)(work - item * batch.item_work)};
}

INLINE long batch_offset(item_offsets layout, global const long* table, long item) {
  const item_rule rule = {layout.inner_count, layout.inner_stride, layout.outer_stride,
                          layout.first_item};
  return rule.inner_count <= 0 ? listed_offset(rule, table, item) : strided_offset(rule, item);
}

#if BATCHED
#define BATCH_OFFSET(operand, item) \
  batch_offset(given.batch.operand_##operand, operand_##operand##_buffer, item)
#else
#define BATCH_OFFSET(operand, item) 0
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
