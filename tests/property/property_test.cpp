#include <algorithm>
#include <array>
#include <cstddef>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#include <clblast/clblast.hpp>

#include "property/cover.hpp"
#include "property/run.hpp"
#include "property/small_device.hpp"
#include "property/trial.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test::property {
namespace {

using clblast::Buffer;
using clblast::Layout;
using clblast::StatusCode;

constexpr std::array kSmallDevices{"groups=1", "groups=16", "groups=64 fp64=0", "groups=256"};

TEST_CASE("drawn cases are right", "[.property]") {
  Run run(Settings::from_environment());
  const std::vector<Case> families = run.families();
  for (Index i = run.settings["part"]; i < std::ssize(families); i += run.settings["parts"])
    run.run_family(families[static_cast<std::size_t>(i)]);
}

TEST_CASE("a cover of the kernels' variants is right", "[.cover]") {
  Run run(Settings::from_environment());
  const std::vector<Case> cases = cover(run);
  for (Index i = run.settings["part"]; i < std::ssize(cases); i += run.settings["parts"]) {
    const Case& chosen = cases[static_cast<std::size_t>(i)];
    const Outcome outcome = run.run(chosen);
    run.run_alike(chosen, 3);
    if (run.settings.text("sources").empty()) continue;
    for (const clblast::detail::Launch& launch : outcome.plan.launches) {
      const std::string source = source_of(launch);
      std::ofstream(run.settings.text("sources") + '/' + launch.text->name + '-' +
                    std::to_string(std::hash<std::string>()(source)) + ".cl")
          << source;
    }
  }
}

/// Each routine takes one family, on one of six devices.
void run_share_of_routines(std::size_t share, const std::string& device) {
  Run run(Settings("cases=60 programs=0 bits=14 " + device));
  const std::vector<Case> families = run.families();
  for (std::size_t i = share; i < families.size(); i += 2 + kSmallDevices.size())
    run.run_family(families[i]);
}

TEST_CASE("drawn cases of a third of the routines are right on this device", "[quick]") {
  for (const std::size_t share : {0U, 1U}) run_share_of_routines(kSmallDevices.size() + share, "");
}

TEST_CASE("drawn cases of the other routines are right on small devices", "[quick]") {
  for (std::size_t i = 0; i < kSmallDevices.size(); ++i)
    run_share_of_routines(i, kSmallDevices.at(i));
}

TEST_CASE("drawn cases of level 3 are right on each matrix unit", "[.stand_ins]") {
  // A quick run gives each routine to one of the GPUs.
  const std::size_t stride = is_full_run() ? 1 : kGpusWithMatrixUnits.size();
  for (std::size_t gpu = 0; gpu < kGpusWithMatrixUnits.size(); ++gpu) {
    Run run(Settings::from_environment(std::string("cases=30 programs=0 bits=14 matrix_unit=") +
                                       kGpusWithMatrixUnits.at(gpu)));
    const std::vector<Case> families = run.families();
    for (std::size_t i = gpu % stride; i < families.size(); i += stride)
      run.run_family(families[i]);
  }
}

TEST_CASE("every routine plans within a small device's limits, or refuses double", "[small]") {
  for (const char* device : kSmallDevices) {
    const Run run(Settings(std::string("seeds=100 ") + device));
    Index largest_group = 0;
    for (const Case& which : run.families()) {
      for (const clblast::detail::Launch& launch : run.plan(which).plan.launches)
        largest_group = std::max(largest_group, launch.group_size);
    }
    CHECK(largest_group == run.settings["groups"]);
  }
}

TEST_CASE("an operand may fill a small device's largest buffer", "[small]") {
  const Run run(Settings("groups=1"));
  const clblast::Queue& q = run.queue();
  constexpr std::size_t kCount = SmallDevice::kLargestBuffer / sizeof(float);
  check_error(StatusCode::kInvalidBufferSize,
              "Buffer: 33554433 elements of 4 bytes exceed the device's limit of 134217728 bytes "
              "for one buffer",
              [&] { return Buffer<float>(q, kCount + 1); });

  // The product of trmm goes to scratch, where it has no room as a whole.
  constexpr Index kOrder = 16;
  Buffer<float> b(q, std::vector<float>(kCount, 1));
  trmm(q, clblast::Side::kLeft, 1, lower(filled(q, kOrder, kOrder, 1.0F)),
       b.matrix(kOrder, b.size() / kOrder, Layout::kColMajor));
  Index index = 0;
  const std::vector<float> sums = b.read(q);
  CHECK(std::all_of(sums.begin(), sums.end(),
                    [&](float sum) { return sum == static_cast<float>(index++ % kOrder + 1); }));
}

}  // namespace
}  // namespace test::property
