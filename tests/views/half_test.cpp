#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include <clblast/clblast.hpp>

#include "support/catch.hpp"
#include "support/queues.hpp"

namespace test {
namespace {

using namespace clblast;

template <class T>
T with_bits(unsigned bits) {
  return T::from_bits(static_cast<std::uint16_t>(bits));
}

TEST_CASE("16-bit numbers have the standard encodings", "[half]") {
  STATIC_REQUIRE(sizeof(Half) == 2);
  STATIC_REQUIRE(std::is_trivial_v<BFloat16>);
  STATIC_REQUIRE(Half(1).bits() == 0x3c00);
  STATIC_REQUIRE(Half(-2.5).bits() == 0xc100);
  STATIC_REQUIRE(Half(0x1p-24F).bits() == 1);
  STATIC_REQUIRE(BFloat16(1).bits() == 0x3f80);
  STATIC_REQUIRE(BFloat16(Half(-0.0)).bits() == 0x8000);
  STATIC_REQUIRE(Half(1e30).bits() == 0x7c00);
  STATIC_REQUIRE(Half(1e-300).bits() == 0);

  using Limits = std::numeric_limits<Half>;
  STATIC_REQUIRE(Limits::max() == 65504);
  STATIC_REQUIRE(Limits::min() == 0x1p-14F);
  STATIC_REQUIRE(Limits::epsilon() == 0x1p-10F);
  STATIC_REQUIRE(Limits::max_digits10 == 5);
  STATIC_REQUIRE(std::numeric_limits<BFloat16>::lowest() == -0x1.fep127F);
  CHECK(std::isnan(Limits::quiet_NaN()));
  CHECK(std::isnan(BFloat16(std::numeric_limits<float>::quiet_NaN())));

  Half value = 3;
  value *= 2;
  value += 1;
  value -= 2;
  value /= 2;
  CHECK(-value + value * value == 3.75F);
}

TEMPLATE_TEST_CASE("16-bit numbers round once, to nearest, ties to even", "[half]", Half,
                   BFloat16) {
  using T = TestType;
  const unsigned infinity = std::numeric_limits<T>::infinity().bits();
  int wrong = 0;
  for (unsigned bits = 0; bits < infinity; ++bits) {
    const double value = with_bits<T>(bits);
    const double next =
        bits + 1 < infinity ? double{with_bits<T>(bits + 1)} : 2 * value - with_bits<T>(bits - 1);
    const double tie = (value + next) / 2;
    const bool is_right =
        value < next && T(value).bits() == bits && T(-value).bits() == (bits | 0x8000U) &&
        T(tie).bits() == bits + bits % 2 && T(std::nextafter(tie, value)).bits() == bits &&
        T(std::nextafter(tie, next)).bits() == bits + 1;
    wrong += is_right ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEMPLATE_TEST_CASE("kernels convert every 16-bit value as the host does", "[half]", Half,
                   BFloat16) {
  using T = TestType;
  constexpr unsigned kCount = 1U << 16U;
  const Queue q = make_queue();
  std::vector<T> all;
  for (unsigned bits = 0; bits < kCount; ++bits) all.push_back(with_bits<T>(bits));

  // Every other product with 1.5 is a tie; the largest overflow, and the smallest are subnormal.
  const auto c = filled(q, kCount, 1, T(0));
  gemm(q, 1, Buffer<T>(q, all).matrix(kCount, 1, Layout::kColMajor), filled(q, 1, 1, T(1.5)), 0, c);
  const std::vector<T> actual = contents(q, c);
  const bool has_subnormals =
      (q.device().native().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_DENORM) != 0;
  int wrong = 0;
  for (std::size_t i = 0; i < kCount; ++i) {
    if (!has_subnormals && std::fpclassify(static_cast<float>(all[i])) == FP_SUBNORMAL) continue;
    const T expected = all[i] * 1.5F;
    wrong += actual[i] == expected || (std::isnan(actual[i]) && std::isnan(expected)) ? 0 : 1;
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace test
