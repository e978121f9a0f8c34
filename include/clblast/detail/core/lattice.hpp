#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>

#include <clblast/detail/base/integers.hpp>

namespace clblast::inline v1::detail {

/// The integers first + w + k0 stride0 + k1 stride1 + ..., for 0 <= w < width and 0 <= ki < counti.
///
/// The bytes of a strided view are such a set, and so are all differences between the bytes of two
/// views. The views overlap if those differences include zero.
class Lattice {
 public:
  Lattice(Index first, Index width) : first_(first), width_(width) {}

  /// Repeats the set `count` times, `stride` apart. The stride may have any sign.
  void repeat(Index count, Index stride) {
    if (count <= 1) return;
    if (stride < 0) first_ += (count - 1) * stride;
    std::size_t place = axis_count_++;
    for (; place > 0 && axes_[place - 1].stride > magnitude(stride); --place)
      axes_[place] = axes_[place - 1];
    axes_.at(place) = {count, magnitude(stride)};
    merge_axes();
  }

  /// The set of all a - b.
  friend Lattice operator-(Lattice a, const Lattice& b) {
    a.first_ -= b.first_ + b.width_ - 1;
    a.width_ += b.width_ - 1;
    a.merge_axes();
    for (std::size_t i = 0; i < b.axis_count_; ++i) a.repeat(b.axes_[i].count, -b.axes_[i].stride);
    return a;
  }

  [[nodiscard]] Index least() const { return first_; }
  [[nodiscard]] Index greatest() const { return first_ + extent(axis_count_) - 1; }

  /// If the set is runs of `width()` integers at equal distances, that distance; else 0.
  [[nodiscard]] Index period() const { return axis_count_ == 1 ? axes_[0].stride : 0; }
  [[nodiscard]] Index width() const { return width_; }

  /// In general this is a knapsack problem, so the search counts down `steps_left`, and says false
  /// if they run out. A set without gaps has no axes left, and takes no step.
  [[nodiscard]] bool contains(Index value, Index& steps_left) const {
    return has_member(axis_count_, value - first_, steps_left);
  }

 private:
  struct Axis {
    Index count;
    Index stride;
  };

  /// An axis that leaves no gap between repeats of the width, or of the axis below, extends that.
  void merge_axes() {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < axis_count_; ++i) {
      const auto [count, stride] = axes_[i];
      Axis* below = kept > 0 ? &axes_[kept - 1] : nullptr;
      if (stride <= width_) {
        width_ += (count - 1) * stride;
      } else if (below != nullptr && stride % below->stride == 0 &&
                 stride / below->stride <= below->count) {
        below->count += (count - 1) * (stride / below->stride);
      } else {
        axes_[kept++] = axes_[i];
      }
    }
    axis_count_ = kept;
  }

  /// How far the set of the lowest `axes` axes spreads.
  [[nodiscard]] Index extent(std::size_t axes) const {
    Index spread = width_;
    for (std::size_t i = 0; i < axes; ++i) spread += (axes_[i].count - 1) * axes_[i].stride;
    return spread;
  }

  /// Tries each multiple of the largest stride that leaves a remainder within the other axes'
  /// reach.
  // NOLINTNEXTLINE(misc-no-recursion): once for each axis.
  bool has_member(std::size_t axes, Index value, Index& steps_left) const {
    if (value < 0 || value >= extent(axes)) return false;
    if (axes == 0) return true;
    Index divisor = 0;
    for (std::size_t i = 0; i < axes; ++i) divisor = std::gcd(divisor, axes_[i].stride);
    if (value % divisor >= width_) return false;

    const auto [count, stride] = axes_[axes - 1];
    const Index reach = extent(axes - 1);
    for (Index k = std::min(value / stride, count - 1); k >= 0 && value - k * stride < reach; --k) {
      if (--steps_left < 0) return false;
      if (has_member(axes - 1, value - k * stride, steps_left)) return true;
    }
    return false;
  }

  Index first_;
  Index width_;
  std::array<Axis, 8> axes_{};  // By ascending stride. Each of two views has up to four.
  std::size_t axis_count_ = 0;
};

}  // namespace clblast::inline v1::detail
