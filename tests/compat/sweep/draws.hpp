#pragma once

#include <cblas.h>

#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "trial.hpp"

// How to draw the arguments of each kind of routine. Those that CLBlast lacks, or gets wrong, also
// say what reference BLAS makes of them.

namespace sweep {

inline int as_int(size_t size) { return static_cast<int>(size); }

/// The real parts, which are twice the operand's increment apart.
inline double* reals(Operand& operand) { return reinterpret_cast<double*>(operand.data()); }

inline void rotg(Trial& t) {
  Operand& a = t.array(kScalar, 1);
  Operand& b = t.array(kScalar, 1);
  Operand& c = t.array(kScalar, 1);
  Operand& s = t.array(kScalar, 1);
  t.tolerance = 4;
  t.reference = [&] { cblas_drotg(reals(a), reals(b), reals(c), reals(s)); };
}

/// Runs `use` on a copy of a modified rotation's parameters that has no gaps.
template <class Use>
void with_parameters(Operand& parameters, Use use) {
  std::array<double, 5> copy{};
  cblas_dcopy(5, reals(parameters), 2, copy.data(), 1);
  use(copy.data());
  cblas_dcopy(5, copy.data(), 1, reals(parameters), 2);
}

inline void rotmg(Trial& t) {
  Operand& d1 = t.array(kScalar, 1);
  Operand& d2 = t.array(kScalar, 1);
  Operand& x1 = t.array(kScalar, 1);
  Operand& y1 = t.array(kScalar, 1);
  Operand& parameters = t.array(kScalar, 5);
  t.tolerance = 16;
  t.reference = [&] {
    with_parameters(parameters, [&](double* h) {
      cblas_drotmg(reals(d1), reals(d2), reals(x1), *reals(y1), h);
    });
  };
}

inline void rot(Trial& t) {
  const size_t n = t.size();
  Operand& x = t.vector(kX, n);
  Operand& y = t.vector(kY, n);
  const double c = t.scalar().real();
  const double s = t.scalar().real();
  t.reference = [=, &x, &y] {
    cblas_drot(as_int(n), reals(x), 2 * x.step, reals(y), 2 * y.step, c, s);
  };
}

inline void rotm(Trial& t) {
  const size_t n = t.size();
  Operand& x = t.vector(kX, n);
  Operand& y = t.vector(kY, n);
  Operand& parameters = t.array(kScalar, 5);
  t.reference = [&, n] {
    with_parameters(parameters, [&](double* h) {
      cblas_drotm(as_int(n), reals(x), 2 * x.step, reals(y), 2 * y.step, h);
    });
  };
}

template <bool HasAlpha, bool HasY>
void elementwise(Trial& t) {
  const size_t n = t.size();
  if (HasAlpha) t.scalar();
  t.vector(kX, n);
  if (HasY) t.vector(kY, n);
}

inline void had(Trial& t) {
  const size_t n = t.size();
  t.scalar();
  t.vector(kX, n);
  t.vector(kY, n);
  t.scalar();
  t.vector(kZ, n);
}

template <bool HasY>
void sum(Trial& t) {
  const size_t n = t.size();
  t.array(kScalar, 1);
  t.vector(kX, n);
  if (HasY) t.vector(kY, n);
}

inline void nrm2(Trial& t) {
  const size_t n = t.size();
  Operand& result = t.array(kScalar, 1);
  Operand& x = t.vector(kX, n);
  t.tolerance = 2;
  t.reference = [&, n] { *reals(result) = cblas_dznrm2(as_int(n), x.data(), x.step); };
}

/// Each search is IAMAX of the keys, once they are positive and the wanted one is the largest.
template <bool ByMagnitude, int Sign>
void search(Trial& t) {
  const size_t n = t.size();
  Operand& result = t.array(kScalar, 1, 'U');
  Operand& x = t.vector(kX, n);
  t.reference = [&, n] {
    std::vector<double> keys;
    for (const Number* z = x.data(); keys.size() < n; z += keys.size() < n ? x.step : 0)
      keys.push_back(100 +
                     Sign * (ByMagnitude ? std::abs(z->real()) + std::abs(z->imag()) : z->real()));
    *result.data() = static_cast<double>(cblas_idamax(as_int(n), keys.data(), 1));
  };
}

enum class Storage { kDense, kBand, kPacked };

template <Storage Kind>
void gemv(Trial& t) {
  const auto layout = t.layout();
  const auto trans = t.transposition();
  const size_t m = t.size();
  const size_t n = t.size();
  const size_t kl = Kind == Storage::kBand ? t.add(t.draw(0, 3)) : 0;
  const size_t ku = Kind == Storage::kBand ? t.add(t.draw(0, 3)) : 0;
  const Number alpha = t.scalar();
  Operand& a = Kind == Storage::kBand ? t.band(m, n, kl + ku + 1) : t.matrix(kA, m, n);
  Operand& x = t.vector(kX, trans == CblasNoTrans ? n : m);
  const Number beta = t.scalar();
  Operand& y = t.vector(kY, trans == CblasNoTrans ? m : n);
  if (Kind != Storage::kBand) return;
  t.reference = [=, &a, &x, &y] {
    cblas_zgbmv(layout, trans, as_int(m), as_int(n), as_int(kl), as_int(ku), &alpha, a.data(),
                a.step, x.data(), x.step, &beta, y.data(), y.step);
  };
}

inline Operand& triangle(Trial& t, Storage kind, size_t n, size_t k = 0) {
  if (kind == Storage::kPacked) return t.packed(n);
  return kind == Storage::kBand ? t.band(n, n, k + 1) : t.matrix(kA, n, n);
}

template <Storage Kind>
void symv(Trial& t) {
  const auto layout = t.layout();
  const auto uplo = t.option(CblasUpper);
  const size_t n = t.size();
  const size_t k = Kind == Storage::kBand ? t.add(t.draw(0, 3)) : 0;
  const Number alpha = t.scalar();
  Operand& a = triangle(t, Kind, n, k);
  Operand& x = t.vector(kX, n);
  const Number beta = t.scalar();
  Operand& y = t.vector(kY, n);
  if (Kind != Storage::kBand) return;
  t.reference = [=, &a, &x, &y] {
    cblas_zhbmv(layout, uplo, as_int(n), as_int(k), &alpha, a.data(), a.step, x.data(), x.step,
                &beta, y.data(), y.step);
  };
}

template <Storage Kind, bool Solves>
void trmv(Trial& t) {
  t.solves = Solves;
  const auto layout = t.layout();
  const auto uplo = t.option(CblasUpper);
  const auto trans = t.transposition();
  const auto diag = t.option(CblasNonUnit);
  const size_t order = t.size();
  const size_t width = Kind == Storage::kBand ? t.add(t.draw(0, 3)) : 0;
  Operand& a = triangle(t, Kind, order, width);
  Operand& x = t.vector(kX, order);
  t.reference = [=, &a, &x, n = as_int(order), k = as_int(width)] {
    if (Kind == Storage::kDense)
      (Solves ? cblas_ztrsv : cblas_ztrmv)(layout, uplo, trans, diag, n, a.data(), a.step, x.data(),
                                           x.step);
    if (Kind == Storage::kBand)
      (Solves ? cblas_ztbsv : cblas_ztbmv)(layout, uplo, trans, diag, n, k, a.data(), a.step,
                                           x.data(), x.step);
    if (Kind == Storage::kPacked)
      (Solves ? cblas_ztpsv : cblas_ztpmv)(layout, uplo, trans, diag, n, a.data(), x.data(),
                                           x.step);
  };
}

inline void ger(Trial& t) {
  t.layout();
  const size_t m = t.size();
  const size_t n = t.size();
  t.scalar();
  t.vector(kX, m);
  t.vector(kY, n);
  t.matrix(kA, m, n);
}

/// With a complex type, it is Hermitian.
template <Storage Kind, int Rank>
void syr(Trial& t) {
  t.layout();
  t.option(CblasUpper);
  const size_t n = t.size();
  Rank == 1 && t.is_complex() ? t.real_scalar() : t.scalar();
  t.vector(kX, n);
  if (Rank == 2) t.vector(kY, n);
  triangle(t, Kind, n);
}

enum class Batch { kNone, kListed, kStrided };

template <Batch Kind>
void gemm(Trial& t) {
  constexpr bool kIsListed = Kind == Batch::kListed;
  const size_t items = Kind == Batch::kNone ? 1 : t.batch_count();
  if (Kind != Batch::kNone) t.arguments.clear();  // The count comes last.
  t.layout();
  const bool a_is_plain = t.transposition() == CblasNoTrans;
  const bool b_is_plain = t.transposition() == CblasNoTrans;
  const size_t m = t.size();
  const size_t n = t.size();
  const size_t k = t.size();
  kIsListed ? t.scalars(items) : static_cast<void>(t.scalar());
  t.matrix(kIsListed ? kListedA : kA, a_is_plain ? m : k, a_is_plain ? k : m, items, kIsListed);
  t.matrix(kIsListed ? kListedB : kB, b_is_plain ? k : n, b_is_plain ? n : k, items, kIsListed);
  kIsListed ? t.scalars(items) : static_cast<void>(t.scalar());
  t.matrix(kC, m, n, items, kIsListed);
  if (Kind != Batch::kNone) t.add(items);
}

inline void gemm_temp_buffer_size(Trial& t) {
  t.layout();
  t.transposition();
  t.transposition();
  for (const size_t number : {7U, 6U, 5U, 0U, 8U, 1U, 9U, 2U, 10U}) t.add(number);
  t.returns_size = true;
}

inline void axpy_batched(Trial& t) {
  const size_t items = t.batch_count();
  t.arguments.clear();
  const size_t n = t.size();
  t.scalars(items);
  t.lines(kX, 1, n, items, true);
  t.lines(kY, 1, n, items, true);
  t.add(items);
}

/// Symm has a C, and trmm and trsm have more options instead.
template <bool IsTriangular, bool Solves = false>
void one_sided(Trial& t) {
  t.solves = Solves;
  t.layout();
  const bool is_left = t.option(CblasLeft) == CblasLeft;
  t.option(CblasUpper);
  if (IsTriangular) t.transposition();
  if (IsTriangular) t.option(CblasNonUnit);
  const size_t m = t.size();
  const size_t n = t.size();
  t.scalar();
  triangle(t, Storage::kDense, is_left ? m : n);
  t.matrix(kB, m, n);
  if (IsTriangular) return;
  t.scalar();
  t.matrix(kC, m, n);
}

template <int Rank, bool IsHermitian>
void syrk(Trial& t) {
  const auto layout = t.layout();
  const auto uplo = t.option(CblasUpper);
  const bool is_plain = t.transposition() == CblasNoTrans;
  const size_t n = t.size();
  const size_t k = t.size();
  const Number alpha = IsHermitian && Rank == 1 ? t.real_scalar() : t.scalar();
  Operand& a = t.matrix(kA, is_plain ? n : k, is_plain ? k : n);
  Operand& b = Rank == 1 ? a : t.matrix(kB, is_plain ? n : k, is_plain ? k : n);
  const double beta = (IsHermitian ? t.real_scalar() : t.scalar()).real();
  Operand& c = t.matrix(kC, n, n);
  if (!IsHermitian) return;
  t.reference = [=, &a, &b, &c, trans = is_plain ? CblasNoTrans : CblasConjTrans] {
    if (Rank == 1)
      return cblas_zherk(layout, uplo, trans, as_int(n), as_int(k), alpha.real(), a.data(), a.step,
                         beta, c.data(), c.step);
    cblas_zher2k(layout, uplo, trans, as_int(n), as_int(k), &alpha, a.data(), a.step, b.data(),
                 b.step, beta, c.data(), c.step);
  };
}

inline void omatcopy(Trial& t) {
  t.layout();
  const bool is_plain = t.transposition() == CblasNoTrans;
  const size_t m = t.size();
  const size_t n = t.size();
  t.scalar();
  t.matrix(kA, m, n);
  t.matrix(kB, is_plain ? m : n, is_plain ? n : m);
}

/// Pairs are {height, width}.
struct Geometry {
  using Pair = std::array<size_t, 2>;

  explicit Geometry(Trial& t)
      : mode(t.option(KernelMode::kCrossCorrelation)),
        channels(t.size()),
        image(pair(t, 5, 7)),
        kernel(pair(t, 1, 3)),
        padding(pair(t, 0, 2)),
        stride(pair(t, 1, 2)),
        dilation(pair(t, 1, 2)) {}

  static Pair pair(Trial& t, size_t least, size_t most) {
    return {t.add(t.draw(least, most)), t.add(t.draw(least, most))};
  }

  [[nodiscard]] size_t output(size_t axis) const {
    return (image[axis] + 2 * padding[axis] - dilation[axis] * (kernel[axis] - 1) - 1) /
               stride[axis] +
           1;
  }
  [[nodiscard]] size_t pixels() const { return channels * image[0] * image[1]; }
  [[nodiscard]] size_t patch() const { return channels * kernel[0] * kernel[1]; }
  [[nodiscard]] size_t positions() const { return output(0) * output(1); }

  /// The pixel that an element of the patch meets at a position, unless it meets padding.
  [[nodiscard]] std::optional<size_t> pixel(size_t element, size_t position) const {
    const size_t area = kernel[0] * kernel[1];
    const size_t tap =
        mode == KernelMode::kConvolution ? area - 1 - element % area : element % area;
    // Before the image, these wrap around to beyond it.
    const size_t row =
        position / output(1) * stride[0] + tap / kernel[1] * dilation[0] - padding[0];
    const size_t col =
        position % output(1) * stride[1] + tap % kernel[1] * dilation[1] - padding[1];
    if (row >= image[0] || col >= image[1]) return std::nullopt;
    return (element / area * image[0] + row) * image[1] + col;
  }

  KernelMode mode;
  size_t channels;
  Pair image, kernel, padding, stride, dilation;
};

inline void im2col(Trial& t) {
  const Geometry g(t);
  t.array(kA, g.pixels());
  t.array(kB, g.patch() * g.positions());
}

inline void col2im(Trial& t) {
  const Geometry g(t);
  Operand& patches = t.array(kA, g.patch() * g.positions());
  Operand& image = t.array(kB, g.pixels());
  t.reference = [&, g] {
    for (size_t e = 0; e < g.patch() * g.positions(); ++e) {
      if (const auto pixel = g.pixel(e / g.positions(), e % g.positions()))
        image.data()[*pixel] += patches.data()[e];
    }
  };
}

inline void convgemm(Trial& t) {
  const Geometry g(t);
  const size_t kernels = t.size();
  const size_t items = t.batch_count();
  t.array(kA, items * g.pixels());
  t.array(kB, kernels * g.patch());
  t.array(kC, items * kernels * g.positions());
}

}  // namespace sweep
