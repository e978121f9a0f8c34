#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "property/small_device.hpp"
#include "property/trial.hpp"
#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test::property {

/// Words such as `seed=3`, which CLBLAST_PROPERTY gives. Later ones replace earlier ones.
///
/// seed, seeds   the first, and how many
/// routine       only this one
/// case          only this one of each family
/// cases         how many of each family are planned
/// programs      how many a family may build, beyond those of its most common plan
/// bits          a matrix has up to about 2^bits elements
/// groups        if not 0, the limit on a group of a SmallDevice, with:
/// kernels_tell  1 if only its kernels report that limit
/// fp64          0 if it has no double
/// matrix_unit   a GPU of gpus/described.hpp, on whose matrix unit the products run
/// part, parts   the share of the families, or of the cover, to run
/// sources       a folder for the programs that the cover ran
class Settings {
 public:
  explicit Settings(const std::string& words) {
    std::istringstream text(words);
    for (std::string word; text >> word;) {
      const std::size_t sign = word.find('=');
      values_.at(word.substr(0, sign)) = word.substr(sign + 1);
    }
  }

  static Settings from_environment(const std::string& defaults = "") {
    const char* given = std::getenv("CLBLAST_PROPERTY");
    return Settings(defaults + ' ' + (given != nullptr ? given : ""));
  }

  [[nodiscard]] const std::string& text(const std::string& name) const { return values_.at(name); }
  Index operator[](const std::string& name) const { return std::stoll(text(name)); }

 private:
  std::map<std::string, std::string> values_{
      {"seed", "1"},     {"seeds", "1"}, {"routine", ""}, {"case", "-1"},        {"cases", "100"},
      {"programs", "6"}, {"bits", "17"}, {"groups", "0"}, {"kernels_tell", "0"}, {"fp64", "1"},
      {"part", "0"},     {"parts", "1"}, {"sources", ""}, {"matrix_unit", ""}};
};

using Programs = std::set<std::string>;

inline Programs programs_of(const clblast::detail::Plan& plan) {
  Programs programs;
  for (const clblast::detail::Launch& launch : plan.launches)
    programs.insert(launch.text->name + (' ' + variant_of(launch)));
  return programs;
}

/// Cases on one device, real or small.
class Run {
 public:
  explicit Run(Settings given)
      : settings(std::move(given)),
        small_device_(small_device(settings)),
        bench_{foreign_queue(), settings["bits"]} {
    bench_.group_limit = small_device_ ? settings["groups"] : facts().max_group_size;
    // Oclgrind runs one group at a time, and takes their messages for races.
    bench_.groups_may_wait = oclgrind_log_ == nullptr;
    if (const std::string& gpu = settings.text("matrix_unit"); !gpu.empty())
      bench_.matrix_unit = &gpu_named(gpu);
  }

  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  ~Run() {
    if (built_.empty()) return;
    std::cout << queue().device().name() << ", " << device_words() << ": "
              << counts_[Outcome::kRight] << " cases right, " << counts_[Outcome::kWrong]
              << " wrong, " << counts_[Outcome::kNoDouble] << " refused for double, "
              << counts_[Outcome::kTooLong] << " for their loops, in " << built_.size()
              << " programs" << std::endl;
  }

  [[nodiscard]] const clblast::Queue& queue() const { return bench_.queue; }
  [[nodiscard]] const clblast::detail::DeviceFacts& facts() const {
    return context_of(queue()).facts;
  }

  /// The first case of each family that the settings name.
  [[nodiscard]] std::vector<Case> families() const {
    std::vector<Case> families;
    const std::string& name = settings.text("routine");
    for (Index i = 0; i < settings["seeds"]; ++i) {
      for (const Routine& routine : all_routines()) {
        if (bench_.matrix_unit != nullptr && !routine.takes_product_kernels) continue;
        if (name.empty() || name == routine.name)
          families.push_back({&routine, settings["seed"] + i});
      }
    }
    REQUIRE(!families.empty());
    return families;
  }

  [[nodiscard]] Outcome plan(const Case& which) const {
    Outcome outcome = Trial::plan(bench_, which);
    if (outcome.kind == Outcome::kWrong) fail(which, outcome.report);
    return outcome;
  }

  Outcome run(const Case& which) {
    INFO(replay_command(which));  // For a crash.
    const std::uintmax_t reported = oclgrind_report_bytes();
    Outcome outcome = Trial::run(bench_, which);
    ++counts_[outcome.kind];
    built_.merge(programs_of(outcome.plan));
    if (outcome.kind == Outcome::kWrong) fail(which, outcome.report);
    if (oclgrind_report_bytes() != reported) fail(which, "Oclgrind reports an error");
    return outcome;
  }

  /// Building takes far longer than running. So it plans all cases, builds the programs that serve
  /// most of them, and runs every case that needs no other.
  void run_family(Case which) {
    if (settings["case"] >= 0) {
      run({which.routine, which.seed, settings["case"]});
      return;
    }
    std::map<Programs, std::vector<Case>> by_programs;
    for (; which.index < settings["cases"]; ++which.index) {
      const Outcome outcome = plan(which);
      if (outcome.kind != Outcome::kDoesNotFit)
        by_programs[programs_of(outcome.plan)].push_back(which);
    }
    std::vector<std::pair<Programs, std::vector<Case>>> groups(by_programs.begin(),
                                                               by_programs.end());
    const auto worth = [](const auto& group) {
      return group.first.empty() ? 0 : group.second.size();
    };
    std::stable_sort(groups.begin(), groups.end(),
                     [&](const auto& a, const auto& b) { return worth(a) > worth(b); });

    Index allowed = settings["programs"];
    for (const auto& [programs, cases] : groups) {
      const auto is_new = [&](const std::string& program) { return !built_.contains(program); };
      if (&cases != &groups.front().second) {
        const Index count = std::count_if(programs.begin(), programs.end(), is_new);
        if (count > allowed) continue;
        allowed -= count;
      }
      for (const Case& one : cases) {
        if (run(one).kind == Outcome::kWrong) return;
      }
    }
  }

  /// The next few cases of the family, as far as they need no new program.
  void run_alike(Case which, Index count) {
    while (count-- > 0) {
      ++which.index;
      const Programs programs = programs_of(plan(which).plan);
      if (std::includes(built_.begin(), built_.end(), programs.begin(), programs.end())) run(which);
    }
  }

  const Settings settings;

 private:
  static std::optional<SmallDevice> small_device(const Settings& given) {
    if (given["groups"] == 0) return std::nullopt;
    return std::make_optional<SmallDevice>(SmallDevice::Limits{
        static_cast<std::size_t>(given["groups"]), given["kernels_tell"] != 0, given["fp64"] != 0});
  }

  [[nodiscard]] std::string device_words() const {
    return "groups=" + settings.text("groups") + " kernels_tell=" + settings.text("kernels_tell") +
           " fp64=" + settings.text("fp64") +
           (bench_.matrix_unit != nullptr ? " matrix_unit=" + settings.text("matrix_unit") : "");
  }

  [[nodiscard]] std::string replay_command(const Case& which) const {
    std::ostringstream command;
    command << "CLBLAST_PROPERTY='routine=" << which.routine->name << " seed=" << which.seed
            << " case=" << which.index << " bits=" << bench_.bits << ' ' << device_words() << "' "
            << (oclgrind_log_ != nullptr ? "oclgrind --data-races --log oclgrind.log " : "")
            << program_ << " '[property]'";
    return command.str();
  }

  /// Catch would break the command into lines.
  void fail(const Case& which, const std::string& report) const {
    FAIL_CHECK(which.routine->name << " is wrong");
    std::cout << report << "\nTo replay it:\n" << replay_command(which) << "\n" << std::endl;
  }

  [[nodiscard]] std::uintmax_t oclgrind_report_bytes() const {
    return oclgrind_log_ != nullptr ? std::filesystem::file_size(oclgrind_log_) : 0;
  }

  const char* oclgrind_log_ = std::getenv("OCLGRIND_LOG");
  std::string program_ = std::filesystem::read_symlink("/proc/self/exe").string();
  std::optional<SmallDevice> small_device_;
  Bench bench_;
  Programs built_;
  std::map<Outcome::Kind, Index> counts_;
};

}  // namespace test::property
