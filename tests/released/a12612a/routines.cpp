// This file calls every routine of the typed API. It runs them in float, or in complex float
// where they conjugate, and links them in the other types.
//
// Every call starts from the same operands. Vectors have two elements, matrices are 2x2 and
// column-major, and a complex element takes two of the listed numbers.

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <clblast/clblast.hpp>

#include "check.hpp"
#include "typed_api.hpp"

namespace {

using namespace clblast;
using namespace released;

constexpr Convolution kGeometry{.channels = 1, .image = {2, 2}, .kernel = {1, 2}};

const Queue& shared_queue() {
  static Queue q{default_device()};
  return q;
}

template <class T>
MatrixView<T> matrix(Buffer<T>& buffer) {
  return buffer.matrix(2, 2, Layout::kColMajor);
}

/// T is float or complex float wherever this runs.
template <class T>
struct Operands {
  using Numbers = std::array<float, 8>;
  static constexpr std::size_t kSize = sizeof(Numbers) / sizeof(T);

  Operands() { reset(); }

  void set(Buffer<T>& buffer, const Numbers& numbers) const {
    Buffer<float>(buffer.native()).write(q, numbers);
  }

  void reset() {
    set(a, {1, 2, 3, 4, 5, 6, 7, 8});
    set(b, {2, 0, 1, 3, 1, 1, 0, 2});
    set(c, {1, 1, 1, 1, 1, 1, 1, 1});
    set(x, {3, -4, 1, 2, 0, 0, 0, 0});
    set(y, {1, 2, 0, 1, 0, 0, 0, 0});
  }

  /// Checks how `output` starts after the call, and restores the operands.
  void expect(const Event& call, const Buffer<T>& output, const std::vector<double>& expected,
              int line = __builtin_LINE()) {
    call.wait();
    check_start(Buffer<float>(output.native()).read(q), expected, line);
    reset();
  }

  Queue q = shared_queue();
  Buffer<T> a = Buffer<T>(q, kSize);
  Buffer<T> b = Buffer<T>(q, kSize);
  Buffer<T> c = Buffer<T>(q, kSize);
  Buffer<T> x = Buffer<T>(q, kSize);
  Buffer<T> y = Buffer<T>(q, kSize);
};

template <class T>
void elementwise() {
  Operands<T> o;
  const Queue& q = o.q;
  const auto x = o.x.slice(0, 2);
  const auto y = o.y.slice(0, 2);
  o.expect(swap(q, x, y), o.x, {1, 2});
  o.expect(scal(q, 2, x), o.x, {6, -8});
  o.expect(copy(q, x, y), o.y, {3, -4});
  o.expect(axpy(q, 2, x, y), o.y, {7, -6});
  o.expect(fill(q, 7, o.x), o.x, {7, 7});
  o.expect(rscl(q, 2, x), o.x, {1.5, -2});
  o.expect(axpby(q, 2, x, 3, y), o.y, {9, -2});
  o.expect(hadamard(q, 2, x, y, 3, o.c.slice(0, 2)), o.c, {9, -13});
  o.expect(hadamard(q, 1, x, y, 0, x), o.x, {3, -8});
  o.expect(rot(q, x, y, 2, 3), o.x, {9, -2});
  o.expect(ratio_or_zero(q, x.scalar(0), y.scalar(1), o.c.scalar(0)), o.c, {1.5});
  o.expect(laswp(q, matrix(o.a), Buffer<std::int64_t>(q, {1, 1})), o.a, {2, 1, 4, 3});
  const Buffer<Scalar<T>> alpha(q, {2});
  o.expect(axpy(q, alpha.scalar(0), o.x, o.y), o.y, {7, -6});
  if constexpr (RealElement<T>) {
    o.expect(rotm(q, x, y, Buffer<Scalar<T>>(q, {-1, 1, 2, 3, 4})), o.x, {6, 2});
  }
}

template <class T>
void rotations() {
  Operands<T> o;
  const Queue& q = o.q;
  Buffer<Real<T>> cosine(q, 1);
  o.expect(rotg(q, o.x.scalar(0), o.a.scalar(3), cosine.scalar(0), o.b.scalar(0)), o.x, {5});
  if constexpr (RealElement<T>) {
    Buffer<T> param(q, 5);
    o.expect(rotmg(q, o.c.scalar(0), o.y.scalar(0), o.b.scalar(0), o.a.scalar(0), param), o.b,
             {2.5});
  }
}

/// Checks both forms of a reduction, which is called with the device scalar or with nothing.
template <class Value, class Reduction>
void reduces_to(int expected, Reduction reduction, int line = __builtin_LINE()) {
  const Queue& q = shared_queue();
  const Result<Value> result = reduction();
  result.event().wait();
  const ScalarView<Value> stored = Buffer<Value>(q, 1).scalar(0);
  const Event done = reduction(stored);
  for (const Value value : {result.get(), result.scalar().read(q), stored.read(q.after(done))}) {
    check_values({static_cast<float>(std::real(value))}, {static_cast<double>(expected)}, line);
  }
}

template <class T>
void reductions() {
  Operands<T> o;
  const Queue& q = o.q;
  const auto x = o.x.slice(0, 2);
  const auto y = o.y.slice(0, 2);
  reduces_to<Scalar<T>>(-5, [&](auto... result) { return dot(q, x, y, result...); });
  reduces_to<Scalar<T>>(-5, [&](auto... result) { return dotc(q, x, y, result...); });
  reduces_to<Scalar<T>>(-1, [&](auto... result) { return sum(q, x, result...); });
  reduces_to<Real<T>>(7, [&](auto... result) { return asum(q, x, result...); });
  reduces_to<Real<T>>(5, [&](auto... result) { return nrm2(q, x, result...); });
  reduces_to<std::int64_t>(1, [&](auto... result) { return iamax(q, x, result...); });
  reduces_to<std::int64_t>(0, [&](auto... result) { return iamin(q, x, result...); });
  if constexpr (RealElement<T>) {
    reduces_to<std::int64_t>(0, [&](auto... result) { return imax(q, x, result...); });
    reduces_to<std::int64_t>(1, [&](auto... result) { return imin(q, x, result...); });
  }
}

template <class T>
void level2() {
  Operands<T> o;
  const Queue& q = o.q;
  const auto a = matrix(o.a);
  const auto band = o.a.band_matrix(2, 2, 1, 0, Layout::kColMajor);
  const auto packed = o.a.packed_matrix(2, Triangle::kUpper, Layout::kColMajor);
  const auto x = o.x.slice(0, 2);
  const auto y = o.y.slice(0, 2);
  o.expect(gemv(q, 2, a, x, 3, y), o.y, {-15, -14});
  o.expect(gemv(q, 2, band, x, 3, y), o.y, {9, -6});
  o.expect(symv(q, 2, upper(a), x, 3, y), o.y, {-15, -8});
  o.expect(symv(q, 2, lower(band), x, 3, y), o.y, {-7, -6});
  o.expect(symv(q, 2, packed, x, 3, y), o.y, {-7, -6});
  o.expect(trmv(q, upper(a), x), o.x, {-9, -16});
  o.expect(trmv(q, lower(band), x), o.x, {3, -6});
  o.expect(trmv(q, packed, x), o.x, {-5, -12});
  o.expect(trsv(q, upper(a), x), o.x, {6, -1});
  o.expect(trsv(q, unit_lower(band), x), o.x, {3, -10});
  o.expect(trsv(q, unit_upper(packed), x), o.x, {11, -4});
  o.expect(ger(q, 2, x, y, a), o.a, {7, -6, 15, -12});
  o.expect(syr(q, 2, x, upper(a)), o.a, {19, 2, -21, 36});
  o.expect(syr(q, 2, x, packed), o.a, {19, -22, 35});
  o.expect(syr2(q, 2, x, y, upper(a)), o.a, {13, 2, 7, -28});
  o.expect(syr2(q, 2, x, y, packed), o.a, {13, 6, -29});
}

template <class T>
void level3() {
  Operands<T> o;
  const Queue& q = o.q;
  const auto a = matrix(o.a);
  const auto b = matrix(o.b);
  const auto c = matrix(o.c);
  o.expect(gemm(q, 2, a, b, 3, c), o.c, {7, 11, 23, 31});
  o.expect(symm(q, Side::kLeft, 2, upper(a), b, 3, c), o.c, {7, 15, 23, 33});
  o.expect(syrk(q, 2, a, 3, upper(c)), o.c, {23, 1, 31, 43});
  o.expect(syr2k(q, 2, a, b, 3, upper(c)), o.c, {23, 1, 37, 51});
  o.expect(trmm(q, Side::kRight, 2, lower(a), b), o.b, {8, 12, 8, 24});
  o.expect(trsm(q, Side::kLeft, 2, upper(a), b), o.b, {4, 0, -2.5, 1.5});
  o.expect(gemmt(q, 2, a, b, 3, upper(c)), o.c, {7, 1, 23, 31});
}

template <class T>
void extensions() {
  Operands<T> o;
  const Queue& q = o.q;
  const auto a = matrix(o.a);
  const auto c = matrix(o.c);
  o.expect(omatcopy(q, 2, transposed(a), c), o.c, {2, 6, 4, 8});
  o.expect(im2col(q, kGeometry, o.a.slice(0, 4), transposed(c)), o.c, {1, 3, 2, 4});
  o.expect(col2im(q, kGeometry, transposed(a), o.c.slice(0, 4)), o.c, {2, 4, 3, 5});
  o.expect(convgemm(q, kGeometry, o.x.matrix(1, 2, Layout::kRowMajor), o.a.slice(0, 4),
                    o.c.matrix(1, 2, Layout::kRowMajor)),
           o.c, {-5, -7});
  o.expect(copy(q, a, c), o.c, {1, 2, 3, 4});
  o.expect(omatcopy(q, 2, a, a), o.a, {2, 4, 6, 8});
}

template <class T>
void batches() {
  Operands<T> o;
  const Queue& q = o.q;
  const auto a = matrix(o.a);
  const auto b = matrix(o.b);
  const auto c = matrix(o.c);
  const std::vector<Scalar<T>> alphas{2, 3};
  const Buffer<Scalar<T>> betas(q, {3, 2});
  o.expect(axpy(q, alphas, batch(o.a.slice(0, 2), {0, 4}), batch(c.col(0), {0, 4})), o.c,
           {3, 5, 1, 1, 16, 19});
  o.expect(gemm(q, alphas, batch(a, {0, 4}), batch(b, {0, 4}), betas, batch(c, {0, 4})), o.c,
           {7, 11, 23, 31, 38, 44, 44, 50});
  o.expect(gemm(q, 2, batch(a, 2, 4), batch(b, 2, 4), 3, batch(c, 2, 4)), o.c,
           {7, 11, 23, 31, 27, 31, 31, 35});
  o.expect(gemv(q, 1, batch(a, 2, 4), o.x.slice(0, 2), 0, batch(c.col(0), 2, 2)), o.c,
           {-9, -10, -13, -14});
  o.expect(trsm(q, Side::kLeft, 1, unit_upper(batch(a, 2, 4)), batch(b, 2, 4)), o.b,
           {2, 0, -8, 3, -6, 1, -14, 2});
  o.expect(convgemm(q, kGeometry, o.x.matrix(1, 2, Layout::kRowMajor), batch(o.a.slice(0, 4), 2, 4),
                    batch(o.c.matrix(1, 2, Layout::kRowMajor), 2, 2)),
           o.c, {-5, -7, -9, -11});
}

template <class T>
void epilogues() {
  Operands<T> o;
  const Queue& q = o.q;
  const auto a = matrix(o.a);
  const auto b = matrix(o.b);
  const auto c = matrix(o.c);
  const auto x = o.x.slice(0, 2);
  const Bias<T> bias = row_bias(x);
  check(bias.is_per_row && bias.values.size() == 2);
  const Fused<MatrixView<T>> output = fused(c, bias);
  o.expect(gemm(q, 1, a, b, 0, output), o.c, {5, 0, 13, 10});
  if constexpr (RealElement<T>) {
    o.expect(gemm(q, -1, a, b, 0, fused(c, col_bias(x), Activation::kRelu)), o.c, {1, 0, 0, 0});
    o.expect(gemm(q, 0.5, a, b, 0, fused(c, Activation::kGelu)), o.c, {0.841345, 1.9545, 5, 7});
  }
}

template <class T>
void conjugating() {
  Operands<T> o;
  const Queue& q = o.q;
  const auto a = matrix(o.a);
  const auto b = matrix(o.b);
  const auto c = matrix(o.c);
  const auto band = o.a.band_matrix(2, 2, 1, 0, Layout::kColMajor);
  const auto packed = o.a.packed_matrix(2, Triangle::kUpper, Layout::kColMajor);
  const auto x = o.x.slice(0, 2);
  const auto y = o.y.slice(0, 2);
  o.expect(hemv(q, 2, upper(a), x, 3, y), o.y, {-5, 30, -4, -45});
  o.expect(hemv(q, 2, lower(band), x, 3, y), o.y, {31, 2, 60, 23});
  o.expect(hemv(q, 2, packed, x, 3, y), o.y, {-1, 18, -4, -25});
  o.expect(ger(q, 2, x, y, a), o.a, {23, 6, -3, 12, 13, 12, 3, 10});
  o.expect(gerc(q, 2, x, y, a), o.a, {-9, -18, 13, 4, -3, 0, 11, 6});
  o.expect(her(q, 2, x, upper(a)), o.a, {51, 0, 3, 4, -5, -14, 17, 0});
  o.expect(her(q, 2, x, packed), o.a, {51, 0, -7, -16, 15, 0});
  o.expect(her2(q, 2, x, y, upper(a)), o.a, {-19, 0, 3, 4, 7, 0, 15, 0});
  o.expect(her2(q, 2, x, y, packed), o.a, {-19, 0, 5, -2, 13, 0});
  o.expect(hemm(q, Side::kLeft, 2, upper(a), b, 3, c), o.c, {-19, 45, 37, 21, -19, 25, 25, 29});
  o.expect(herk(q, 2, a, 3, upper(c)), o.c, {135, 0, 1, 1, 191, 11, 279, 0});
  o.expect(her2k(q, 2, a, b, 3, upper(c)), o.c, {55, 0, 1, 1, 83, -37, 127, 0});
  if constexpr (ComplexElement<T>) {
    o.expect(dot(q, x, y, o.c.scalar(0)), o.c, {9, 3});
    o.expect(dotc(q, x, y, o.c.scalar(0)), o.c, {-3, 11});
  }
}

/// Computes on a 16-bit type with results in float.
template <class T>
void widening() {
  const Queue& q = shared_queue();
  Buffer<T> narrow(q, 4);
  copy(q, Buffer<float>(q, {1, 2, 3, 4}), narrow);
  const auto a = matrix(narrow);
  Buffer<float> wide(q, 4);
  const auto c = matrix(wide);
  gemm(q, 1, a, a, 0, c);
  check_values(wide.read(q), {7, 10, 15, 22});
}

/// These are the other routines that take two types.
template <class T>
void other_widening() {
  Operands<T> o;
  const Queue& q = o.q;
  const auto a = matrix(o.a);
  const auto b = matrix(o.b);
  const auto x = o.x.slice(0, 2);
  Buffer<float> wide(q, 4);
  const auto c = matrix(wide);
  copy(q, a, c);
  gemv(q, 1, a, x, 0, c.col(0));
  gemm(q, 1, a, b, 0, fused(batch(c, 1, 4), row_bias(x)));
  gemmt(q, 1, a, b, 0, upper(c));
  symm(q, Side::kLeft, 1, upper(a), b, 0, c);
  hemm(q, Side::kLeft, 1, upper(a), b, 0, c);
  syrk(q, 1, a, 0, upper(c));
  herk(q, 1, a, 0, upper(c));
  syr2k(q, 1, a, b, 0, upper(c));
  her2k(q, 1, a, b, 0, upper(c));
  convgemm(q, kGeometry, b, o.a.slice(0, 4), fused(c, Activation::kRelu));
}

void geometry() {
  const Convolution convolution{.channels = 3,
                                .image = Extent{.height = 9, .width = 8},
                                .kernel = {3, 2},
                                .padding = Padding{.height = 1, .width = 0},
                                .stride = {2, 1},
                                .dilation = {1, 2},
                                .mode = KernelMode::kConvolution};
  check(convolution.output().height == 5 && convolution.output().width == 6);
  check(convolution.image_size() == 216 && convolution.patch_size() == 18);
  check(convolution.positions() == 30);
}

template <class T>
void common_routines() {
  elementwise<T>();
  reductions<T>();
  level2<T>();
  level3<T>();
  extensions<T>();
  batches<T>();
  epilogues<T>();
}

}  // namespace

void released::use_routines() {
  using Complex = std::complex<float>;
  using DoubleComplex = std::complex<double>;
  geometry();
  common_routines<float>();
  rotations<float>();
  conjugating<Complex>();
  widening<Half>();
  link_only(common_routines<double>, common_routines<Complex>, common_routines<DoubleComplex>,
            common_routines<Half>, common_routines<BFloat16>);
  link_only(rotations<double>, rotations<Complex>, rotations<DoubleComplex>);
  link_only(conjugating<float>, conjugating<double>, conjugating<DoubleComplex>, conjugating<Half>,
            conjugating<BFloat16>);
  link_only(widening<BFloat16>, other_widening<Half>, other_widening<BFloat16>);
}
