#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/floats.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

constexpr std::size_t kSide = 48;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kLargest = std::numeric_limits<float>::max();

/// The queue as it is, and then with each shape that its Math allows.
std::vector<Queue> queues_with(Math math) {
  const Queue queue = make_queue().with(math);
  std::vector<Queue> queues = with_each_tensor_shape(queue, detail::formats::kFloat);
  queues.insert(queues.begin(), queue);
  return queues;
}

/// A B^T, from `lines` rows of each. All three are row-major.
Floats product_of(const Queue& q, const Floats& a, const Floats& b, std::size_t lines = kSide) {
  const auto side = static_cast<std::int64_t>(lines);
  const auto depth = static_cast<std::int64_t>(a.size() / lines);
  Buffer<float> c(q, side * side);
  gemm(q, 1, Buffer(q, a).matrix(side, depth, Layout::kRowMajor),
       transposed(Buffer(q, b).matrix(side, depth, Layout::kRowMajor)), 0,
       c.matrix(side, side, Layout::kRowMajor));
  return c.read(q);
}

/// The largest errors relative to |A| |B|, in units of 2^-24.
struct Errors {
  double device = 0;
  double serial = 0;  ///< Of a plain loop in float.
};

Errors errors_of(const Floats& a, const Floats& b, const Floats& c) {
  const std::size_t depth = a.size() / kSide;
  Errors worst;
  for (std::size_t at = 0; at < c.size(); ++at) {
    double exact = 0;
    double magnitude = 0;
    float serial = 0;
    for (std::size_t k = 0; k < depth; ++k) {
      const double term = double{a[at / kSide * depth + k]} * b[at % kSide * depth + k];
      exact += term;
      magnitude += std::abs(term);
      serial = static_cast<float>(serial + term);
    }
    const double error = std::abs(c[at] - exact) / magnitude * 0x1p24;
    if (std::isnan(error) || error > worst.device) worst.device = error;
    worst.serial = std::max(worst.serial, std::abs(serial - exact) / magnitude * 0x1p24);
  }
  return worst;
}

enum class Spread { kUniform, kPositive, kWide };

Floats draw(Spread spread, std::size_t depth, std::mt19937& random) {
  std::uniform_real_distribution<float> uniform(spread == Spread::kPositive ? 0 : -1, 1);
  Floats values(kSide * depth);
  for (float& value : values) {
    value = uniform(random);
    if (spread == Spread::kWide) value = std::copysign(std::exp2(40 * uniform(random)), value);
  }
  return values;
}

TEST_CASE("kSplit is within 16 roundings, or twice the error of a serial sum", "[math]") {
  for (const Queue& q : queues_with(Math::kSplit)) {
    for (const Spread spread : {Spread::kUniform, Spread::kPositive, Spread::kWide}) {
      for (const std::size_t depth : {1U, 16U, 64U, 200U, 1024U, 65536U}) {
        std::mt19937 random;
        const Floats a = draw(spread, depth, random);
        const Floats b = draw(spread, depth, random);
        const Errors errors = errors_of(a, b, product_of(q, a, b));
        CAPTURE(spread, depth);
        CHECK(errors.device <= std::max(16.0, 2 * errors.serial));
      }
    }
  }
}

TEST_CASE("kTf32 rounds each factor to nearest", "[math]") {
  for (const Queue& q : queues_with(Math::kTf32)) {
    std::mt19937 random;
    const Floats a = draw(Spread::kWide, 4, random);
    const Floats b = draw(Spread::kWide, 4, random);
    CHECK(errors_of(a, b, product_of(q, a, b)).device <= 2 * 0x1p13 + 16);
  }
}

TEST_CASE("kSplit keeps Inf, NaN and the largest floats", "[math]") {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  const Floats a{kInfinity, 1, kLargest, 0, -0x1.ff8p127F, 0, 1, kNan};
  const Floats b{1, 1, -0x1.01p-3F, 3, 0, 1, -kInfinity, 1};
  const Floats expected{kInfinity,
                        -kInfinity,
                        kNan,
                        -kInfinity,
                        kLargest,
                        -0x1.00fffeffp125F,
                        0,
                        -kInfinity,
                        -0x1.ff8p127F,
                        0x1.00bfcp125F,
                        0,
                        kInfinity,
                        kNan,
                        kNan,
                        kNan,
                        kNan};
  for (const Queue& q : queues_with(Math::kSplit)) {
    const Floats c = product_of(q, a, b, 4);
    for (std::size_t at = 0; at < c.size(); ++at) {
      CAPTURE(at, c[at]);
      if (std::isfinite(expected[at])) {
        CHECK(std::abs(c[at] - expected[at]) <= 0x1p-22F * std::abs(expected[at]));
      } else {
        CHECK((std::isnan(expected[at]) ? std::isnan(c[at]) : c[at] == expected[at]));
      }
    }
  }
}

TEST_CASE("Math changes nothing where tensor cores are not used", "[math]") {
  const Queue q = make_queue().with(VendorKernels::kNone);
  std::mt19937 random;
  const Floats a = draw(Spread::kUniform, 200, random);
  const Floats plain = product_of(q.with(Math::kDefault), a, a);
  CHECK(product_of(q.with(Math::kTf32), a, a) == plain);
  CHECK(product_of(q.with(Math::kSplit), a, a) == plain);
}

}  // namespace
}  // namespace test
