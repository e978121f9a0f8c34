#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

#include <clblast/detail/backends/nvidia/tensor_pack.hpp>

namespace clblast::inline v1::detail::nvidia {

// A product on tensor cores, in panels so small that scratch holds the factors that need packing.

struct PanelSize {
  Index items = 0;
  std::array<Index, 2> sides{};  ///< The rows of A, and the columns of B.
  Index depth = 0;
  std::array<Index, 2> packed_bytes{};  ///< 0 for a factor that is read where it lies.
  Index sums_bytes = 0;  ///< For partial sums that C cannot hold while they wait for the next k.
};

/// Halves whatever takes the most scratch, until a panel takes no more than `room`, if any does.
inline std::optional<PanelSize> fit_panel(const GemmProblem& problem, const TensorShape& shape,
                                          Index room) {
  constexpr Index kLeast = 256;  // No tile's side is longer.
  const TensorFactors factors = factors_of(problem);
  const bool c_holds_sums = !is_narrow(problem.c.format) && problem.c.memory->kernels_may_read;
  PanelSize size{item_count(problem.c.batch), {problem.c.rows, problem.c.cols}, problem.a.cols};
  std::array<Index, 2>& sides = size.sides;
  for (;;) {
    for (std::size_t i = 0; i < factors.size(); ++i)
      size.packed_bytes[i] = packed_bytes(factors[i], shape, sides[i], size.depth, size.items);
    if (!c_holds_sums && size.depth < problem.a.cols) {
      size.sums_bytes = round_up(
          size.items * sides[0] * sides[1] * accumulator_bytes(problem.c.format), kPackedRowBytes);
    }
    const Index factor_bytes = saturated_sum(size.packed_bytes[0], size.packed_bytes[1]);
    if (factor_bytes <= room - size.sums_bytes) return size;

    const bool sums_take_most = size.sums_bytes > factor_bytes;
    const std::array<Index, 2>& weights = sums_take_most ? sides : size.packed_bytes;
    const std::size_t larger = weights[1] > weights[0] ? 1 : 0;
    if (size.items > 1 && (sums_take_most || !is_shared(factors[larger].matrix.batch))) {
      size.items = ceil_div(size.items, 2);
      continue;
    }
    // Cutting k packs nothing twice, but passes over the partial sums again.
    Index& side = sides[larger];
    const bool is_deep = c_holds_sums ? size.depth > side / 4 : size.depth / 32 > side;
    Index& cut =
        !sums_take_most && size.depth > kLeast && (is_deep || side <= kLeast) ? size.depth : side;
    if (cut <= kLeast) return std::nullopt;
    cut = round_up(ceil_div(cut, 2), kLeast);
    if (problem.c.structure.is_triangle) sides[0] = sides[1] = side;
  }
}

/// Plans panels one after another. Its scratch holds their partial sums, then A, and then B.
class PanelPlanner {
 public:
  PanelPlanner(PlanBuilder plan, const TensorShape& shape, const Candidate& candidate,
               const PanelSize& size)
      : plan_(plan),
        shape_(shape),
        candidate_(candidate),
        size_(size),
        scratch_(plan_.reserve(kOpaque<1>,
                               size.sums_bytes + size.packed_bytes[0] + size.packed_bytes[1])) {}

  /// Adds a block of C, for all items of `problem`. It returns false if scratch is too small.
  bool add_block(const GemmProblem& problem, Span rows, Span cols) {
    const Index k = problem.a.cols;
    const TensorFactors factors = factors_of(problem);
    const Format accumulator = accumulator_of(problem);
    const Matrix sums{.offset = scratch_.offset / element_bytes(accumulator),
                      .in_scratch = true,
                      .format = accumulator};
    GemmProblem panel;
    for (const Span depth : Spans(k, size_.depth)) {
      panel = block_of(problem, rows, cols, depth);
      GemmProblem product = size_.sums_bytes > 0 ? into_partial_sums(panel, sums) : panel;
      if (depth.first > 0) product.beta = {1.0};
      if (depth.first + depth.count < k) product.epilogue = {};
      product.a = readable(0, factors[0], problem, rows, depth, product.a);
      product.b = transpose(readable(1, factors[1], problem, cols, depth, transpose(product.b)));
      // A triangle keeps its form, so that the tiles of its zeros are skipped.
      if (product.a_form != Form::kTriangular) product.a_form = Form::kPlain;
      if (product.b_form != Form::kTriangular) product.b_form = Form::kPlain;
      product.convolution = nullptr;
      if (!plan_tensor_product(plan_, product, shape_, candidate_)) return false;
    }
    if (size_.sums_bytes > 0) plan_combine(plan_, panel, sums);
    return true;
  }

 private:
  /// The factor's `block` as tensor cores can read it. If that takes packing, and scratch does not
  /// still hold the block, it adds the launch.
  Matrix readable(std::size_t which, const TensorFactor& factor, const GemmProblem& problem,
                  Span rows, Span depth, const Matrix& block) {
    if (size_.packed_bytes[which] == 0) return block;
    Matrix packed =
        packed_block(factor, shape_, rows.count, depth.count, item_count(problem.c.batch));
    const Index start = size_.sums_bytes + (which == 0 ? 0 : size_.packed_bytes[0]);
    packed.offset = (scratch_.offset + start) / element_bytes(packed);
    const BatchLayout& batch = factor.matrix.batch;
    if (is_shared(batch)) packed.batch = {};

    const std::array corner{is_shared(batch) ? 0 : first_item(batch), rows.first, depth.first};
    if (held_[which] != corner)
      plan_.add(pack_launch(factor, problem.convolution, shape_, rows.first, depth.first, packed));
    held_[which] = corner;
    if (factor.form == Form::kTriangular) packed.structure = block.structure;
    return packed;
  }

  PlanBuilder plan_;
  const TensorShape& shape_;
  const Candidate& candidate_;
  const PanelSize& size_;
  Matrix scratch_;
  std::array<std::array<Index, 3>, 2> held_{{{-1}, {-1}}};  // The corner of each packed block.
};

/// It returns false if scratch is too small, or so small that it takes more than `most_panels`.
inline bool plan_panels(PlanBuilder plan, const GemmProblem& problem, const TensorShape& shape,
                        const Candidate& candidate, double most_panels) {
  if (!needs_packing(factors_of(problem), shape))
    return plan_tensor_product(plan, problem, shape, candidate);

  const Index sums_bytes = split_bytes(plan, problem, geometry_of(problem, shape), candidate.slices,
                                       candidate.whole_tiles);
  if (sums_bytes > plan.scratch_left()) return false;
  const Index product_bytes = round_up(sums_bytes, kScratchAlignment) +
                              round_up(map_bytes(shape, plan.device()), kScratchAlignment);
  const Index room =
      std::min(plan.scratch_left(), kMappedBytes / 2) / kScratchAlignment * kScratchAlignment;
  const std::optional<PanelSize> size = fit_panel(problem, shape, room - product_bytes);
  if (!size) return false;
  const Matrix& c = problem.c;
  const auto [height, width] = size->sides;
  const Index count = item_count(c.batch);
  const Index blocks =
      ceil_div(count, size->items) * ceil_div(c.rows, height) * ceil_div(c.cols, width);
  if (as_double(blocks) * as_double(ceil_div(problem.a.cols, size->depth)) > most_panels)
    return false;

  PanelPlanner planner(plan, shape, candidate, *size);
  for (const Span items : Spans(count, size->items)) {
    const GemmProblem some = some_items(problem, items, count);
    for (const Span cols : Spans(c.cols, width)) {
      for (const Span rows : Spans(c.rows, height)) {
        if (stores_block(c, rows, cols) && !planner.add_block(some, rows, cols)) return false;
      }
    }
  }
  return true;
}

}  // namespace clblast::inline v1::detail::nvidia
