#pragma once

#include <algorithm>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/families.hpp>
#include <clblast/detail/core/launch.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/ops/columns.hpp>
#include <clblast/detail/runtime/profiles/tuning.hpp>
#include <clblast/kernels/common/long_sums.hpp>

namespace clblast::inline v1::detail {

/// A product as the kernels see it: the sums to take over a column-major matrix.
struct MatvecSums {
  Matrix stored;
  bool of_rows = false;
  bool of_columns = false;
  Index count = 1;  ///< How many items the batch has.
};

enum class MatvecKernel { kDirect, kAcross, kDown };

struct MatvecVariant {
  MatvecKernel kernel = MatvecKernel::kDirect;
  Index group_size = 1;
  Index items_down = 1;
  Index item_cols = 1;
  Index tile_chunks = 1;  ///< How many chunks of row sums local memory has room for.
  Tiling grid{};
  bool is_tuned = false;
};

/// How many vectors of partial sums the tiles make.
constexpr Index slot_count(const MatvecSums& sums, const Tiling& grid) {
  return (sums.of_rows ? grid.row_slots : 0) + (sums.of_columns ? grid.col_slots : 0);
}

constexpr Index local_bytes(const MatvecSums& sums, const MatvecVariant& variant, Index chunk) {
  const Index item_sums = variant.kernel == MatvecKernel::kAcross ? chunk : variant.item_cols;
  return (variant.group_size * item_sums + variant.tile_chunks * chunk) *
         accumulator_bytes(sums.stored.format);
}

/// The parameters that a profile may set.
struct MatvecShape {
  int group_size = 1;  ///< On a CPU it is always 1.
  int item_cols = 1;
  int groups_per_unit = 1;  ///< How many work-groups to aim for on each compute unit.
};

/// More work-groups than a GPU holds at once would end in a thin last wave.
constexpr MatvecShape default_matvec_shape(Format format, ShapeClass sums,
                                           const DeviceFacts& device) {
  if (is_cpu(device)) return {1, is_complex(format) ? 4 : 8, 1};
  const FamilyDefaults& family = defaults_of(device);
  const bool is_symmetric = sums == ShapeClass::kSymmetric;
  const bool takes_most_cols = is_symmetric
                                   ? !needs_fp64(format)
                                   : sums == ShapeClass::kPlain && accumulator_bytes(format) == 4;
  return {is_symmetric ? 64 : family.group_size, takes_most_cols ? family.matvec_cols : 4,
          family.groups_per_unit};
}

constexpr ShapeClass matvec_class(const MatvecSums& sums) {
  if (sums.of_rows && sums.of_columns) return ShapeClass::kSymmetric;
  return sums.of_rows ? ShapeClass::kPlain : ShapeClass::kTransposed;
}

/// Chooses tiles for one product.
class MatvecTiler {
 public:
  /// `most_slots` is how many vectors of partial sums there is room for.
  MatvecTiler(const MatvecSums& sums, const DeviceFacts& device, MatvecShape shape,
              Index most_slots)
      : sums_(sums),
        a_(sums.stored),
        device_(device),
        shape_(shape),
        chunk_(column_chunk(sums.stored.format, device_)),
        most_slots_(most_slots) {}

  [[nodiscard]] MatvecVariant choose() const {
    if (is_cpu(device_)) return for_cpu();
    if (sums_.of_rows && sums_.of_columns) return for_gpu_both_ways();
    return sums_.of_rows ? for_gpu_rows() : for_gpu_columns();
  }

 private:
  [[nodiscard]] Index wanted_groups() const {
    return ceil_div(device_.compute_units * shape_.groups_per_unit, sums_.count);
  }

  [[nodiscard]] Index group_size() const { return largest_group(device_, shape_.group_size); }

  /// A tile that gives both kinds of sum does not fold them, so its rows must be short.
  [[nodiscard]] Index widest_symmetric_tile() const {
    return diagonal_count(a_) > kernels::kLongestRun ? kernels::kLongestRun : kMaxIndex;
  }

  /// The grid has `strips` rows or columns of tiles, each `width` wide. This gives the length of
  /// the tiles along such a strip, in whole steps. The strip is `size` long, and has elements in
  /// `reach` of that. Splitting it takes a second launch, so the parts must be large enough to pay
  /// for one.
  [[nodiscard]] Index tile_length(Index strips, Index width, Index reach, Index size,
                                  Index step) const {
    const Index least_bytes = is_cpu(device_) ? 1 << 17 : 1 << 16;
    const Index worthwhile = width * reach * element_bytes(a_) / least_bytes;
    const Index parts =
        worthwhile < 8 ? 1 : std::min({wanted_groups() / strips, worthwhile, most_slots_});
    return round_up(parts <= 1 ? size : ceil_div(reach, parts), step);
  }

  [[nodiscard]] Tiling tiles_of_height(Index rows, Index col_step) const {
    return tiling_of(
        a_, rows,
        tile_length(ceil_div(a_.rows, rows), rows, row_reach(a_, rows), a_.cols, col_step));
  }

  [[nodiscard]] Tiling tiles_of_width(Index cols, Index row_step) const {
    return tiling_of(
        a_, tile_length(ceil_div(a_.cols, cols), cols, column_reach(a_, cols), a_.rows, row_step),
        cols);
  }

  [[nodiscard]] MatvecVariant for_cpu() const {
    constexpr Index kRowSumBytes = 16384;  // Half of a first-level cache.
    const Index cores = wanted_groups();
    MatvecVariant variant{.kernel = MatvecKernel::kDown, .item_cols = shape_.item_cols};
    const auto strip_width = [&](Index strips) {
      return round_up(ceil_div(a_.cols, strips), variant.item_cols);
    };
    if (!sums_.of_rows) {
      variant.grid = tiles_of_width(strip_width(8 * cores), chunk_);
      return variant;
    }

    // Each core gets two strips of tiles, a long and a short one, which evens out a triangle.
    const Index most_rows = kRowSumBytes / accumulator_bytes(a_.format);
    variant.tile_chunks = most_rows / chunk_;
    if (sums_.of_columns) {
      const Index cols = std::clamp<Index>(strip_width(2 * cores), 64, widest_symmetric_tile());
      variant.grid = tiling_of(a_, most_rows, cols);
      return variant;
    }
    // Cores share out the rows as long as each still reads whole pages of a column.
    const Index shares = diagonal_count(a_) < a_.rows + a_.cols - 1 ? 2 * cores : cores;
    const Index pages = a_.rows * element_bytes(a_) / 4096;
    const Index strips = std::max(ceil_div(a_.rows, most_rows), std::min(shares, pages));
    variant.grid = tiles_of_height(round_up(ceil_div(a_.rows, strips), chunk_), variant.item_cols);
    return variant;
  }

  /// Tiles are as tall as leaves enough of them, and at least a cache line.
  [[nodiscard]] MatvecVariant for_gpu_rows() const {
    MatvecVariant variant{
        .kernel = MatvecKernel::kAcross, .group_size = group_size(), .item_cols = shape_.item_cols};
    const Index chunks = ceil_div(column_reach(a_, variant.item_cols), chunk_);
    const Index height =
        std::max<Index>(floor_power_of_two(ceil_div(a_.rows, chunk_) / wanted_groups()), 8);
    variant.items_down = std::min({height, ceil_power_of_two(chunks), variant.group_size});
    variant.grid = tiles_of_height(variant.items_down * chunk_,
                                   variant.group_size / variant.items_down * variant.item_cols);
    return variant;
  }

  /// A work-item takes at least two steps down a column, where that still leaves cache lines whole.
  [[nodiscard]] MatvecVariant for_gpu_columns() const {
    MatvecVariant variant{
        .kernel = MatvecKernel::kDown, .group_size = group_size(), .item_cols = shape_.item_cols};
    const Index chunks = ceil_power_of_two(ceil_div(column_reach(a_, variant.item_cols), chunk_));
    variant.items_down = std::min(chunks > 8 ? chunks / 2 : chunks, variant.group_size);
    variant.grid = tiles_of_width(variant.group_size / variant.items_down * variant.item_cols,
                                  variant.items_down * chunk_);
    return variant;
  }

  /// Smaller tiles fill the device and follow a band, and wider ones need less scratch.
  [[nodiscard]] MatvecVariant for_gpu_both_ways() const {
    constexpr Index kMostSteps = 4;
    const Index items = group_size();
    MatvecVariant variant{.kernel = MatvecKernel::kDown,
                          .group_size = items,
                          .items_down = items,
                          .item_cols = shape_.item_cols,
                          .tile_chunks = kMostSteps * items};
    const Index step = items * chunk_;
    Tiling& grid = variant.grid;
    grid = tiling_of(a_, std::min(kMostSteps * step, round_up(diagonal_count(a_), step)), 64);
    while (grid.cols > 16 && ceil_div(a_.cols, grid.cols) * grid.col_slots < 3 * wanted_groups())
      grid = tiling_of(a_, round_up(grid.rows / 2, step), grid.cols / 2);
    while (grid.cols < std::min(a_.cols, widest_symmetric_tile()) &&
           slot_count(sums_, grid) > most_slots_)
      grid = tiling_of(a_, grid.rows, 2 * grid.cols);
    return variant;
  }

  const MatvecSums& sums_;
  const Matrix& a_;
  const DeviceFacts& device_;
  MatvecShape shape_;
  Index chunk_;
  Index most_slots_;
};

/// Gives the direct kernel if the device or scratch has no room for tiles of that shape.
inline MatvecVariant fit_matvec(const MatvecSums& sums, const DeviceFacts& device,
                                MatvecShape shape, Index most_slots) {
  // A band's tiles may take one slot more than they were cut for.
  for (const Index slots_to_cut : {most_slots, most_slots - 1}) {
    const MatvecVariant variant = MatvecTiler(sums, device, shape, slots_to_cut).choose();
    if (slot_count(sums, variant.grid) <= std::max<Index>(most_slots, 1) &&
        local_bytes(sums, variant, column_chunk(sums.stored.format, device)) <=
            device.local_bytes) {
      return variant;
    }
  }
  return {};
}

/// The direct kernel takes short sums, and all of them under a limit on loops.
inline MatvecVariant choose_matvec(const MatvecSums& sums, const Target& target, Index most_slots) {
  constexpr Index kLeastTunedSize = 512;
  const DeviceFacts& device = target.device;
  const Matrix& a = sums.stored;
  const bool on_cpu = is_cpu(device);
  if (device.loop_limit > 0 || diagonal_count(a) <= (on_cpu ? 16 : 40) ||
      (sums.of_rows ? a.cols : a.rows) < (on_cpu ? 8 : 16))
    return {};

  const ShapeClass kind = matvec_class(sums);
  const Parameters* given = tuned(target, TunedKernel::kMatvec, sums.stored.format, kind);
  if (given != nullptr && std::min({a.rows, a.cols, diagonal_count(a)}) >= kLeastTunedSize) {
    MatvecVariant variant =
        fit_matvec(sums, device, {(*given)[0], (*given)[1], (*given)[2]}, most_slots);
    variant.is_tuned = true;
    if (variant.kernel != MatvecKernel::kDirect) return variant;
  }
  return fit_matvec(sums, device, default_matvec_shape(sums.stored.format, kind, device),
                    most_slots);
}

}  // namespace clblast::inline v1::detail
