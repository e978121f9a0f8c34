// Threads, and the order of work.

#include <clblast.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <future>
#include <latch>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <clblast/clblast.hpp>

#include "robustness/routines.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

/// `work(index)` in `count` threads that start together. Catch is for the main thread alone.
template <class Work>
auto race(int count, Work work) {
  std::latch start(count);
  std::vector<std::future<decltype(work(0))>> threads;
  threads.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index) {
    threads.push_back(std::async(std::launch::async, [&, index] {
      start.arrive_and_wait();
      return work(index);
    }));
  }
  std::vector<decltype(work(0))> results;
  results.reserve(threads.size());
  for (auto& thread : threads) results.push_back(thread.get());
  return results;
}

TEST_CASE("the first act of four threads may be to make a queue and call axpy", "[threads]") {
  const auto results = race(4, [](int) {
    const Queue q{default_device()};
    const Buffer<float> x(q, {1, 2});
    Buffer<float> y(q, {0, 0});
    for (int call = 0; call < 20; ++call) axpy(q, 1, x, y);
    return y.read(q);
  });
  CHECK(results == std::vector(4, std::vector<float>{20, 40}));
}

/// Eight threads in three contexts. Pairs of them share a queue, in order or not.
struct EightThreads {
  static constexpr int kThreads = 8;
  static constexpr int kRounds = 12;
  static constexpr int kPrograms = 3 * 2;  // Each context has axpy's and dot's.

  EightThreads() {
    faults.call = [this](std::string_view function) {
      if (function == "clCreateKernel") builds.fetch_add(1, std::memory_order_relaxed);
      return CL_SUCCESS;
    };
  }

  /// How many rounds were right. Each thread has its own values, and its sums go through scratch.
  int work(int thread) {
    constexpr std::size_t kSize = 1 << 16;
    const std::array queues{shared, shared, shared.sibling(), make_queue(), unordered, unordered};
    // The last two wrap a program's own queue anew, as CLBlast's API does.
    const auto queue = [&] {
      return thread < 6 ? queues.at(static_cast<std::size_t>(thread)) : Queue(wrapped.native());
    };
    const Buffer<float> ones(queue(), std::vector<float>(kSize, 1));
    Buffer<float> y(queue(), std::vector<float>(kSize, 0));
    int right = 0;
    for (int round = 1; round <= kRounds; ++round) {
      const Event added = axpy(queue(), thread + 1, ones, y);
      const float sum = dot(queue().after(added), ones, y).get();
      right += sum == static_cast<float>(round * (thread + 1)) * kSize ? 1 : 0;
      rounds.fetch_add(1, std::memory_order_relaxed);
    }
    return right;
  }

  Faults faults;
  std::atomic<int> builds = 0;
  std::atomic<int> rounds = 0;
  Queue shared = make_queue();
  Queue unordered = foreign_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  Queue wrapped = foreign_queue();
};

TEST_CASE_METHOD(EightThreads, "threads that race build each program once", "[threads]") {
  for (int clears = 1; clears <= 2; ++clears) {
    clear_cache();
    CHECK(race(kThreads, [&](int thread) { return work(thread); }) ==
          std::vector(kThreads, kRounds));
    CHECK(builds == clears * kPrograms);
  }
}

TEST_CASE_METHOD(EightThreads, "one thread may clear and set while others call", "[threads]") {
  constexpr int kClears = 4;
  std::atomic<bool> has_ended = false;
  auto clearing = std::async(std::launch::async, [&] {
    for (int clear = 1; clear <= kClears; ++clear) {
      const int due = clear * kThreads * kRounds / (kClears + 2);
      while (rounds.load(std::memory_order_relaxed) < due && !has_ended)
        std::this_thread::sleep_for(std::chrono::microseconds(100));
      clear_cache();
      set_scratch_limit(scratch_limit());
      set_cache_directory("");
      detail::ContextRegistry::instance().apply({});
      set_log_callback([](const CallRecord&) {});
    }
  });
  CHECK_NOTHROW([&] {
    CHECK(race(kThreads, [&](int thread) { return work(thread); }) ==
          std::vector(kThreads, kRounds));
  }());
  has_ended = true;
  clearing.get();
  set_log_callback(nullptr);
  CHECK(builds <= (kClears + 1) * kPrograms);
}

TEST_CASE("a call that overtakes another on a queue leaves its scratch alone", "[order]") {
  const Queue q = foreign_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Routine& routine = routine_named("trmm");
  const std::array expected{routine.expected(q, 1), routine.expected(q, 2)};
  Operands slow(q, 1);
  Operands quick(q, 2);

  // The slow call stops with its product in scratch, before the copy.
  Gate gate(q);
  Faults faults;
  faults.launch = [&](const std::string& kernel) {
    if (kernel == "map") faults.hold = gate.event().get();
    return CL_SUCCESS;
  };
  const Event slow_done = routine.call(q, slow);
  REQUIRE(faults.hold != nullptr);
  faults.launch = nullptr;
  faults.hold = nullptr;
  q.flush();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));

  // A driver need not let it overtake, so this does not wait without end.
  const Event quick_done = routine.call(q, quick);
  for (int poll = 0; poll < 100 && !quick_done.is_complete(); ++poll)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  CHECK(!slow_done.is_complete());
  gate.open();
  CHECK((slow.outputs(q.after(slow_done)) == expected[0]));
  CHECK((quick.outputs(q.after(quick_done)) == expected[1]));
}

/// A wait would never end, so it fails instead.
cl_int refuse_waits(std::string_view function) {
  return function == "clFinish" || function == "clWaitForEvents" ? CL_INVALID_OPERATION
                                                                 : CL_SUCCESS;
}

TEST_CASE("no routine waits on the host, even to build its kernels", "[order]") {
  const Queue q = make_queue();
  const std::vector<Routine>& routines = all_routines();
  std::vector<Operands> operands;
  while (operands.size() < routines.size()) operands.emplace_back(q);
  clear_cache();

  Gate gate(q);
  {
    Faults faults;
    faults.call = refuse_waits;
    const Queue held = q.after(gate.event());
    for (std::size_t i = 0; i < routines.size(); ++i) {
      CAPTURE(routines[i].name);
      CHECK(!routines[i].call(held, operands[i]).is_complete());
    }
    const VectorView<float>& x = operands.front().x;
    for (const Event& done :
         {dot(held, x, x).event(), dotc(held, x, x).event(), sum(held, x).event(),
          asum(held, x).event(), nrm2(held, x).event(), iamax(held, x).event(),
          iamin(held, x).event(), imax(held, x).event(), imin(held, x).event()}) {
      CHECK(!done.is_complete());
    }
  }
  gate.open();
  for (std::size_t i = 0; i < routines.size(); ++i) {
    CAPTURE(routines[i].name);
    CHECK((operands[i].outputs(q) == routines[i].expected(q)));
  }
}

TEST_CASE("CLBlast's Trmv, Trsv and Trsm do not wait on the host", "[order]") {
  constexpr std::size_t kOrder = Operands::kOrder;
  const Queue q = make_queue();
  const Operands o(q);
  const Operands::Values before = o.outputs(q);
  const auto at = [](const auto& view) { return static_cast<std::size_t>(view.offset()); };
  cl_command_queue queue = q.native().get();
  cl_mem data = o.memory.native().get();
  constexpr Layout kLayout = Layout::kColMajor;
  constexpr Triangle kLower = Triangle::kLower;
  constexpr Transpose kNo = Transpose::kNo;
  constexpr Diagonal kStored = Diagonal::kNonUnit;
  clear_cache();

  Gate gate(q);
  const std::vector<cl::Event> closed{gate.event()};
  REQUIRE(q.native().enqueueBarrierWithWaitList(&closed) == CL_SUCCESS);
  {
    Faults faults;
    faults.call = refuse_waits;
    // Each solve undoes the product before it.
    for (const auto routine : {Trmv<float>, Trsv<float>}) {
      CHECK(routine(kLayout, kLower, kNo, kStored, kOrder, data, at(o.a), kOrder, data, at(o.y), 1,
                    &queue, nullptr) == StatusCode::kSuccess);
    }
    for (const auto routine : {Trmm<float>, Trsm<float>}) {
      CHECK(routine(kLayout, Side::kLeft, kLower, kNo, kStored, kOrder, Operands::kWidth, 1, data,
                    at(o.a), kOrder, data, at(o.c), kOrder, &queue,
                    nullptr) == StatusCode::kSuccess);
    }
  }
  gate.open();
  CHECK((o.outputs(q) == before));
}

}  // namespace
}  // namespace test
