#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <clblast/clblast.hpp>

#include "property/trial.hpp"
#include "solvers/matrices.hpp"

// The solvers' matrices are products of known factors. Those are made of small multiples of an
// eighth, so no step rounds and there is one right answer. tests/solvers has inexact matrices.

namespace test::property {

using clblast::Transpose;
using clblast::detail::Solver;
using solvers::adjoint;
using solvers::tabulated;

inline HostMatrix exact_product(const HostMatrix& a, const HostMatrix& b) {
  return solvers::operator*(a, b);
}

/// The operands that all solvers' cases have.
template <bool IsBatch>
class SolverCase {
 public:
  SolverCase(Trial& t, std::initializer_list<Solver> routines)
      : routine(t.family.among(routines)), t_(t), draws_("steps", t.draw.between(0, 1 << 30), 0) {
    t.note("solver ", static_cast<int>(routine));
    t.data = Data::kIntegers;
    t.forbid_simulated_waiting();
    if (IsBatch) t.make_batch();
  }

  /// `edit(integers, item)` gives each item.
  template <class Edit>
  OperandSpec spec(const char* name, Index rows, Index cols, Edit edit) const {
    return {.name = name,
            .rows = rows,
            .cols = cols,
            .is_batch = IsBatch,
            .stays_finite = true,
            .edit = [edit, &t = t_](HostMatrix& values, Index item) {
              for (Exact& element : values.elements) element = t.input->rounded(element);
              values = edit(values, item);
              // The sign of a zero on the diagonal would decide that of a reflection.
              for (Exact& element : values.elements) element += Exact(0);
            }};
  }

  Operand& any(const char* name, Index rows, Index cols) {
    return t_.out(
        spec(name, rows, cols, [](const HostMatrix& integers, Index) { return integers; }));
  }

  /// B = `system(item)` X for a drawn X, which is then expected. B is empty unless it `is_used`.
  template <class System>
  Operand& right_hand_sides(bool is_used, Index rows, System system) {
    const Index cols = is_used ? t_.draw.among({0, 1, 1, 2, 9, 40}) : 0;
    std::vector<Expected> solutions;
    Operand& b = t_.out(spec("B", rows, cols, [&](const HostMatrix& x, Index item) {
      solutions.emplace_back(x);
      return cols == 0 ? x : exact_product(system(item), x);
    }));
    expect(b, solutions);
    return b;
  }

  Operand& info(bool is_used) {
    Operand& made = t_.out({.name = "info", .rows = t_.count(), .type = &index_type()});
    if (is_used) expect(made, {zeros(t_.count(), 1)});
    return made;
  }

  /// For each of `count` steps, a row from its own to the last.
  HostMatrix later_rows(Index count, Index rows) {
    return tabulated(count, 1, [&](Index step, Index) {
      return static_cast<long double>(draws_.between(step, rows - 1));
    });
  }

  /// What the operand's next items must be, once the call is made. A refused one changes nothing.
  void expect(Operand& operand, const std::vector<Expected>& items) {
    for (const Expected& item : items) awaited_.emplace_back(&operand, item);
  }

  template <class Typed>
  void call(Typed typed) {
    t_.call([&]<class T>(T type) {
      if constexpr (std::same_as<T, clblast::Scalar<T>>) typed(type);
    });
    for (const auto& [operand, item] : awaited_) operand->expected.push_back(item);
  }

  template <class T>
  static auto matrices(const Operand& operand) {
    return operand.all<IsBatch>(operand.matrix<T>());
  }

  template <class T>
  static auto vectors(const Operand& operand) {
    return operand.all<IsBatch>(operand.vector<T>());
  }

  const Solver routine;

 private:
  Trial& t_;
  Draws draws_;
  std::vector<std::pair<Operand*, Expected>> awaited_;
};

/// L and U in one matrix. L's elements are less than 1, so pivoting finds it again. If they
/// `are_sparse`, each triangle is I + N with N N = 0, and so has I - N for its inverse.
inline HostMatrix triangular_factors(const HostMatrix& integers, bool are_sparse) {
  return tabulated(integers.rows, integers.cols, [&](Index i, Index j) -> Exact {
    if (i == j) return 1;
    if (are_sparse && (i % 2 == 0 || j % 2 == 1)) return 0;
    return integers(i, j) / (i > j ? 8.0L : 1.0L);
  });
}

inline HostMatrix sparse_inverse(const HostMatrix& factors) {
  return tabulated(factors.rows, factors.cols,
                   [&](Index i, Index j) { return i == j ? 1 : -factors(i, j); });
}

inline Index row_in(const HostMatrix& rows, Index step) {
  return static_cast<Index>(rows(step, 0).real());
}

/// P^T C
inline HostMatrix unpivoted(HostMatrix c, const HostMatrix& pivots) {
  for (Index step = pivots.rows; step-- > 0;) {
    for (Index j = 0; j < c.cols; ++j) std::swap(c(step, j), c(row_in(pivots, step), j));
  }
  return c;
}

template <bool IsBatch>
void cholesky_property(Trial& t) {
  using enum Solver;
  SolverCase<IsBatch> c(t, {kPotrf, kPotrs, kPosv, kTrtri});
  const Index n = t.order();
  const Pattern pattern = t.triangle(c.routine == kTrtri);
  const auto as_stored = [&](const HostMatrix& l) { return pattern.is_lower() ? l : adjoint(l); };
  std::vector<Expected> results;
  OperandSpec spec = c.spec("A", n, n, [&](const HostMatrix& integers, Index) {
    const HostMatrix l =
        solvers::unit_lower_part(triangular_factors(integers, c.routine == kTrtri), n);
    results.emplace_back(as_stored(c.routine == kTrtri ? sparse_inverse(l) : l));
    return c.routine == kPotrf || c.routine == kPosv ? exact_product(l, adjoint(l)) : as_stored(l);
  });
  spec.pattern = pattern;
  Operand& a = c.routine == kPotrs ? t.in(spec) : t.out(spec);
  if (c.routine != kPotrs) c.expect(a, results);
  const Operand& b =
      c.right_hand_sides(c.routine == kPotrs || c.routine == kPosv, n, [&](Index item) {
        if (c.routine != kPotrs) return a.factor(item, Symmetry::kHermitian).values;
        const HostMatrix l = as_stored(a.old(item));
        return exact_product(l, adjoint(l));
      });
  const Operand& info = c.info(c.routine != kPotrs);
  c.call([&]<class T>(T) {
    const auto triangles = a.all<IsBatch>(a.triangle<T>());
    const auto infos = info.vector<std::int64_t>();
    if (c.routine == kPotrf) potrf(t.q, triangles, infos);
    if (c.routine == kPotrs) potrs(t.q, triangles, c.template matrices<T>(b));
    if (c.routine == kPosv) posv(t.q, triangles, c.template matrices<T>(b), infos);
    if (c.routine == kTrtri) trtri(t.q, triangles, infos);
  });
}

template <bool IsBatch>
void lu_property(Trial& t) {
  using enum Solver;
  SolverCase<IsBatch> c(t, {kGetrf, kGetrf, kGetrs, kGesv, kGetri});
  const bool factors = c.routine == kGetrf || c.routine == kGesv;
  const auto sizes = t.sizes<2>();
  const Index m = c.routine == kGetrf ? sizes[0] : t.order();
  const Index n = c.routine == kGetrf ? sizes[1] : m;
  const Index order = std::min(m, n);
  const auto multiplied_out = [&](const HostMatrix& lu, const HostMatrix& pivots) {
    return unpivoted(
        exact_product(solvers::unit_lower_part(lu, order), solvers::upper_part(lu, order)), pivots);
  };

  std::vector<Expected> drawn_pivots;
  OperandSpec spec = c.spec("pivots", order, 1, [&](const HostMatrix& old, Index) {
    drawn_pivots.emplace_back(c.later_rows(order, m));
    return factors ? old : drawn_pivots.back().values;
  });
  spec.type = &index_type();
  Operand& pivots = factors ? t.out(spec) : t.in(spec);
  if (factors) c.expect(pivots, drawn_pivots);

  std::vector<Expected> results;
  spec = c.spec("A", m, n, [&](const HostMatrix& integers, Index item) {
    const HostMatrix lu = triangular_factors(integers, c.routine == kGetri);
    if (c.routine == kGetri) {
      const HostMatrix inverse = sparse_inverse(lu);
      const HostMatrix product =
          exact_product(solvers::upper_part(inverse, n), solvers::unit_lower_part(inverse, n));
      results.emplace_back(transpose(unpivoted(transpose(product), pivots.old(item))));
    } else {
      results.emplace_back(lu);
    }
    return factors ? multiplied_out(lu, drawn_pivots.at(static_cast<std::size_t>(item)).values)
                   : lu;
  });
  Operand& a = c.routine == kGetrs ? t.in(spec) : t.out(spec);
  if (c.routine != kGetrs) c.expect(a, results);

  const Transpose op = t.draw.among({Transpose::kNo, Transpose::kYes, Transpose::kConjugate});
  const Operand& b =
      c.right_hand_sides(c.routine == kGetrs || c.routine == kGesv, m, [&](Index item) {
        if (factors) return a.old(item);
        const HostMatrix whole = multiplied_out(a.old(item), pivots.old(item));
        return op == Transpose::kNo ? whole : transpose(whole, op == Transpose::kConjugate);
      });
  const Operand& info = c.info(c.routine != kGetrs);
  c.call([&]<class T>(T) {
    const auto matrices = c.template matrices<T>(a);
    const auto rows = c.template vectors<std::int64_t>(pivots);
    const auto infos = info.vector<std::int64_t>();
    if (c.routine == kGetrf) getrf(t.q, matrices, rows, infos);
    if (c.routine == kGetrs) getrs(t.q, op, matrices, rows, c.template matrices<T>(b));
    if (c.routine == kGesv) gesv(t.q, matrices, rows, c.template matrices<T>(b), infos);
    if (c.routine == kGetri) getri(t.q, matrices, rows, infos);
  });
}

/// What geqrf stores. Each reflection exchanges its row with a later one and negates both, or does
/// nothing if that is the same row.
struct QrFactors {
  QrFactors(const HostMatrix& integers, const HostMatrix& later_rows)
      : stored(tabulated(integers.rows, integers.cols,
                         [&](Index i, Index j) -> Exact {
                           if (i <= j) return i == j ? -1 : integers(i, j);
                           return i == row_in(later_rows, j) ? 1 : 0;
                         })),
        tau(tabulated(later_rows.rows, 1,
                      [&](Index j, Index) { return row_in(later_rows, j) == j ? 0 : 1; })) {}

  [[nodiscard]] HostMatrix times_q(const HostMatrix& c) const {
    return solvers::times_q(stored, tau, c);
  }

  [[nodiscard]] HostMatrix whole() const {
    return times_q(solvers::upper_part(stored, stored.rows));
  }

  HostMatrix stored;
  HostMatrix tau;
};

/// geqrf, and gels with a matrix that is tall or wide.
template <bool IsBatch>
void qr_property(Trial& t) {
  using enum Solver;
  SolverCase<IsBatch> c(t, {kGeqrf, kGels});
  const auto sizes = t.sizes<2>();
  const Index m = sizes[0];
  const Index n = sizes[1];
  const Index order = std::min(m, n);
  const bool is_wide_system = c.routine == kGels && m < n;
  const auto as_tall = [&](const HostMatrix& x) { return is_wide_system ? adjoint(x) : x; };
  std::vector<QrFactors> factors;
  Operand& a = t.out(c.spec("A", m, n, [&](const HostMatrix& integers, Index) {
    factors.emplace_back(as_tall(integers), c.later_rows(order, is_wide_system ? n : m));
    return as_tall(factors.back().whole());
  }));
  for (const QrFactors& one : factors) c.expect(a, {as_tall(one.stored)});

  if (c.routine == kGeqrf) {
    Operand& tau = c.any("tau", order, 1);
    for (const QrFactors& one : factors) c.expect(tau, {one.tau});
    c.call([&]<class T>(T) { geqrf(t.q, c.template matrices<T>(a), c.template vectors<T>(tau)); });
    return;
  }
  // A tall system has an exact solution, and a wide one's least is in the span of Q's columns.
  const Index longer = std::max(m, n);
  std::vector<Expected> solutions;
  Operand& b = t.out(c.spec("B", longer, t.draw.among({1, 2, 40}), [&](HostMatrix x, Index item) {
    x = tabulated(longer, x.cols, [&](Index i, Index j) { return i < order ? x(i, j) : 0; });
    if (is_wide_system) x = factors.at(static_cast<std::size_t>(item)).times_q(x);
    solutions.emplace_back(x);
    const HostMatrix sides = exact_product(a.old(item), solvers::block(x, 0, n, x.cols));
    return tabulated(longer, x.cols, [&](Index i, Index j) { return i < m ? sides(i, j) : 7; });
  }));
  c.expect(b, solutions);
  const Operand& info = c.info(true);
  c.call([&]<class T>(T) {
    gels(t.q, c.template matrices<T>(a), c.template matrices<T>(b), info.vector<std::int64_t>());
  });
}

/// unmqr and ungqr.
template <bool IsBatch>
void reflections_property(Trial& t) {
  using enum Solver;
  SolverCase<IsBatch> c(t, {kUnmqr, kUngqr});
  const auto sizes = t.sizes<2>();
  const Index m = std::max(sizes[0], sizes[1]);
  const Index n = std::min(sizes[0], sizes[1]);
  const OperandSpec spec = c.spec("A", m, n, [&](const HostMatrix& integers, Index) {
    return QrFactors(integers, c.later_rows(n, m)).stored;
  });
  Operand& a = c.routine == kUnmqr ? t.in(spec) : t.out(spec);
  const Operand& tau =
      t.in(c.spec("tau", t.draw.between(n / 2, n), 1, [](const HostMatrix& integers, Index) {
        return tabulated(integers.rows, 1,
                         [&](Index j, Index) { return integers(j, 0).real() == 0 ? 0 : 1; });
      }));
  if (c.routine == kUngqr) {
    c.call([&]<class T>(T) { ungqr(t.q, c.template matrices<T>(a), c.template vectors<T>(tau)); });
    for (Index i = 0; i < t.count(); ++i)
      a.expected.emplace_back(solvers::times_q(a.old(i), tau.old(i), solvers::identity(m, n)));
    return;
  }

  const bool is_left = t.family.one_in(2);
  const Transpose op = t.draw.among({Transpose::kNo, Transpose::kYes, Transpose::kConjugate});
  const Index lines = t.draw.among({1, 2, 40});
  Operand& product = c.any("C", is_left ? m : lines, is_left ? lines : m);
  c.call([&]<class T>(T) {
    unmqr(t.q, is_left ? clblast::Side::kLeft : clblast::Side::kRight, op,
          c.template matrices<T>(a), c.template vectors<T>(tau), c.template matrices<T>(product));
  });
  // Q is real, and each of its reflections is symmetric.
  const bool is_transposed = (op == Transpose::kNo) != is_left;
  for (Index i = 0; i < t.count(); ++i) {
    const HostMatrix result = solvers::times_q(
        a.old(i), tau.old(i), is_left ? product.old(i) : transpose(product.old(i)), is_transposed);
    product.expected.emplace_back(is_left ? result : transpose(result));
  }
}

}  // namespace test::property
