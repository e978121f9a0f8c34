#pragma once

#include <algorithm>
#include <span>

#include <clblast/detail/backends/backends.hpp>
#include <clblast/detail/backends/split_k.hpp>
#include <clblast/detail/ops/matvec/matvec.hpp>
#include <clblast/detail/runtime/backend.hpp>
#include <clblast/detail/runtime/checks/known_problem.hpp>

namespace clblast::inline v1::detail {

/// The least cycles that any of `rivals` takes. Where a lower bound is clearly above `to_beat`,
/// that stands in for a rival's estimate, since it is far quicker to find.
inline double least_cycles_of(std::span<const Backend* const> rivals, double to_beat,
                              const PlanBuilder& plan, const GemmProblem& problem) {
  constexpr double kCloseCall = 1.25;
  double least = kProhibitiveCost;
  for (const Backend* rival : rivals) {
    const double bound = rival->least_cycles(plan.device(), problem);
    least =
        std::min(least, bound > kCloseCall * to_beat ? bound : rival->choose(plan, problem).cycles);
  }
  return least;
}

/// On a CPU, a product with one column or one row is planned as a matrix times a vector, which
/// packs nothing. A GPU has a back end for that.
inline bool plan_as_matvec(const PlanBuilder& plan, const GemmProblem& given) {
  constexpr Index kLeastSize = 32;  // A smaller matrix gains too little for another program.
  const Target& target = plan.target();
  if (!is_cpu(target.device) || !target.backends.empty() || is_tuned(target, given)) return false;
  const GemmProblem problem = with_fewest_columns(given);
  const Matrix& a = problem.a;
  if (problem.c.cols != 1 || std::min(a.rows, a.cols) < kLeastSize || !is_plain(problem) ||
      problem.b.format != a.format || is_integer(a.format) || is_grouped(problem)) {
    return false;
  }
  plan_matvec(plan, {.alpha = problem.alpha,
                     .a = a,
                     .x = problem.b,
                     .beta = problem.beta,
                     .y = problem.c,
                     .epilogue = problem.epilogue});
  return true;
}

inline void pose_products(KnownProblem& known);

inline std::span<const Backend* const> backends_of(const Target& target) {
  if (target.backends.empty()) return kBackends;
  return target.backends;
}

/// Takes the first back end whose candidate fits, and is as cheap as those of all later ones.
inline void plan_gemm(PlanBuilder plan, const GemmProblem& given) {
  const GemmProblem problem = with_column_major_output(given);
  if (output_count(problem) == 0) return;
  plan.check_with({pose_products, problem.a.format});
  if ((problem.a.cols == 0 || is_known(problem.alpha, 0)) && !is_grouped(problem)) {
    if (!is_known(problem.beta, 1) || !is_identity(problem.epilogue))
      plan_combine(plan, problem, {}, 0);
    return;
  }

  if (plan_as_matvec(plan, problem)) return;

  std::span<const Backend* const> rest = backends_of(plan.target());
  const char* reason = "";
  while (!rest.empty()) {
    const Backend& backend = *rest.front();
    rest = rest.subspan(1);
    const Candidate candidate = backend.choose(plan, problem);
    if (candidate.reason != nullptr) reason = candidate.reason;
    if (candidate.cycles >= kProhibitiveCost) continue;

    const double spare =
        candidate.cycles <= kLaunchCycles
            ? 0
            : least_cycles_of(rest, candidate.cycles, plan, problem) - candidate.cycles;
    const auto planner = [&](PlanBuilder inner) {
      return backend.plan(inner, problem, candidate, spare);
    };
    if (spare >= 0 && plan.attempt(backend, reason, planner)) return;
    reason = "the preferred kernel would be no faster, or needs more scratch";
  }
  fail(StatusCode::kUnexpectedError, {"gemm: no back end takes the product"});
}

/// C = 2 A B - C: aligned with edges, unaligned, with few columns, deep, and with nothing to sum.
inline void pose_products(KnownProblem& known) {
  struct Sizes {
    Index m, n, k;
  };
  for (const auto [m, n, k] : {Sizes{136, 72, 40}, Sizes{131, 67, 45}, Sizes{264, 3, 72},
                               Sizes{8, 8, 4104}, Sizes{33, 17, 0}}) {
    const Matrix a = known.operand(m, k);
    const Matrix b = known.operand(k, n);
    const Matrix c =
        known.operand(m, n, is_integer(a.format) ? accumulator_of(a.format) : a.format);
    if (!known.plan(plan_gemm, GemmProblem{{2.0}, a, b, {-1.0}, c})) continue;
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < m; ++i)
        known.expect(c, i, j, 2.0 * KnownProblem::product(a, b, i, j) - KnownProblem::at(c, i, j));
    }
    return;
  }
}

}  // namespace clblast::inline v1::detail
