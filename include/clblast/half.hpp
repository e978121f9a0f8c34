#pragma once

#include <cstdint>
#include <limits>

#include <clblast/detail/base/float16.hpp>

namespace clblast {
inline namespace v1 {

// Both convert implicitly from any number, rounding to nearest, and to float. `bits()` and
// `from_bits()` give the stored form.

/// IEEE 754 binary16: 11 significant bits, up to 65504.
using Half = detail::facade::Float16<5>;

/// The upper half of a float: 8 significant bits and float's range.
using BFloat16 = detail::facade::Float16<8>;

}  // namespace v1
}  // namespace clblast

template <int ExponentBits>
class std::numeric_limits<clblast::detail::facade::Float16<ExponentBits>>
    : public numeric_limits<float> {
  using Number = clblast::detail::facade::Float16<ExponentBits>;

  static constexpr Number number(unsigned bits) {
    return Number::from_bits(static_cast<std::uint16_t>(bits));
  }
  static constexpr Number power_of_two(int exponent) {
    return number(static_cast<unsigned>(exponent + Number::kBias) << Number::kFractionBits);
  }
  static constexpr int decimal_digits(int bits) { return bits * 30103 / 100000; }

 public:
  // NOLINTBEGIN(readability-identifier-naming): the standard's names.
  static constexpr bool is_iec559 = ExponentBits == 5;
  static constexpr int digits = Number::kFractionBits + 1;
  static constexpr int digits10 = decimal_digits(digits - 1);
  static constexpr int max_digits10 = decimal_digits(digits) + 2;
  static constexpr int min_exponent = 2 - Number::kBias;
  static constexpr int max_exponent = Number::kBias + 1;
  static constexpr int min_exponent10 = -decimal_digits(Number::kBias - 1);
  static constexpr int max_exponent10 = decimal_digits(max_exponent);

  static constexpr Number min() noexcept { return power_of_two(1 - Number::kBias); }
  static constexpr Number max() noexcept { return number(Number::kInfinity - 1); }
  static constexpr Number lowest() noexcept { return -max(); }
  static constexpr Number epsilon() noexcept { return power_of_two(-Number::kFractionBits); }
  static constexpr Number round_error() noexcept { return power_of_two(-1); }
  static constexpr Number infinity() noexcept { return number(Number::kInfinity); }
  static constexpr Number quiet_NaN() noexcept { return number(Number::kQuietNan); }
  static constexpr Number signaling_NaN() noexcept { return number(Number::kInfinity + 1); }
  static constexpr Number denorm_min() noexcept { return number(1); }
  // NOLINTEND(readability-identifier-naming)
};
