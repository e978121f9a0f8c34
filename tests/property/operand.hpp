#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <clblast/clblast.hpp>

#include "property/draws.hpp"
#include "property/expected.hpp"
#include "property/types.hpp"
#include "support/placed_matrix.hpp"

namespace test::property {

struct Coefficient;

enum class Batching { kNone, kStrided, kNested, kListed };

/// What a routine asks of an operand. The rest is drawn.
struct OperandSpec {
  const char* name = "";
  Index rows = 1;
  Index cols = 1;
  Pattern pattern{};
  const Type* type = nullptr;              ///< If not the trial's input or output type.
  const Coefficient* scaled_by = nullptr;  ///< Where that is 0, the operand is all Inf or NaN.
  bool is_batch = false;
  bool is_hermitian = false;
  bool stays_finite = false;
  bool is_plain = false;  ///< Contiguous, aligned and not conjugated.
  std::function<void(HostMatrix&, Index item)> edit{};
};

/// A vector, a matrix or a batch of them in a buffer of its own, and what the host knows of both.
struct Operand {
  const char* name;
  const Type* type;
  Arrangement at;
  bool is_conjugated = false;
  Batching batching = Batching::kNone;
  std::vector<Index> item_offsets{0};  ///< From `at.offset`.
  Index inner_count = 1;
  Index inner_stride = 0;
  Index outer_stride = 0;

  cl::Buffer buffer{};
  std::vector<std::byte> bytes{};    ///< The buffer before the call.
  std::vector<HostMatrix> items{};   ///< Before the call; zero where nothing is stored.
  std::vector<Expected> expected{};  ///< After it; none if it must not change.

  [[nodiscard]] Index count() const { return std::ssize(item_offsets); }

  /// An item before the call.
  [[nodiscard]] const HostMatrix& old(Index item = 0) const {
    return items.at(static_cast<std::size_t>(item));
  }

  [[nodiscard]] Factor factor(Index item = 0, Symmetry symmetry = Symmetry::kNone) const {
    return {old(item), at.pattern, symmetry};
  }

  /// Calls `visitor(row, col, offset in bytes)` for the stored elements of an item.
  template <class Visitor>
  void for_stored(Index item, Visitor visitor) const {
    const Index first = item_offsets.at(static_cast<std::size_t>(item));
    for (Index col = 0; col < at.cols; ++col) {
      for (Index row = 0; row < at.rows; ++row) {
        if (!at.pattern.stores(row, col)) continue;
        visitor(row, col, static_cast<std::size_t>(first + at.position(row, col)) * type->bytes);
      }
    }
  }

  [[nodiscard]] Exact conjugate_if_viewed_so(Exact value) const {
    return is_conjugated ? std::conj(value) : value;
  }

  // The library's views of the first item.

  template <class T>
  [[nodiscard]] clblast::MatrixView<T> matrix() const {
    return adapted(clblast::Buffer<T>(buffer).strided_matrix(at.rows, at.cols, at.row_stride,
                                                             at.col_stride, at.offset));
  }

  template <class T>
  [[nodiscard]] clblast::VectorView<T> vector() const {
    return matrix<T>().col(0);
  }

  template <class T>
  [[nodiscard]] clblast::ScalarView<T> scalar() const {
    return matrix<T>().scalar(0, 0);
  }

  template <class T>
  [[nodiscard]] clblast::BandView<T> band() const {
    return adapted(clblast::Buffer<T>(buffer).band_matrix(
        at.rows, at.cols, at.pattern.below, at.pattern.above, at.layout, at.band_pitch, at.offset));
  }

  template <class T>
  [[nodiscard]] clblast::TriangleView<T> triangle() const {
    const Pattern& pattern = at.pattern;
    const auto named = [&](const auto& view) {
      if (pattern.is_lower()) return pattern.is_unit ? unit_lower(view) : lower(view);
      return pattern.is_unit ? unit_upper(view) : upper(view);
    };
    if (pattern.storage == Storage::kDense) return named(matrix<T>());
    if (pattern.storage == Storage::kBand) return named(band<T>());
    const auto half = pattern.is_lower() ? clblast::Triangle::kLower : clblast::Triangle::kUpper;
    return named(
        adapted(clblast::Buffer<T>(buffer).packed_matrix(at.rows, half, at.layout, at.offset)));
  }

  /// The batch that starts with that view, or without `IsBatch` the view itself.
  template <bool IsBatch, class View>
  [[nodiscard]] auto all(const View& first) const {
    if constexpr (IsBatch) {
      if (batching == Batching::kListed) return batch(first, item_offsets);
      const auto inner = batch(first, inner_count, inner_stride);
      return batching == Batching::kNested ? batch(inner, count() / inner_count, outer_stride)
                                           : inner;
    } else {
      return first;
    }
  }

 private:
  template <class View>
  [[nodiscard]] View adapted(const View& view) const {
    if constexpr (clblast::Element<typename View::value_type>) {
      if (is_conjugated) return conjugated(view);
    }
    return view;
  }
};

/// Alpha or beta.
struct Coefficient {
  enum class Source { kHost, kDevice, kDeviceReal, kHostList, kDeviceList };

  Source source = Source::kHost;
  std::vector<Exact> values{};  ///< One, or one for each item.
  const Operand* on_device = nullptr;

  [[nodiscard]] Exact value(Index item = 0) const {
    return values.at(source >= Source::kHostList ? static_cast<std::size_t>(item) : 0);
  }

  template <class S>
  [[nodiscard]] std::vector<S> host_list() const {
    std::vector<S> list;
    for (const Exact& one : values) list.push_back(narrowed<S>(one));
    return list;
  }
};

/// Calls `call(alpha)` with the coefficient as the argument that it stands for.
template <class T, bool IsBatch = false, class Call>
void with(const Coefficient& alpha, Call call) {
  using S = clblast::Scalar<T>;
  using Source = Coefficient::Source;
  if (alpha.source == Source::kHost) call(narrowed<S>(alpha.value()));
  if constexpr (IsBatch) {
    if (alpha.source == Source::kHostList) call(alpha.host_list<S>());
    if (alpha.source == Source::kDeviceList) call(alpha.on_device->vector<S>());
  } else {
    if (alpha.source == Source::kDevice) call(alpha.on_device->scalar<S>());
    if (alpha.source == Source::kDeviceReal) call(alpha.on_device->scalar<clblast::Real<T>>());
  }
}

/// Calls `call(alpha, beta)`. Those of a batch have one source, which spares the compiler.
template <class T, bool IsBatch = false, class BetaType = T, class Call>
void with(const Coefficient& alpha, const Coefficient& beta, Call call) {
  using S = clblast::Scalar<T>;
  if constexpr (!IsBatch) {
    with<T>(alpha,
            [&](const auto& a) { with<BetaType>(beta, [&](const auto& b) { call(a, b); }); });
  } else if (alpha.source == Coefficient::Source::kHost) {
    call(narrowed<S>(alpha.value()), narrowed<S>(beta.value()));
  } else if (alpha.source == Coefficient::Source::kHostList) {
    call(alpha.host_list<S>(), beta.host_list<S>());
  } else {
    call(alpha.on_device->vector<S>(), beta.on_device->vector<S>());
  }
}

}  // namespace test::property
