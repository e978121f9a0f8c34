#pragma once

#include <utility>

#include <clblast/detail/base/entry_point.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/problems/gemm.hpp>
#include <clblast/detail/ops/checks.hpp>
#include <clblast/detail/ops/product/enqueue_gemm.hpp>
#include <clblast/detail/ops/product/syr2k.hpp>
#include <clblast/detail/ops/run.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/side.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

// The routines with a symmetric operand, in terms of products.

CLBLAST_DETAIL_ENTRY CallEvent enqueue_symm(const char* routine, const Stream& stream, Side side,
                                            Symmetry symmetry, GemmProblem problem) {
  const bool is_hermitian = symmetry == Symmetry::kHermitian && is_complex(problem.a.format);
  problem.a_form = is_hermitian ? Form::kHermitian : Form::kSymmetric;
  if (!is_right(routine, side)) return enqueue_gemm({routine}, stream, problem);
  std::swap(problem.a, problem.b);
  std::swap(problem.a_form, problem.b_form);
  return enqueue_gemm({routine, kOperandB, kOperandA, "B A"}, stream, problem);
}

CLBLAST_DETAIL_ENTRY CallEvent enqueue_rank_k(const char* routine, const Stream& stream, int rank,
                                              Symmetry symmetry, GemmProblem problem) {
  const Matrix& a = problem.a;
  if (problem.b.rows != a.rows || problem.b.cols != a.cols) {
    fail(StatusCode::kInvalidDimension, {routine, ": A is ", a.rows, "x", a.cols, " but B is ",
                                         problem.b.rows, "x", problem.b.cols});
  }
  problem.is_hermitian = symmetry == Symmetry::kHermitian && is_complex(problem.a.format);
  problem.b = mirrored(problem.b, problem.is_hermitian);
  const ProductNames names{
      .routine = routine, .b = rank == 1 ? kOperandA : kOperandB, .product = "the product"};
  if (rank == 1) return enqueue_gemm(names, stream, problem);

  check_product(names, stream, problem);
  Checks(routine, stream).input(kOperandC, *problem.c.memory);
  return run({routine, a.format, {{"A", a}, {"C", problem.c}}}, stream, plan_syr2k, problem);
}

}  // namespace clblast::inline v1::detail
