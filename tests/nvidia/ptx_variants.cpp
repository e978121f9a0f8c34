// Writes the source of the kernels for tensor cores into a folder, for scripts/check-ptx. Each file
// is named for its architecture and the local memory that the planner expects it to need.

#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>

#include <clblast/clblast.hpp>

#include "support/plans.hpp"

namespace test {
namespace {

using clblast::Math;

/// A problem for each value of these bits.
enum Option : unsigned {
  kTransposesA = 1,
  kTransposesB = 2,
  kUnaligned = 4,
  kWideOutput = 8,  ///< And wide indices.
  kFusedBatch = 16,
  kTriangles = 32,
};
constexpr unsigned kCombinations = 64;

GemmProblem problem_with(unsigned options, ElementType type) {
  const auto has = [=](Option option) { return (options & option) != 0; };
  const Index size = has(kUnaligned) ? 255 : 256;
  GemmProblem product = problem(size, size, size, type);
  if (has(kTransposesA)) product.a = transpose(product.a);
  if (has(kTransposesB)) product.b = transpose(product.b);
  if (has(kWideOutput)) {
    product.output = compute_type(type);
    product.c.col_stride = Index{1} << 30;
  }
  if (has(kFusedBatch)) {
    product.c.batch = {.inner_count = 2, .inner_stride = size * size};
    product.epilogue = {is_complex(type) ? clblast::Activation::kNone : clblast::Activation::kGelu,
                        BiasAxis::kRows, type};
  }
  if (has(kTriangles)) {
    Matrix& triangle = has(kTransposesA) ? product.c : product.a;
    triangle = triangle_of("", triangle, clblast::Triangle::kLower, false);
    if (!has(kTransposesA)) product.a_form = Form::kTriangular;
  }
  return product;
}

/// Every shape in every type that has it, with all options or with the next combination of them.
void write_variants(const std::string& folder, bool takes_all) {
  constexpr unsigned kStride = 23;  // Odd, so it comes to every combination.
  unsigned options = 0;
  for (const int capability : {80, 90}) {
    for (const auto& [type, math] : {std::pair{ElementType::kHalf, Math::kDefault},
                                     {ElementType::kBFloat16, Math::kDefault},
                                     {ElementType::kDouble, Math::kDefault},
                                     {ElementType::kComplexDouble, Math::kDefault},
                                     {ElementType::kFloat, Math::kTf32},
                                     {ElementType::kComplexFloat, Math::kTf32},
                                     {ElementType::kFloat, Math::kSplit}}) {
      Target target = nvidia(capability, math);
      for (const TensorShape& listed : tensor_shapes(type, math)) {
        if (listed.is_wgmma && capability != 90) continue;
        const TensorShape shape = fitted(listed, target.device);
        target.gemm_variant = {.kernel = GemmKernel::kTensor, .tensor = shape};
        for (unsigned i = 0; i < (takes_all ? kCombinations : 1); ++i, options += kStride) {
          const Plan plan = plan_gemm(problem_with(options, type), target);
          const std::string source = source_of(plan.launches.back().kernel);
          std::ofstream file(concat({folder, capability == 90 ? "/sm_90a-" : "/sm_80-",
                                     local_bytes(shape), "-", options / kStride, ".cl"}));
          file.exceptions(std::ios::failbit | std::ios::badbit);
          file << source << std::flush;
        }
      }
    }
  }
}

}  // namespace
}  // namespace test

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("give one folder");
    test::write_variants(argv[1], std::getenv("CLBLAST_TEST_FULL") != nullptr);
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::cerr << "tensor_variants: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
