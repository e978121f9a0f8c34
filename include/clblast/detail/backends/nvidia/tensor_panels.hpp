#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include <clblast/detail/backends/gemm_slices.hpp>
#include <clblast/detail/backends/nvidia/gemm_tensor.hpp>
#include <clblast/detail/backends/nvidia/tensor_pack.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_problem.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/core/structure.hpp>
#include <clblast/detail/core/target.hpp>

namespace clblast::inline v1::detail {

// A product on tensor cores, in panels so small that scratch holds the factors that need packing.

struct PanelSize {
  Index items = 0;
  std::array<Index, 2> lines{};  ///< Of A and of B.
  Index depth = 0;
  std::array<Index, 2> packed_bytes{};  ///< 0 for a factor that is read where it lies.
  Index sums_bytes = 0;                 ///< Where sums that C cannot hold wait for the next k.
};

/// Halves what takes most scratch until a panel takes no more than `room`. Nothing if none does.
inline std::optional<PanelSize> fit_panel(const GemmProblem& problem, const TensorShape& shape,
                                          Index room) {
  constexpr Index kLeast = 256;  // A multiple of every tile's sides.
  const TensorFactors factors = factors_of(problem);
  const bool c_holds_sums = !is_16_bit(problem.output) && problem.c.memory->kernels_may_read;
  PanelSize size{item_count(problem.c.batch), {problem.c.rows, problem.c.cols}, problem.a.cols};
  std::array<Index, 2>& lines = size.lines;
  for (;;) {
    for (std::size_t i = 0; i < factors.size(); ++i) {
      size.packed_bytes[i] =
          packed_bytes(factors[i], problem.input, shape, lines[i], size.depth, size.items);
    }
    if (!c_holds_sums && size.depth < problem.a.cols) {
      size.sums_bytes = round_up(size.items * lines[0] * lines[1] * compute_bytes(problem.input),
                                 kPackedLineBytes);
    }
    const Index factor_bytes = saturated_sum(size.packed_bytes[0], size.packed_bytes[1]);
    if (factor_bytes <= room - size.sums_bytes) return size;

    const bool sums_take_most = size.sums_bytes > factor_bytes;
    const std::array<Index, 2>& weights = sums_take_most ? lines : size.packed_bytes;
    const std::size_t larger = weights[1] > weights[0] ? 1 : 0;
    if (size.items > 1 && (sums_take_most || !is_shared(factors[larger].matrix.batch))) {
      size.items = ceil_div(size.items, 2);
      continue;
    }
    // Cutting k packs nothing twice, but passes over the sums again.
    Index& side = lines[larger];
    const bool is_deep = c_holds_sums ? size.depth > side / 4 : size.depth / 32 > side;
    Index& cut =
        !sums_take_most && size.depth > kLeast && (is_deep || side <= kLeast) ? size.depth : side;
    if (cut <= kLeast) return std::nullopt;
    cut = round_up(ceil_div(cut, 2), kLeast);
    if (problem.c.structure.is_triangle) lines[0] = lines[1] = side;
  }
}

/// Plans panels one after another. Scratch holds their sums, then A, then B.
class PanelPlanner {
 public:
  PanelPlanner(const GemmVariant& variant, const PanelSize& size, const Target& target)
      : variant_(variant), size_(size), target_(target) {}

  /// Adds a block of C, for all items of `problem`. False if the device cannot do it.
  bool add_block(const GemmProblem& problem, Span rows, Span cols) {
    const Index k = problem.a.cols;
    const Index packed_end = size_.sums_bytes + size_.packed_bytes[0] + size_.packed_bytes[1];
    const TensorFactors factors = factors_of(problem);
    GemmProblem panel;
    for (Index first_k = 0; first_k < k; first_k += size_.depth) {
      const Span depth{first_k, std::min(size_.depth, k - first_k)};
      panel = block_of(problem, rows, cols, depth);
      GemmProblem product = size_.sums_bytes > 0 ? into_partial_sums(panel, 1, target_) : panel;
      if (first_k > 0) product.beta = {1.0};
      if (first_k + depth.count < k) product.epilogue = {};
      if (size_.packed_bytes[0] > 0) {
        product.a = pack(0, factors[0], problem, rows, depth, product.a.structure);
      }
      if (size_.packed_bytes[1] > 0) {
        product.b =
            transpose(pack(1, factors[1], problem, cols, depth, transpose(product.b).structure));
      }
      // A triangle's form stays, so that tiles of its zeros are skipped.
      if (product.a_form != Form::kTriangular) product.a_form = Form::kPlain;
      if (product.b_form != Form::kTriangular) product.b_form = Form::kPlain;
      product.convolution = nullptr;
      product.input = factor_type(variant_.tensor, problem.input);

      const std::optional<Plan> step =
          plan_tensor_product(product, variant_, without_scratch(target_, packed_end));
      if (!step) return false;
      append(plan_, *step);
    }
    if (size_.sums_bytes > 0) plan_.launches.push_back(combine_launch(panel, 1, target_));
    plan_.scratch_bytes = std::max(plan_.scratch_bytes, target_.scratch_offset + packed_end);
    return true;
  }

  Plan take_plan() { return std::move(plan_); }

 private:
  /// Where the block lies in scratch, after packing it unless it is still there.
  Matrix pack(std::size_t which, const TensorFactor& factor, const GemmProblem& problem, Span lines,
              Span depth, const Structure& structure) {
    const TensorShape& shape = variant_.tensor;
    Matrix packed = packed_block(factor, problem.input, shape, lines.count, depth.count,
                                 item_count(problem.c.batch));
    const Index start = size_.sums_bytes + (which == 0 ? 0 : size_.packed_bytes[0]);
    packed.offset =
        (target_.scratch_offset + start) / element_bytes(factor_type(shape, problem.input));
    const BatchLayout& batch = factor.matrix.batch;
    if (is_shared(batch)) packed.batch = {};

    const Index first_item = batch.window && !is_shared(batch) ? batch.window->first : 0;
    const std::array corner{first_item, lines.first, depth.first};
    if (held_[which] != corner)
      plan_.launches.push_back(
          pack_launch(factor, problem, shape, lines.first, depth.first, packed));
    held_[which] = corner;
    if (factor.form == Form::kTriangular) packed.structure = structure;
    return packed;
  }

  const GemmVariant& variant_;
  const PanelSize& size_;
  const Target& target_;
  Plan plan_;
  std::array<std::array<Index, 3>, 2> held_{{{-1}, {-1}}};  // The corner of each packed block.
};

/// Nothing if the variant needs more of the device or more scratch than the target has, or more
/// than `most_panels`.
inline std::optional<Plan> plan_panels(const GemmProblem& problem, const GemmVariant& variant,
                                       const Target& target, double most_panels) {
  if (!can_run(variant.tensor, problem, target)) return std::nullopt;
  const TensorFactors factors = factors_of(problem);
  const auto is_ready = [&](const TensorFactor& factor) {
    return packing_reason(factor, problem.input, variant.tensor) == nullptr;
  };
  if (is_ready(factors[0]) && is_ready(factors[1]))
    return plan_tensor_product(problem, variant, target);

  const Index product_bytes =
      round_up(partial_sum_bytes(problem, variant.slices), kScratchAlignment) +
      round_up(map_bytes(variant.tensor, variant.slices, target.device), kScratchAlignment);
  const Index room =
      std::min(target.scratch_bytes, kMappedBytes / 2) / kScratchAlignment * kScratchAlignment;
  const std::optional<PanelSize> size = fit_panel(problem, variant.tensor, room - product_bytes);
  if (!size) return std::nullopt;
  const Matrix& c = problem.c;
  const auto [height, width] = size->lines;
  const Index count = item_count(c.batch);
  const Index blocks =
      ceil_div(count, size->items) * ceil_div(c.rows, height) * ceil_div(c.cols, width);
  if (as_double(blocks) * as_double(ceil_div(problem.a.cols, size->depth)) > most_panels)
    return std::nullopt;

  PanelPlanner planner(variant, *size, target);
  for (Index item = 0; item < count; item += size->items) {
    const GemmProblem items = size->items == count
                                  ? problem
                                  : items_of(problem, {item, std::min(size->items, count - item)});
    for (Index col = 0; col < c.cols; col += width) {
      for (Index row = 0; row < c.rows; row += height) {
        if (!stores_block(c, row, col)) continue;
        if (!planner.add_block(items, {row, std::min(height, c.rows - row)},
                               {col, std::min(width, c.cols - col)}))
          return std::nullopt;
      }
    }
  }
  return planner.take_plan();
}

}  // namespace clblast::inline v1::detail
