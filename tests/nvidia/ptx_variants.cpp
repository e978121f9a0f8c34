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
#include <clblast/detail/ops/storage/storage_product.hpp>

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

void write(const std::string& folder, const Target& target, const Launch& launch, Index bytes) {
  static int count = 0;
  std::ofstream file(
      concat({folder, target.device.compute_capability == 90 ? "/sm_90a-" : "/sm_80-", bytes, "-",
              count++, ".cl"}));
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << source_of(launch) << std::flush;
}

/// Rows of activations times the transpose of a matrix of weights, as the planner takes them.
void write_storage_variants(const std::string& folder, const Target& target) {
  constexpr Index kSide = 4096;
  const auto add = [&](Index tokens, Format a, Format b, Format c, int scale_shift = 0) {
    StorageProduct layer{{{1.0},
                          transpose(column_major(kSide, tokens, a)),
                          column_major(kSide, kSide, b),
                          {},
                          transpose(column_major(kSide, tokens, c))}};
    if (scale_shift > 0) {
      const Matrix scales = column_major(kSide, kSide, formats::kFloat);
      layer.a_scales = {scales, 0, scale_shift};
      layer.b_scales = {scales, scale_shift, scale_shift == Scales::kAll ? 0 : scale_shift};
    }
    const Plan plan = plan_of(plan_storage_product, layer, target);
    if (plan.launches.size() == 1)
      write(folder, target, plan.launches.back(), nvidia::true_local_bytes(target.device));
  };
  add(kSide, formats::kInt8, formats::kInt8, formats::kInt32);
  add(kSide, formats::kInt8, formats::kInt8, formats::kBFloat16, Scales::kAll);
  add(kSide, formats::kE4M3, formats::kE5M2, formats::kBFloat16, Scales::kAll);
  add(kSide, formats::kE4M3, formats::kE4M3, formats::kBFloat16, Scales::kBlock);
  add(1, formats::kHalf, formats::kQ4, formats::kHalf);
  add(1, formats::kHalf, formats::kQ4K, formats::kHalf);
  add(16, formats::kHalf, formats::kQ4, formats::kHalf);
  add(8, formats::kBFloat16, formats::kQ8, formats::kFloat);
}

/// Every shape in every type that has it, with all options or with the next combination of them.
void write_variants(const std::string& folder, bool takes_all) {
  constexpr unsigned kStride = 23;  // Odd, so it comes to every combination.
  unsigned options = 0;
  for (const int capability : {80, 90}) {
    write_storage_variants(folder, nvidia_gpu(capability));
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
          write(folder, target, plan.launches.back(), local_bytes(shape));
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
