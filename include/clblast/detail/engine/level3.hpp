#pragma once

#include <utility>

#include <clblast/detail/base/descriptors.hpp>
#include <clblast/detail/base/element_type.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/engine/checks.hpp>
#include <clblast/detail/engine/gemm.hpp>
#include <clblast/detail/plan/gemm_problem.hpp>
#include <clblast/detail/plan/syr2k.hpp>
#include <clblast/detail/plan/target.hpp>
#include <clblast/detail/plan/triangular_problem.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/run.hpp>
#include <clblast/detail/runtime/stream.hpp>
#include <clblast/side.hpp>
#include <clblast/status.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

// The routines with a symmetric or triangular operand, in terms of products.

inline bool is_right(const char* routine, Side side) {
  if (side != Side::kLeft && side != Side::kRight) {
    fail(StatusCode::kInvalidValue, {routine, ": ", static_cast<int>(side), " is not a Side"});
  }
  return side == Side::kRight;
}

/// `problem.a` is the triangle, whichever side it stands on.
inline CallEvent enqueue_symm(const char* routine, const Stream& stream, Side side,
                              Symmetry symmetry, GemmProblem problem) {
  const bool is_hermitian = symmetry == Symmetry::kHermitian && is_complex(problem.input);
  problem.a_form = is_hermitian ? Form::kHermitian : Form::kSymmetric;
  if (!is_right(routine, side)) return enqueue_gemm({routine}, stream, problem);
  std::swap(problem.a, problem.b);
  std::swap(problem.a_form, problem.b_form);
  return enqueue_gemm({routine, kOperandB, kOperandA, "B A"}, stream, problem);
}

/// `problem.b` is B as the user gave it: A itself for rank 1.
inline CallEvent enqueue_rank_k(const char* routine, const Stream& stream, int rank,
                                Symmetry symmetry, GemmProblem problem) {
  const Matrix& a = problem.a;
  if (problem.b.rows != a.rows || problem.b.cols != a.cols) {
    fail(StatusCode::kInvalidDimension, {routine, ": A is ", a.rows, "x", a.cols, " but B is ",
                                         problem.b.rows, "x", problem.b.cols});
  }
  problem.is_hermitian = symmetry == Symmetry::kHermitian && is_complex(problem.input);
  problem.b = conjugate_if(problem.is_hermitian, transpose(problem.b));
  const ProductNames names{
      .routine = routine, .b = rank == 1 ? kOperandA : kOperandB, .product = "the product"};
  if (rank == 1) return enqueue_gemm(names, stream, problem);

  check_product(names, stream, problem);
  Checks(routine, stream).input(kOperandC, *problem.c.memory);
  return run({routine, problem.input, {{"A", a}, {"C", problem.c}}}, stream,
             [&](const Target& target) { return plan_syr2k(problem, target); });
}

/// `planner` is `plan_trmm` or `plan_trsm`.
template <class Planner>
CallEvent enqueue_triangular(const char* routine, const Stream& stream, Side side,
                             const TriangularProblem& problem, Planner planner) {
  const Matrix& a = problem.a;
  const Matrix& b = problem.b;
  const bool on_right = is_right(routine, side);
  if (a.rows != (on_right ? b.cols : b.rows)) {
    fail(StatusCode::kInvalidDimension,
         {routine, ": A, on the ", on_right ? "right" : "left", ", is ", a.rows, "x", a.cols,
          " but B is ", b.rows, "x", b.cols});
  }
  const Checks checks(routine, stream);
  checks.element_type(problem.type);
  checks.dense(kOperandA, a);
  checks.coefficient(kOperandB, b, problem.type, kOperandAlpha, problem.alpha);
  checks.input(kOperandA, *a.memory);
  checks.updated(kOperandB, b);
  checks.same_batch(kOperandB, b, kOperandA, a);
  checks.apart(kOperandB, b, kOperandA, a);
  TriangularProblem on_left = problem;
  if (on_right) {
    on_left.a = transpose(a);
    on_left.b = transpose(b);
  }
  return run({routine, problem.type, {{"A", a}, {"B", b}}}, stream,
             [&](const Target& target) { return planner(on_left, target); });
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
