// Every routine, after the macros of <windows.h>: min, max, near, far, IN, OUT, ERROR and more.
// scripts/test-packaging compiles this with MinGW. It is not run.

// clang-format off
#include <windows.h>
// clang-format on

#include <complex>
#include <concepts>
#include <cstdint>

#include <clblast/clblast.hpp>

using namespace clblast;

template <class T>
struct Calls {
  Queue q;
  MatrixView<T> a, b, c;
  VectorView<T> x, y;
  ScalarView<Scalar<T>> s;
  ScalarView<Real<T>> real;
  VectorView<std::int64_t> pivots;

  void level1() {
    copy(q, x, y);
    swap(q, x, y);
    fill(q, 1, x);
    scal(q, real, x);
    rscl(q, 2, x);
    axpy(q, 1, x, y);
    axpby(q, 1, x, 2, y);
    hadamard(q, 1, x, x, 0, y);
    rot(q, x, y, 1, 0);
    laswp(q, a, pivots);
    ratio_or_zero(q, s, s, s);
    static_cast<void>(dot(q, x, y).get() + dotc(q, x, y).get() + sum(q, x).get());
    static_cast<void>(asum(q, x).get() + nrm2(q, x).get());
    static_cast<void>(iamax(q, x).get() + iamin(q, x).get());
  }

  void rotations()
    requires std::same_as<T, Scalar<T>>
  {
    rotg(q, s, s, real, s);
  }

  void real_level1()
    requires std::floating_point<T>
  {
    rotm(q, x, y, x);
    rotmg(q, s, s, s, s, x);
    static_cast<void>(imax(q, x).get() + imin(q, x).get());
  }

  void level2() {
    gemv(q, 1, a, x, 0, y);
    symv(q, 1, upper(a), x, 0, y);
    hemv(q, 1, lower(a), x, 0, y);
    trmv(q, unit_upper(a), x);
    trsv(q, unit_lower(a), x);
    ger(q, 1, x, y, a);
    gerc(q, 1, x, y, a);
    syr(q, 1, x, upper(a));
    her(q, 1, x, upper(a));
    syr2(q, 1, x, y, upper(a));
    her2(q, 1, x, y, upper(a));
  }

  void level3() {
    gemm(q.with(Math::kTf32), 1, batch(a, 2, 1), adjoint(b), 0, fused(batch(c, 2, 1), row_bias(x)));
    const Buffer<std::int64_t> bounds(q, 3);
    grouped_gemm(q, 1, a, bounds, batch(b, 2, 1), 0, c);
    gemmt(q, 1, a, b, 0, upper(c));
    symm(q, Side::kLeft, 1, upper(a), b, 0, c);
    hemm(q, Side::kRight, 1, upper(a), b, 0, c);
    syrk(q, 1, a, 0, upper(c));
    herk(q, 1, a, 0, upper(c));
    syr2k(q, 1, a, b, 0, upper(c));
    her2k(q, 1, a, b, 0, upper(c));
    trmm(q, Side::kLeft, 1, upper(a), b);
    trsm(q, Side::kLeft, 1, upper(a), b);
  }

  void extensions(const Convolution& geometry) {
    omatcopy(q, 1, transposed(a), b);
    copy(q, a, b);
    transform(q, [](auto u, auto v) { return fmax(abs(u), 1) * v; }, a, per_row(x), b);
    CustomKernel("k", "")(q, {1}, a, x, 1);
    im2col(q, geometry, x, a);
    col2im(q, geometry, a, x);
    convgemm(q, geometry, a, x, c);
    a.write(q, b.read(q, Layout::kRowMajor), Layout::kRowMajor);
    static_cast<void>(explain(q, [&](const Queue& trial) { gemm(trial, 1, a, b, 0, c); }));
  }
};

template struct Calls<float>;
template struct Calls<std::complex<double>>;
template struct Calls<Half>;
