#include "cases.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "draws.hpp"

namespace bench {
namespace {

using Words = std::vector<std::string>;

constexpr Shape all(std::int64_t size) { return {size, size, size}; }

class Rows {
 public:
  /// Adds a row for each type, routine and transposition. Types are letters.
  void add(std::string_view types, const std::vector<Routine>& routines, const Shape& shape,
           const Words& all_ops = {""}, std::int64_t batch = 1, Mode mode = Mode::kDefault) {
    for (const char type : types) {
      for (const Routine routine : routines) {
        for (const std::string& ops : all_ops) {
          const Case work(routine, static_cast<Type>(type), shape, ops, batch, mode);
          if (std::find(cases.begin(), cases.end(), work) == cases.end()) cases.push_back(work);
        }
      }
    }
  }

  std::vector<Case> cases;
};

std::vector<Case> gpu_cases() {
  Rows rows;
  rows.add("sdch", {Routine::kAxpy, Routine::kDot, Routine::kNrm2, Routine::kAsum, Routine::kIamax},
           all(1 << 27));
  rows.add("s", {Routine::kAxpy, Routine::kDot}, all(1024));
  rows.add("sdch", {Routine::kGemv, Routine::kSymv, Routine::kGer, Routine::kSyr2}, all(16384),
           {"N", "T"});
  rows.add("s", {Routine::kGemv}, {128, 1'000'000}, {"N", "T"});
  rows.add("s", {Routine::kGemv}, {1'000'000, 128}, {"N", "T"});
  rows.add("c", {Routine::kSyr2, Routine::kSpr2}, all(8192));
  rows.add("s", {Routine::kTrmv}, all(8192));
  rows.add("s", {Routine::kTrsv}, all(8192), {"N", "T"});
  rows.add("dch", {Routine::kTrsv}, all(8192));
  rows.add("s", {Routine::kGemm}, all(4096), {"NN", "NT", "TN", "TT"});
  rows.add("s", {Routine::kGemm}, all(8192), {"NN", "NT", "TN", "TT"});
  for (const Shape& shape : {all(1024), Shape{4097, 4095, 4093}, Shape{4096, 16, 4096},
                             Shape{128, 128, 65536}, Shape{8192, 8192, 64}, all(256)}) {
    rows.add("s", {Routine::kGemm}, shape);
  }
  rows.add("cdz", {Routine::kGemm}, all(4096));
  rows.add("hb", {Routine::kGemm}, all(4096), {"NN", "NT", "TN", "TT"});
  rows.add("hb", {Routine::kGemm}, all(8192), {"NN", "NT", "TN", "TT"});
  for (const Shape& shape : {all(1536), all(2048), Shape{4096, 16, 4096}, Shape{4097, 4095, 4093}})
    rows.add("h", {Routine::kGemm}, shape);
  rows.add("h", {Routine::kGemm}, all(128), {""}, 1024);
  rows.add("h", {Routine::kGemm}, all(4096), {""}, 1, Mode::kUnpatched);
  rows.add("s", {Routine::kGemm}, all(8192), {""}, 1, Mode::kTf32);
  rows.add("c", {Routine::kGemm}, all(4096), {""}, 1, Mode::kTf32);
  rows.add("s", {Routine::kGemm}, all(8192), {""}, 1, Mode::kSplit);
  rows.add("sdch",
           {Routine::kSymm, Routine::kSyrk, Routine::kSyr2k, Routine::kTrmm, Routine::kTrsm},
           all(4096));
  rows.add("s", {Routine::kSyrk}, {256, 262144}, {"N", "T"});
  rows.add("sdch", {Routine::kGemm}, all(64), {""}, 4096);
  rows.add("sdch", {Routine::kGemm}, all(16), {""}, 65536);
  rows.add("s", {Routine::kOmatcopy}, all(16384), {"N", "T"});
  rows.add("dh", {Routine::kOmatcopy}, all(16384), {"T"});
  rows.add("sdh", {Routine::kConvgemm}, {56, 64, 64}, {""}, 32);
  rows.add("sdcz", {Routine::kPotrf, Routine::kGetrf, Routine::kGeqrf}, all(4096));
  rows.add("sdz", {Routine::kGeqrf}, {1'000'000, 64});
  rows.add("sh", {Routine::kTransform, Routine::kTransformReduce}, all(1 << 27));
  for (const std::int64_t length : {128, 4096, 32768}) {
    rows.add("s", {Routine::kSoftmax, Routine::kRmsNorm}, {length, (1 << 26) / length});
    rows.add("h", {Routine::kSoftmax, Routine::kRmsNorm}, {length, (1 << 27) / length});
  }
  for (const std::int64_t order : {4096, 8192}) {
    rows.add("s", {Routine::kGemmInt8}, all(order));
    rows.add("b", {Routine::kGemmFp8}, all(order));
  }
  rows.add("h", {Routine::kGemmQ8, Routine::kGemmQ4, Routine::kGemmQ4K}, {14336, 1, 4096});
  rows.add("b", {Routine::kGroupedGemm}, {1536, 8192, 2048}, {""}, 64);
  return rows.cases;
}

std::vector<Case> cpu_cases() {
  Rows rows;
  rows.add("sdch", {Routine::kAxpy, Routine::kDot, Routine::kNrm2, Routine::kAsum, Routine::kIamax},
           all(1 << 24));
  rows.add("sdch", {Routine::kGemv, Routine::kSymv, Routine::kSyr2, Routine::kTrsv}, all(4096),
           {"N", "T"});
  rows.add("s", {Routine::kGer, Routine::kSpr2, Routine::kTrmv}, all(4096));
  rows.add("sd", {Routine::kGemm}, all(1536));
  rows.add("sd", {Routine::kGemm}, {1500, 1501, 1499});
  rows.add("cz", {Routine::kGemm}, all(1024));
  rows.add("s", {Routine::kGemm}, all(1536), {"NT", "TN", "TT"});
  for (const Shape& shape : {Shape{4096, 16, 4096}, Shape{128, 128, 65536}, all(256)})
    rows.add("s", {Routine::kGemm}, shape);
  rows.add("hb", {Routine::kGemm}, all(1536));
  rows.add("sdch", {Routine::kSymm, Routine::kSyrk, Routine::kTrmm, Routine::kTrsm}, all(1536));
  rows.add("s", {Routine::kSyr2k}, all(1536));
  rows.add("sdz", {Routine::kPotrf, Routine::kGetrf, Routine::kGeqrf}, all(3000));
  rows.add("sh", {Routine::kTransform, Routine::kTransformReduce}, all(1 << 24));
  rows.add("s", {Routine::kSoftmax, Routine::kRmsNorm}, all(4096));
  rows.add("s", {Routine::kGemmInt8}, all(1536));
  rows.add("s", {Routine::kGemmQ8, Routine::kGemmQ4, Routine::kGemmQ4K}, {14336, 1, 4096});
  return rows.cases;
}

std::vector<Routine> routines_named(const Words& names) {
  std::vector<Routine> routines;
  for (std::size_t i = 0; i < kRoutines.size(); ++i) {
    if (selects(names, std::string(kRoutines.at(i).name)))
      routines.push_back(static_cast<Routine>(i));
  }
  return routines;
}

/// The modes of the rows that are drawn, or made for a given shape.
std::vector<Mode> modes_of(const Options& options) {
  if (options.modes.empty()) return {Mode::kDefault};
  std::vector<Mode> modes;
  for (std::size_t mode = 0; mode < kModeNames.size(); ++mode) {
    if (selects(options.modes, kModeNames.at(mode))) modes.push_back(static_cast<Mode>(mode));
  }
  return modes;
}

std::vector<Case> drawn_in_each_mode(const Options& options, bool on_cpu) {
  std::vector<Case> cases;
  for (const Case& work : draw_cases(options, on_cpu)) {
    for (const Mode mode : modes_of(options)) cases.emplace_back(work).mode = mode;
  }
  return cases;
}

}  // namespace

std::vector<Case> select_cases(const Options& options, bool on_cpu) {
  if (options.shapes.empty()) {
    std::vector<Case> cases = options.draws > 0 ? drawn_in_each_mode(options, on_cpu)
                              : on_cpu          ? cpu_cases()
                                                : gpu_cases();
    std::erase_if(cases, [&](const Case& work) {
      return !selects(options.routines, std::string(facts_of(work.routine).name)) ||
             !selects(options.modes, work.mode_name()) ||
             !(work.ops.empty() || selects(options.ops, work.ops)) ||
             !selects(options.types, std::string(1, static_cast<char>(work.type)));
    });
    return cases;
  }

  std::string types = options.types.empty() ? "s" : "";
  for (const std::string& type : options.types) types += type;
  Rows rows;
  for (const Mode mode : modes_of(options)) {
    for (const Shape& shape : options.shapes) {
      rows.add(types, routines_named(options.routines.empty() ? Words{"gemm"} : options.routines),
               shape, options.ops.empty() ? Words{""} : options.ops, options.batch, mode);
    }
  }
  return rows.cases;
}

}  // namespace bench
