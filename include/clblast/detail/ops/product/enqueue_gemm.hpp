#pragma once

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/expression/checks.hpp>
#include <clblast/detail/ops/product/gemm.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

inline void check_product(const ProductNames& names, const Stream& stream,
                          const GemmProblem& problem) {
  const Matrix& a = problem.a;
  const Matrix& b = problem.b;
  const Matrix& c = problem.c;
  if (a.cols != b.rows) {
    fail(StatusCode::kInvalidDimension,
         {names.routine, ": ", names.a.name, " is ", a.rows, "x", a.cols, " but ", names.b.name,
          " is ", b.rows, "x", b.cols});
  }
  if (c.rows != a.rows || c.cols != b.cols) {
    fail(StatusCode::kInvalidDimension,
         {names.routine, ": ", names.product, " is ", a.rows, "x", b.cols, " but ", names.c.name,
          " is ", c.rows, "x", c.cols});
  }

  const Checks checks(names.routine, stream);
  checks.arithmetic(c);
  checks.coefficient(names.c, c, kOperandAlpha, problem.alpha);
  checks.dense(names.c, c);
  checks.stored_diagonal(names.c, c);
  checks.scaled_output(names.c, c, problem.beta);
  const auto check_factor = [&](OperandName name, const Matrix& factor, Form form) {
    checks.arithmetic(factor);
    checks.dense(name, factor);
    checks.stored_diagonal(name, factor);
    checks.input(name, *factor.memory);
    checks.same_batch(names.c, c, name, factor);
    // The strides of an image's patches do not say where they lie, so the image was checked.
    if (form != Form::kPatches) checks.apart(names.c, c, name, factor);
  };
  check_factor(names.a, a, problem.a_form);
  check_factor(names.b, b, problem.b_form);
  check_epilogue(checks, problem.epilogue, names.c, c);
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_gemm(const ProductNames& names, const Stream& stream,
                                            const GemmProblem& problem) {
  check_product(names, stream, problem);
  return run({names.routine,
              problem.a.format,
              {{names.a.name, problem.a}, {names.b.name, problem.b}, {names.c.name, problem.c}}},
             stream, plan_gemm, problem);
}

}  // namespace clblast::inline v1::detail
