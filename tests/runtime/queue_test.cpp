#include <chrono>
#include <thread>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

/// Gives work that is wrongly free to run the time to do so.
void linger() { std::this_thread::sleep_for(std::chrono::milliseconds(100)); }

TEST_CASE("queues of one device share a context", "[queue]") {
  const Buffer<int> buffer(make_queue(), {1, 2});
  CHECK(buffer.read(make_queue()) == std::vector{1, 2});

  const Queue foreign = foreign_queue();
  CHECK(foreign.context().get() != make_queue().context().get());
  CHECK(foreign.sibling().context().get() == foreign.context().get());
  CHECK(foreign.sibling().native().get() != foreign.native().get());
  CHECK(&context_of(Queue(foreign.native())) == &context_of(foreign));
}

TEST_CASE("after orders calls across queues, and gemm does not wait", "[queue]") {
  const Queue first = make_queue();
  const Queue second = first.sibling();
  const auto a = filled(first, 1, 1, 3.0F);
  const auto b = filled(first, 1, 1, 0.0F);
  const auto c = filled(first, 1, 1, 0.0F);
  gemm(first, 1, a, a, 0, c).wait();

  Gate gate(first);
  const Event squared = gemm(first.after(gate.event()), 1, a, a, 0, b);
  const Queue waiting =
      second.after(Event(), std::vector{squared}).after(std::vector<cl::Event>(2));
  CHECK(contents(second, c)[0] == 9);  // `after` left this queue as it was.
  const Event done = gemm(waiting, 1, b, b, 0, c);
  linger();
  CHECK_FALSE(done.is_complete());
  gate.open();
  first.after({done, squared}).finish();
  CHECK(done.is_complete());
  CHECK(contents(second, c)[0] == 81);
}

TEST_CASE("a call with nothing to do passes its dependencies on", "[queue]") {
  const Queue q = make_queue();
  Gate gate(q);
  const Event done = gemm(q.after(gate.event()), 1, MatrixView<float>(), MatrixView<float>(), 0,
                          MatrixView<float>());
  linger();
  CHECK_FALSE(done.is_complete());
  gate.open();
  done.wait();
  CHECK(done.is_complete());
}

TEST_CASE("on an out-of-order queue a call's own steps stay in order", "[queue]") {
  const Queue q = forcing(foreign_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), direct(4));
  const auto c = filled(q, 2, 2, 0.0F);
  Gate gate(q);
  // The operands are dropped with the work in flight.
  const Event done =
      gemm(q.after(gate.event()), 1, filled(q, 2, 400, 1.0F), filled(q, 400, 2, 1.0F), 0, c);
  linger();
  CHECK_FALSE(done.is_complete());
  CHECK(gemm(q, 1, MatrixView<float>(), MatrixView<float>(), 0, MatrixView<float>()).is_complete());
  gate.open();
  CHECK(contents(q.after(done), c) == std::vector<float>(4, 400));
}

TEST_CASE("an empty event is complete, and one of another context is refused", "[queue]") {
  Event().wait();
  CHECK(Event().is_complete());
  const Gate stranger(foreign_queue());
  check_error(StatusCode::kInvalidEventWaitList,
              "after: an event belongs to another OpenCL context...",
              [&] { return make_queue().after(stranger.event()); });
}

}  // namespace
}  // namespace test
