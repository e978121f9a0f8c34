#include <cstdint>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

TEST_CASE("a plan is found again only for a problem that is the same in all that it reads",
          "[plans]") {
  const Queue q{default_device()};
  const detail::Target target = target_of(detail::Internals::of(q));
  const Buffer<float> buffer(q, 4);
  detail::MemoryFacts facts = *detail::describe(buffer).memory;
  const detail::Matrix square{
      .memory = &facts, .rows = 2, .cols = 2, .col_stride = 2, .format = detail::formats::kFloat};
  const detail::GemmProblem problem{{1.0}, square, square, {}, square};
  detail::PlanCache plans;
  const auto is_kept = [&](const detail::GemmProblem& asked, const detail::Target& given) {
    const detail::PlanKey key(detail::plan_gemm, asked, given);
    return key.is_complete() && plans.find(key, asked) != nullptr;
  };
  CHECK_FALSE(is_kept(problem, target));
  plans.add(detail::PlanKey(detail::plan_gemm, problem, target), problem, {});
  CHECK(is_kept(problem, target));

  detail::GemmProblem other = problem;
  detail::Target other_target = target;
  SECTION("a member that the hash leaves out") { other.c.conjugated = true; }
  SECTION("the sign of a zero") { other.beta = {-0.0}; }
  SECTION("another buffer whose facts have the same address") { facts.handle = nullptr; }
  SECTION("the buffer's alignment") { facts.alignment = 4; }
  SECTION("the memory of a Result") { facts.is_result = true; }
  SECTION("the queue's Math") { other_target.math = Math::kTf32; }
  SECTION("the queue's VendorKernels") { other_target.vendor_kernels = VendorKernels::kUnpatched; }
  SECTION("the scratch limit") { other_target.scratch_bytes = 0; }
  SECTION("clearing") { plans.clear(); }
  CHECK_FALSE(is_kept(other, other_target));
}

TEST_CASE("calls that come once displace no plan, and one that comes again is kept", "[plans]") {
  const Queue q{default_device()};
  const detail::Target target = target_of(detail::Internals::of(q));
  detail::PlanCache plans;
  const auto was_kept = [&](int alpha) {
    const detail::GemmProblem problem{{static_cast<double>(alpha)}, {}, {}, {}, {}};
    const detail::PlanKey key(detail::plan_gemm, problem, target);
    if (plans.find(key, problem)) return true;
    if (plans.admits(key, {})) plans.add(key, problem, {});
    return false;
  };
  for (int alpha = 0; alpha < 50'000; ++alpha) was_kept(alpha);
  CHECK(was_kept(0));
  CHECK_FALSE(was_kept(-1));
  CHECK_FALSE(was_kept(-1));
  CHECK(was_kept(-1));
}

TEST_CASE("repeated calls see their own buffers, coefficients and offsets", "[plans]") {
  const Queue q{default_device()};
  Buffer<float> total(q, {0, 0});
  for (int round = 0; round < 3000; ++round) {  // More calls than the cache has room for.
    const Buffer<float> term(q,
                             {1.0F * static_cast<float>(round % 2), 1});  // Its handle may recur.
    axpy(q, round % 1500, term, total);
    if (round % 100 == 0) q.finish();
  }
  CHECK(total.read(q) == std::vector<float>{2 * 750 * 750, 1499 * 1500});

  Buffer<float> x(q, {1, 1, 1});
  for (const std::int64_t offset : {1, 2}) {
    const auto items = batch(x.slice(0, 1), {0, offset});
    axpy(q, 1, items, items);
  }
  CHECK(x.read(q) == std::vector<float>{4, 2, 2});
}

}  // namespace
}  // namespace test
