#include <cstdint>
#include <string>
#include <vector>

#include "support/cases/gemm_check.hpp"
#include "support/catch.hpp"
#include "support/internals.hpp"
#include "support/queues.hpp"

// A back end that the library has never heard of, added as docs/architecture.md describes.

namespace test::toy_backend {
namespace {

using namespace clblast;
using namespace clblast::detail;
using kernels::Batching;
using kernels::ProductArguments;

CLBLAST_DETAIL_STRUCT(ToyArguments,
    ProductArguments product;
    Batching batch;
);

/// A work-item computes one element of C.
constexpr kernels::Piece kToyBody{"gemm_toy", {&kernels::kProduct}, R"cl(
kernel void gemm_toy(PARAMETERS) {
  if (IS_IDLE || ITEM_INDEX >= given.batch.count * given.batch.item_work) return;
  const batch_place at = place_in_batch(given.batch, ITEM_INDEX);
  const product p = PRODUCT_SLICE(at.item, 0);
  const index_t row = at.work % p.m, col = at.work / p.m;
  scalar sum = 0;
  for (index_t k = 0; k < p.k; ++k) {
    sum = multiply_add(load_factor(p.a, row, k), load_factor(p.b, col, k), sum);
  }
  if (is_in_result(p.c, row, col)) store_result(p.c, row, col, p.alpha, sum, p.beta);
}
)cl"};

constexpr kernels::KernelOf<ToyArguments> kGemmToy{
    {.name = "gemm_toy", .pieces = {&kToyBody}, .is_vendor_specific = true}};

/// It offers to take shallow products. Its trial fails in double.
class ToyBackend final : public Backend {
 public:
  [[nodiscard]] Candidate choose(const PlanBuilder& plan,
                                 const GemmProblem& problem) const override {
    if (!allows(plan.target(), kGemmToy, problem.a.format)) return {};
    if (problem.a.cols > 100) return {.reason = "the toy takes only shallow products"};
    return {.cycles = 1, .reason = "the toy is quick"};
  }

  [[nodiscard]] bool plan(PlanBuilder plan, const GemmProblem& problem,
                          const Candidate& /*candidate*/, double /*spare_cycles*/) const override {
    plan.add({kGemmToy,
              covering(output_count(problem), plan.device(), problem.a.cols),
              {.product = product_arguments(problem, {.depth = problem.a.cols}, 0),
               .batch = batching_of(problem, problem.c.rows * problem.c.cols)}});
    return true;
  }

  void check_known_answer(const char* caller, const Launch& launch, Context& /*context*/,
                          cl_command_queue /*queue*/) const override {
    if (variant_of(launch).starts_with("REAL_BYTES=8"))
      fail(StatusCode::kUnknownError, {caller, ": the toy is wrong"});
  }
};

/// In a context of its own, since it has a kernel withdrawn.
Queue queue_with_toy() {
  static constexpr ToyBackend kToy{};
  std::vector<const Backend*> backends{&kToy};
  backends.insert(backends.end(), kBackends.begin(), kBackends.end());
  return adjusting(foreign_queue(), [backends](Target& target) { target.backends = backends; });
}

template <class T>
KernelChoice choice_for(const Queue& queue, std::int64_t depth) {
  const auto a = filled(queue, 8, depth, T(1));
  const auto c = filled(queue, 8, 8, T(0));
  return explain(queue, [&](const Queue& q) { gemm(q, 1, a, transposed(a), 0, c); }).front();
}

TEST_CASE("level 3 runs through a new back end where that is the cheapest", "[backends]") {
  const Queue q = queue_with_toy();
  CHECK(choice_for<float>(q, 50).kernel == "gemm_toy");
  CHECK(choice_for<float>(q, 50).reason == "the toy is quick");
  CHECK(choice_for<float>(q, 500).kernel != "gemm_toy");
  CHECK(choice_for<float>(q.with(VendorKernels::kNone), 50).kernel != "gemm_toy");
  check_gemm<float>(q, {37, 21, 50});
  check_gemm<Half, float>(q, {37, 21, 50});

  const auto b = filled(q, 3, 2, 1.0F);
  const auto multiply = [&](const Queue& on) {
    trmm(on, Side::kLeft, 2, lower(filled(q, 3, 3, 1.0F)), b);
  };
  CHECK(explain(q, multiply).front().kernel == "gemm_toy");
  multiply(q);
  CHECK(contents(q, b) == std::vector<float>{2, 4, 6, 2, 4, 6});
}

TEST_CASE("a failed trial withdraws a kernel for that format alone", "[backends]") {
  const Queue q = queue_with_toy();
  check_gemm<double>(q, {37, 21, 50});
  const KernelChoice fallback = choice_for<double>(q, 50);
  CHECK(fallback.kernel != "gemm_toy");
  CHECK(fallback.reason.ends_with("a vendor kernel failed: gemm: the toy is wrong"));
  CHECK(choice_for<float>(q, 50).kernel == "gemm_toy");
}

}  // namespace
}  // namespace test::toy_backend
