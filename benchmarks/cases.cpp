#include "cases.hpp"

#include <cstddef>
#include <cstdint>
#include <string>

namespace bench {
namespace {

using Words = std::vector<std::string>;

/// Adds a row for each type and each pair of transpositions.
void add_gemm(std::vector<Case>& cases, const Words& types, const Shape& shape,
              const Words& all_ops = {"NN"}) {
  for (const std::string& type : types) {
    for (const std::string& ops : all_ops) {
      cases.push_back({"gemm", static_cast<Type>(type[0]), ops, shape[0], shape[1], shape[2]});
    }
  }
}

/// Adds a row for each routine and each type.
void add_level1(std::vector<Case>& cases, const Words& routines, const Words& types,
                std::int64_t size) {
  for (const std::string& type : types) {
    for (const std::string& routine : routines)
      cases.push_back({routine, static_cast<Type>(type[0]), "", size, 1, 1});
  }
}

Words all_level1() { return {"axpy", "dot", "nrm2", "asum", "iamax"}; }

std::vector<Case> gpu_cases() {
  std::vector<Case> cases;
  add_gemm(cases, {"s"}, {4096, 4096, 4096}, {"NN", "NT", "TN", "TT"});
  add_gemm(cases, {"s"}, {8192, 8192, 8192}, {"NN", "NT", "TN", "TT"});
  add_gemm(cases, {"s"}, {1024, 1024, 1024});
  add_gemm(cases, {"s"}, {4097, 4095, 4093});
  add_gemm(cases, {"s"}, {4096, 16, 4096});
  add_gemm(cases, {"s"}, {128, 128, 65536});
  add_gemm(cases, {"s"}, {8192, 8192, 64});
  add_gemm(cases, {"s"}, {256, 256, 256});
  add_gemm(cases, {"c", "d", "z", "h", "b"}, {4096, 4096, 4096});
  add_level1(cases, all_level1(), {"s", "d", "c", "h"}, 1 << 27);
  add_level1(cases, {"axpy", "dot"}, {"s"}, 1024);
  return cases;
}

std::vector<Case> cpu_cases() {
  std::vector<Case> cases;
  add_gemm(cases, {"s", "d"}, {1536, 1536, 1536});
  add_gemm(cases, {"s", "d"}, {1500, 1501, 1499});
  add_gemm(cases, {"c", "z"}, {1024, 1024, 1024});
  add_gemm(cases, {"s"}, {1536, 1536, 1536}, {"NT", "TN", "TT"});
  add_gemm(cases, {"s"}, {4096, 16, 4096});
  add_gemm(cases, {"s"}, {128, 128, 65536});
  add_gemm(cases, {"s"}, {256, 256, 256});
  add_gemm(cases, {"h", "b"}, {1536, 1536, 1536});
  add_level1(cases, all_level1(), {"s", "d", "c", "h"}, 1 << 24);
  return cases;
}

}  // namespace

std::vector<Case> select_cases(const Options& options, bool on_cpu) {
  std::vector<Case> standard = on_cpu ? cpu_cases() : gpu_cases();
  std::erase_if(standard, [&](const Case& work) {
    return !selects(options.routines, work.routine) || !selects(options.ops, work.ops) ||
           !selects(options.types, std::string(1, static_cast<char>(work.type)));
  });
  if (options.shapes.empty()) return standard;

  std::vector<Case> cases;
  for (const Shape& shape : options.shapes) {
    const std::size_t before = cases.size();
    for (const Case& work : standard) {
      const Shape own =
          work.is_on_vectors() ? Shape{work.m, work.m, work.m} : Shape{work.m, work.n, work.k};
      if (own == shape && (!work.is_on_vectors() || !options.routines.empty()))
        cases.push_back(work);
    }
    if (cases.size() > before) continue;
    const Words types = options.types.empty() ? Words{"s"} : options.types;
    for (const std::string& routine : options.routines.empty() ? Words{"gemm"} : options.routines) {
      if (routine == "gemm") {
        add_gemm(cases, types, shape, options.ops.empty() ? Words{"NN"} : options.ops);
      } else {
        add_level1(cases, {routine}, types, shape[0]);
      }
    }
  }
  return cases;
}

}  // namespace bench
