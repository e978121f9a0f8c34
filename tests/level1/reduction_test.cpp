#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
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

long double size_of(Exact value) { return std::abs(value.real()) + std::abs(value.imag()); }

/// The position of the first largest score.
template <class Score>
std::int64_t first_best(const std::vector<Exact>& values, Score score) {
  const auto best = std::max_element(values.begin(), values.end(),
                                     [&](Exact a, Exact b) { return score(a) < score(b); });
  return values.empty() ? -1 : best - values.begin();
}

TEMPLATE_TEST_CASE("reductions are exact on integers", "[level1]", ALL_ELEMENT_TYPES) {
  using T = TestType;
  std::mt19937 random;
  for_vector_cases<T>([&](const Queue& q, Placement placement, std::int64_t size) {
    PlacedVector<T> x(q, size, placement, random);
    PlacedVector<T> y(q, size, placement, random);
    Exact total = 0;
    Exact products = 0;
    Exact conjugate_products = 0;
    long double sizes = 0;
    long double squares = 0;
    for (std::size_t i = 0; i < x.host().size(); ++i) {
      const Exact value = x.host()[i];
      total += value;
      products += value * y.host()[i];
      conjugate_products += std::conj(value) * y.host()[i];
      sizes += size_of(value);
      squares += std::norm(value);
    }
    CHECK(widened(sum(q, x.view()).get()) == total);
    CHECK(widened(dot(q, x.view(), y.view()).get()) == products);
    CHECK(widened(dotc(q, x.view(), y.view()).get()) == conjugate_products);
    CHECK(asum(q, x.view()).get() == sizes);
    // OpenCL allows a root 3 units in the last place.
    CHECK(std::abs(nrm2(q, x.view()).get() - std::sqrt(squares)) <=
          3 * std::numeric_limits<Real<T>>::epsilon() * std::sqrt(squares));

    CHECK(iamax(q, x.view()).get() == first_best(x.host(), size_of));
    CHECK(iamin(q, x.view()).get() == first_best(x.host(), [](Exact v) { return -size_of(v); }));
    if constexpr (RealElement<T>) {
      CHECK(imax(q, x.view()).get() == first_best(x.host(), [](Exact v) { return v.real(); }));
      CHECK(imin(q, x.view()).get() == first_best(x.host(), [](Exact v) { return -v.real(); }));
    }
    for (const std::int64_t position : {size - 1, size * 2 / 3}) {
      if (size == 0) break;
      x.view().scalar(position).write(q, T(-100));
      CHECK(iamax(q, x.view()).get() == position);
    }
  });
}

TEST_CASE("a search takes the first NaN, else the first of equals", "[level1]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    CHECK(iamax(q, Buffer<float>(q, {1, 5, -5, 2})).get() == 1);
    CHECK(iamax(q, Buffer<float>(q, {0, kNan, 2, -kNan})).get() == 1);
    CHECK(iamax(q, Buffer<float>(q, {1, kInf, kNan})).get() == 2);
    CHECK(imin(q, Buffer<float>(q, {-kInf, 1, kNan})).get() == 2);
    CHECK(imin(q, Buffer<float>(q, {kInf, kInf})).get() == 0);
    CHECK(imin(q, Buffer<float>(q, {1, 0, -0.0F})).get() == 1);
  }
}

TEMPLATE_TEST_CASE("nrm2 has the whole range of its type", "[level1]", float, double) {
  using T = TestType;
  using Limits = std::numeric_limits<T>;
  for (const Queue& q : in_both_shapes(make_queue())) {
    // 15 and 20 lie either side of a power of two, so some scale puts them across each bound.
    for (int exponent = Limits::min_exponent; exponent < Limits::max_exponent - 5; ++exponent) {
      const T unit = std::ldexp(T(1), exponent);
      const T norm = nrm2(q, Buffer<T>(q, {15 * unit, 0, -20 * unit})).get();
      REQUIRE(std::abs(norm - 25 * unit) <= 3 * Limits::epsilon() * 25 * unit);
    }
    CHECK(nrm2(q, Buffer<T>(q, {Limits::min(), 1, Limits::max()})).get() == Limits::max());
    CHECK(nrm2(q, Buffer<T>(q, {1, -Limits::infinity(), Limits::infinity()})).get() ==
          Limits::infinity());
    for (const T other : {Limits::min(), T(1), Limits::max()}) {
      CHECK(std::isnan(nrm2(q, Buffer<T>(q, {other, Limits::quiet_NaN()})).get()));
    }
  }
}

TEST_CASE("a long sum stays accurate, and has the same bits on every run", "[level1]") {
  constexpr std::int64_t kSize = std::int64_t{1} << 25;  // A serial sum of ones stops at 2^24.
  for (const Queue& q : in_both_shapes(make_queue())) {
    Buffer<float> x(q, kSize);
    fill(q, 1, x);
    CHECK(asum(q, x).get() == kSize);
    fill(q, 0.1, x.slice(0, kSize / 3));
    const float first = asum(q, x).get();
    CHECK(asum(q, x).get() == first);
  }
}

TEST_CASE("a reduction works with no scratch, and on a device with low limits", "[level1]") {
  const Queue q = in_both_shapes(make_queue()).back();
  const Buffer<float> ones(q, std::vector<float>(100'001, 1));
  detail::DeviceFacts device = detail::target_of(detail::Internals::of(q)).device;
  device.max_group_size = 24;
  CHECK(sum(simulating(q, device), ones).get() == 100'001);
  const ScopedScratchLimit scope(0);
  CHECK(sum(q, ones).get() == 100'001);
}

TEST_CASE("a reduction feeds the next call on the device, and get waits for nothing later",
          "[level1]") {
  const Queue q = make_queue();
  Buffer<float> x(q, {3, 4});
  Buffer<float> s(q, {0, 0});
  dot(q, x, x, s.scalar(1));
  const Result<float> norm = nrm2(q, x);
  Gate gate(q);
  axpby(q.after(gate.event()), s.scalar(1), x, norm.scalar(), x);
  CHECK(norm.get() == 5);
  gate.open();
  CHECK(x.read(q) == std::vector<float>{90, 120});
  CHECK(s.read(q) == std::vector<float>{0, 25});
}

}  // namespace
}  // namespace test
