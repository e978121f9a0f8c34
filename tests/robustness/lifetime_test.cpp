// What is kept, and what is let go.

#include <clblast.h>
#include <dlfcn.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/faults.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

/// The driver's too. Its threads may still hold a finished command, and with it a whole program, so
/// this is the least of several readings.
std::int64_t heap_bytes() {
  std::size_t least = SIZE_MAX;
  for (int reading = 0; reading < 10; ++reading) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    const struct mallinfo2 heap = mallinfo2();
    least = std::min(least, heap.uordblks + heap.hblkhd);
  }
  return static_cast<std::int64_t>(least);
}

/// How much the heap grows in the last nine tenths of `count` calls of `action(index)`.
template <class Action>
std::int64_t growth_over(int count, Action action) {
  for (int index = 0; index < count / 10; ++index) action(index);
  const std::int64_t before = heap_bytes();
  for (int index = count / 10; index < count; ++index) action(index);
  return heap_bytes() - before;
}

TEST_CASE("a context that the library made goes with its last wrapper", "[lifetime]") {
  const References before = references();
  std::optional<VectorView<float>> last;
  {
    const Queue q{default_device()};
    last = Buffer<float>(q, {1, 2}).vector();
    scal(q, 2, *last).wait();
  }
  CHECK(references().at("kernels") == before.at("kernels") + 1);
  last.reset();
  CHECK(references() == before);
}

TEST_CASE("CLBlast's API lets go of a context at ClearCache", "[lifetime]") {
  clear_cache();
  const References before = references();
  {
    const cl::Context context(default_device().native());
    const cl::CommandQueue owner(context, default_device().native());
    const cl::Buffer x(context, CL_MEM_READ_WRITE, 2 * sizeof(float));
    cl_command_queue queue = owner.get();
    CHECK(Scal(2, 2.0F, x.get(), 0, 1, &queue) == StatusCode::kSuccess);
    owner.finish();
  }
  CHECK(ClearCache() == StatusCode::kSuccess);
  CHECK(references() == before);
}

std::string source_of_scal() {
  std::string source;
  Faults faults;
  faults.compile = [&](const std::string& compiled) { source = compiled; };
  const Queue q{default_device()};
  Buffer<float> x(q, {3, 4});
  scal(q, 2, x).wait();
  return source;
}

/// What the driver itself keeps of that many contexts, each with a program of `source` and a
/// buffer that is read.
std::int64_t growth_without_the_library(int count, const std::string& source) {
  const cl::Device device = default_device().native();
  return growth_over(count, [&](int) {
    const cl::Context context(device);
    const cl::Program program(context, source);
    REQUIRE(program.build("-cl-std=CL1.2 -w") == CL_SUCCESS);
    std::array<float, 2> host{3, 4};
    const cl::Buffer x(context, CL_MEM_COPY_HOST_PTR, sizeof(host), host.data());
    cl::CommandQueue(context, device).enqueueReadBuffer(x, CL_TRUE, 0, sizeof(host), host.data());
  });
}

/// The growth over that many contexts, the library's and a user's in turn, each given to `use`.
template <class Use>
std::int64_t growth_over_contexts(int count, Use use) {
  clear_cache();
  const References before = references();
  const std::int64_t growth = growth_over(count, [&](int index) {
    use(index % 2 == 0 ? Queue(default_device()) : foreign_queue());
    if (index + 1 == count / 10 || index + 1 == count) clear_cache();  // Before each measure.
  });
  CHECK(references() == before);
  return growth;
}

// CTest turns malloc's caches off for these two. The freed blocks in them count as used, and take
// hundreds of contexts to level out.

// It takes minutes on a GPU, but a short run would measure how the driver settles.
TEST_CASE("1,000 contexts come and go, and memory stays flat", "[.contexts]") {
  constexpr int kCount = 1000;
  const std::int64_t growth = growth_over_contexts(
      kCount, [](const Queue& q) { REQUIRE(Buffer<float>(q, {3, 4}).read(q).front() == 3); });
  CHECK(growth < std::int64_t{64} * kCount);
}

TEST_CASE("contexts that build leave little more than the driver keeps", "[.contexts]") {
  const int count = is_full_run() ? 1000 : 20;
  const std::int64_t drivers_growth = growth_without_the_library(count, source_of_scal());
  const std::int64_t growth = growth_over_contexts(count, [](const Queue& q) {
    Buffer<float> x(q, {3, 4});
    scal(q, 2, x);
    REQUIRE(x.read(q).front() == 6);
  });
  // A launch may compile again, and drivers keep a few KiB of that for good.
  CAPTURE(count, drivers_growth);
  CHECK(growth < std::max<std::int64_t>(drivers_growth, 0) + count * std::int64_t{16 << 10});
}

TEST_CASE("100,000 calls on an in-order queue leave memory flat", "[lifetime]") {
  constexpr int kRounds = 25'000;
  const Queue q = make_queue();
  const auto one = filled(q, 1, 1, 1.0F);
  const auto count = filled(q, 1, 1, 0.0F);
  std::optional<References> steady;
  const std::int64_t growth = growth_over(kRounds, [&](int round) {
    axpy(q, dot(q, one.col(0), one.col(0)).scalar(), one.col(0), count.col(0));
    trmv(q, lower(one), count.col(0));
    scal(q, 1, count.col(0));
    if ((round + 1) % 500 != 0) return;
    q.finish();  // Work that waits in the queue takes the driver's memory.
    if (!steady) steady = references();
    REQUIRE(references() == *steady);
  });
  CHECK(contents(q, count).front() == kRounds);
  CHECK(growth < std::int64_t{4} * kRounds);  // Less than a byte for each call.
}

TEST_CASE("all but the output may be dropped while work is in flight", "[lifetime]") {
  constexpr std::int64_t kSize = 1 << 16;
  const References before = references();
  {
    const Queue q = make_queue();
    Buffer<float> sums(q, {0, 0});
    Gate gate(q);
    Event done;
    {
      const Queue held = q.sibling().after(gate.event());
      const auto ones = filled(q, kSize, 1, 1.0F).col(0);
      axpy(held, std::vector<float>{2, 3}, batch(ones.slice(0, 1), {5, 9}),
           batch(sums.slice(0, 1), {1, 0}));
      done = scal(held, dot(held, ones, ones).scalar(), sums);
      held.flush();
    }
    clear_cache();
    // It would be given any memory that went too early.
    const Buffer<float> usurper(q, std::vector<float>(kSize, -1));
    gate.open();
    CHECK(sums.read(q.after(done)) == std::vector<float>{3 * kSize, 2 * kSize});
  }
  CHECK(references() == before);
}

// What follows outlives its test, so each needs a process to itself.

/// From the start of static destruction, releasing any of a context's objects fails the process.
void watch_exit() {
  std::atexit([] {
    static Faults& faults = *new Faults;
    faults.call = [](std::string_view function) {
      if (function == "clReleaseCommandQueue") return CL_SUCCESS;
      std::fprintf(stderr, "%.*s during exit\n", static_cast<int>(function.size()),
                   function.data());
      std::_Exit(EXIT_FAILURE);
    };
  });
}

TEST_CASE("static queues release no program, scratch or context at exit", "[.static_queues]") {
  static const Queue ours{default_device()};
  static const Queue foreign = foreign_queue();
  for (const Queue& q : {ours, foreign, foreign_queue()}) {
    const auto ones = filled(q, 1 << 16, 1, 1.0F).col(0);
    CHECK(dot(q, ones, ones).get() == 1 << 16);
    CHECK(context_of(q).scratch.bytes() > 0);
  }
  watch_exit();
}

template <class Signature>
Signature* function_in(void* library, const char* name) {
  return reinterpret_cast<Signature*>(dlsym(library, name));
}

TEST_CASE("shared libraries that each use the header work in one process", "[.libraries]") {
  using SharedDot = float(const Queue&, const Buffer<float>&, const Buffer<float>&);
  const auto load = [](const char* path) {
    void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    REQUIRE(library != nullptr);
    CHECK(function_in<float(float)>(library, "own_square")(3) == 9);
    return library;
  };
  CHECK(dlclose(load(PLUGIN_HIDDEN)) == 0);

  // The first two merge their copies of the header's variables, and the last keeps its own.
  const Queue q = make_queue();
  const Buffer<float> x(q, {3, 4});
  for (const char* path : {PLUGIN_FIRST, PLUGIN_SECOND, PLUGIN_HIDDEN}) {
    auto* const shared_dot = function_in<SharedDot>(load(path), "shared_dot");
    CHECK(shared_dot(q, x, x) == 25);
    CHECK(dot(q, x, x).get() == 25);
    check_error(StatusCode::kInvalidDimension, "dot: x has 2 elements but y has 0",
                [&] { return shared_dot(q, x, {}); });
    clear_cache();
  }
}

}  // namespace
}  // namespace test
