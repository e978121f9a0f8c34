// Events are made only for the calls whose Event is used, and each promise about them still holds.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <clblast.h>
#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/faults.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

/// A product in slices, so it takes scratch and several launches.
Event add_product(const Queue& queue, const MatrixView<float>& c) {
  return gemm(forcing(queue, direct(4)), 1, filled(queue, 1, 8, 1.0F), filled(queue, 8, 1, 1.0F), 1,
              c);
}

/// Holds back all that is enqueued on the queue from now on, as a program's own command may.
void block(const cl::CommandQueue& queue, const Gate& gate) {
  cl_event closed = gate.event().get();
  REQUIRE(clEnqueueBarrierWithWaitList(queue.get(), 1, &closed, nullptr) == CL_SUCCESS);
}

TEST_CASE("a call makes an event only if its Event is kept or asked", "[events]") {
  const Queue q = make_queue();
  const auto c = filled(q, 1, 1, 0.0F);
  add_product(q, c).wait();
  const Faults faults;
  for (int i = 0; i < 5; ++i) add_product(q, c);
  q.finish();
  CHECK(faults.events_made == 0);

  const Event kept = add_product(q, c);
  add_product(q, c);
  CHECK(faults.events_made == 1);
  kept.wait();
  const Event last = add_product(q, c);
  q.finish();
  CHECK(last.is_complete());
  CHECK(faults.events_made == 2);
  CHECK(contents(q, c)[0] == 9 * 8);
}

TEST_CASE("a CLBlast call with a null event makes none", "[events]") {
  const Queue q = foreign_queue();
  const Buffer<float> x(q, {1, -4, 2, 3});
  const Buffer<float> y(q, 4);
  const Buffer<cl_uint> position(q, 1);
  cl_command_queue queue = q.native().get();
  const auto calls = [&] {
    cl_mem in = x.native().get();
    CHECK(Gemm<float>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 2, 2, 2, 1, in, 0, 2, in,
                      0, 2, 0, y.native().get(), 0, 2, &queue) == StatusCode::kSuccess);
    CHECK(Amax<float>(4, position.native().get(), 0, y.native().get(), 0, 1, &queue) ==
          StatusCode::kSuccess);
  };
  calls();
  const Faults faults;
  calls();
  CHECK(faults.events_made == 0);
  CHECK(y.read(q) == std::vector<float>{-7, -16, 8, 1});
  CHECK(position.read(q)[0] == 1);
}

TEST_CASE("a kept Event does not wait for later work", "[events]") {
  const Queue q = make_queue();
  const auto c = filled(q, 1, 1, 0.0F);
  Gate gate(q);
  Event kept = add_product(q, c);
  SECTION("of the library") { add_product(q.after(gate.event()), c); }
  SECTION("of the program") { block(q.native(), gate); }
  SECTION("on a handle that the program took earlier") {
    const cl::CommandQueue native = q.native();
    kept = add_product(q, c);
    block(native, gate);
  }
  SECTION("on a handle that the program found through an event") {
    const cl::CommandQueue native(
        detail::query<cl_command_queue>("test", clGetEventInfo, kept.native().get(),
                                        CL_EVENT_COMMAND_QUEUE),
        true);
    kept = add_product(q, c);
    block(native, gate);
  }
  kept.wait();
  CHECK(kept.is_complete());
}

TEST_CASE("a deferred Event outlives its queue, reports failure, and has no time", "[events]") {
  const auto c = filled(make_queue(), 1, 1, 0.0F);
  const Event orphan = add_product(make_queue(), c);
  CHECK(contents(make_queue().after(orphan.native()), c)[0] == 8);
  check_error(static_cast<StatusCode>(CL_PROFILING_INFO_NOT_AVAILABLE),
              "seconds: the queue was made without profiling",
              [&] { return add_product(make_queue(), c).seconds(); });

  const Queue q = make_queue();
  Faults faults;
  faults.run = [](const std::string&) { return CL_OUT_OF_RESOURCES; };
  const Event failed = add_product(q, c);
  q.finish();
  CHECK_THROWS_AS(failed.wait(), Error);
}

TEST_CASE("a call that may fail with an earlier dependency has its own event", "[events]") {
  const Queue q = make_queue();
  const auto c = filled(q, 1, 1, 0.0F);
  Gate gate(q);
  add_product(q.after(gate.event()), c);
  const Faults faults;
  add_product(q, c);
  CHECK(faults.events_made == 1);
  gate.open();
  q.finish();
  add_product(q, c);
  CHECK(faults.events_made == 1);
  q.finish();
}

TEST_CASE("the library makes no user event", "[events]") {
  const Queue q = foreign_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const auto c = filled(q, 1, 1, 0.0F);
  Faults faults;
  faults.call = [](std::string_view function) {
    return function == "clCreateUserEvent" ? CL_INVALID_OPERATION : CL_SUCCESS;
  };
  warm_up(q, [&](const Queue& dry) { CHECK(add_product(dry, c).is_complete()); });
  const Event nothing = scal(q, 2, VectorView<float>());
  CHECK(nothing.is_complete());
  CHECK(nothing.native().get() != nullptr);
}

TEST_CASE("scratch whose last use made no event is not taken early by another queue", "[events]") {
  const Queue first = make_queue();
  const Queue second = first.sibling();
  const auto c = filled(first, 1, 1, 0.0F);
  const auto d = filled(first, 1, 1, 0.0F);
  clear_cache();
  add_product(first, c).wait();
  const std::int64_t one_block = context_of(first).scratch.bytes();
  Gate gate(first);
  {
    Faults faults;
    faults.hold = gate.event().get();
    add_product(first, c);
  }
  add_product(second, d).wait();
  CHECK(context_of(first).scratch.bytes() == 2 * one_block);
  gate.open();
  CHECK(contents(first, c)[0] == 16);
}

TEST_CASE("a Result's buffer is reused only once nothing can read it", "[events]") {
  const Queue q = make_queue();
  Buffer<float> x(q, {3, 4});
  CHECK(nrm2(q, x).get() == 5);
  Faults faults;
  int buffers = 0;
  faults.allocate = [&](std::size_t) { return ++buffers, CL_SUCCESS; };
  CHECK(asum(q, x).get() == 7);
  CHECK(buffers == 0);
  CHECK(faults.events_made == 1);

  Gate gate(q);
  const Queue other = q.sibling();
  Buffer<float> y(q, {1.0F});
  {
    const Result<float> norm = nrm2(q, x);
    CHECK(norm.get() == 5);
    scal(other.after(gate.event()), norm.scalar(), y);
  }
  CHECK(asum(q, x).get() == 7);
  gate.open();
  CHECK(y.read(other)[0] == 5);
}

}  // namespace
}  // namespace test
