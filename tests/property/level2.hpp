#pragma once

#include <algorithm>
#include <array>
#include <random>

#include "property/trial.hpp"
#include "support/cases/triangles.hpp"

namespace test::property {

template <bool IsBatch>
void gemv_of_sizes(Trial& t, bool is_band, std::array<Index, 2> sizes) {
  const Coefficient& alpha = t.alpha();
  const Coefficient& beta = t.beta();
  const Operand& a =
      t.in({"A", sizes[0], sizes[1], is_band ? t.band() : Pattern{}, nullptr, &alpha, IsBatch});
  const Operand& x =
      t.in({.name = "x", .rows = sizes[1], .scaled_by = &alpha, .is_batch = IsBatch});
  Operand& y = t.out({.name = "y", .rows = sizes[0], .scaled_by = &beta, .is_batch = IsBatch});
  t.call_product([&]<class T, class Out>(T, Out) {
    const auto xs = x.all<IsBatch>(x.vector<T>());
    const auto ys = y.all<IsBatch>(y.vector<Out>());
    with<T, IsBatch>(alpha, beta, [&](const auto& al, const auto& be) {
      if constexpr (!IsBatch) {
        if (is_band) return gemv(t.q, al, a.band<T>(), xs, be, ys);
      }
      return gemv(t.q, al, a.all<IsBatch>(a.matrix<T>()), xs, be, ys);
    });
  });
  for (Index i = 0; i < t.count(); ++i) {
    y.expected.push_back(scaled_product(alpha.value(i), a.factor(i), x.old(i)) +
                         beta.value(i) * Expected(y.old(i)));
  }
}

template <bool IsBatch>
void gemv_property(Trial& t) {
  if (IsBatch) t.make_batch();
  const bool is_band = !IsBatch && t.family.one_in(3);
  gemv_of_sizes<IsBatch>(t, is_band, t.sizes<2>(IsBatch ? -1 : 1));
}

/// Rows so long that a group of 16 must fold their sums.
inline void long_gemv_property(Trial& t) {
  constexpr Index kRun = clblast::detail::kernels::kLongestRun;
  gemv_of_sizes<false>(t, false, {2, t.draw.between(16 * kRun + 1, 18 * kRun)});
}

inline Pattern any_triangle(Trial& t, bool may_be_unit) {
  return t.triangle(may_be_unit, {Storage::kDense, Storage::kBand, Storage::kPacked});
}

template <Symmetry Kind>
void symv_property(Trial& t) {
  constexpr bool kIsHermitian = Kind == Symmetry::kHermitian;
  const Index n = t.order();
  const Coefficient& alpha = t.alpha();
  const Coefficient& beta = t.beta();
  const Operand& a =
      t.in({"A", n, n, any_triangle(t, false), nullptr, &alpha, false, kIsHermitian});
  const Operand& x = t.in({.name = "x", .rows = n, .scaled_by = &alpha});
  Operand& y = t.out({.name = "y", .rows = n, .scaled_by = &beta});
  t.call([&]<class T>(T) {
    with<T>(alpha, beta, [&](const auto& al, const auto& be) {
      if constexpr (kIsHermitian) hemv(t.q, al, a.triangle<T>(), x.vector<T>(), be, y.vector<T>());
      if constexpr (!kIsHermitian) symv(t.q, al, a.triangle<T>(), x.vector<T>(), be, y.vector<T>());
    });
  });
  y.expected = {scaled_product(alpha.value(), a.factor(0, Kind), x.old()) +
                beta.value() * Expected(y.old())};
}

inline void trmv_property(Trial& t) {
  const Index n = t.order();
  const Operand& a = t.in({"A", n, n, any_triangle(t, true)});
  Operand& x = t.out({"x", n});
  t.call([&]<class T>(T) { trmv(t.q, a.triangle<T>(), x.vector<T>()); });
  x.expected = {product(a.factor(), x.old())};
}

/// A triangle that substitution solves exactly, or on random data one whose diagonal dominates.
inline const Operand& solvable(Trial& t, OperandSpec spec) {
  t.allow_rounded_factors();
  spec.stays_finite = true;
  spec.edit = [&, seed = t.draw.between(0, 1 << 30)](HostMatrix& a, Index item) {
    std::mt19937 random(static_cast<unsigned>(seed + item));
    const HostMatrix exact = exact_triangle<ComplexFloat>(a.rows, random);
    for (Exact& element : a.elements) element /= static_cast<long double>(2 * a.rows);
    for (Index i = 0; i < a.rows; ++i) a(i, i) += exact(i, i);
    if (t.data != Data::kRandom) a = exact;
  };
  return t.in(spec);
}

/// An edit that turns integers into the right-hand sides of a solution of signs.
inline auto from_signs(const Trial& t, const Operand& a, bool is_left = true) {
  return [&t, &a, is_left](HostMatrix& b, Index item) {
    if (t.data == Data::kRandom) return;
    const HostMatrix x = elementwise(b, b, [&](Exact z, Exact) {
      return t.input->rounded({std::fmod(z.real(), 2.0L), std::fmod(z.imag(), 2.0L)});
    });
    b = (is_left ? product(a.factor(item), x) : product(x, a.factor(item))).values;
  };
}

inline void trsv_property(Trial& t) {
  const Index n = t.order();
  const Operand& a = solvable(t, {"A", n, n, any_triangle(t, true)});
  Operand& x = t.out({.name = "x", .rows = n, .edit = from_signs(t, a)});
  t.call([&]<class T>(T) { trsv(t.q, a.triangle<T>(), x.vector<T>()); });
  x.expected = {solution(a.factor(), x.old())};
}

template <bool Conjugates>
void ger_property(Trial& t) {
  const auto sizes = t.sizes<2>();
  const Coefficient& alpha = t.alpha();
  const Operand& x = t.in({.name = "x", .rows = sizes[0], .scaled_by = &alpha});
  const Operand& y = t.in({.name = "y", .rows = sizes[1], .scaled_by = &alpha});
  Operand& a = t.out({"A", sizes[0], sizes[1]});
  t.call([&]<class T>(T) {
    with<T>(alpha, [&](const auto& al) {
      if constexpr (Conjugates) gerc(t.q, al, x.vector<T>(), y.vector<T>(), a.matrix<T>());
      if constexpr (!Conjugates) ger(t.q, al, x.vector<T>(), y.vector<T>(), a.matrix<T>());
    });
  });
  a.expected = {scaled_product(alpha.value(), x.old(), transpose(y.old(), Conjugates)) + a.old()};
}

/// C = alpha A B' + beta C, and with rank 2 also + alpha' B A', where ' is the transpose or the
/// adjoint. An update that adds nothing must leave even the imaginary parts of the diagonal.
inline void expect_update(Operand& c, int rank, bool is_hermitian, Exact alpha, const HostMatrix& a,
                          const HostMatrix& b, Exact beta) {
  if ((alpha == Exact(0) || a.cols == 0) && beta == Exact(1)) {
    c.expected = {c.old()};
    return;
  }
  HostMatrix old = c.old();
  if (is_hermitian) make_diagonal_real(old);
  Expected sum = scaled_product(alpha, a, transpose(b, is_hermitian)) + beta * Expected(old);
  const Exact mirrored_alpha = is_hermitian ? std::conj(alpha) : alpha;
  if (rank == 2) sum = sum + scaled_product(mirrored_alpha, b, transpose(a, is_hermitian));
  if (is_hermitian) make_diagonal_real(sum.values);
  c.expected = {sum};
}

template <int Rank, bool IsHermitian>
void syr_property(Trial& t) {
  constexpr bool kHasRealAlpha = IsHermitian && Rank == 1;
  const Index n = t.order();
  const Coefficient& alpha = t.alpha(kHasRealAlpha);
  const Operand& x = t.in({.name = "x", .rows = n, .scaled_by = &alpha});
  const Operand& y = Rank == 2 ? t.in({.name = "y", .rows = n, .scaled_by = &alpha}) : x;
  const Pattern pattern = t.triangle(false, {Storage::kDense, Storage::kPacked});
  Operand& a =
      t.out({.name = "A", .rows = n, .cols = n, .pattern = pattern, .is_hermitian = IsHermitian});
  t.call([&]<class T>(T) {
    with<std::conditional_t<kHasRealAlpha, clblast::Real<T>, T>>(alpha, [&](const auto& al) {
      const auto u = x.vector<T>();
      if constexpr (Rank == 1 && !IsHermitian) syr(t.q, al, u, a.triangle<T>());
      if constexpr (Rank == 1 && IsHermitian) her(t.q, al, u, a.triangle<T>());
      if constexpr (Rank == 2 && !IsHermitian) syr2(t.q, al, u, y.vector<T>(), a.triangle<T>());
      if constexpr (Rank == 2 && IsHermitian) her2(t.q, al, u, y.vector<T>(), a.triangle<T>());
    });
  });
  expect_update(a, Rank, IsHermitian, alpha.value(), x.old(), y.old(), 1);
}

}  // namespace test::property
