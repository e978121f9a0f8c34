#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/faults.hpp"
#include "support/queues.hpp"
#include "tooling/folder.hpp"

namespace test {
namespace {

using namespace clblast;
using detail::concat;
using detail::DiskCache;

/// The process's cache is in `path` while this lives.
struct ScopedCache {
  explicit ScopedCache(const std::string& path) { set_cache_directory(path); }
  ~ScopedCache() { DiskCache::choose({"", 0}); }
};

/// Starts with no program in memory, checks a call, and gives the OpenCL calls that it made.
std::vector<std::string> calls_of_a_start(const Queue& queue, Faults& faults) {
  clear_cache();
  Buffer<float> x(queue, {1, 2, 3});
  std::vector<std::string> calls;
  faults.call = [&](std::string_view function) {
    calls.emplace_back(function);
    return CL_SUCCESS;
  };
  scal(queue, 2, x);
  faults.call = nullptr;
  CHECK(x.read(queue) == std::vector<float>{2, 4, 6});
  return calls;
}

bool compiles(const Queue& queue, Faults& faults) {
  const std::vector<std::string> calls = calls_of_a_start(queue, faults);
  return std::count(calls.begin(), calls.end(), "clCreateProgramWithSource") > 0;
}

TEST_CASE("a program is saved once its kernel exists, and loaded from then on", "[startup]") {
  const Folder folder;
  const ScopedCache cache(folder / "not/there yet");
  const Queue q = make_queue();
  Faults faults;
  const std::vector<std::string> calls = calls_of_a_start(q, faults);
  const auto created = std::find(calls.begin(), calls.end(), "clCreateKernel");
  CHECK(std::count(calls.begin(), created, "clGetProgramInfo") == 0);
  REQUIRE(folder.files().size() == 1);
  CHECK(!compiles(q, faults));
  CHECK(!compiles(foreign_queue(), faults));

  const std::string file = folder.files().front();
  const std::string sound = text_in(file);
  for (const std::string& part : {q.device().name(), q.device().driver_version(),
                                  std::string("-cl-std=CL1.2"), std::string("#define OPERATION")}) {
    INFO("stale in " << part);
    std::string stale = sound;
    ++stale.at(stale.find(part));
    write_text(file, stale);
    CHECK(compiles(q, faults));
    for (const std::string& path : folder.files()) std::filesystem::remove(path);
  }

  write_text(file, sound);
  faults.load = [](std::string& binary) { binary = "what no driver takes"; };
  CHECK(compiles(q, faults));
  faults.load = nullptr;
  CHECK(!compiles(q, faults));
}

TEST_CASE("a driver that gives no binary only costs a build", "[startup]") {
  const Folder folder;
  const ScopedCache cache(folder.path());
  const Queue q = make_queue();
  Buffer<float> x(q, {1, 2, 3});
  clear_cache();
  Faults faults;
  faults.call = [](std::string_view function) {
    return function == "clGetProgramInfo" ? CL_INVALID_VALUE : CL_SUCCESS;
  };
  scal(q, 2, x);
  CHECK(x.read(q) == std::vector<float>{2, 4, 6});
  CHECK(folder.files().empty());
}

TEST_CASE("a cache that cannot be written only costs a build", "[startup]") {
  const Folder folder;
  const ScopedCache cache(write_text(folder / "a file", "kept") + "/cache");
  Faults faults;
  CHECK(compiles(make_queue(), faults));
  CHECK(text_in(folder / "a file") == "kept");
  check_error(StatusCode::kInvalidValue, "set_cache_directory: -1 bytes is negative",
              [] { set_cache_directory("", -1); });
}

TEST_CASE("any damage to a cache file is a miss, and the next store mends it", "[startup]") {
  const Folder folder;
  const DiskCache cache(folder.path(), 1 << 20);
  const std::string binary("a\nbinary\0\xff", 10);
  cache.store("key", binary);
  const std::string file = folder.files().at(0);
  const std::string sound = text_in(file);
  CHECK(cache.load("ke").empty());
  for (std::size_t i = 0; i < sound.size(); ++i) {
    std::string flipped = sound;
    flipped[i] ^= 1;
    for (const std::string& damaged : {flipped, sound.substr(0, i), sound + sound[i]}) {
      write_text(file, damaged);
      CHECK(cache.load("key").empty());
    }
  }
  cache.store("key", binary);
  CHECK(cache.load("key") == binary);
}

TEST_CASE("a cache file of format 1 loads", "[startup]") {
  const Folder folder;
  write_text(folder / "clblast-118.bin", "clblast program 1 3\nkey8594045915686890398\nbinary");
  CHECK(DiskCache(folder.path(), 1 << 20).load("key") == "binary");
}

TEST_CASE("the cache stays within its size, and leaves other files alone", "[startup]") {
  constexpr std::int64_t kLimit = 10000;
  const Folder folder;
  const DiskCache cache(folder.path(), kLimit);
  const std::string foreign = write_text(folder / "notes.bin", std::string(2 * kLimit, 'n'));
  for (int key = 0; key < 40; ++key) {
    const std::string binary(static_cast<std::size_t>(key * 97 % 3000 + 1), 'b');
    cache.store(concat({key}), binary);
    CHECK(cache.load(concat({key})) == binary);
    std::uintmax_t bytes = 0;
    for (const std::string& file : folder.files()) bytes += std::filesystem::file_size(file);
    CHECK(bytes <= 3 * kLimit);
  }
  cache.store("too long", std::string(kLimit, 'b'));
  CHECK(cache.load("too long").empty());
  CHECK(std::filesystem::file_size(foreign) == 2 * kLimit);
}

TEST_CASE("keys that share a slot are all kept, even after writers have died", "[startup]") {
  const Folder folder;
  const DiskCache cache(folder.path(), 1 << 20);
  for (int writer = 0; writer < 16; ++writer)
    write_text(folder / concat({"clblast-", writer, ".tmp"}), "");
  cache.store("the first store may be lost", "binary");
  std::vector<std::string> keys;
  for (int i = 0; keys.size() < 3; ++i) {
    if (detail::checksum_of(concat({i})) % DiskCache::kSlots == DiskCache::kSlots - 2)
      keys.push_back(concat({i}));
  }
  for (const std::string& key : keys) cache.store(key, key);
  for (const std::string& key : keys) CHECK(cache.load(key) == key);
}

TEST_CASE("readers see only whole files while writers race", "[startup]") {
  const Folder folder;
  const DiskCache cache(folder.path(), 1 << 24);
  const auto binary_of = [](int writer) {
    return std::string(100000, static_cast<char>('a' + writer));
  };
  cache.store("key", binary_of(0));
  std::atomic<int> bad_loads = 0;
  std::vector<std::thread> threads;
  threads.reserve(6);
  for (int writer = 0; writer < 6; ++writer) {
    threads.emplace_back([&, writer] {
      for (int round = 0; round < 20; ++round) {
        cache.store("key", binary_of(writer));
        const std::string loaded = cache.load("key");
        if (loaded.empty() || loaded != binary_of(loaded[0] - 'a')) ++bad_loads;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(bad_loads == 0);
  CHECK(folder.files().size() == 1);
}

TEST_CASE("warming launches a call's kernels, and touches neither operands nor queue",
          "[startup]") {
  const Queue q = make_queue();
  const auto a = filled(q, 4, 9000, 1.0F);
  const auto c = filled(q, 4, 4, 1.0F);
  const auto work = [&](const Queue& queue) {
    gemm(queue, 1, a, transposed(a), 1, c);
    return scal(queue, dot(queue, a.row(0), a.row(1)).scalar(), c.col(0));
  };
  clear_cache();
  Faults faults;
  std::vector<std::string> launches;
  faults.launch = [&](const std::string& kernel) {
    launches.push_back(kernel);
    return CL_SUCCESS;
  };
  Gate gate(q);
  const std::vector<cl::Event> gates{gate.event()};
  q.native().enqueueBarrierWithWaitList(&gates);
  warm_up(q, work);
  gate.open();
  const std::vector<std::string> warmed = std::exchange(launches, {});
  CHECK(contents(q, c) == std::vector<float>(16, 1));

  int builds = 0;
  faults.compile = [&](std::string&) { ++builds; };
  work(q).wait();
  CHECK(builds == 0);
  CHECK(launches == warmed);
  CHECK(contents(q, c).back() == 9001);

  warm_up(q, [&](const Queue& queue) {
    work(queue.sibling()).wait();
    CHECK(dot(queue, a.row(0), a.row(1)).get() == 0);
  });
  CHECK(contents(q, c).back() == 9001);
}

TEST_CASE("sums that are split among work-groups can be warmed", "[startup]") {
  const Queue q = make_queue();
  const auto a = filled(q, 512, 4096, 1.0F);
  const auto square = a.block(0, 0, 512, 512);
  const auto y = filled(q, 512, 1, 1.0F);
  warm_up(q, [&](const Queue& queue) {
    gemv(queue, 1, a, a.row(0), 0, y.col(0));
    symv(queue, 1, lower(square), a.col(0), 0, y.col(0));
    trmv(queue, lower(square), y.col(0));
    trsv(queue, lower(square), y.col(0));
  });
  CHECK(contents(q, y) == std::vector<float>(512, 1));
}

TEST_CASE("warming takes no memory for its operands", "[startup]") {
  const Queue q = make_queue();
  Buffer<float> large(q, (std::int64_t{512} << 20) / 4);
  Faults faults;
  std::size_t allocated = 0;
  faults.allocate = [&](std::size_t bytes) {
    allocated += bytes;
    return CL_SUCCESS;
  };
  warm_up(q, [&](const Queue& queue) {
    for (std::int64_t layer = 1; layer <= 20; ++layer) {
      const auto weights = large.matrix(64, 64, Layout::kColMajor, 1 << 20, layer * 64);
      gemv(queue, 1, weights, large.slice(0, 64), 0, large.slice(1 << 19, 64));
    }
  });
  CHECK(allocated == 0);
}

}  // namespace
}  // namespace test
