#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/core/overlap.hpp>
#include <clblast/detail/runtime/batches.hpp>
#include <clblast/detail/runtime/calls.hpp>

namespace clblast::inline v1::detail {

CLBLAST_DETAIL_ENTRY BatchParts listed_batch(Matrix view, const std::vector<Index>& offsets) {
  check_batchable(view);
  view.batch = {.levels = 1, .inner_count = static_cast<Index>(offsets.size()), .is_listed = true};
  if (offsets.empty() || is_empty(view)) return {view, nullptr};

  const Matrix stored = blocks_of(view);
  const Index capacity = view.memory->bytes / element_bytes(stored);
  for (const Index offset : offsets) {
    if (items_fit(stored, offset < 0 ? magnitude(offset) : 0, std::max<Index>(offset, 0), capacity))
      continue;
    fail(StatusCode::kInsufficientMemoryA,
         {"batch: the item at offset ", offset, " from ", stored.offset,
          " does not fit in a buffer of ", capacity, " elements"});
  }

  auto list = std::make_shared<OffsetList>();
  for (const Index offset : offsets) {
    list->in_order.push_back(offset - offsets.front());
    view.batch.inner_stride = std::gcd(view.batch.inner_stride, list->in_order.back());
  }
  view.offset += offsets.front() * view.format->block;
  list->on_device =
      create_buffer("batch", view.memory->context, CL_MEM_READ_ONLY,
                    std::ssize(offsets) * Index{sizeof(Index)}, list->in_order.data());

  list->ascending = list->in_order;
  std::sort(list->ascending.begin(), list->ascending.end());
  list->items_overlap = OverlapSearch().finds_overlap_among(blocks_of(view), list->ascending);
  view.batch.list = list.get();
  return {view, std::move(list)};
}

CLBLAST_DETAIL_ENTRY BatchParts batch_listed_on_device(Matrix view, const Matrix& offsets,
                                                       Index unit) {
  check_batchable(view);
  if (unit < 1)
    fail(StatusCode::kInvalidValue, {"batch: the unit is ", unit, ", and not positive"});
  if (offsets.rows > 1 && offsets.row_stride != 1) {
    fail(StatusCode::kInvalidValue,
         {"batch: offsets on the device must have a stride of 1, and not ", offsets.row_stride});
  }
  view.batch = {.levels = 1, .inner_count = offsets.rows, .is_listed = true};
  if (offsets.rows == 0 || is_empty(view)) return {view, nullptr};
  if (offsets.memory->context != view.memory->context || !offsets.memory->kernels_may_read) {
    fail(StatusCode::kInvalidValue,
         {"batch: the offsets must be in a readable buffer of the view's OpenCL context"});
  }

  const Matrix stored = blocks_of(view);
  const auto [behind, ahead] = reach_of(stored);
  const Index first = stored.offset - behind;
  const Index last = stored.offset + ahead;
  auto list = std::make_shared<OffsetList>();
  list->on_device = cl::Buffer(offsets.memory->handle, /*retainObject=*/true);
  list->first_entry = offsets.offset;
  list->least = -(first / unit);
  list->most = (view.memory->bytes / element_bytes(stored) - 1 - last) / unit;
  list->unit = unit;
  // A unit that is larger than the buffer leaves only the view itself, and must not overflow.
  view.batch.inner_stride = std::min(unit, view.memory->bytes);
  view.batch.list = list.get();
  return {view, std::move(list)};
}

}  // namespace clblast::inline v1::detail
