#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include <clblast/detail/ops/expression/elementwise.hpp>
#include <clblast/detail/ops/solve/panels.hpp>
#include <clblast/detail/ops/triangular/trmm.hpp>

namespace clblast::inline v1::detail {

/// The product Q of a block of Householder reflections, or its adjoint, as I - V Z. V has the
/// reflections' vectors, and Z solves a small triangular system (Joffrain and others, 2006):
///
///     Q C = C - V Z,  where (I + D U) Z = D V^H C
///
/// D is the diagonal matrix of tau, and U is the part of V^H V above the diagonal. For Q^H, D is
/// conjugated and U is the part below. So all of the work is in products and trsm.
class BlockReflector {
 public:
  /// The first `copied_rows` of V go to scratch, with their ones and zeros written out. That must
  /// be all of its triangle at least.
  BlockReflector(PlanBuilder& plan, const Matrix& stored, const Matrix& tau, bool is_adjoint,
                 Index copied_rows, Index items)
      : top_{0, copied_rows},
        v_top_(reserve_matrices(plan, stored.format, copied_rows, stored.cols, items)),
        v_rest_(rows_of(stored, after(top_, stored.rows))),
        d_{conjugate_if(is_adjoint && is_complex(tau.format), tau), Sharing::kPerRow} {
    const Matrix gram = reserve_matrices(plan, stored.format, stored.cols, stored.cols, items);
    plan_elementwise(plan, v_top_, elementwise::unit_lower, {{rows_of(stored, top_)}});
    project(plan, v_top_, v_rest_, gram);
    system_ = triangle(gram, is_adjoint ? Triangle::kLower : Triangle::kUpper, true);
  }

  /// C = Q C, or Q^H C.
  void apply(PlanBuilder plan, const Matrix& c) const {
    const Matrix z = reserve_matrices(plan, c.format, v_top_.cols, c.cols, item_count(c.batch));
    const Matrix c_top = rows_of(c, top_);
    const Matrix c_rest = rows_of(c, after(top_, c.rows));
    project(plan, c_top, c_rest, z);
    plan_trsm(plan, {{1.0}, system_, z});
    plan_gemm(plan, {{-1.0}, v_top_, z, {1.0}, c_top});
    plan_gemm(plan, {{-1.0}, v_rest_, z, {1.0}, c_rest});
  }

  /// Replaces the stored V with Q's first columns. For those, C is the identity and Z is a
  /// triangle.
  void form(PlanBuilder plan, const Matrix& stored) const {
    const Span square{0, stored.cols};
    const Matrix z =
        reserve_matrices(plan, stored.format, square.count, square.count, item_count(stored.batch));
    plan_elementwise(plan, z, elementwise::product, {{adjoint_of(rows_of(v_top_, square))}, d_});
    plan_trsm(plan, {{1.0}, system_, z});
    plan_elementwise(plan, rows_of(stored, top_), elementwise::identity);
    plan_gemm(plan, {{-1.0}, v_top_, z, {1.0}, rows_of(stored, top_)});
    if (!is_empty(v_rest_))
      plan_trmm(plan, {{-1.0}, transpose(triangle(z, Triangle::kUpper)), transpose(v_rest_)});
  }

 private:
  static Matrix adjoint_of(const Matrix& matrix) {
    return mirrored(matrix, is_complex(matrix.format));
  }

  /// to = D V^H C
  void project(const PlanBuilder& plan, const Matrix& c_top, const Matrix& c_rest,
               const Matrix& to) const {
    const Expression times_d = expression_of(elementwise::product, to.format, {d_}, true);
    GemmProblem last{{1.0}, adjoint_of(v_top_), c_top, {}, to};
    if (!is_empty(v_rest_)) {
      plan_gemm(plan, {{1.0}, adjoint_of(v_rest_), c_rest, {}, to});
      last.beta = {1.0};
    }
    last.epilogue = {&times_d};
    plan_gemm(plan, last);
  }

  Span top_;
  Matrix v_top_;
  Matrix v_rest_;
  ExpressionOperand d_;
  Matrix system_;
};

/// C = Q C or Q^H C, for the Q of the reflections that are stored in V and tau. If it `forms_q`, C
/// is V and its further columns, which must be the identity's, and it becomes Q.
///
/// It goes in blocks of reflections, columns and items that scratch holds.
inline void apply_reflections(PlanBuilder plan, const Matrix& v, const Matrix& tau, bool is_adjoint,
                              const Matrix& c, bool forms_q = false) {
  // With more rows, two more launches take less time than the copy.
  constexpr Index kMostCopiedRows = 1 << 16;
  const Index count = tau.rows;
  if (count == 0 || is_empty(c)) return;
  plan.allow_least_scratch();
  // V, its system and Z each get a sixth of the scratch.
  const Index room = plan.scratch_left() / 6 / element_bytes(c);
  const Index most = std::min({count, is_cpu(plan.device()) ? Index{256} : Index{512},
                               static_cast<Index>(std::sqrt(as_double(room)))});
  const bool copies_all = v.rows * most <= room && v.rows <= kMostCopiedRows;
  const Index width = std::min(c.cols, room / most);
  const Index most_items = room / (most * std::max({copies_all ? v.rows : 0, most, width}));

  for (const Span items : Spans(item_count(c.batch), most_items)) {
    for (Index step = 0; step * most < count; ++step) {
      const Span block = solve_step(step, count, most, !is_adjoint).leaf;
      const Span rows{block.first, v.rows - block.first};
      PlanBuilder inner = plan;
      const Matrix stored = part(some_items(v, items), rows, block);
      const BlockReflector reflector(inner, stored, rows_of(some_items(tau, items), block),
                                     is_adjoint, copies_all ? rows.count : block.count,
                                     items.count);
      const Matrix target =
          part(some_items(c, items), rows, forms_q ? after(block, c.cols) : Span{0, c.cols});
      for (const Span cols : Spans(target.cols, width))
        reflector.apply(inner, cols_of(target, cols));
      if (forms_q) reflector.form(inner, stored);
    }
  }
}

/// A = Q R
inline void plan_geqrf(PlanBuilder plan, const SolverProblem& problem) {
  const Matrix& a = problem.a;
  const PanelFactoring panels(plan, problem);
  if (plan_at_once(plan, problem, panels)) return;
  const auto factor = [&](Span cols, Span /*block*/) {
    panels.factor(plan, panel_of(problem, cols));
  };
  const auto update = [&](Span factored, Span pending) {
    const SolverProblem done = panel_of(problem, factored);
    apply_reflections(plan, done.a, done.tau, true,
                      part(a, {factored.first, done.a.rows}, pending));
  };
  for_each_panel(a, panels.width(), plan.device(), factor, update);
}

inline void plan_unmqr(PlanBuilder plan, const SolverProblem& problem) {
  apply_reflections(plan, problem.a, problem.tau, problem.is_adjoint, problem.b);
}

/// Q is applied to the identity, from its last block on, so each block has less to do.
inline void plan_ungqr(PlanBuilder plan, const SolverProblem& problem) {
  const Matrix& a = problem.a;
  const Span reflections{0, problem.tau.rows};
  const Span rest = after(reflections, a.cols);
  const Matrix v = cols_of(a, reflections);
  plan_elementwise(plan, v, elementwise::unit_lower, {{v}});
  plan_elementwise(plan, part(a, reflections, rest), elementwise::zero);
  plan_elementwise(plan, part(a, after(reflections, a.rows), rest), elementwise::identity);
  apply_reflections(plan, v, problem.tau, false, a, true);
}

/// For a tall A = Q R, the least-squares solution is R^-1 Q^H B. The least solution of A^H X = B is
/// Q R^-H B.
inline void plan_gels(PlanBuilder plan, const SolverProblem& problem) {
  const Span top{0, problem.a.cols};
  const Index room = times_in_scratch(plan, top.count * element_bytes(problem.a));
  for (const Span items : Spans(item_count(problem), room)) {
    PlanBuilder inner = plan;
    SolverProblem some = problem;
    some.edit_operands([=](auto&... operand) { ((operand = some_items(operand, items)), ...); });
    some.tau = reserve_matrices(inner, problem.a.format, top.count, 1, items.count);
    if (is_small(problem)) {
      plan_unblocked(inner, some);
      continue;
    }
    const Matrix b = std::exchange(some.b, {});
    const Matrix r = triangle(rows_of(some.a, top), Triangle::kUpper);
    plan_geqrf(inner, as(Solver::kGeqrf, some));
    plan_unblocked(inner, as(Solver::kFindZero, some));
    if (problem.is_adjoint) {
      solve_triangular(inner, mirrored(r, is_complex(r.format)), rows_of(b, top));
      plan_elementwise(inner, rows_of(b, after(top, b.rows)), elementwise::zero);
      apply_reflections(inner, some.a, some.tau, false, b);
    } else {
      apply_reflections(inner, some.a, some.tau, true, b);
      solve_triangular(inner, r, rows_of(b, top));
    }
  }
}

}  // namespace clblast::inline v1::detail
