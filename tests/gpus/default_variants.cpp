// Writes the source of the variants that AMD's and Intel's GPUs take by default into a folder, for
// scripts/check-gpus. Each file is named GPU-KERNEL-TYPE-PROBLEM.cl, and starts with its build
// options.

#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include <clblast/detail/ops/storage/storage_product.hpp>
#include <clblast/kernels/storage/block_formats.hpp>

#include "gpus/described.hpp"
#include "support/plans.hpp"

namespace test {
namespace {

class VariantWriter {
 public:
  VariantWriter(std::string folder, const DescribedGpu& gpu)
      : folder_(std::move(folder)), gpu_(gpu), target_{gpu.facts(), 256 * kMebibyte} {}

  /// A large product in each layout, if `is_thorough`, and else with neither factor transposed.
  void write_large_products(Format type, bool is_thorough) {
    constexpr Index kOrder = 4096;
    for (const std::string ops : {"NN", "TT", "NT", "TN"}) {
      GemmProblem product = problem(kOrder, kOrder, kOrder, type);
      if (ops[0] == 'T') product.a = transpose(product.a);
      if (ops[1] == 'T') product.b = transpose(product.b);
      write(gemm_plan(product, target_), type, "large" + ops);
      if (!is_thorough) return;
    }
    write(gemm_plan(problem(kOrder + 1, kOrder - 1, kOrder - 3, type), target_), type, "largeOdd");
  }

  /// The large product of a chip whose matrix unit is turned off.
  void write_portable_product(Format type) {
    Target portable = target_;
    portable.vendor_kernels = clblast::VendorKernels::kNone;
    write(gemm_plan(problem(4096, 4096, 4096, type), portable), type, "largePortable");
  }

  /// With and without the matrix unit, and a few rows times quantised weights.
  void write_storage_products() {
    const auto along_k = [](Index m, Format a, Format b, Format c) {
      return StorageProduct{{{1.0},
                             transpose(column_major(4096, m, a)),
                             column_major(4096, 4096, b),
                             {},
                             column_major(m, 4096, c)}};
    };
    const StorageProduct bytes = along_k(4096, formats::kInt8, formats::kInt8, formats::kInt32);
    Target portable = target_;
    portable.vendor_kernels = clblast::VendorKernels::kNone;
    write(plan_of(plan_storage_product, bytes, target_), formats::kInt8, "large");
    write(plan_of(plan_storage_product, bytes, portable), formats::kInt8, "largePortable");
    write(plan_of(plan_storage_product, along_k(1, formats::kHalf, formats::kQ4, formats::kHalf),
                  target_),
          formats::kQ4, "row");
  }

  void write_small_products(Format type) {
    write(gemm_plan(problem(640, 640, 640, type), target_), type, "medium");
    write(gemm_plan(problem(128, 128, 128, type), target_), type, "small");
    write(gemm_plan(problem(4096, 1, 4096, type), target_), type, "column");
  }

  void write_levels_1_and_2(Format type) {
    const Matrix a = column_major(4096, 4096, type);
    const Matrix x = column_major(4096, 1, type);
    const Matrix triangle = triangle_of("", a, clblast::Triangle::kLower, false);
    const auto matvec = [&](const Matrix& matrix, Symmetry symmetry) {
      return plan_of(plan_matvec, MatvecProblem{{1.0}, matrix, symmetry, x, {}, x}, target_);
    };
    write(matvec(a, Symmetry::kNone), type, "gemvN");
    write(matvec(transpose(a), Symmetry::kNone), type, "gemvT");
    write(matvec(triangle, Symmetry::kSymmetric), type, "symv");
    const Matrix long_x = column_major(1 << 24, 1, type);
    for (const Reduction operation : {Reduction::kDot, Reduction::kNrm2, Reduction::kIamax})
      write(plan_of(plan_reduce, ReduceProblem{operation, long_x, long_x, x}, target_), type,
            "long");
  }

 private:
  void write(const Plan& plan, Format type, const std::string& title) {
    for (const Launch& launch : plan.launches) {
      const std::string source = source_of(launch);
      if (!written_.insert(source).second) continue;
      std::ofstream file(concat({folder_, "/", gpu_.name, "-", launch.text->name, "-",
                                 name_of(type), "-", title, ".cl"}));
      file.exceptions(std::ios::failbit | std::ios::badbit);
      file << "// " << build_options(target_.device) << '\n' << source << std::flush;
    }
  }

  std::string folder_;
  const DescribedGpu& gpu_;
  Target target_;
  std::set<std::string> written_;
};

/// A quick run takes float and Half through everything, and the other types through one product.
void write_variants(const std::string& folder, bool takes_all) {
  for (const DescribedGpu& gpu : kDescribedGpus) {
    if (gpu.gfx_version == 0 && gpu.family != Family::kIntel) continue;
    VariantWriter writer(folder, gpu);
    writer.write_storage_products();
    for (const Format type : kElementFormats) {
      if (needs_fp64(type) && !gpu.has_fp64) continue;
      const bool is_thorough = takes_all || type == formats::kFloat || type == formats::kHalf;
      writer.write_large_products(type, is_thorough);
      if (!is_thorough) continue;
      writer.write_portable_product(type);
      writer.write_small_products(type);
      writer.write_levels_1_and_2(type);
    }
  }
}

}  // namespace
}  // namespace test

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("give one folder");
  test::write_variants(argv[1], std::getenv("CLBLAST_TEST_FULL") != nullptr);
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << "default_variants: " << error.what() << '\n';
  return EXIT_FAILURE;
}
