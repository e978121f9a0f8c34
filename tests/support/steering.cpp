#include "support/steering.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace test {
namespace {

using clblast::Queue;
using namespace clblast::detail;

/// The changes of a queue's earlier policy, followed by its own.
struct Steering final : PlanningPolicy {
  void adjust(Target& target) const override {
    if (earlier) earlier->adjust(target);
    if (on_target) on_target(target);
  }

  void amend(Plan& plan) const override {
    if (earlier) earlier->amend(plan);
    if (on_plan) on_plan(plan);
  }

  std::shared_ptr<const PlanningPolicy> earlier;
  std::function<void(Target&)> on_target;
  std::function<void(Plan&)> on_plan;
};

Steering& steer(Queue& queue) {
  const auto steering = std::make_shared<Steering>();
  steering->earlier = std::exchange(Internals::of(queue).policy, steering);
  return *steering;
}

/// A forced kernel that fails must fail its test, and not give way to another.
void require_no_withdrawal(const Target& target) {
  const std::string cause = target.withdrawn->last_cause();
  if (!cause.empty()) throw std::runtime_error(cause);
}

bool plan_with(const Backend& backend, const PlanBuilder& plan, const GemmProblem& problem,
               const Candidate& candidate) {
  const char* reason = candidate.reason != nullptr ? candidate.reason : "";
  return plan.attempt(backend, reason, [&](PlanBuilder inner) {
    return backend.plan(inner, problem, candidate, kProhibitiveCost);
  });
}

struct ForcedVariant final : Backend {
  explicit ForcedVariant(const GemmVariant& given) : variant(given) {}

  [[nodiscard]] Candidate choose(const PlanBuilder&, const GemmProblem&) const override {
    return variant.candidate;
  }

  [[nodiscard]] bool plan(PlanBuilder plan, const GemmProblem& problem, const Candidate& candidate,
                          double) const override {
    require_no_withdrawal(plan.target());
    if (plan_with(*variant.backend, plan, problem, candidate)) return true;
    fail(clblast::StatusCode::kInvalidValue,
         {"gemm: the forced variant exceeds the device's limits"});
  }

  GemmVariant variant;
  std::vector<const Backend*> list{this};
};

struct ForcedTensorShape final : Backend {
  explicit ForcedTensorShape(std::size_t given) : index(given) {}

  [[nodiscard]] Candidate choose(const PlanBuilder& plan,
                                 const GemmProblem& problem) const override {
    require_no_withdrawal(plan.target());
    if (const char* reason = nvidia::reason_against_tensor_cores(problem.a.format, plan.target()))
      return {.reason = reason};
    const auto shapes = nvidia::tensor_shapes(problem.a.format, plan.target().math);
    Candidate candidate =
        nvidia::cheapest_of({&shapes[index % shapes.size()], 1}, "it is forced", plan, problem);
    if (candidate.cycles < kProhibitiveCost) candidate.cycles = 0;  // No rival is cheaper.
    return candidate;
  }

  [[nodiscard]] bool plan(PlanBuilder plan, const GemmProblem& problem, const Candidate& candidate,
                          double) const override {
    return plan_with(nvidia::kTensorCores, plan, problem, candidate);
  }

  std::size_t index;
  std::vector<const Backend*> list{this, &kPackedBackend, &kTiledBackend, &kDirectBackend};
};

}  // namespace

Queue adjusting(Queue queue, std::function<void(Target&)> adjust) {
  steer(queue).on_target = std::move(adjust);
  return queue;
}

Queue inspecting(Queue queue, std::function<void(Plan&)> inspect) {
  steer(queue).on_plan = std::move(inspect);
  return queue;
}

Queue simulating(const Queue& queue, const DeviceFacts& device) {
  return adjusting(queue, [=](Target& target) {
    target.device = device;
    target.scratch_bytes = std::min(clblast::scratch_limit(), device.max_allocation);
  });
}

Queue combining(const Queue& queue) {
  return adjusting(queue, [](Target& target) {
    if (is_cpu(target.device)) target.device.compute_capability = 70;
  });
}

Queue forcing(const Queue& queue, const GemmVariant& variant) {
  const auto backend = std::make_shared<ForcedVariant>(variant);
  return adjusting(queue, [=](Target& target) { target.backends = backend->list; });
}

Queue forcing_tensor_shape(const Queue& queue, std::size_t index) {
  const auto backend = std::make_shared<ForcedTensorShape>(index);
  return adjusting(queue, [=](Target& target) { target.backends = backend->list; });
}

std::optional<std::size_t> forced_tensor_shape(const Queue& queue) {
  for (const Backend* backend : target_of(Internals::of(queue)).backends) {
    if (const auto* forced = dynamic_cast<const ForcedTensorShape*>(backend)) return forced->index;
  }
  return std::nullopt;
}

}  // namespace test
