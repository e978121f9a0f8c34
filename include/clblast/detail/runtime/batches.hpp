#pragma once

#include <memory>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/parts.hpp>
#include <clblast/detail/core/slicing.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

// Checked ways to make a batch. Every element of every item lies in the buffer.

/// A descriptor of the first item, with its `batch`, and what that needs kept alive.
struct BatchParts {
  Matrix first;
  std::shared_ptr<const OffsetList> offsets;
};

/// What a Batch holds.
struct BatchRegion {
  std::shared_ptr<const Memory> owner;
  BatchParts parts;
};

/// Whether the items that lie up to `behind` before the first and `ahead` after it all fit.
constexpr bool items_fit(Matrix first, Index behind, Index ahead, Index capacity) {
  if (behind > first.offset || ahead > capacity - first.offset) return false;
  Matrix last = first;
  first.offset -= behind;
  last.offset += ahead;
  return fits(first, capacity) && fits(last, capacity);
}

inline void check_batchable(const Matrix& view) {
  if (view.structure.storage == Storage::kDense) return;
  fail(StatusCode::kInvalidValue, {"batch: the view must not be a band or packed"});
}

/// `view` may be a strided batch already.
inline Matrix strided_batch(Matrix view, Index count, Index stride) {
  check_batchable(view);
  BatchLayout& batch = view.batch;
  if (count < 0 || saturated_product(count, item_count(batch)) == kMaxIndex) {
    fail(StatusCode::kInvalidBatchCount, {"batch: ", count, " is not a number of items"});
  }
  if (batch.levels == 2 || batch.is_listed) {
    fail(StatusCode::kInvalidValue, {"batch: only a strided batch nests, and only once"});
  }
  const Index given_stride = stride;
  if (count <= 1 || is_empty(view) || item_count(batch) == 0) stride = 0;
  (batch.levels == 0 ? batch.inner_count : batch.outer_count) = count;
  (batch.levels == 0 ? batch.inner_stride : batch.outer_stride) = stride;
  ++batch.levels;

  const Index inner = reach(batch.inner_count, batch.inner_stride);
  const Index outer = reach(batch.outer_count, batch.outer_stride);
  const auto total = [&](bool descends) {
    return saturated_sum((batch.inner_stride < 0) == descends ? inner : 0,
                         (batch.outer_stride < 0) == descends ? outer : 0);
  };
  const Matrix stored = blocks_of(view);
  const Index capacity = view.memory->bytes / element_bytes(stored);
  if (!items_fit(stored, total(true), total(false), capacity)) {
    fail(StatusCode::kInsufficientMemoryA,
         {"batch: ", count, " items, ", given_stride, " apart from offset ", stored.offset,
          ", do not fit in a buffer of ", capacity, " elements"});
  }
  return view;
}

inline Matrix item_of(const BatchParts& parts, Index index) {
  const BatchLayout& batch = parts.first.batch;
  if (index < 0 || index >= item_count(batch)) {
    fail(StatusCode::kInvalidBatchCount,
         {"item: index ", index, " is outside a batch of ", item_count(batch)});
  }
  return item_of(parts.first, index);
}

}  // namespace clblast::inline v1::detail
