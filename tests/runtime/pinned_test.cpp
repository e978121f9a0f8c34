#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

TEST_CASE("a PinnedArray is read and written as any array is", "[pinned]") {
  PinnedArray<int> host(make_queue(), 5);  // It outlives that queue.
  const Queue q = make_queue();
  CHECK(std::vector(host.begin(), host.end()) == std::vector<int>(5, 0));
  std::iota(host.begin(), host.end(), 1);
  Buffer device(q, host);
  device.reversed().write(q, host);
  device.slice(0, 2).read_async(q, std::span(host).last(2)).wait();
  CHECK(std::vector(host.begin(), host.end()) == std::vector{1, 2, 3, 5, 4});

  const int* inside = &host[4];
  CHECK(context_of(q).pinned_ranges.contain(inside));
  PinnedArray<int> moved = std::move(host);
  CHECK(host.empty());  // NOLINT(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  CHECK(moved.size() == 5);
  moved = PinnedArray<int>(q, 0);
  CHECK_FALSE(context_of(q).pinned_ranges.contain(inside));
  CHECK(moved.begin() == moved.end());

  check_error(StatusCode::kInvalidBufferSize, "PinnedArray: the size -1 is negative",
              [&] { return PinnedArray<int>(q, -1); });
  check_error(StatusCode::kInvalidBufferSize, "PinnedArray: 9223372036854775807 elements of...",
              [&] { return PinnedArray<int>(q, SIZE_MAX); });
}

TEST_CASE("a staged copy moves every byte, after the queue's earlier work", "[pinned]") {
  constexpr std::int64_t kSize = 2 * detail::kStagingBytes + 777;  // Eight pieces and a short one.
  const Queue q = make_queue();
  std::vector<int> wanted(kSize);
  std::iota(wanted.begin(), wanted.end(), 0);
  const Buffer<int> source(q, wanted);
  Buffer<int> target(q, std::vector<int>(kSize + 2, -1));
  std::vector<int> host(kSize);
  const auto staged = [&](detail::Direction direction) {
    return detail::copy_through_pinned_memory(
        detail::Internals::of(q),
        {direction, target.native().get(), sizeof(int), kSize * std::int64_t{sizeof(int)},
         reinterpret_cast<std::byte*>(host.data())},
        3);
  };

  source.read_async(q, host);
  REQUIRE(staged(detail::Direction::kToDevice));
  CHECK(target.slice(0, 2, kSize + 1).read(q) == std::vector{-1, -1});
  CHECK((target.slice(1, kSize).read(q) == wanted));
  std::fill(host.begin(), host.end(), 0);
  REQUIRE(staged(detail::Direction::kToHost));
  CHECK((host == wanted));

  // On a machine with enough threads, this goes the same way through the public calls.
  const Queue discrete = adjusting(q, [](detail::Target& it) { it.device.is_discrete = true; });
  std::reverse(wanted.begin(), wanted.end());
  target.slice(2, kSize).write(discrete, wanted);
  CHECK((target.slice(2, kSize).read(discrete) == wanted));
}

}  // namespace
}  // namespace test
