#include "cases.hpp"

#include <cstddef>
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
      if (Shape{work.m, work.n, work.k} == shape) cases.push_back(work);
    }
    if (cases.size() > before) continue;
    add_gemm(cases, options.types.empty() ? Words{"s"} : options.types, shape,
             options.ops.empty() ? Words{"NN"} : options.ops);
  }
  return cases;
}

}  // namespace bench
