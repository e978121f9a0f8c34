#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "property/run.hpp"
#include "property/trial.hpp"
#include "support/catch.hpp"
#include "support/plans.hpp"

// A few cases that together have every trait that many thousands have.

namespace test::property {

using Traits = std::set<std::string>;

inline std::string shape_trait(Index tile_m, Index tile_n, Index scalar_bytes) {
  return clblast::detail::concat({"tile ", tile_m, "x", tile_n, " of ", scalar_bytes});
}

/// A launch's traits are the value of each macro and the code of each operand's format, alone and
/// with those of COMPLEX, ACCESS and GROUP_SIZE. In gemm_tiled they are also its shape with each
/// way of filling local memory, and with a triangular C.
inline void add_traits(Traits& traits, const clblast::detail::Launch& launch) {
  using clblast::detail::concat;
  auto settings = settings_of(launch);
  std::erase_if(settings, [](const auto& setting) { return setting.first == "USER_CODE"; });
  std::map<std::string, Index> macros;
  std::map<std::string, std::string> format_names;
  for (const auto& [name, setting] : settings) {
    if (name[0] >= 'a') format_names[name] = setting;
    if (name[0] < 'a') macros[name] = std::stoll(setting);
  }
  const std::string_view kernel = launch.text->name;
  for (auto [name, setting] : settings) {
    // The formats that the device computes in share their code.
    if (setting.ends_with("float") || setting.ends_with("double")) setting = "native";
    const std::string value = concat({kernel, " ", name, "=", setting});
    traits.insert(value);
    for (const char* other : {"COMPLEX", "ACCESS", "GROUP_SIZE"}) {
      if (macros.contains(other)) traits.insert(concat({value, " ", other, "=", macros[other]}));
    }
  }
  if (launch.groups > 1) traits.insert(concat({kernel, " in several groups"}));
  if (launch.slices > 1) traits.insert(concat({kernel, " in slices"}));
  if (kernel == "map") {
    traits.insert(
        concat({"conversion from ", format_names["input"], " to ", format_names["output"]}));
  }
  if (kernel == "matvec_down") {
    traits.insert(concat({kernel, " sums ", macros["ROW_SUMS"], macros["COLUMN_SUMS"],
                          launch.group_size > 1 ? " in a group" : ""}));
  }
  for (const std::string factor : {"A", "B"}) {
    if (kernel == "gemm_packed" && macros["COMPLEX"] == 0 && macros[factor + "_FORM"] == 0 &&
        macros[factor + "_ACCESS"] != 0) {
      traits.insert(
          concat({kernel, " loads vectors with ", factor, "_ALONG_K=", macros[factor + "_ALONG_K"],
                  " LANES=", macros["LANES"], " PANEL_COLS=", macros["PANEL_COLS"]}));
    }
  }
  if (kernel == "gemm_stream") {
    traits.insert(concat({kernel, " loads ", macros["A_ACCESS"], macros["A_ALONG_K"],
                          macros["B_ACCESS"] == 2 ? macros["B_ALONG_K"] : 0}));
  }
  for (const std::string factor : {"A", "B"}) {
    if (kernel == "gemm_registers" && macros[factor + "_ACCESS"] == 2)
      traits.insert(concat(
          {kernel, " loads packets with ", factor, "_ALONG_K=", macros[factor + "_ALONG_K"]}));
  }
  if (kernel != "gemm_tiled") return;
  const std::string shape = shape_trait(macros["TILE_M"], macros["TILE_N"],
                                        macros["REAL_BYTES"] * (1 + macros["COMPLEX"]));
  traits.insert(shape);
  traits.insert(concat({shape, " C_TRIANGLE=", macros["C_TRIANGLE"]}));
  for (const std::string factor : {"A", "B"}) {
    const bool has_packets = macros[factor + "_ACCESS"] == 2;
    traits.insert(concat({shape, " ", factor, "_ALONG_K=", macros[factor + "_ALONG_K"],
                          has_packets ? " in packets" : ""}));
  }
}

inline bool folds_its_sums(const clblast::detail::Launch& launch) {
  return variant_of(launch).find("FOLDS=1") != std::string::npos;
}

inline bool is_kernel_of_solvers(std::string_view kernel) {
  return kernel == "solve_unblocked" || kernel.ends_with("_panel") || kernel.ends_with("_column");
}

/// On a small device they are just the routine, and each kernel with each size of group, with and
/// without folding.
inline Traits traits_of(const Routine& routine, const Outcome& outcome, bool is_small_device) {
  using clblast::detail::concat;
  if (outcome.kind == Outcome::kNoDouble) return {concat({routine.name, " refuses double"})};
  if (outcome.is_trivial || outcome.plan.launches.empty()) return {};
  Traits traits{routine.name};
  const bool is_solver = std::string_view(routine.name).starts_with("solver");
  const char* before = "nothing";
  for (const clblast::detail::Launch& launch : outcome.plan.launches) {
    const char* kernel = launch.text->name;
    if (is_solver && !is_kernel_of_solvers(kernel)) continue;  // Others reach it in fewer programs.
    traits.insert(concat(
        {kernel, " in groups of ", launch.group_size, folds_its_sums(launch) ? " folds" : ""}));
    if (is_small_device) continue;
    add_traits(traits, launch);
    if (!is_solver) traits.insert(concat({kernel, " after ", std::exchange(before, kernel)}));
  }
  return traits;
}

/// What no cover of a real device may lack, whatever the draws: from the library's own lists.
inline Traits required_traits() {
  using namespace clblast::detail;
  Traits traits;
  const auto add_values = [&](const char* kernel, const char* macro, auto first, auto last) {
    for (auto value = static_cast<int>(first); value <= static_cast<int>(last); ++value)
      traits.insert(concat({kernel, " ", macro, "=", value}));
  };
  add_values("map", "OPERATION", MapOperation::kCopy, MapOperation::kRotm);
  add_values("reduce_sum", "OPERATION", Reduction::kSum, Reduction::kDot);
  add_values("reduce_search", "OPERATION", Reduction::kIamax, Reduction::kImin);
  add_values("tensor_pack", "A_FORM", Form::kPlain, Form::kPatches);
  for (const char* kernel : {"gemm_direct", "gemm_packed", "gemm_registers", "gemm_tiled"}) {
    add_values(kernel, "A_FORM", Form::kPlain, Form::kPatches);
    add_values(kernel, "B_FORM", Form::kPlain, Form::kPatches);
    add_values(kernel, "HAS_EPILOGUE", 0, 1);
  }
  for (const Format type :
       std::vector<Format>{formats::kFloat, formats::kDouble, formats::kComplexDouble}) {
    for (const TileShape& shape : tile_shapes(type))
      traits.insert(shape_trait(shape.tile_m, shape.tile_n, accumulator_bytes(type)));
  }
  return traits;
}

/// Takes the case with most new traits for its programs, again and again.
inline std::vector<Case> cover(const Run& run) {
  struct Candidate {
    Case which;
    std::vector<std::size_t> traits;
    double cost;
  };
  const bool is_small_device = run.settings["groups"] != 0;
  std::unordered_map<std::string, std::size_t> numbers;
  std::vector<Candidate> candidates;
  for (Case which : run.families()) {
    for (; which.index < run.settings["cases"]; ++which.index) {
      const Outcome outcome = run.plan(which);
      Candidate candidate{which, {}, static_cast<double>(1 + programs_of(outcome.plan).size())};
      for (const std::string& trait : traits_of(*which.routine, outcome, is_small_device))
        candidate.traits.push_back(numbers.try_emplace(trait, numbers.size()).first->second);
      if (!candidate.traits.empty()) candidates.push_back(std::move(candidate));
    }
  }

  Traits required = is_small_device ? Traits{} : required_traits();
  for (const Routine& routine : all_routines()) {
    if (!is_small_device || routine.name != std::string_view("tensor_pack"))
      required.insert(routine.name);
  }
  for (const std::string& trait : required) {
    if (!numbers.contains(trait)) FAIL_CHECK("no case reaches " << trait);
  }

  std::vector<Case> chosen;
  while (!candidates.empty()) {
    const auto worth = [](const Candidate& one) {
      return static_cast<double>(one.traits.size()) / one.cost;
    };
    const Candidate best =
        *std::max_element(candidates.begin(), candidates.end(),
                          [&](const auto& a, const auto& b) { return worth(a) < worth(b); });
    chosen.push_back(best.which);
    std::vector<char> is_taken(numbers.size());
    for (const std::size_t trait : best.traits) is_taken[trait] = 1;
    for (Candidate& other : candidates)
      std::erase_if(other.traits, [&](std::size_t trait) { return is_taken[trait] != 0; });
    std::erase_if(candidates, [](const Candidate& other) { return other.traits.empty(); });
  }
  return chosen;
}

}  // namespace test::property
