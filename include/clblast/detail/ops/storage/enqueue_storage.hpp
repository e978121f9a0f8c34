#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/ops/copy/enqueue_matrix_copy.hpp>
#include <clblast/detail/ops/product/enqueue_gemm.hpp>
#include <clblast/detail/ops/storage/storage_product.hpp>

namespace clblast::inline v1::detail {

inline void check_scales(const Checks& checks, const Scales& scales, OperandName output_name,
                         const Matrix& output) {
  constexpr OperandName kName = scalar_operand("the array of scales");
  checks.input(kName, *scales.values.memory);
  checks.same_batch(output_name, output, kName, scales.values);
  if (!is_empty(scales)) checks.apart(output_name, output, kName, scales.values);
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_storage_product(const ProductNames& names,
                                                       const Stream& stream,
                                                       const StorageProduct& problem) {
  const GemmProblem& product = problem.product;
  check_product(names, stream, product);
  const Checks checks(names.routine, stream);
  check_scales(checks, problem.a_scales, names.c, product.c);
  check_scales(checks, problem.b_scales, names.c, product.c);
  if (has_integer_sums(problem) && product.a.cols > kMostIntegerTerms) {
    fail(StatusCode::kInvalidDimension,
         {names.routine, ": a sum of ", product.a.cols,
          " products of int8 could overflow 32 bits; the most is ", kMostIntegerTerms});
  }
  return run({names.routine,
              product.a.format,
              {{names.a.name, product.a}, {names.b.name, product.b}, {names.c.name, product.c}}},
             stream, plan_storage_product, problem);
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_conversion(const Stream& stream,
                                                  const ConversionProblem& problem) {
  const auto& [a, b, scales] = problem;
  check_same_shape("copy", a, b);
  const Checks checks("copy", stream);
  checks.input(kOperandA, *a.memory);
  checks.output(kOperandB, b);
  checks.same_batch(kOperandB, b, kOperandA, a);
  checks.apart(kOperandB, b, kOperandA, a);
  check_scales(checks, scales, kOperandB, b);
  return run({"copy", a.format, {{"A", a}, {"B", b}}}, stream, plan_conversion, problem);
}

}  // namespace clblast::inline v1::detail
