#include <array>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <random>
#include <tuple>
#include <utility>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test::transforms {
namespace {

using namespace clblast;

constexpr auto kSame = [](auto a) { return a; };
constexpr auto kSum = [](auto a, auto b) { return a + b; };
constexpr auto kSoftmax = [](auto a) {
  const auto e = exp(a - row_max(a));
  return e / row_sum(e);
};

TEST_CASE("several outputs may replace their inputs", "[expressions]") {
  const Queue q = make_queue();
  Buffer<float> x(q, {1, 2, 3});
  Buffer<Half> y(q, Floats{4, 5, 6});
  Buffer<double> z(q, 3);
  const Buffer<float> factor(q, {0, 10});
  transform(
      q, [](auto a, auto b, auto s) { return std::tuple{b, a * s, 7}; }, x, y, factor.scalar(1), x,
      y, z);
  CHECK(x.read(q) == Floats{4, 5, 6});
  CHECK(y.read(q) == std::vector<Half>{Half(10), Half(20), Half(30)});
  CHECK(z.read(q) == std::vector<double>{7, 7, 7});

  transform(
      q, [](auto a, auto b) { return std::array{a / b, a - b}; }, x.scalar(2), x.scalar(0),
      x.scalar(0), x.scalar(1));
  CHECK(x.read(q) == Floats{1.5, 2, 6});
}

TEST_CASE("a 16-bit value is computed in float, and rounded once", "[expressions]") {
  const Queue q = make_queue();
  Buffer<Half> x(q, Floats{300, 2048});
  transform(q, [](auto a) { return (a * a + a + a) / a + 1; }, x, x);
  CHECK(x.read(q) == std::vector<Half>{Half(303), Half(2052)});
}

TEST_CASE("complex operands take any layout and conjugation, beside real ones",
          "[expressions][races]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    for (const Placement& placement :
         {Placement{Order::kRows, true, true}, Placement{Order::kScattered, false, true}}) {
      std::mt19937 random;
      const HostMatrix a = make_matrix<ComplexFloat>(5, 40, Data::kIntegers, random);
      const HostMatrix weights = make_matrix<ComplexFloat>(5, 1, Data::kIntegers, random);
      PlacedMatrix<ComplexFloat> in(q, a, placement, poison<ComplexFloat>());
      PlacedMatrix<ComplexFloat> w(q, weights, placement, poison<ComplexFloat>());
      PlacedMatrix<ComplexFloat> out(q, a, placement, guard<ComplexFloat>());
      PlacedMatrix<float> norms(q, a, {placement.order, placement.aligned}, guard<float>());
      const ComplexFloat shift(1, -2);
      transform(
          q, [=](auto z, auto s) { return std::pair{z * s + row_sum(z) - shift, norm(z)}; },
          in.view(), per_row(w.view().col(0)), out.view(), norms.view());
      const auto total = transform_reduce(q, Reduce::kSum, [](auto z) { return z * z; }, in.view());

      HostMatrix wanted = a;
      HostMatrix wanted_norms = a;
      Exact wanted_total = 0;
      for (std::int64_t i = 0; i < a.rows; ++i) {
        Exact sum = 0;
        for (std::int64_t j = 0; j < a.cols; ++j) sum += a(i, j);
        for (std::int64_t j = 0; j < a.cols; ++j) {
          wanted(i, j) = a(i, j) * weights(i, 0) + sum - Exact(shift);
          wanted_norms(i, j) = a(i, j) * std::conj(a(i, j));
          wanted_total += a(i, j) * a(i, j);
        }
      }
      CHECK((out.read(q).elements == wanted.elements));
      CHECK(out.read(q).damaged_margins == 0);
      CHECK((norms.read(q).elements == wanted_norms.elements));
      CHECK(Exact(total.get()) == wanted_total);
    }
  }
}

TEST_CASE("softmax and LayerNorm take one launch for rows of any length", "[expressions]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    for (const std::int64_t length : {1, 128, 4099, 300'000}) {
      CAPTURE(length);
      Floats ramp(static_cast<std::size_t>(length));
      std::iota(ramp.begin(), ramp.end(), 1000.0F);
      Buffer<float> x(q, ramp);
      Buffer<float> y(q, length);
      const auto softmax = [&](const Queue& queue) { transform(queue, kSoftmax, x, y); };
      const std::vector<KernelChoice> choices = explain(q, softmax);
      CHECK((choices.size() == 1 && choices[0].launches == 1));
      softmax(q);
      CHECK(std::abs(y.read(q).back() - (length == 1 ? 1 : 1 - std::exp(-1.0))) < 1e-6);

      transform(
          q,
          [=](auto a) {
            const auto centred = a - row_sum(a) / length;
            return centred * rsqrt(row_sum(centred * centred) / length + 1e-9);
          },
          x, x);
      const auto n = static_cast<double>(length);
      CHECK(std::abs(x.read(q).back() - std::sqrt(3 * (n - 1) / (n + 1))) < 1e-5);
    }
  }
}

TEST_CASE("a long sum is accurate under any scratch limit, and repeats", "[expressions]") {
  constexpr std::int64_t kTerms = 10'000'000;
  for (const Queue& q : in_both_shapes(make_queue())) {
    const Buffer<float> tenth(q, {0.1F});
    for (const std::int64_t bytes : {0, 1 << 20}) {
      const ScopedScratchLimit limit(bytes);
      const auto sum = [&] {
        return transform_reduce(q, Reduce::kSum, kSame, tenth.slice(0, kTerms, 0)).get();
      };
      const float first = sum();
      CHECK(std::abs(first / (double{0.1F} * kTerms) - 1) < 1e-6);
      CHECK(sum() == first);
    }
  }
}

TEST_CASE("a maximum keeps a NaN, and a sum an Inf", "[expressions]") {
  constexpr float kInf = std::numeric_limits<float>::infinity();
  for (const Queue& q : in_both_shapes(make_queue())) {
    Buffer<float> x(q, Floats(50'001, -1));
    CHECK(transform_reduce(q, Reduce::kMax, kSame, x).get() == -1);
    CHECK(transform_reduce(q, Reduce::kMax, kSame, x.slice(0, 0)).get() == -kInf);
    x.scalar(30'000).write(q, kInf);
    CHECK(transform_reduce(q, Reduce::kSum, kSame, x).get() == kInf);
    x.scalar(777).write(q, poison<float>());
    CHECK(std::isnan(transform_reduce(q, Reduce::kMax, kSame, x).get()));
  }
}

TEST_CASE("other numbers and sizes build nothing new, and are not mistaken for the last",
          "[expressions]") {
  const Queue q = foreign_queue();
  Buffer<float> x(q, Floats(5000, 1));
  const auto values = x.slice(0, 3);
  for (const float number : {2.0F, 0.0F, 2.0F, -0.5F}) {
    for (const std::int64_t size : {4096, 3, 4999}) {
      x.write(q, Floats(5000, 1));
      transform(q, [=](auto a) { return a * number + 2; }, x.slice(0, size), x.slice(0, size));
      CHECK(values.read(q) == Floats(3, number + 2));
    }
  }
  CHECK(context_of(q).programs.size() == 1);
  transform(q, [](auto a) { return a * -0.5F - 2; }, x.slice(0, 4999), x.slice(0, 4999));
  CHECK(values.read(q) == Floats(3, -2.75));
}

TEST_CASE("a function past a limit is refused as it gets there", "[expressions][errors]") {
  const Queue q = make_queue();
  Buffer<float> x(q, 4);
  const auto forever = [&](auto step) {
    return [&, step] {
      return transform(
          q,
          [&](auto a) {
            for (int i = 0; i < 1 << 30; ++i) a = step(a);
            return a;
          },
          x, x);
    };
  };
  constexpr StatusCode kCode = StatusCode::kInvalidValue;
  check_error(kCode, "transform: the function has more than 1000 operations",
              forever([](auto a) { return a * a; }));
  check_error(kCode, "transform: the function has more than 64 numbers",
              forever([](auto a) { return a + 1; }));
  check_error(kCode, "transform: the function has more than 16 reductions over rows",
              forever([](auto a) { return row_sum(a); }));
}

TEST_CASE("a symbolic value is of no use after its call", "[expressions][errors]") {
  const Queue q = make_queue();
  Buffer<float> x(q, 0);
  detail::symbolic::RealValue kept;
  transform(q, [&](auto a) { return kept = a; }, x, x);
  check_error(
      StatusCode::kInvalidOperation,
      "transform: the function uses a symbolic value that was never set, or is from another call",
      [&] { return transform(q, [&](auto a) { return a + kept; }, x, x); });
  check_error(StatusCode::kInvalidOperation, "a symbolic value was used outside ...",
              [&] { return exp(kept); });
}

TEST_CASE("operands that do not fit together are refused, with nothing written",
          "[expressions][errors]") {
  const Queue q = make_queue();
  Buffer<float> x(q, Floats(12, 1));
  Buffer<float> y(q, Floats(12, 2));
  const auto a = x.matrix(3, 4, Layout::kRowMajor);
  const auto b = y.matrix(3, 4, Layout::kRowMajor);
  using enum StatusCode;
  check_error(kInvalidDimension, "transform: input 2 has 3 elements but the output has 12",
              [&] { return transform(q, kSum, x, x.slice(0, 3), y); });
  check_error(
      kInvalidDimension,
      "transform: input 2 is 3x1 but the output is 3x4; per_row and per_col repeat a vector",
      [&] { return transform(q, kSum, a, x.slice(0, 3), b); });
  check_error(kInvalidDimension, "transform: input 2 has 3 elements, not 4",
              [&] { return transform(q, kSum, a, per_col(x.slice(0, 3)), b); });
  check_error(kInvalidBatchCount, "transform: input 1 has 3 items but the output has 1",
              [&] { return transform(q, kSame, batch(a.row(0), 3, 4), b.row(0)); });
  check_error(kInvalidVectorY, "transform: the output is written, but overlaps input 1",
              [&] { return transform(q, kSame, x.reversed(), x); });
  check_error(kInvalidVectorY, "transform: the output is written, but overlaps input 2",
              [&] { return transform(q, kSum, a, per_col(a.row(0)), a); });
  const auto twice = [](auto v) { return std::pair{v, v}; };
  check_error(kInvalidVectorY, "transform: output 2 is written, but overlaps output 1",
              [&] { return transform(q, twice, x, y, y); });
  check_error(kInvalidBatchCount, "transform: output 1 has 3 items but output 2 has 1",
              [&] { return transform(q, twice, a.row(0), batch(b.row(0), 3, 4), a.row(1)); });
  check_error(kInvalidVectorScalar, "transform_reduce: the result is written, but overlaps input 1",
              [&] { return transform_reduce(q, Reduce::kSum, kSame, a, per_row(a.col(0))); });
  check_error(
      kInvalidBatchCount, "transform_reduce: input 1 has 3 items but the result has 1", [&] {
        return transform_reduce(q, Reduce::kSum, kSame, batch(a.row(0), 3, 4), per_row(b.row(0)));
      });
  check_error(kInvalidValue, "transform_reduce: the function reduces rows, so ...",
              [&] { return transform_reduce(q, Reduce::kSum, kSoftmax, a, per_col(b.row(0))); });
  check_error(kInvalidValue, "transform_reduce: 3 is not a Reduce",
              [&] { return transform_reduce(q, static_cast<Reduce>(3), kSame, x); });
  check_error(kInvalidValue, "transform_reduce: no input is a vector, a matrix or a batch",
              [&] { return transform_reduce(q, Reduce::kSum, kSame, x.scalar(0)); });
  check_error(kInvalidValue, "transform_reduce: complex numbers have no maximum or minimum",
              [&] { return transform_reduce(q, Reduce::kMax, kSame, Buffer<ComplexFloat>(q, 1)); });
  CHECK(x.read(q) == Floats(12, 1));
  CHECK(y.read(q) == Floats(12, 2));
}

}  // namespace
}  // namespace test::transforms
