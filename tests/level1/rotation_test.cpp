#include <cmath>
#include <complex>
#include <cstddef>
#include <limits>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/placed_matrix.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

using Doubles = std::vector<double>;
constexpr double kDoubleNan = std::numeric_limits<double>::quiet_NaN();

/// To within a few roundings of each element.
template <class T>
void check_close(const std::vector<T>& actual, const std::vector<T>& expected) {
  REQUIRE(actual.size() == expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) {
    INFO("element " << i << " is " << actual[i] << ", not " << expected[i]);
    CHECK(std::abs(widened(actual[i]) - widened(expected[i])) <=
          8 * std::numeric_limits<Real<T>>::epsilon() * std::abs(widened(expected[i])));
  }
}

TEST_CASE("rotg gives reference BLAS's r, z, c and s", "[level1]") {
  const Queue q = make_queue();
  const auto rotation = [&](double a, double b) {
    Buffer<double> v(q, {a, b, kDoubleNan, kDoubleNan});
    rotg(q, v.scalar(0), v.scalar(1), v.scalar(2), v.scalar(3));
    return v.read(q);
  };
  check_close(rotation(3, 4), {5, 1 / 0.6, 0.6, 0.8});
  check_close(rotation(-4, 3), {-5, -0.6, 0.8, -0.6});
  check_close(rotation(3, -4), {-5, -1 / 0.6, -0.6, 0.8});
  check_close(rotation(0, 0), {0, 0, 1, 0});
  check_close(rotation(-2, 0), {-2, 0, 1, 0});
  check_close(rotation(0, -2e-300), {-2e-300, 1, 0, 1});
  check_close(rotation(4e300, 3e300), {5e300, 0.6, 0.8, 0.6});
  check_close(rotation(4e-300, 3e-300), {5e-300, 0.6, 0.8, 0.6});
}

TEST_CASE("a complex rotg keeps the phase of a", "[level1]") {
  const Queue q = make_queue();
  const auto rotation = [&](ComplexFloat a, ComplexFloat b) {
    Buffer<ComplexFloat> v(q, {a, b, 0});
    Buffer<float> c(q, 1);
    rotg(q, v.scalar(0), v.scalar(1), c.scalar(0), v.scalar(2));
    std::vector<ComplexFloat> r_b_s_c = v.read(q);
    r_b_s_c.emplace_back(c.read(q)[0]);
    return r_b_s_c;
  };
  check_close(rotation({3, 4}, {0, 12}),
              {{7.8F, 10.4F}, {0, 12}, {9.6F / 13, -7.2F / 13}, 5.0F / 13});
  check_close(rotation(0, {3e30F, 4e30F}), {5e30F, {3e30F, 4e30F}, {0.6F, -0.8F}, 0});
  check_close(rotation({1, 2}, 0), {{1, 2}, 0, 0, 1});
  check_close(rotation({0, 1e-30F}, 1e30F), {{0, 1e30F}, 1e30F, {0, 1}, 0});
}

TEST_CASE("rotmg gives each form of H, and writes only what the flag needs", "[level1]") {
  const Queue q = make_queue();
  const auto rotation = [&](double d1, double d2, double x1, double y1) {
    Buffer<double> v(q, {d1, d2, x1, y1, 9, 9, 9, 9, 9});
    rotmg(q, v.scalar(0), v.scalar(1), v.scalar(2), v.scalar(3), v.slice(4, 5));
    return v.read(q);
  };
  check_close(rotation(1, 2, 4, 2), {2.0 / 3, 4.0 / 3, 6, 2, 0, 9, -0.5, 1, 9});
  check_close(rotation(2, 1, 2, 4), {2.0 / 3, 4.0 / 3, 6, 4, 1, 1, 9, 9, 0.5});
  check_close(rotation(1, 2, 3, 0), {1, 2, 3, 0, -2, 9, 9, 9, 9});
  check_close(rotation(-1, 2, 3, 4), {0, 0, 0, 4, -1, 0, 0, 0, 0});
  check_close(rotation(0x1p50, 0x1p-30, 1, 1),
              {4, 0x1p-6, 0x1p24, 1, -1, 0x1p24, -0x1p-12, 0x1p-56, 0x1p-12});
}

TEST_CASE("rotm reads only what its flag does not imply", "[level1]") {
  for (const Queue& q : in_both_shapes(make_queue())) {
    const auto rotated = [&](const Doubles& param) {
      Buffer<double> v(q, {1, 2, 10, 20});
      rotm(q, v.slice(0, 2), v.slice(2, 2), Buffer(q, param));
      return v.read(q);
    };
    CHECK(rotated({-1, 2, 3, 4, 5}) == Doubles{42, 84, 53, 106});
    CHECK(rotated({0, kDoubleNan, 3, 4, kDoubleNan}) == Doubles{41, 82, 13, 26});
    CHECK(rotated({1, 2, kDoubleNan, kDoubleNan, 5}) == Doubles{12, 24, 49, 98});
    CHECK(rotated({-2, kDoubleNan, kDoubleNan, kDoubleNan, kDoubleNan}) == Doubles{1, 2, 10, 20});
  }
}

}  // namespace
}  // namespace test
