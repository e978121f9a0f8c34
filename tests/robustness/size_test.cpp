// Limits on size and scratch, and the width of indices.

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

#include "robustness/deep_product.hpp"
#include "robustness/routines.hpp"
#include "robustness/usage.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;
using std::int64_t;

TEST_CASE("a buffer past the device's limit is refused at once, with the limit", "[size]") {
  const Queue q = make_queue();
  const int64_t limit = q.device().max_buffer_bytes();
  const Usage usage;
  check_error(StatusCode::kInvalidBufferSize,
              "Buffer: " + std::to_string(limit / 4 + 1) +
                  " elements of 4 bytes exceed the device's limit of " + std::to_string(limit) +
                  " bytes for one buffer",
              [&] { return Buffer<float>(q, limit / 4 + 1); });
  CHECK(usage.allocated == 0);
}

TEST_CASE("a very deep product keeps its scratch under the cap", "[size]") {
  const Queue q = make_queue();
  Buffer<float> factors(q, 400 * 1'100'000);
  Buffer<float> c(q, 400 * 400);
  for (const bool is_typed : {true, false}) {
    const ScopedScratchLimit cap(is_typed ? scratch_limit() : 1 << 20);
    clear_cache();
    Usage usage;
    usage.faults.run = [](const std::string&) { return CL_OUT_OF_RESOURCES; };  // Saves the work.
    deep_product(q, factors, c, is_typed);
    q.finish();
    CHECK(!usage.kernels.empty());
    CHECK(usage.allocated <= scratch_limit());
  }
}

/// The launches of all routines, as planned for a CPU and for a GPU. Nothing is built.
std::vector<detail::Launch> launches_of_all_routines() {
  const Queue queue = make_queue();
  Operands operands(queue);
  std::vector<detail::Launch> launches;
  for (const Queue& shaped : in_both_shapes(queue)) {
    const Queue q = inspecting(shaped, [](detail::Plan& plan) { throw detail::Plan(plan); });
    for (const Routine& routine : all_routines()) {
      try {
        routine.call(q, operands);
      } catch (const detail::Plan& plan) {
        launches.insert(launches.end(), plan.launches.begin(), plan.launches.end());
      }
    }
  }
  REQUIRE(launches.size() > 2 * all_routines().size());
  return launches;
}

TEST_CASE("small problems index in 32 bits", "[size]") {
  std::set<std::string> wide;
  for (const detail::Launch& launch : launches_of_all_routines()) {
    if (detail::variant_of(launch).find("WIDE_INDEX=0") == std::string::npos)
      wide.insert(launch.text->name);
  }
  // Row indices have 64 bits, and one program for an expression or a panel serves every size.
  for (const char* kernel : {"cholesky_panel", "lu_column", "lu_panel", "move_rows", "permute_rows",
                             "qr_column", "qr_panel", "solve_unblocked", "swap_rows", "transform"})
    wide.erase(kernel);
  CAPTURE(wide);
  CHECK(wide.empty());
}

TEST_CASE("a variant keeps its group size at any size, since PoCL compiles for each", "[drivers]") {
  std::map<std::string, int64_t> group_sizes;
  for (const detail::Launch& launch : launches_of_all_routines()) {
    const std::string variant = launch.text->name + detail::variant_of(launch);
    CAPTURE(variant);
    CHECK(group_sizes.emplace(variant, launch.group_size).first->second == launch.group_size);
  }
}

}  // namespace
}  // namespace test
