// Writes the source of the kernels for tensor cores into a folder, for scripts/check-ptx. Each file
// is named for its architecture and the local memory that the planner expects it to need.

#include <cstdlib>
#include <deque>
#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>

#include <clblast/clblast.hpp>

#include <clblast/detail/api/with_element.hpp>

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

/// A bias, and for a real type GELU.
const Expression& epilogue_in(Format type) {
  static std::deque<Expression> made;
  Expression& expression = made.emplace_back();
  with_element(type, [&]<class T>(T) {
    ExpressionRecorder recorder("", expression, needs_fp64(type), false);
    const auto element = recorder.next_symbol<T>();
    recorder.add_result<T>(
        activated(clblast::Activation::kGelu, element + recorder.next_symbol<T>()));
  });
  expression.operands = {{column_major(1, 1, type), Sharing::kPerRow}};
  expression.input_count = 1;
  return expression;
}

GemmProblem problem_with(unsigned options, Format type) {
  const auto has = [=](Option option) { return (options & option) != 0; };
  const Index size = has(kUnaligned) ? 255 : 256;
  GemmProblem product = problem(size, size, size, type);
  if (has(kTransposesA)) product.a = transpose(product.a);
  if (has(kTransposesB)) product.b = transpose(product.b);
  if (has(kWideOutput)) {
    product.c.format = accumulator_of(type);
    product.c.col_stride = Index{1} << 30;
  }
  if (has(kFusedBatch)) {
    product.c.batch = {.inner_count = 2, .inner_stride = size * size};
    product.epilogue = {&epilogue_in(type)};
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
    for (const auto& [type, math] : {std::pair<Format, Math>{formats::kHalf, Math::kDefault},
                                     {formats::kBFloat16, Math::kDefault},
                                     {formats::kDouble, Math::kDefault},
                                     {formats::kComplexDouble, Math::kDefault},
                                     {formats::kFloat, Math::kTf32},
                                     {formats::kComplexFloat, Math::kTf32},
                                     {formats::kFloat, Math::kSplit}}) {
      const Target target = nvidia_gpu(capability, math);
      for (const nvidia::TensorShape& listed : nvidia::tensor_shapes(type, math)) {
        if (is_wgmma(listed) && capability != 90) continue;
        nvidia::TensorShape shape = fitted(listed, target.device);
        for (unsigned i = 0; i < (takes_all ? kCombinations : 1); ++i, options += kStride) {
          const GemmProblem product = with_column_major_output(problem_with(options, type));
          const bool is_lower = varies_height(shape, product) && (options & kTransposesB) != 0;
          shape.unused_rows = is_lower ? nvidia::kHeightStep : 0;
          Plan plan;
          if (!plan_panels({plan, target}, product, shape, {}, 1))
            throw std::logic_error("a variant cannot be planned");
          const std::string source = source_of(plan.launches.back());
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
