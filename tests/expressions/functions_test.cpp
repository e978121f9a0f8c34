#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "support/catch.hpp"
#include "support/expectation.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

// Each function and operator, against the standard library's in long double.

namespace test::functions {
namespace {

using namespace clblast;

// What the host lacks, by its definition.
template <class A, class B>
auto select(bool condition, A a, B b) {
  return condition ? a : b;
}
long double rsqrt(long double x) { return 1 / std::sqrt(x); }
long double relu(long double x) { return std::max(x, 0.0L); }
long double sigmoid(long double x) { return 1 / (1 + std::exp(-x)); }
long double silu(long double x) { return x * sigmoid(x); }
long double gelu(long double x) { return x * (1 + std::erf(x / std::sqrt(2.0L))) / 2; }
long double gelu_tanh(long double x) {
  return x *
         (1 +
          std::tanh(std::sqrt(2 / std::numbers::pi_v<long double>) * (x + 0.044715L * x * x * x))) /
         2;
}
Exact make_complex(long double real, long double imaginary) { return {real, imaginary}; }

/// `formulas(x, y)` gives a list of values, for symbols or for numbers. Column j gets value j.
template <class T, class Formulas>
void check_formulas(const std::vector<std::pair<Exact, Exact>>& arguments, Formulas formulas) {
  using Host = std::conditional_t<ComplexElement<T>, Exact, long double>;
  constexpr int kUlps = 16;  // The most that OpenCL allows any function.
  const auto on_host = [](T number) { return static_cast<Host>(number); };
  std::vector<T> xs;
  std::vector<T> ys;
  for (const auto& [x, y] : arguments) {
    xs.push_back(narrowed<T>(x));
    ys.push_back(narrowed<T>(y));
  }
  const Queue q = make_queue();
  const std::size_t count = formulas(Host(1), Host(1)).size();
  const auto table = filled(q, std::ssize(xs), static_cast<std::int64_t>(count), T());
  const auto one_for_each_column = [&](auto x, auto y) {
    auto chosen = x;
    auto column = col_index(x);
    const decltype(column) one = 1;
    const decltype(column) zero = 0;
    for (const auto& value : formulas(x, y)) {
      chosen = select(column == zero, value, chosen);
      column -= one;
    }
    return chosen;
  };
  transform(q, one_for_each_column, per_row(Buffer<T>(q, xs)), per_row(Buffer<T>(q, ys)), table);
  const std::vector<T> found = contents(q, table);
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const std::vector<Host> wanted = formulas(on_host(xs[i]), on_host(ys[i]));
    for (std::size_t formula = 0; formula < count; ++formula) {
      const Host actual = on_host(found[i + formula * xs.size()]);
      CAPTURE(formula, xs[i], ys[i], actual, wanted[formula]);
      if (std::isnan(std::real(wanted[formula]))) {
        CHECK(std::isnan(std::real(actual)));
      } else if (actual != wanted[formula]) {
        // A complex logarithm near 1 is only accurate relative to 1.
        const long double size = std::max(std::abs(wanted[formula]), ComplexElement<T> ? 0.25L : 0);
        CHECK(std::abs(actual - wanted[formula]) <=
              kUlps * std::numeric_limits<Real<T>>::epsilon() * size);
      }
    }
  }
}

const std::vector<std::pair<Exact, Exact>>& real_arguments() {
  static const std::vector<std::pair<Exact, Exact>> all{{0.3, 1.7},     {-0.75, 2}, {2.5, -0.5},
                                                        {0.001, 0.001}, {-1.5, -3}, {0.9, 0.25}};
  return all;
}

TEMPLATE_TEST_CASE("the functions of <cmath> agree with the host's", "[expressions]", float,
                   double) {
  check_formulas<TestType>(real_arguments(), [](auto x, auto y) {
    using namespace std;
    return vector<decltype(x)>{
        exp(x),      exp2(x),    expm1(x),       log(x),   log2(x),  log10(x),  log1p(x),
        sqrt(x),     cbrt(x),    sin(x),         cos(x),   tan(x),   asin(x),   acos(x),
        atan(x),     sinh(x),    cosh(x),        tanh(x),  asinh(x), atanh(x),  erf(x),
        erfc(x),     tgamma(x),  lgamma(x + 5),  acosh(x), rsqrt(x), pow(x, y), atan2(x, y),
        hypot(x, y), fmod(x, y), remainder(x, y)};
  });
}

TEMPLATE_TEST_CASE("operators, rounding and activations agree with the host's", "[expressions]",
                   float, double) {
  check_formulas<TestType>(real_arguments(), [](auto x, auto y) {
    using namespace std;
    auto updated = x;
    updated += y;
    updated *= 3;
    updated -= 1;
    updated /= y;
    return vector<decltype(x)>{updated,
                               -x,
                               +x,
                               2 - x,
                               floor(x),
                               ceil(x),
                               trunc(x),
                               round(x),
                               rint(x),
                               nearbyint(x),
                               abs(x),
                               fabs(x),
                               copysign(x, y),
                               fdim(x, y),
                               fma(x, y, y),
                               max(x, y),
                               min(x, y),
                               fmax(log(x), y),
                               fmin(log(x), y),
                               clamp(x, -abs(y), abs(y)),
                               real(x),
                               imag(x),
                               norm(x),
                               arg(x),
                               relu(x),
                               sigmoid(x),
                               silu(x),
                               gelu(x),
                               gelu_tanh(x),
                               x * (x < y),
                               x * (x <= y),
                               x * (x > 0.5),
                               x * (1 >= y),
                               x * (x == y),
                               x * (x != y),
                               select(x > 0 && !(y > 1), x, y),
                               select(x < 0 || y < 0, x, y),
                               x * isnan(log(x)),
                               x * isinf(x / (x - y)),
                               x * isfinite(sqrt(x)),
                               x * signbit(y)};
  });
}

TEMPLATE_TEST_CASE("the functions of <complex> agree with the host's, also on their cuts",
                   "[expressions]", ComplexFloat, ComplexDouble) {
  const std::vector<std::pair<Exact, Exact>> arguments{
      {{0.3, 1.2}, {1, -2}},    {{-0.75, 0.5}, {0.5, 0}}, {{2.5, -0.5}, {0, 1}},
      {{-1.5, -1}, {-1.5, -1}}, {{-2, 0.0}, {1, 1}},      {{-2, -0.0}, {1, 1}},
      {{2, 0.0}, {1, 1}},       {{0.0, 2}, {1, 1}},       {{-0.0, -2}, {1, 1}}};
  check_formulas<TestType>(arguments, [](auto x, auto y) {
    using namespace std;
    const auto r = real(y) + 2;
    return vector<decltype(x)>{x + y,
                               x - y,
                               x * y,
                               x / y,
                               x + r,
                               r - x,
                               r * x,
                               x / r,
                               r / x,
                               -x,
                               conj(x),
                               abs(x),
                               arg(x),
                               norm(x),
                               make_complex(imag(x), real(y)),
                               polar(abs(y), real(x)),
                               select(x == y, x, -y),
                               select(x != y, x, -y),
                               exp(x),
                               log(x),
                               log10(x),
                               sqrt(x),
                               pow(x, y),
                               pow(x, r),
                               sin(x),
                               cos(x),
                               tan(x),
                               sinh(x),
                               cosh(x),
                               tanh(x),
                               asin(x),
                               acos(x),
                               atan(x),
                               asinh(x),
                               acosh(x),
                               atanh(x)};
  });
}

TEST_CASE("complex division and roots do not overflow on the way", "[expressions]") {
  check_formulas<ComplexFloat>(
      {{{1e30, -2e30}, {3e30, 1e29}}, {{1e-30, 2e-30}, {1e-31, -4e-30}}, {{}, {2, 0}}},
      [](auto x, auto y) {
        return std::vector{x / y, sqrt(x), tanh(make_complex(real(x), imag(x / y))),
                           pow(x / y, abs(y) / (abs(x) + abs(y)))};
      });
}

TEST_CASE("positions are exact integers, whose division never traps", "[expressions]") {
  const Queue q = make_queue();
  Buffer<float> x(q, 6);
  transform(
      q,
      [](auto a) {
        const auto i = row_index(a);
        return select((i + (std::int64_t{1} << 40) + 1) % 2 == 0, 100, max(abs(i - 4), 1) * 10) +
               7 / (col_index(a) - 2) + 0.5;
      },
      x, x);
  CHECK(x.read(q) == Floats{37.5, 93.5, 20.5, 107.5, 13.5, 102.5});
}

}  // namespace
}  // namespace test::functions
