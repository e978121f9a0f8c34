#pragma once

#include <algorithm>
#include <utility>

#include <clblast/detail/backends/product_arguments.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/runtime/backend.hpp>
#include <clblast/kernels/product/gemm_combine.hpp>

namespace clblast::inline v1::detail {

// Products whose sums go to scratch before they reach C. With split-k, that gives a small C enough
// work-groups: each slice of k has partial sums of its own, and a second launch adds them in order.

/// The scratch that a product in that many slices takes. A grouped one must stay one launch.
constexpr Index partial_sum_bytes(const GemmProblem& problem, Index slices) {
  if (slices == 1) return 0;
  if (is_grouped(problem)) return kMaxIndex;
  return saturated_product(output_count(problem), slices * element_bytes(accumulator_of(problem)));
}

/// The same product, unscaled, into the vector `sums`. For each item, that holds `slices` matrices
/// like C.
inline GemmProblem into_partial_sums(GemmProblem problem, Matrix sums, Index slices = 1) {
  const Matrix& c = problem.c;
  sums.rows = sums.col_stride = c.rows;
  sums.cols = c.cols;
  sums.structure = c.structure;
  sums.batch = {.inner_count = item_count(c.batch), .inner_stride = slices * c.rows * c.cols};
  problem.c = sums;
  problem.alpha = {.value = 1.0};
  problem.beta = {};
  problem.is_hermitian = false;
  problem.epilogue = {};
  return problem;
}

/// C = alpha (the total of those partial sums) + beta C, followed by the epilogue.
inline void plan_combine(PlanBuilder plan, const GemmProblem& problem, const Matrix& sums,
                         Index slices = 1) {
  const Matrix& c = problem.c;
  const Index size = c.rows * c.cols;
  const bool is_wide =
      needs_wide_index(c) || needs_wide_index({.rows = size, .cols = slices, .col_stride = size});
  Launch launch(kernels::kGemmCombine, covering(output_count(problem), plan.device(), 3 * slices),
                {.arithmetic = kernels::arithmetic_in(accumulator_of(problem), is_wide),
                 .rows = c.rows,
                 .cols = c.cols,
                 .slices = slices,
                 .alpha = slices == 0 ? Coefficient{} : problem.alpha,
                 .beta = problem.beta,
                 .partial_sums = sums,
                 .result = kernels::result_of(problem),
                 .batch = batching_of(problem, size)});
  launch.reason = "";
  plan.add(std::move(launch));
}

/// Plans a product in slices. If there are several, `product()` leaves its sums in scratch, and
/// `finish` adds them into C. The launch between them must have `slices.count` as its grid's
/// `slices`, and its kernel must pass get_global_id(1) to PRODUCT_SLICE.
class SplitK {
 public:
  /// Takes at most `most_slices` slices of whole tiles, and reserves their scratch if it `fits`.
  SplitK(PlanBuilder& plan, const GemmProblem& problem, Index most_slices, Index tile_k)
      : problem_(problem), product_(problem) {
    slices = slices_of(problem.a.cols, most_slices, tile_k);
    slices.combine_later = true;
    fits = partial_sum_bytes(problem, slices.count) <= plan.scratch_left();
    if (slices.count == 1 || !fits) return;
    const Matrix sums = plan.reserve(accumulator_of(problem), slices.count * output_count(problem));
    product_ = into_partial_sums(problem, sums, slices.count);
  }

  [[nodiscard]] const GemmProblem& product() const { return product_; }

  void finish(const PlanBuilder& plan) const {
    if (slices.count > 1) plan_combine(plan, problem_, product_.c, slices.count);
  }

  Slices slices{};
  bool fits;

 private:
  const GemmProblem& problem_;
  GemmProblem product_;
};

}  // namespace clblast::inline v1::detail
