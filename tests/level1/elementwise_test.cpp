#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/floats.hpp"
#include "support/placed_vector.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

TEMPLATE_TEST_CASE("elementwise routines are exact on integers", "[level1]", ALL_ELEMENT_TYPES) {
  using T = TestType;
  const auto alpha = narrowed<Scalar<T>>({2, -1});
  const auto beta = narrowed<Scalar<T>>({-2, 2});
  const Exact a = widened(alpha);
  const Exact b = widened(beta);
  std::mt19937 random;
  for_vector_cases<T>([&](const Queue& q, Placement placement, std::int64_t size) {
    PlacedVector<T> x(q, size, placement, random);
    PlacedVector<T> y(q, size, placement, random);
    PlacedVector<T> z(q, size, placement, random);
    const std::vector<Exact>& xs = x.host();
    const std::vector<Exact>& ys = y.host();
    const std::vector<Exact>& zs = z.host();

    hadamard(q, alpha, x.view(), y.view(), beta, z.view());
    z.check_became(q, [&](std::size_t i) { return a * xs[i] * ys[i] + b * zs[i]; });
    axpy(q, alpha, x.view(), y.view());
    y.check_became(q, [&](std::size_t i) { return a * xs[i] + ys[i]; });
    axpby(q, alpha, x.view(), beta, y.view());
    y.check_became(q, [&](std::size_t i) { return a * xs[i] + b * ys[i]; });
    scal(q, beta, x.view());
    x.check_became(q, [&](std::size_t i) { return b * xs[i]; });
    rscl(q, beta, x.view());
    x.check_became(q, [&](std::size_t i) { return xs[i] * std::conj(b) / std::norm(b); });

    std::vector<Exact> old_xs = xs;
    swap(q, x.view(), y.view());
    x.check_became(q, [&](std::size_t i) { return ys[i]; });
    y.check_became(q, [&](std::size_t i) { return old_xs[i]; });
    old_xs = xs;
    rot(q, x.view(), y.view(), 3, alpha);
    x.check_became(q, [&](std::size_t i) { return Exact(3) * xs[i] + a * ys[i]; });
    y.check_became(q, [&](std::size_t i) { return Exact(3) * ys[i] - std::conj(a) * old_xs[i]; });

    copy(q, x.view(), z.view());
    z.check_became(q, [&](std::size_t i) { return xs[i]; });
    fill(q, alpha, z.view());
    z.check_became(q, [&](std::size_t) { return a; });
  });
}

TEST_CASE("axpy takes negative and zero strides, and its output as its input", "[level1]") {
  const Queue q = make_queue();
  const Buffer<float> x(q, {1, 2, 3});
  Buffer<float> y(q, {10, 20, 30});
  axpy(q, 2, x.reversed(), y);
  CHECK(y.read(q) == Floats{16, 24, 32});
  axpy(q, 2, x.slice(0, 3, 0), y);
  CHECK(y.read(q) == Floats{18, 26, 34});
  axpy(q, x.scalar(1), y, y);
  CHECK(y.read(q) == Floats{54, 78, 102});
}

TEST_CASE("a zero coefficient hides its operand, except in scal", "[level1]") {
  const Queue q = make_queue();
  const Buffer<float> zero(q, {0});
  const Buffer<float> bad(q, {kNan, kInf});
  Buffer<float> y(q, {-0.0F, 2});
  axpy(q, zero.scalar(0), bad, y);
  CHECK(std::signbit(y.read(q)[0]));
  hadamard(q, 0, bad, bad, 3, y);
  CHECK(y.read(q) == Floats{0, 6});

  Buffer<float> z(q, {kNan, kInf});
  scal(q, 0, z.slice(1, 1));
  CHECK(std::isnan(z.read(q)[1]));
  axpby(q, 2, y, zero.scalar(0), z);
  CHECK(z.read(q) == Floats{0, 12});
}

TEST_CASE("division does not overflow on the way", "[level1]") {
  const Queue q = make_queue();
  Buffer<ComplexFloat> x(q, {{0x1p127F, 0x1p127F}, {0x1p-100F, 0}});
  rscl(q, {0x1p126F, -0x1p126F}, x.slice(0, 1));
  rscl(q, {0, 0x1p-120F}, x.slice(1, 1));
  CHECK(x.read(q) == std::vector<ComplexFloat>{{0, 2}, {0, -0x1p20F}});

  Buffer<double> tiny(q, {1e-310});
  rscl(q, 1e-310, tiny);
  CHECK(tiny.read(q)[0] == 1);
}

TEST_CASE("ratio_or_zero gives 0 for a zero divisor", "[level1]") {
  const Queue q = make_queue();
  Buffer<float> values(q, {6, 3, 0, kNan, kNan});
  ratio_or_zero(q, values.scalar(0), values.scalar(1).as_const(), values.scalar(3));
  ratio_or_zero(q, values.scalar(0), values.scalar(2), values.scalar(4));
  CHECK(values.read(q) == Floats{6, 3, 0, 2, 0});
}

template <class From, class To>
void check_conversion(const Queue& q) {
  // Just past a tie of each narrower type, which rounding twice would miss.
  std::vector<From> from;
  std::vector<To> expected;
  for (const double value : {1 + 0x1p-8 + 0x1p-40, -1 - 0x1p-11 - 0x1p-40, 1 + 0x1p-24 + 0x1p-50,
                             1 + 0x1p-11, 0.0, 3e-8, 7e4, -1e30, 0.1}) {
    from.push_back(static_cast<From>(value));
    expected.push_back(static_cast<To>(static_cast<double>(from.back())));
  }
  Buffer<To> to(q, from.size());
  copy(q, Buffer<From>(q, from), to);
  CHECK(to.read(q) == expected);
}

TEST_CASE("copy converts between real types, rounding once", "[level1]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    check_conversion<double, Half>(q);
    check_conversion<double, BFloat16>(q);
    check_conversion<double, float>(q);
    check_conversion<float, double>(q);
    check_conversion<float, Half>(q);
    check_conversion<Half, BFloat16>(q);
    check_conversion<BFloat16, double>(q);
  }
}

TEST_CASE("laswp swaps in order, and skips a pivot outside the matrix", "[level1]") {
  const Queue q = make_queue();
  Buffer<float> a(q, {0, 1, 10, 11, 20, 21, 30, 31, 40, 41});
  laswp(q, a.matrix(4, 2, Layout::kRowMajor), Buffer<std::int64_t>(q, {2, 2, 4, -1}));
  CHECK(a.read(q) == Floats{20, 21, 0, 1, 10, 11, 30, 31, 40, 41});

  const auto lower_rows = a.matrix(2, 2, Layout::kRowMajor, 2, 6);
  Buffer<std::int64_t> pivot(q, 1);
  iamax(q, lower_rows.col(0), pivot.scalar(0));
  laswp(q, lower_rows, pivot);
  CHECK(a.slice(6, 4).read(q) == Floats{40, 41, 30, 31});
}

TEST_CASE("level 1 refuses operands that do not fit", "[level1][errors]") {
  const Queue q = make_queue();
  Buffer<float> x(q, {1, 2, 3});
  Buffer<float> y(q, {4, 5});
  check_error(StatusCode::kInvalidDimension, "axpy: x has 3 elements but y has 2",
              [&] { return axpy(q, 1, x, y); });
  check_error(StatusCode::kInvalidDimension, "swap: y has 2 elements but x has 3",
              [&] { return swap(q, x, y); });
  check_error(StatusCode::kInvalidDimension, "dot: x has 3 elements but y has 2",
              [&] { return dot(q, x, y); });
  check_error(StatusCode::kInvalidDimension, "rotm: param has 3 elements, not 5",
              [&] { return rotm(q, x.slice(0, 2), y, x); });
  check_error(StatusCode::kInvalidDimension, "laswp: there are 2 pivots but A is 1x3", [&] {
    return laswp(q, x.matrix(1, 3, Layout::kRowMajor), Buffer<std::int64_t>(q, 2));
  });
  check_error(StatusCode::kInvalidVectorX, "scal: x is written, but its strides...",
              [&] { return scal(q, 2, x.slice(0, 2, 0)); });
  check_error(StatusCode::kInvalidVectorY, "copy: y belongs to another OpenCL context...",
              [&] { return copy(q, x, Buffer<float>(foreign_queue(), 3)); });
  CHECK(x.read(q) == Floats{1, 2, 3});
  CHECK(y.read(q) == Floats{4, 5});
}

}  // namespace
}  // namespace test
