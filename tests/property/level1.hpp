#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "property/trial.hpp"

namespace test::property {

/// Calls `typed(In{}, Out{})` for the types of a copy.
template <class Typed>
void call_conversion(Trial& t, Typed typed) {
  t.call([&]<class In>(In in) {
    with_element(t.output->id, [&]<class Out>(Out out) {
      if constexpr (clblast::CopiesTo<In, Out>) typed(in, out);
    });
  });
}

inline void copy_property(Trial& t) {
  const Index n = t.sizes<1>()[0];
  const Operand& x = t.in({"x", n});
  Operand& y = t.out({"y", n});
  call_conversion(
      t, [&]<class In, class Out>(In, Out) { copy(t.q, x.vector<In>(), y.vector<Out>()); });
  y.expected = {x.old()};
}

inline void swap_property(Trial& t) {
  const Index n = t.sizes<1>()[0];
  Operand& x = t.out({"x", n});
  Operand& y = t.out({"y", n});
  t.call([&]<class T>(T) { clblast::swap(t.q, x.vector<T>(), y.vector<T>()); });
  x.expected = {y.old()};
  y.expected = {x.old()};
}

enum class Scaling { kFill, kScal, kRscl };

template <Scaling How>
void scaling_property(Trial& t) {
  const Coefficient& alpha = t.alpha();
  Operand& x = t.out({"x", t.sizes<1>()[0]});
  t.call([&]<class T>(T) {
    with<T>(alpha, [&](const auto& a) {
      if constexpr (How == Scaling::kFill) clblast::fill(t.q, a, x.vector<T>());
      if constexpr (How == Scaling::kScal) scal(t.q, a, x.vector<T>());
      if constexpr (How == Scaling::kRscl) rscl(t.q, a, x.vector<T>());
    });
  });
  const HostMatrix alphas{x.at.rows, 1, std::vector(x.old().elements.size(), alpha.value())};
  if (How == Scaling::kFill) x.expected = {alphas};
  if (How == Scaling::kScal) x.expected = {multiplied(alpha.value(), x.old())};
  if (How == Scaling::kRscl) x.expected = {roughly(elementwise(x.old(), alphas, quotient), 3)};
}

template <bool IsBatch>
void axpy_property(Trial& t) {
  if (IsBatch) t.make_batch();
  const Index n = t.sizes<1>(IsBatch ? -2 : 0)[0];
  const Coefficient& alpha = t.alpha();
  const Operand& x = t.in({.name = "x", .rows = n, .scaled_by = &alpha, .is_batch = IsBatch});
  Operand& y = t.out({.name = "y", .rows = n, .is_batch = IsBatch});
  t.call([&]<class T>(T) {
    with<T, IsBatch>(alpha, [&](const auto& a) {
      axpy(t.q, a, x.all<IsBatch>(x.vector<T>()), y.all<IsBatch>(y.vector<T>()));
    });
  });
  for (Index i = 0; i < t.count(); ++i)
    y.expected.push_back(alpha.value(i) * Expected(x.old(i)) + y.old(i));
}

/// Of axpby or hadamard, whose output may be an input too.
template <bool IsHadamard>
void combination_property(Trial& t) {
  const Index n = t.sizes<1>()[0];
  const Coefficient& alpha = t.alpha();
  const Coefficient& beta = t.beta();
  const bool is_in_place = t.family.one_in(4);
  Operand& z = t.out({.name = "z", .rows = n, .scaled_by = is_in_place ? nullptr : &beta});
  const Operand& x = is_in_place ? z : t.in({.name = "x", .rows = n, .scaled_by = &alpha});
  const Operand& y = IsHadamard ? t.in({.name = "y", .rows = n, .scaled_by = &alpha}) : x;
  t.call([&]<class T>(T) {
    with<T>(alpha, beta, [&](const auto& a, const auto& b) {
      if constexpr (IsHadamard) {
        hadamard(t.q, a, x.vector<T>(), y.vector<T>(), b, z.vector<T>());
      } else {
        axpby(t.q, a, x.vector<T>(), b, z.vector<T>());
      }
    });
  });
  const Expected term = IsHadamard ? elementwise(x.old(), y.old(), times) : x.old();
  z.expected = {alpha.value() * term + beta.value() * Expected(z.old())};
}

/// (x, y) = H (x, y), with H by rows.
inline void expect_rotation(Operand& x, Operand& y, const std::array<Exact, 4>& h) {
  x.expected = {multiplied(h[0], x.old()) + multiplied(h[1], y.old())};
  y.expected = {multiplied(h[2], x.old()) + multiplied(h[3], y.old())};
}

inline void rot_property(Trial& t) {
  const Index n = t.sizes<1>()[0];
  const Coefficient& c = t.alpha(true);
  const Coefficient& s = t.beta();
  Operand& x = t.out({"x", n});
  Operand& y = t.out({"y", n});
  t.call([&]<class T>(T) {
    with<clblast::Real<T>, false, T>(c, s, [&](const auto& cosine, const auto& sine) {
      rot(t.q, x.vector<T>(), y.vector<T>(), cosine, sine);
    });
  });
  expect_rotation(x, y, {c.value(), s.value(), -std::conj(s.value()), c.value()});
}

inline void rotm_property(Trial& t) {
  const Index n = t.sizes<1>()[0];
  const auto flag = static_cast<long double>(t.draw.among({-2, -1, -1, 0, 0, 1, 1}));
  // (flag, h11, h21, h12, h22), with NaN for what the flag implies.
  const auto set_flag = [&](HostMatrix& h, Index) {
    h(0, 0) = flag;
    if (flag == -2 || flag == 0) h(1, 0) = h(4, 0) = kNotANumber;
    if (flag == -2 || flag == 1) h(2, 0) = h(3, 0) = kNotANumber;
  };
  const Operand& param = t.in({.name = "param",
                               .rows = 5,
                               .type = &scalar_of(*t.input),
                               .stays_finite = true,
                               .edit = set_flag});
  Operand& x = t.out({"x", n});
  Operand& y = t.out({"y", n});
  t.call([&]<class T>(T) {
    if constexpr (clblast::RealElement<T>)
      rotm(t.q, x.vector<T>(), y.vector<T>(), param.vector<clblast::Scalar<T>>());
  });
  const std::vector<Exact>& h = param.old().elements;
  if (flag == -1) expect_rotation(x, y, {h[1], h[3], h[2], h[4]});
  if (flag == 0) expect_rotation(x, y, {1, h[3], h[2], 1});
  if (flag == 1) expect_rotation(x, y, {h[1], 1, -1, h[4]});
}

inline void laswp_property(Trial& t) {
  const auto sizes = t.sizes<2>();
  Operand& a = t.out({"A", sizes[0], sizes[1]});
  const Index rows = a.at.rows;
  Draws draws("pivots", t.draw.between(0, 1 << 30), 0);
  const auto draw_rows = [&](HostMatrix& list, Index) {
    for (Exact& pivot : list.elements) pivot = static_cast<long double>(draws.between(-1, rows));
  };
  const Operand& pivots = t.in({.name = "pivots",
                                .rows = t.draw.between(rows / 2, rows),
                                .type = &index_type(),
                                .edit = draw_rows});
  t.call([&]<class T>(T) { laswp(t.q, a.matrix<T>(), pivots.vector<std::int64_t>()); });
  HostMatrix swapped = a.old();
  for (Index row = 0; row < pivots.at.rows; ++row) {
    const auto other = static_cast<Index>(pivots.old()(row, 0).real());
    for (Index col = 0; col < a.at.cols && other >= 0 && other < rows; ++col)
      std::swap(swapped(row, col), swapped(other, col));
  }
  a.expected = {swapped};
}

// The routines on scalars.

inline Exact value_of(const Operand& operand) { return operand.old()(0, 0); }

inline void expect_roughly(Operand& operand, Exact value, Index terms) {
  operand.expected = {roughly(scalar(value).values, terms)};
}

/// An edit that scales by a power of two from the type's whole range.
inline auto any_scale(Trial& t) {
  const Index most = t.input->id == formats::kHalf ? 10 : needs_fp64(t.input->id) ? 900 : 90;
  const auto exponent = static_cast<int>(t.draw.one_in(2) ? t.draw.between(-most, most) : 0);
  return [=](HostMatrix& x, Index) {
    for (Exact& element : x.elements) element *= std::ldexp(1.0L, exponent);
  };
}

inline void ratio_property(Trial& t) {
  const auto scale = any_scale(t);
  const Operand& a = t.in({.name = "a", .edit = scale});
  const Operand& b = t.in({.name = "b", .edit = scale});
  Operand& result = t.out({"result"});
  t.call([&]<class T>(T) { ratio_or_zero(t.q, a.scalar<T>(), b.scalar<T>(), result.scalar<T>()); });
  expect_roughly(result, value_of(b) == Exact(0) ? 0 : quotient(value_of(a), value_of(b)), 3);
}

inline void rotg_property(Trial& t) {
  const auto scale = any_scale(t);
  Operand& a = t.out({.name = "a", .stays_finite = true, .edit = scale});
  Operand& b = t.out({.name = "b", .stays_finite = true, .edit = scale});
  Operand& c = t.out({.name = "c", .type = &real_of(*t.input)});
  Operand& s = t.out({"s"});
  t.call([&]<class T>(T) {
    if constexpr (std::same_as<T, clblast::Scalar<T>>)
      rotg(t.q, a.scalar<T>(), b.scalar<T>(), c.scalar<clblast::Real<T>>(), s.scalar<T>());
  });
  const Exact x = value_of(a);
  const Exact y = value_of(b);
  const bool a_is_larger = std::abs(x) > std::abs(y);
  const Exact leader = t.input->is_complex() || a_is_larger ? x : y;
  const Exact phase = leader == Exact(0) ? 1 : leader / std::abs(leader);
  const Exact r = phase * std::hypot(std::abs(x), std::abs(y));
  const Exact cosine = y == Exact(0) ? 1 : x / r;
  const Exact sine = y == Exact(0) ? 0 : std::conj(y / r);
  constexpr Index kRoundings =
      16;  // OpenCL allows 3 ulp in a root and 2.5 in each of two divisions.
  expect_roughly(a, r, kRoundings);
  expect_roughly(c, cosine.real(), kRoundings);
  expect_roughly(s, sine, kRoundings);
  if (t.input->is_complex()) return;
  const Exact inverse = cosine == Exact(0) ? 1 : Exact(1) / cosine;
  expect_roughly(b, a_is_larger || y == Exact(0) ? sine : inverse, kRoundings);
}

/// On integers from -3 to 3, so nothing is rescaled.
inline void rotmg_property(Trial& t) {
  t.data = Data::kIntegers;
  Operand& d1 = t.out({.name = "d1", .stays_finite = true});
  Operand& d2 = t.out({.name = "d2", .stays_finite = true});
  Operand& x1 = t.out({.name = "x1", .stays_finite = true});
  const Operand& y1 = t.in({.name = "y1", .stays_finite = true});
  Operand& param = t.out({"param", 5});
  t.call([&]<class T>(T) {
    if constexpr (std::floating_point<T>) {
      rotmg(t.q, d1.scalar<T>(), d2.scalar<T>(), x1.scalar<T>(), y1.scalar<T>(), param.vector<T>());
    }
  });
  std::array d{value_of(d1).real(), value_of(d2).real()};
  long double x = value_of(x1).real();
  const long double y = value_of(y1).real();
  const long double q1 = d[0] * x * x;
  const long double q2 = d[1] * y * y;
  std::vector<Exact> h = param.old().elements;
  if (d[0] >= 0 && q2 == 0) {
    h[0] = -2;
  } else if (d[0] >= 0 && std::abs(q1) > std::abs(q2)) {
    h = {0, h[1], -y / x, d[1] * y / (d[0] * x), h[4]};
    const long double determinant = 1 + q2 / q1;
    d = {d[0] / determinant, d[1] / determinant};
    x *= determinant;
  } else if (d[0] >= 0 && q2 > 0) {
    h = {1, d[0] * x / (d[1] * y), h[2], h[3], x / y};
    const long double determinant = 1 + q1 / q2;
    d = {d[1] / determinant, d[0] / determinant};
    x = y * determinant;
  } else {
    h = {-1, 0, 0, 0, 0};
    d[0] = d[1] = x = 0;
  }
  constexpr Index kRoundings = 44;  // The determinant may cancel to 1 - 9 / 12.
  expect_roughly(d1, d[0], kRoundings);
  expect_roughly(d2, d[1], kRoundings);
  expect_roughly(x1, x, kRoundings);
  param.expected = {roughly({5, 1, h}, 3)};
}

// The reductions.

inline HostMatrix ones(Index rows) {
  return {rows, 1, std::vector<Exact>(static_cast<std::size_t>(rows), 1)};
}

inline long double absolute_sum(Exact x) { return std::abs(x.real()) + std::abs(x.imag()); }

template <bool Conjugates>
void dot_property(Trial& t) {
  const Index n = t.sizes<1>(1)[0];
  const Operand& x = t.in({"x", n});
  const Operand& y = t.in({"y", n});
  Operand& result = t.out({.name = "result", .type = &scalar_of(*t.input)});
  t.call([&]<class T>(T) {
    const auto to = result.scalar<clblast::Scalar<T>>();
    if constexpr (Conjugates) dotc(t.q, x.vector<T>(), y.vector<T>(), to);
    if constexpr (!Conjugates) dot(t.q, x.vector<T>(), y.vector<T>(), to);
  });
  result.expected = {product(transpose(x.old(), Conjugates), y.old())};
}

inline void sum_property(Trial& t) {
  const Operand& x = t.in({"x", t.sizes<1>(1)[0]});
  Operand& result = t.out({.name = "result", .type = &scalar_of(*t.input)});
  t.call([&]<class T>(T) { sum(t.q, x.vector<T>(), result.scalar<clblast::Scalar<T>>()); });
  result.expected = {product(transpose(x.old()), ones(x.at.rows))};
}

inline void asum_property(Trial& t) {
  const Operand& x = t.in({"x", t.sizes<1>(1)[0]});
  Operand& result = t.out({.name = "result", .type = &real_of(*t.input)});
  t.call([&]<class T>(T) { asum(t.q, x.vector<T>(), result.scalar<clblast::Real<T>>()); });
  const HostMatrix sizes =
      elementwise(x.old(), x.old(), [](Exact element, Exact) { return absolute_sum(element); });
  result.expected = {product(transpose(sizes), ones(x.at.rows))};
}

inline void nrm2_property(Trial& t) {
  const Index n = t.sizes<1>(1)[0];
  const Operand& x = t.in({.name = "x", .rows = n, .edit = any_scale(t)});
  Operand& result = t.out({.name = "result", .type = &real_of(*t.input)});
  t.call([&]<class T>(T) { nrm2(t.q, x.vector<T>(), result.scalar<clblast::Real<T>>()); });
  long double squares = 0;
  for (const Exact& z : x.old().elements) squares += z.real() * z.real() + z.imag() * z.imag();
  // Sums of few integers are exact, which leaves the root.
  expect_roughly(result, std::sqrt(squares), 6 + (t.data == Data::kRandom ? n : n / 1024));
}

enum class Search { kIamax, kIamin, kImax, kImin };

template <Search How>
void search_property(Trial& t) {
  const Index n = t.sizes<1>(1)[0];
  // Integers tie near the start, so a tied pair of each extreme is planted anywhere.
  Draws places("places", t.draw.between(0, 1 << 30), 0);
  const auto plant = [&](HostMatrix& x, Index) {
    for (Exact& element : x.elements) element = element.real() == 0 ? 1 : element;
    for (const long double extreme : {0, 0, 9, 9, -9, -9}) {
      if (n > 0 && places.one_in(2)) x(places.between(0, n - 1), 0) = extreme;
    }
  };
  const Operand& x = t.in({.name = "x", .rows = n, .edit = plant});
  Operand& result = t.out({.name = "result", .type = &index_type()});
  t.call([&]<class T>(T) {
    const auto to = result.scalar<std::int64_t>();
    if constexpr (How == Search::kIamax) iamax(t.q, x.vector<T>(), to);
    if constexpr (How == Search::kIamin) iamin(t.q, x.vector<T>(), to);
    if constexpr (How == Search::kImax && clblast::RealElement<T>) imax(t.q, x.vector<T>(), to);
    if constexpr (How == Search::kImin && clblast::RealElement<T>) imin(t.q, x.vector<T>(), to);
  });
  const auto key = [&](Index i) {
    const Exact element = x.old()(i, 0);
    const Exact size = How <= Search::kIamin ? absolute_sum(element) : element.real();
    const long double value = real_of(*t.input).rounded(size).real();
    return How == Search::kIamax || How == Search::kImax ? value : -value;
  };
  Index best = n > 0 ? 0 : -1;
  for (Index i = 1; i < n && !std::isnan(key(best)); ++i) {
    if (!(key(i) <= key(best))) best = i;
  }
  result.expected = {scalar(static_cast<long double>(best))};
}

}  // namespace test::property
