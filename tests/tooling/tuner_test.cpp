#include "tune/tuner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <string>

#include <clblast/clblast.hpp>

#include "gpus/described.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"
#include "support/plans.hpp"
#include "support/queues.hpp"
#include "tooling/folder.hpp"
#include "tune/search.hpp"
#include "tune/space.hpp"

namespace test {
namespace {

using tune::kDefault;
using tune::Verdict;

constexpr Parameters kPoor{16, 16, 4, 4, 4};
constexpr Parameters kPlanned{64, 64, 16, 8, 4};
constexpr Parameters kFastest{128, 128, 16, 8, 16};

/// A device on which a tile takes a tenth longer for each doubling that it is from the fastest.
struct ModelBench : tune::Bench {
  Verdict check(const Parameters& candidate, bool is_final) override {
    return verdict(candidate, is_final);
  }

  std::array<double, 2> seconds(const Parameters& candidate) override {
    const Parameters& tile = candidate == kDefault ? planned : candidate;
    double time = 1;
    for (std::size_t i = 0; i < tile.size(); ++i)
      time += std::abs(std::log2(1.0 * tile.at(i) / kFastest.at(i))) / 10;
    time = std::min(time, slowest);
    return {time, time * (candidate == kDefault ? 1 : second_sample_penalty)};
  }

  tune::Finding search(const Parameters& given, int candidates = 1000) {
    const tune::Space space(TunedKernel::kGemmTiled, formats::kFloat, large_gpu().device);
    return tune::Search(*this, space, [&](bool) { return candidates-- > 0; }).run(given, planned);
  }

  Parameters planned = kPlanned;
  double slowest = 10;
  double second_sample_penalty = 1;
  std::function<Verdict(const Parameters&, bool)> verdict = [](const Parameters&, bool) {
    return Verdict::kRight;
  };
};

TEST_CASE("the search climbs from poor parameters, and keeps what it has when stopped", "[tuner]") {
  ModelBench bench;
  const tune::Finding found = bench.search(kPoor);
  CHECK(found.best == kFastest);
  CHECK(found.beats_default);
  CHECK(found.is_complete);

  const tune::Finding stopped = bench.search(kDefault, 2);
  CHECK(stopped.best == Parameters{128, 128, 16, 8, 4});
  CHECK(stopped.beats_default);
  CHECK(!stopped.is_complete);
}

TEST_CASE("the search leaps from where no single move helps", "[tuner]") {
  ModelBench bench;
  bench.slowest = 1.75;
  CHECK(bench.search(kPoor, 1).best == Parameters{32, 32, 16, 4, 4});
  CHECK(bench.search(kPoor).best == kFastest);
}

TEST_CASE("the default stays unless it is beaten on both samples", "[tuner]") {
  ModelBench bench;
  bench.second_sample_penalty = 1.6;
  CHECK(bench.search(kDefault).over_default > 1.03);
  CHECK(!bench.search(kDefault).beats_default);
  bench.second_sample_penalty = 1;
  bench.planned = kFastest;
  const tune::Finding found = bench.search(kPoor);
  CHECK(found.best == kFastest);
  CHECK(!found.beats_default);
}

TEST_CASE("the search takes no candidate that is wrong or does not run", "[tuner]") {
  ModelBench bench;
  bench.verdict = [](const Parameters& tile, bool) {
    if (tile[0] > 64) return Verdict::kWrong;
    return tile[4] > 8 ? Verdict::kDoesNotRun : Verdict::kRight;
  };
  const tune::Finding found = bench.search(kFastest);
  CHECK(found.best == Parameters{64, 128, 16, 8, 8});
  CHECK(found.wrong > 0);
  CHECK(found.not_run > 0);

  bench.verdict = [](const Parameters&, bool is_final) {
    return is_final ? Verdict::kWrong : Verdict::kRight;
  };
  CHECK(!bench.search(kDefault).beats_default);
}

TEST_CASE("a profile's line stays if its faster neighbour fails the final check", "[tuner]") {
  constexpr Parameters kGood{128, 128, 16, 8, 8};
  ModelBench bench;
  bench.verdict = [](const Parameters& tile, bool is_final) {
    return is_final && tile == kFastest ? Verdict::kWrong : Verdict::kRight;
  };
  const tune::Finding found = bench.search(kGood);
  CHECK(found.wrong == 1);
  CHECK(found.best == kGood);
  CHECK(found.beats_default);
}

TEST_CASE("a rival kernel's own shape may beat the default", "[tuner]") {
  ModelBench bench;
  const tune::Space space(TunedKernel::kGemmTiled, formats::kFloat, large_gpu().device);
  const auto stops = [](bool) { return false; };
  CHECK(tune::Search(bench, space, stops).run(kDefault, kFastest, true).beats_default);
}

TEST_CASE("the tuner overrules a matrix unit that is slower than a portable kernel",
          "[.stand_ins]") {
  const clblast::Queue own = foreign_queue();
  if (context_of(own).facts.subgroup_size != 0) return;  // Only the stand-in is sure to be slow.
  const Folder folder;
  std::string lines;
  const tune::Order order{.jobs = {{formats::kHalf, ShapeClass::kSmall}},
                          .seconds = 90,
                          .path = folder / "p",
                          .goes_on = [](double, const std::string&) { return true; },
                          .report = [&](const std::string& line) { lines += line; }};
  CHECK(tune::run(order, simulating(own, gpu_named("gfx1100").facts())));
  INFO(lines);
  CHECK(lines.find("best gemm_tiled ") != std::string::npos);
  const std::string profile = text_in(order.path);
  CHECK(profile.find("gemm_matrix_unit") == std::string::npos);
  CHECK(profile.find(" half small: ") != std::string::npos);
}

TEST_CASE("the tuner survives a driver that miscompiles or cannot build candidates", "[tuner]") {
  const Folder folder;
  const std::string kept = "matvec half plain: group_size=1 item_cols=2 groups_per_unit=3\n";
  std::string lines;
  const tune::Order order{
      .jobs = {{formats::kFloat, ShapeClass::kPlain}},
      .seconds = 600,
      .path = write_text(folder / "p", concat({"version 1\ndevice ",
                                               clblast::default_device().name(), "\n", kept})),
      .goes_on = [](double, const std::string&) { return true; },
      .report = [&](const std::string& line) { lines += line; }};

  // The default sums 8 columns at once.
  Faults faults;
  faults.compile = [](std::string& source) {
    if (source.find("#define ITEM_COLS 16\n") != std::string::npos) source += "not C";
    if (source.find("#define ITEM_COLS 4\n") != std::string::npos)
      source.insert(source.find(") {\n", source.rfind("\nkernel ")) + 3,
                    "if (get_group_id(0) == 0) return;");
  };
  clblast::clear_cache();
  CHECK(tune::run(order, clblast::Queue(clblast::default_device())));
  clblast::clear_cache();
  INFO(lines);
  CHECK(lines.find(" WRONG, ") != std::string::npos);
  CHECK(lines.find(" did not run") != std::string::npos);
  const std::string profile = text_in(order.path);
  CHECK(profile.find("item_cols=4") == std::string::npos);
  CHECK(profile.find(kept) != std::string::npos);
  CHECK(folder.files().size() == 1);
}

}  // namespace
}  // namespace test
