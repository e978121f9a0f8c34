#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

/// A square of ones, squared: every element of the result is `size`.
bool squares_ones(const Queue& queue, std::int64_t size) {
  const auto ones = filled(queue, size, size, 1.0F);
  const auto c = filled(queue, size, size, 0.0F);
  gemm(queue, 1, ones, ones, 0, c);
  return contents(queue, c) ==
         std::vector(static_cast<std::size_t>(size * size), static_cast<float>(size));
}

/// Whether only `context` itself holds its OpenCL context. A driver's threads may let go late.
bool is_released(const cl::Context& context) {
  for (int attempt = 0; attempt < 200; ++attempt) {
    if (context.getInfo<CL_CONTEXT_REFERENCE_COUNT>() == 1) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

TEST_CASE("a program is built once, and serves other sizes and queues", "[cache]") {
  const Queue q(default_device());
  clear_cache();
  CHECK(squares_ones(q, 9));
  CHECK(squares_ones(q.sibling(), 13));
  CHECK(context_of(q).programs.size() == 1);

  clear_cache();
  CHECK(context_of(q).programs.size() == 0);
  CHECK(squares_ones(q, 9));
}

TEST_CASE("the library's context goes with its last wrapper", "[cache]") {
  cl::Context context;
  {
    const Queue q = make_queue();
    CHECK(squares_ones(q, 9));
    CHECK(squares_ones(Queue(q.native()), 9));
    context = q.context();
  }
  CHECK(is_released(context));
}

TEST_CASE("a user's context is kept until it is cleared or displaced", "[cache]") {
  const auto use_and_drop = [] {
    const cl::CommandQueue native = foreign_queue().native();
    CHECK(squares_ones(Queue(native), 9));
    CHECK(context_of(Queue(native)).programs.size() == 1);
    return Queue(native).context();
  };
  const cl::Context cleared = use_and_drop();
  clear_cache();
  CHECK(is_released(cleared));

  const cl::Context displaced = use_and_drop();
  for (std::size_t i = 0; i < detail::ContextRegistry::kKeptUserContexts; ++i) foreign_queue();
  CHECK(is_released(displaced));
  clear_cache();
}

TEST_CASE("threads may race their first calls", "[cache]") {
  std::array<int, 4> right_answers{};
  std::vector<std::thread> threads;
  threads.reserve(right_answers.size());
  for (int& count : right_answers) {
    threads.emplace_back([&count] {
      const Queue q = make_queue();
      for (std::int64_t size = 3; size < 43; size += 2) count += squares_ones(q, size) ? 1 : 0;
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(right_answers == std::array{20, 20, 20, 20});
}

}  // namespace
}  // namespace test
