#pragma once

#include <clblast/detail/base/push_macros.hpp>

#include <cstdint>
#include <limits>

#include <clblast/detail/base/float16.hpp>
#include <clblast/detail/base/float_bits.hpp>

namespace clblast::inline v1 {

// These two types are for storage. Each converts implicitly to float, which holds every value
// exactly, so all arithmetic on them is float's. Any number converts to them, rounding once to
// nearest with ties to even. `bits()` and `from_bits()` give the stored form.

/// IEEE 754 binary16: 11 significant bits, up to 65504.
using Half = detail::facade::Half;

/// The upper half of a float: 8 significant bits and float's range.
using BFloat16 = detail::facade::BFloat16;

namespace detail {

template <class Number, int ExponentBits>
class Float16Limits : public std::numeric_limits<float> {
  static constexpr BinaryFormat kFormat{ExponentBits, 15 - ExponentBits};

  static constexpr Number number(std::uint64_t bits) {
    return Number::from_bits(static_cast<std::uint16_t>(bits));
  }
  static constexpr Number power_of_two(int exponent) {
    return number(static_cast<unsigned>(exponent + kFormat.bias()) * kFormat.leading_one());
  }
  static constexpr int decimal_digits(int bits) { return bits * 30103 / 100000; }

 public:
  // NOLINTBEGIN(readability-identifier-naming): the standard's names.
  static constexpr bool is_iec559 = kFormat.exponent_bits == 5;
  static constexpr int digits = kFormat.fraction_bits + 1;
  static constexpr int digits10 = decimal_digits(digits - 1);
  static constexpr int max_digits10 = decimal_digits(digits) + 2;
  static constexpr int min_exponent = 2 - kFormat.bias();
  static constexpr int max_exponent = kFormat.bias() + 1;
  static constexpr int min_exponent10 = -decimal_digits(kFormat.bias() - 1);
  static constexpr int max_exponent10 = decimal_digits(max_exponent);

  static constexpr Number min() noexcept { return power_of_two(1 - kFormat.bias()); }
  static constexpr Number max() noexcept { return number(kFormat.infinity() - 1); }
  static constexpr Number lowest() noexcept { return -max(); }
  static constexpr Number epsilon() noexcept { return power_of_two(-kFormat.fraction_bits); }
  static constexpr Number round_error() noexcept { return power_of_two(-1); }
  static constexpr Number infinity() noexcept { return number(kFormat.infinity()); }
  static constexpr Number quiet_NaN() noexcept { return number(kFormat.quiet_nan()); }
  static constexpr Number signaling_NaN() noexcept { return number(kFormat.infinity() + 1); }
  static constexpr Number denorm_min() noexcept { return number(1); }
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace detail

}  // namespace clblast::inline v1

template <>
class std::numeric_limits<clblast::Half> : public clblast::detail::Float16Limits<clblast::Half, 5> {
};

template <>
class std::numeric_limits<clblast::BFloat16>
    : public clblast::detail::Float16Limits<clblast::BFloat16, 8> {};

#include <clblast/detail/base/pop_macros.hpp>
