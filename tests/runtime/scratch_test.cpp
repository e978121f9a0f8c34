#include <cstdint>
#include <utility>

#include <clblast/clblast.hpp>

#include "support/cases/gemm_check.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

/// A split product, whose slices take this much scratch.
constexpr std::int64_t kProductScratch = std::int64_t{8} * 8 * 4 * sizeof(float);

Event use_scratch(const Queue& queue) {
  return gemm(forcing(queue, direct(4)), 1, filled(queue, 8, 64, 1.0F), filled(queue, 64, 8, 1.0F),
              0, filled(queue, 8, 8, 0.0F));
}

/// How many blocks two calls need when the first has not run yet.
std::int64_t blocks_for(const Queue& first, const Queue& second) {
  clear_cache();
  Gate gate(first);
  const Event first_done = use_scratch(first.after(gate.event()));
  const Event second_done = use_scratch(second.after(gate.event()));
  const std::int64_t bytes = context_of(first).scratch.bytes();
  gate.open();
  first_done.wait();
  second_done.wait();
  return bytes / kProductScratch;
}

TEST_CASE("busy scratch is reused only on the same in-order queue", "[scratch]") {
  const Queue q = make_queue();
  CHECK(blocks_for(q, q) == 1);
  CHECK(blocks_for(q, q.sibling()) == 2);
  const Queue unordered = foreign_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  CHECK(blocks_for(unordered, unordered) == 2);
}

TEST_CASE("idle scratch serves any queue, and a lower limit frees it", "[scratch]") {
  const Queue q = make_queue();
  clear_cache();
  use_scratch(q).wait();
  use_scratch(q.sibling()).wait();
  CHECK(context_of(q).scratch.bytes() == kProductScratch);

  CHECK(scratch_limit() == 256 << 20);
  const ScopedScratchLimit scope(kProductScratch - 1);
  CHECK(context_of(q).scratch.bytes() == 0);
  check_error(StatusCode::kInvalidValue, "set_scratch_limit: -1 bytes is negative",
              [] { set_scratch_limit(-1); });
}

TEST_CASE("counters are kept between calls, even after a call that took all of the scratch",
          "[scratch]") {
  constexpr std::int64_t kLimit = 4 << 20;
  const Queue q = make_queue();
  const ScopedScratchLimit scope(kLimit);
  detail::ScratchPool pool;
  // Its handle cannot be given to a new buffer while the test holds it.
  const auto counters_after = [&](std::int64_t bytes, bool needs_counters) {
    auto block = pool.take("", context_of(q).native.get(), nullptr, bytes, kLimit, needs_counters);
    cl::Buffer counters = block.counters;
    block.last_use.event = context_of(q).completed_event("");
    pool.give_back(std::move(block));
    CHECK(pool.bytes() <= kLimit);
    return counters;
  };
  for (const std::int64_t earlier : {kLimit, kLimit * 3 / 4}) {
    pool.shrink_to(0);
    counters_after(earlier, false);
    const cl::Buffer first = counters_after(1000, true);
    REQUIRE(first.get() != nullptr);
    CHECK(counters_after(1000, true).get() == first.get());
  }
}

TEST_CASE("gemm is right under any scratch limit", "[scratch]") {
  const Queue q = make_queue();
  for (const std::int64_t limit : {0, 100'000, 300'000}) {
    const ScopedScratchLimit scope(limit);
    check_gemm<float>(q, {201, 203, 301});
    check_gemm<float>(q, {31, 33, 20001});
    CHECK(context_of(q).scratch.bytes() <= limit);
  }
}

}  // namespace
}  // namespace test
