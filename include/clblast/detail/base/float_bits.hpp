#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include <clblast/detail/base/require_cpp20.hpp>

// The headers are compiled with the user's flags. Under -ffast-math the compiler assumes that there
// is no Inf or NaN, and the processor flushes subnormals to zero. So host code never computes with,
// compares or converts a user's number as a float. It works on the number's bits.

namespace clblast::inline v1::detail {

/// An IEEE 754 binary format: a sign, a biased exponent and a fraction.
struct BinaryFormat {
  int exponent_bits;
  int fraction_bits;

  [[nodiscard]] constexpr int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  /// The significand's implicit leading one, which is also the lowest bit of the exponent.
  [[nodiscard]] constexpr std::uint64_t leading_one() const {
    return std::uint64_t{1} << fraction_bits;
  }
  [[nodiscard]] constexpr std::uint64_t sign() const { return leading_one() << exponent_bits; }
  [[nodiscard]] constexpr std::uint64_t infinity() const { return sign() - leading_one(); }
  [[nodiscard]] constexpr std::uint64_t quiet_nan() const { return infinity() | leading_one() / 2; }
};

inline constexpr BinaryFormat kBinary32{8, 23};
inline constexpr BinaryFormat kBinary64{11, 52};

/// Converts the bits of a number that has no sign. See `convert_bits`.
constexpr std::uint64_t convert_magnitude(std::uint64_t bits, BinaryFormat from, BinaryFormat to) {
  const int widening = to.fraction_bits - from.fraction_bits;
  if (widening >= 0 && from.exponent_bits == to.exponent_bits) return bits << widening;
  if (bits == 0) return 0;
  const std::uint64_t fraction = bits % from.leading_one();
  if (bits >= from.infinity()) {
    if (widening >= 0) return to.infinity() | fraction << widening;
    return fraction == 0 ? to.infinity() : to.quiet_nan();
  }

  // The number is significand * 2^unit, and its leading one has the weight 2^exponent.
  const int field = static_cast<int>(bits / from.leading_one());
  const std::uint64_t significand = field > 0 ? from.leading_one() + fraction : fraction;
  const int unit = (field > 0 ? field : 1) - from.bias() - from.fraction_bits;
  const int exponent = unit + 63 - std::countl_zero(significand);
  if (exponent > to.bias()) return to.infinity();

  // A subnormal result keeps fewer bits. The leading one of a normal result adds 1 to its exponent
  // field, and a carry from rounding moves on to the next exponent, or to infinity.
  const int new_field = exponent + to.bias() > 0 ? exponent + to.bias() : 1;
  const int dropped = new_field - to.bias() - to.fraction_bits - unit;
  const std::uint64_t base = static_cast<std::uint64_t>(new_field - 1) * to.leading_one();
  if (dropped <= 0) return base + (significand << -dropped);
  if (dropped > from.fraction_bits + 1) return 0;
  const std::uint64_t below_half = (std::uint64_t{1} << (dropped - 1)) - 1;
  return base + ((significand + below_half + (significand >> dropped & 1U)) >> dropped);
}

/// Converts a number's bits to another format: exactly, or to the nearest value with ties to even.
constexpr std::uint64_t convert_bits(std::uint64_t bits, BinaryFormat from, BinaryFormat to) {
  return (bits >= from.sign() ? to.sign() : 0) | convert_magnitude(bits % from.sign(), from, to);
}

template <class Bits>
Bits through_memory(Bits bits) {
  const volatile Bits stored = bits;
  return stored;
}

/// Hides from the optimiser that these bits come from a float, or are about to become one. Under
/// -ffinite-math-only it would otherwise delete the branches for Inf and NaN.
template <class Bits>
constexpr Bits opaque(Bits bits) {
  return std::is_constant_evaluated() ? bits : through_memory(bits);
}

// The bits of a number when it is rounded to `format`.

constexpr std::uint64_t bits_in(BinaryFormat format, const float& number) {
  return convert_bits(opaque(std::bit_cast<std::uint32_t>(number)), kBinary32, format);
}

constexpr std::uint64_t bits_in(BinaryFormat format, const double& number) {
  return convert_bits(opaque(std::bit_cast<std::uint64_t>(number)), kBinary64, format);
}

}  // namespace clblast::inline v1::detail
