#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <clblast/adaptors.hpp>
#include <clblast/detail/api/engine.hpp>
#include <clblast/detail/api/internals.hpp>
#include <clblast/detail/runtime/batches.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/matrix_view.hpp>
#include <clblast/operands.hpp>
#include <clblast/triangle_view.hpp>
#include <clblast/vector_view.hpp>

namespace clblast::inline v1 {

namespace detail {

template <class View>
inline constexpr bool kIsBatchable = false;
template <class T>
inline constexpr bool kIsBatchable<VectorView<T>> = true;
template <class T>
inline constexpr bool kIsBatchable<MatrixView<T>> = true;
template <class T>
inline constexpr bool kIsBatchable<TriangleView<T>> = true;

template <class View>
concept Batchable = kIsBatchable<View>;

template <class Range>
concept IntegerRange =
    std::integral<std::remove_cvref_t<decltype(*std::begin(std::declval<const Range&>()))>>;

}  // namespace detail

/// Views of one shape in one buffer, which a routine works on in one launch. A small value that
/// keeps its memory alive.
template <class View>
class Batch {
 public:
  using value_type = typename View::value_type;
  using element_type = typename View::element_type;

  Batch(const Batch&) = default;
  Batch& operator=(const Batch&) & = default;

  [[nodiscard]] std::int64_t count() const {
    return detail::item_count(internals_.parts.first.batch);
  }

  [[nodiscard]] auto as_const() const {
    return detail::Internals::make<Batch<decltype(item(0).as_const())>>(internals_);
  }

  /// In a nested batch, the inner items count fastest.
  [[nodiscard]] View item(std::int64_t index) const {
    return detail::Internals::make<View>(
        detail::Region{internals_.owner, detail::item_of(internals_.parts, index)});
  }

 private:
  friend detail::Internals;

  Batch(detail::Internals /*key*/, detail::BatchRegion region) : internals_(std::move(region)) {}

  detail::BatchRegion internals_;
};

namespace detail {

template <class View>
Batch<View> strided_batch_of(BatchRegion region, Index count, Index stride) {
  region.parts.first = strided_batch(region.parts.first, count, stride);
  return Internals::make<Batch<View>>(std::move(region));
}

/// Applies an adaptor to every item.
template <class View, class Adaptor>
auto adapt_items(const Batch<View>& items, Adaptor adaptor) {
  BatchRegion region = Internals::of(items);
  const auto adapted = adaptor(Internals::make<View>(Region{region.owner, region.parts.first}));
  region.parts.first = Internals::of(adapted).matrix;
  return Internals::make<Batch<std::remove_const_t<decltype(adapted)>>>(std::move(region));
}

}  // namespace detail

/// `count` views like `first`, each `stride` elements after the one before. The stride may be
/// negative, or zero for an input.
template <detail::Batchable View>
[[nodiscard]] Batch<View> batch(const View& first, std::int64_t count, std::int64_t stride) {
  const detail::Region& region = detail::Internals::of(first);
  return detail::strided_batch_of<View>({region.owner, {region.matrix, nullptr}}, count, stride);
}

/// `count` strided batches like `first`, as one: the sequences of `batch(batch(head, heads, ...),
/// ...)`.
template <class View>
[[nodiscard]] Batch<View> batch(const Batch<View>& first, std::int64_t count, std::int64_t stride) {
  return detail::strided_batch_of<View>(detail::Internals::of(first), count, stride);
}

/// Views like `view`, each that many elements after it. The offsets are copied to the device here,
/// so keep the batch if it is used again.
template <detail::Batchable View,
          detail::IntegerRange Offsets = std::initializer_list<std::int64_t>>
[[nodiscard]] Batch<View> batch(const View& view, const Offsets& offsets) {
  std::vector<std::int64_t> list;
  std::transform(std::begin(offsets), std::end(offsets), std::back_inserter(list), [](auto offset) {
    return std::in_range<std::int64_t>(offset) ? static_cast<std::int64_t>(offset)
                                               : detail::kMaxIndex;
  });
  const detail::Region& region = detail::Internals::of(view);
  return detail::Internals::make<Batch<View>>(
      detail::BatchRegion{region.owner, detail::listed_batch(region.matrix, list)});
}

/// Views like `view`, each `offsets[i] * unit` elements after it. The offsets stay on the device,
/// and each call reads them when it runs. One that would leave the buffer counts as the nearest
/// that does not. Nothing checks that the items of an output are apart, from each other or from
/// inputs. A unit that is a multiple of 16 bytes lets kernels keep their widest loads.
template <detail::Batchable View, VectorOf<std::int64_t> Offsets>
[[nodiscard]] Batch<View> batch(const View& view, const Offsets& offsets, std::int64_t unit = 1) {
  const detail::Region& region = detail::Internals::of(view);
  const VectorView<const std::int64_t> entries = offsets;
  return detail::Internals::make<Batch<View>>(detail::BatchRegion{
      region.owner,
      detail::batch_listed_on_device(region.matrix, detail::Internals::of(entries).matrix, unit)});
}

// The adaptors, for every item.

#define CLBLAST_DETAIL_FOR_EVERY_ITEM(adaptor)                                         \
  template <class View>                                                                \
    requires requires(const View& item) { adaptor(item); }                             \
  [[nodiscard]] auto adaptor(const Batch<View>& items) {                               \
    return detail::adapt_items(items, [](const View& item) { return adaptor(item); }); \
  }

CLBLAST_DETAIL_FOR_EVERY_ITEM(transposed)
CLBLAST_DETAIL_FOR_EVERY_ITEM(conjugated)
CLBLAST_DETAIL_FOR_EVERY_ITEM(adjoint)
CLBLAST_DETAIL_FOR_EVERY_ITEM(upper)
CLBLAST_DETAIL_FOR_EVERY_ITEM(lower)
CLBLAST_DETAIL_FOR_EVERY_ITEM(unit_upper)
CLBLAST_DETAIL_FOR_EVERY_ITEM(unit_lower)

#undef CLBLAST_DETAIL_FOR_EVERY_ITEM

template <class View>
[[nodiscard]] auto as_const(Batch<View> items) {
  return items.as_const();
}

}  // namespace clblast::inline v1
