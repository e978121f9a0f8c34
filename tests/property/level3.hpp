#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <type_traits>

#include "property/level2.hpp"
#include "property/trial.hpp"

namespace test::property {

/// A product has up to 2^3 times as many terms as a matrix has elements.
inline constexpr Index kProductBits = 3;

/// A bias and an activation for an output.
class DrawnEpilogue {
 public:
  DrawnEpilogue(Trial& t, const Operand& c) : is_per_row_(t.draw.one_in(2)) {
    using clblast::Activation;
    if (!t.input->is_complex())
      activation_ = t.family.among({Activation::kNone, Activation::kRelu, Activation::kGelu});
    t.note("activation ", static_cast<int>(activation_), is_per_row_ ? ", row" : ", col", " bias");
    if (activation_ != Activation::kNone && t.family.one_in(4)) return;
    Format type = accumulator_of(t.input->id);
    if (type == formats::kFloat)
      type = t.family.among<Format>({type, formats::kHalf, formats::kBFloat16});
    bias_ = &t.in(
        {.name = "bias", .rows = is_per_row_ ? c.at.rows : c.at.cols, .type = &type_of(type)});
  }

  template <class Output>
  clblast::Fused<Output> around(const Output& c) const {
    auto result = fused(c, activation_);
    if (bias_ == nullptr) return result;
    with_element(bias_->type->id, [&]<class T>(T) {
      if constexpr (std::same_as<clblast::Scalar<T>, clblast::Scalar<clblast::ElementOf<Output>>>) {
        const auto values = bias_->vector<T>();
        result = fused(c, is_per_row_ ? row_bias(values) : col_bias(values), activation_);
      }
    });
    return result;
  }

  [[nodiscard]] Expected applied_to(Expected sums) const {
    HostMatrix bias = zeros(sums.values.rows, sums.values.cols);
    for (Index col = 0; col < bias.cols && bias_ != nullptr; ++col) {
      for (Index row = 0; row < bias.rows; ++row)
        bias(row, col) = bias_->old()(is_per_row_ ? row : col, 0);
    }
    sums = sums + Exact(1) * Expected(bias);
    if (activation_ == clblast::Activation::kNone) return sums;
    const bool is_gelu = activation_ == clblast::Activation::kGelu;
    for (Exact& element : sums.values.elements) {
      const long double x = element.real();
      element = x < 0 ? 0 : x;
      if (is_gelu && std::isfinite(x))
        element = x * std::erfc(-x / std::numbers::sqrt2_v<long double>) / 2;
    }
    if (is_gelu) {
      // Its slope is below 9 / 8, and OpenCL allows 16 ulp in erfc.
      sums.terms = (sums.terms + 3) * 9 / 8 + 36;
      sums.is_exact_on_integers = false;
    }
    return sums;
  }

 private:
  bool is_per_row_;
  clblast::Activation activation_ = clblast::Activation::kNone;
  const Operand* bias_ = nullptr;
};

/// In the place of a DrawnEpilogue.
struct NoEpilogue {
  NoEpilogue(Trial& /*t*/, const Operand& /*c*/) {}
  static auto around(const auto& c) { return c; }
  static Expected applied_to(Expected sums) { return sums; }
};

template <bool IsBatch, class Epilogue>
void product_of_size(Trial& t, Index m, Index n, Index k) {
  const Coefficient& alpha = t.alpha();
  const Coefficient& beta = t.beta();
  const Operand& a = t.in({"A", m, k, {}, nullptr, &alpha, IsBatch});
  const Operand& b = t.in({"B", k, n, {}, nullptr, &alpha, IsBatch});
  Operand& c = t.out({"C", m, n, {}, nullptr, &beta, IsBatch});
  const Epilogue epilogue(t, c);
  t.call_product([&]<class T, class Out>(T, Out) {
    const auto as = a.all<IsBatch>(a.matrix<T>());
    const auto bs = b.all<IsBatch>(b.matrix<T>());
    const auto cs = epilogue.around(c.all<IsBatch>(c.matrix<Out>()));
    with<T, IsBatch>(alpha, beta,
                     [&](const auto& al, const auto& be) { gemm(t.q, al, as, bs, be, cs); });
  });
  for (Index i = 0; i < t.count(); ++i) {
    c.expected.push_back(epilogue.applied_to(scaled_product(alpha.value(i), a.old(i), b.old(i)) +
                                             beta.value(i) * Expected(c.old(i))));
  }
}

template <bool IsBatch, class Epilogue>
void gemm_property(Trial& t) {
  if (IsBatch) t.make_batch();
  const auto [m, n, k] = t.sizes<3>(kProductBits - (IsBatch ? 1 : 0));
  product_of_size<IsBatch, Epilogue>(t, m, n, k);
}

/// With a few columns or a few rows, a product takes the kernels that stream its other factor.
template <bool IsBatch, class Epilogue>
void thin_gemm_property(Trial& t) {
  if (IsBatch) t.make_batch();
  t.q = t.q.with(clblast::VendorKernels::kNone);
  const auto [length, k] = t.sizes<2>();
  const Index few = t.family.one_in(2) ? 1 : t.draw.between(2, 4);
  const bool has_few_rows = t.family.one_in(3);
  product_of_size<IsBatch, Epilogue>(t, has_few_rows ? few : length, has_few_rows ? length : few,
                                     k);
}

/// The order of a product's square operand, and its other size.
inline std::array<Index, 2> order_and_other(Trial& t, Index more_bits = 0) {
  const auto [first, second, other] = t.sizes<3>(kProductBits + more_bits);
  const auto mean = static_cast<Index>(std::sqrt(static_cast<double>(first * second)));
  return {first % 8 == 0 && second % 8 == 0 ? mean / 8 * 8 : mean, other};
}

inline void gemmt_property(Trial& t) {
  const auto [n, k] = order_and_other(t);
  const Coefficient& alpha = t.alpha();
  const Coefficient& beta = t.beta();
  const Operand& a = t.in({"A", n, k, {}, nullptr, &alpha});
  const Operand& b = t.in({"B", k, n, {}, nullptr, &alpha});
  Operand& c = t.out({"C", n, n, t.triangle(false), nullptr, &beta});
  t.call_product([&]<class T, class Out>(T, Out) {
    with<T>(alpha, beta, [&](const auto& al, const auto& be) {
      gemmt(t.q, al, a.matrix<T>(), b.matrix<T>(), be, c.triangle<Out>());
    });
  });
  c.expected = {scaled_product(alpha.value(), a.old(), b.old()) + beta.value() * Expected(c.old())};
}

/// The sizes of B, which a square A multiplies from one side.
struct SidedShape {
  explicit SidedShape(Trial& t, Index more_bits = 0) : is_left(t.family.one_in(2)) {
    const auto sizes = order_and_other(t, more_bits);
    order = sizes[0];
    rows = sizes[is_left ? 0 : 1];
    cols = sizes[is_left ? 1 : 0];
    t.note("A is on the ", is_left ? "left" : "right");
  }

  [[nodiscard]] clblast::Side side() const {
    return is_left ? clblast::Side::kLeft : clblast::Side::kRight;
  }

  [[nodiscard]] Expected product(Exact alpha, const Factor& a, const Factor& b) const {
    return is_left ? scaled_product(alpha, a, b) : scaled_product(alpha, b, a);
  }

  bool is_left;
  Index order = 0;
  Index rows = 0;
  Index cols = 0;
};

template <Symmetry Kind>
void symm_property(Trial& t) {
  constexpr bool kIsHermitian = Kind == Symmetry::kHermitian;
  const SidedShape shape(t);
  const Coefficient& alpha = t.alpha();
  const Coefficient& beta = t.beta();
  const Operand& a = t.in(
      {"A", shape.order, shape.order, t.triangle(false), nullptr, &alpha, false, kIsHermitian});
  const Operand& b = t.in({"B", shape.rows, shape.cols, {}, nullptr, &alpha});
  Operand& c = t.out({"C", shape.rows, shape.cols, {}, nullptr, &beta});
  t.call_product([&]<class T, class Out>(T, Out) {
    const auto av = a.triangle<T>();
    const auto bv = b.matrix<T>();
    const auto cv = c.matrix<Out>();
    with<T>(alpha, beta, [&](const auto& al, const auto& be) {
      if constexpr (kIsHermitian) hemm(t.q, shape.side(), al, av, bv, be, cv);
      if constexpr (!kIsHermitian) symm(t.q, shape.side(), al, av, bv, be, cv);
    });
  });
  c.expected = {shape.product(alpha.value(), a.factor(0, Kind), b.old()) +
                beta.value() * Expected(c.old())};
}

template <int Rank, bool IsHermitian>
void syrk_property(Trial& t) {
  constexpr bool kHasRealAlpha = IsHermitian && Rank == 1;
  const auto [n, k] = order_and_other(t);
  const Coefficient& alpha = t.alpha(kHasRealAlpha);
  const Coefficient& beta = t.beta(IsHermitian);
  const Operand& a = t.in({"A", n, k, {}, nullptr, &alpha});
  const Operand& b = Rank == 2 ? t.in({"B", n, k, {}, nullptr, &alpha}) : a;
  Operand& c = t.out({"C", n, n, t.triangle(false), nullptr, &beta, false, IsHermitian});
  t.call_product([&]<class T, class Out>(T, Out) {
    using Alpha = std::conditional_t<kHasRealAlpha, clblast::Real<T>, T>;
    using Beta = std::conditional_t<IsHermitian, clblast::Real<T>, T>;
    const auto av = a.matrix<T>();
    const auto bv = b.matrix<T>();
    const auto cv = c.triangle<Out>();
    with<Alpha, false, Beta>(alpha, beta, [&](const auto& al, const auto& be) {
      if constexpr (Rank == 1 && !IsHermitian) syrk(t.q, al, av, be, cv);
      if constexpr (Rank == 1 && IsHermitian) herk(t.q, al, av, be, cv);
      if constexpr (Rank == 2 && !IsHermitian) syr2k(t.q, al, av, bv, be, cv);
      if constexpr (Rank == 2 && IsHermitian) her2k(t.q, al, av, bv, be, cv);
    });
  });
  expect_update(c, Rank, IsHermitian, alpha.value(), a.old(), b.old(), beta.value());
}

inline void trmm_property(Trial& t) {
  const SidedShape shape(t);
  const Coefficient& alpha = t.alpha();
  const Operand& a = t.in({"A", shape.order, shape.order, t.triangle(true), nullptr, &alpha});
  Operand& b = t.out({"B", shape.rows, shape.cols, {}, nullptr, &alpha});
  t.call([&]<class T>(T) {
    with<T>(alpha,
            [&](const auto& al) { trmm(t.q, shape.side(), al, a.triangle<T>(), b.matrix<T>()); });
  });
  Expected& result = b.expected.emplace_back(shape.product(alpha.value(), a.factor(), b.old()));
  if (alpha.value() == Exact(0)) return;
  // An element of B that is not finite may put NaN anywhere in its column, or row.
  b.for_stored(0, [&](Index row, Index col, std::size_t) {
    for (Index i = 0; i < shape.order && !is_finite(b.old()(row, col)); ++i)
      result.magnitude_at(shape.is_left ? i : row, shape.is_left ? col : i) = kInfinity;
  });
}

template <bool IsBatch>
void trsm_property(Trial& t) {
  if (IsBatch) t.make_batch();
  const SidedShape shape(t, IsBatch ? 0 : 1);
  const Coefficient& alpha = t.alpha();
  const Operand& a =
      solvable(t, {"A", shape.order, shape.order, t.triangle(true), nullptr, &alpha, IsBatch});
  Operand& b = t.out({.name = "B",
                      .rows = shape.rows,
                      .cols = shape.cols,
                      .scaled_by = &alpha,
                      .is_batch = IsBatch,
                      .edit = from_signs(t, a, shape.is_left)});
  t.call([&]<class T>(T) {
    with<T, IsBatch>(alpha, [&](const auto& al) {
      trsm(t.q, shape.side(), al, a.all<IsBatch>(a.triangle<T>()), b.all<IsBatch>(b.matrix<T>()));
    });
  });
  for (Index i = 0; i < t.count(); ++i) {
    Expected x = alpha.value(i) * Expected(b.old(i));
    if (alpha.value(i) != Exact(0)) {
      x = shape.is_left ? solution(a.factor(i), x)
                        : transposed(solution(transposed(a.factor(i)), transposed(x)));
    }
    b.expected.push_back(x);
  }
}

}  // namespace test::property
