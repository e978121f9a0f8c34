#pragma once

#include <algorithm>

#include <clblast/detail/backends/split_k.hpp>
#include <clblast/kernels/product/gemm_direct.hpp>

namespace clblast::inline v1::detail {

/// The last resort, which runs under any limits. On a GPU it is also the fastest for a batch of
/// matrices so small that they would leave most of a tile empty.
class DirectBackend final : public Backend {
 public:
  /// Under a limit on loops, it splits k so that each slice keeps within that.
  [[nodiscard]] Candidate choose(const PlanBuilder& plan,
                                 const GemmProblem& problem) const override {
    if (plan.device().loop_limit == 0) return {least_cycles(plan.device(), problem)};
    const Index depth = std::max<Index>(iteration_budget(plan.device()) / kIterationsPerK, 1);
    const Index slices = ceil_div(problem.a.cols, depth);
    return {.cycles = kUnestimatedCost,
            .slices = partial_sum_bytes(problem, slices) <= plan.scratch_left() ? slices : 1,
            .reason = "the driver ends long loops early"};
  }

  [[nodiscard]] double least_cycles(const DeviceFacts& device,
                                    const GemmProblem& problem) const override {
    constexpr Index kLargestOrder = 24;

    const Matrix& c = problem.c;
    if (is_cpu(device) || device.loop_limit > 0 ||
        std::max({c.rows, c.cols, problem.a.cols}) > kLargestOrder)
      return kUnestimatedCost;
    // A block of 4 x 4 costs a compute unit this much, mostly for loading the factors.
    const double depth = as_double(problem.a.cols);
    const double block_cycles = 10 + depth * (0.3 + 0.36 * as_double(element_bytes(problem.a)));
    const double blocks =
        as_double(ceil_div(c.rows, 4) * ceil_div(c.cols, 4) * item_count(c.batch));
    return kLaunchCycles + blocks * block_cycles / as_double(device.compute_units);
  }

  [[nodiscard]] bool plan(PlanBuilder plan, const GemmProblem& problem, const Candidate& candidate,
                          double /*spare_cycles*/) const override {
    const SplitK split(plan, problem, candidate.slices, 1);
    if (!split.fits) return false;
    const Slices slices = split.slices;
    // The accumulators take at most 16 registers of 32 bits, which the smallest register files
    // have.
    const Index scalar_bytes = element_bytes(accumulator_of(problem));
    const Index item_m = scalar_bytes <= 8 ? 4 : 2;
    const Index item_n = scalar_bytes == 4 ? 4 : 2;
    const Index blocks = ceil_div(problem.c.rows, item_m) * ceil_div(problem.c.cols, item_n);
    Grid grid = covering(blocks * item_count(problem.c.batch), plan.device(),
                         saturated_product(slices.depth, kIterationsPerK));
    grid.slices = slices.count;
    plan.add({kernels::kGemmDirect,
              grid,
              {.product = product_arguments(split.product(), slices, 0),
               .item_m = item_m,
               .item_n = item_n,
               .batch = batching_of(split.product(), blocks)}});
    split.finish(plan);
    return true;
  }

 private:
  /// The iterations of all of the kernel's loops for one value of k, if none of them is unrolled.
  static constexpr Index kIterationsPerK = 32;
};

inline constexpr DirectBackend kDirectBackend{};

}  // namespace clblast::inline v1::detail
