#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include <clblast/detail/ops/storage/convert.hpp>

// A factor that the product kernels cannot read where it lies is converted into scratch, a panel at
// a time. The cache then still has the panel when it is multiplied.

namespace clblast::inline v1::detail {

/// A, or the transpose of B, so rows x k.
class ConvertedFactor {
 public:
  /// A panel takes at most `room` bytes. With no `format`, the factor is read where it lies.
  ConvertedFactor(const Matrix& factor, std::optional<Format> format, Index room)
      : height(factor.rows) {
    constexpr Index kTile = 256;  // Panels of whole tiles waste no work at their edges.
    if (!format) return;
    panel_ = {
        .row_stride = round_up(factor.cols, kPacketBytes), .in_scratch = true, .format = *format};
    const Index most = std::max<Index>(room / (panel_.row_stride * element_bytes(panel_)), 1);
    most_items = std::max<Index>(most / height, 1);
    if (most >= height) return;
    const Index unit = most > kTile ? kTile : 1;
    height = round_up(ceil_div(height, ceil_div(height, most / unit * unit)), unit);
  }

  void reserve(PlanBuilder& plan, Index items) {
    if (!panel_.in_scratch) return;
    const Index row_bytes = panel_.row_stride * element_bytes(panel_);
    if (row_bytes > plan.scratch_left() / 2) {
      fail(StatusCode::kInsufficientMemoryTemp,
           {"a product needs ", 2 * row_bytes, " bytes of scratch to decode one row of a factor, ",
            "but only ", plan.scratch_left(), " are left under the limit; see set_scratch_limit"});
    }
    panel_.offset = plan.reserve(panel_.format, items * height * panel_.row_stride).offset;
  }

  /// Converts `rows` into the panel, unless that holds them already, and replaces them with it.
  /// They are these items of the factor, from row `first`. Scales that change along k are applied
  /// on the way, and cleared. The panel's rows are padded with zeros.
  void convert(const PlanBuilder& plan, Matrix& rows, Scales& scales, Span items, Index first) {
    if (!panel_.in_scratch) return;
    Matrix panel = panel_;
    panel.rows = rows.rows;
    panel.cols = panel.row_stride;
    panel.batch = {.inner_count = items.count,
                   .inner_stride = height * panel.row_stride / panel.format->block};
    const Scales applied = is_same_along_k(scales) ? Scales{} : std::exchange(scales, {});
    const std::pair corner{items.first, first};
    if (std::exchange(held_, corner) != corner) plan_conversion(plan, {rows, panel, applied});
    rows = cols_of(panel, {0, rows.cols});
  }

  Index height;
  Index most_items = kMaxIndex;

 private:
  Matrix panel_{};
  std::pair<Index, Index> held_{-1, -1};
};

/// Converts each factor that has a format here, and has `multiply` plan the panels' products.
inline void plan_in_panels(PlanBuilder plan, const StorageProduct& problem,
                           std::optional<Format> a_format, std::optional<Format> b_format,
                           Planner<StorageProduct> multiply) {
  // A larger panel fills a GPU better, until it no longer stays in the cache.
  constexpr Index kCachedBytes = 16 << 20;
  constexpr Index kLargeFactor = 24 << 20;  // In elements.
  if (!a_format && !b_format) return multiply(plan, problem);
  const Matrix& c = problem.product.c;
  plan.allow_least_scratch();
  const bool is_large =
      std::max(c.rows, c.cols) > kLargeFactor / problem.product.a.cols && !is_cpu(plan.device());
  const Index room = std::min(plan.scratch_left() / 4, kCachedBytes * (is_large ? 2 : 1));
  ConvertedFactor a(problem.product.a, a_format, room);
  ConvertedFactor b(transpose(problem.product.b), b_format, room);
  const Index count = std::min({item_count(c.batch), a.most_items, b.most_items});
  a.reserve(plan, count);
  b.reserve(plan, count);
  for (const Span items : Spans(item_count(c.batch), count)) {
    const StorageProduct some = some_items(problem, items, item_count(c.batch));
    for (const Span cols : Spans(c.cols, b.height)) {
      for (const Span rows : Spans(c.rows, a.height)) {
        StorageProduct panel = transpose(block_of(some, rows, cols, {0, some.product.a.cols}));
        b.convert(plan, panel.product.a, panel.a_scales, items, cols.first);
        panel = transpose(panel);
        a.convert(plan, panel.product.a, panel.a_scales, items, rows.first);
        multiply(plan, panel);
      }
    }
  }
}

}  // namespace clblast::inline v1::detail
