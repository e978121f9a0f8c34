#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace clblast {
inline namespace v1 {
namespace detail::facade {

/// A binary floating-point number of 16 bits, for storage. It converts to float, which holds every
/// value exactly, so all arithmetic on it is float's.
template <int ExponentBits>
class Float16 {
 public:
  Float16() = default;

  /// Rounds to the nearest value, ties to even; once, for any number that a double holds.
  template <class Number>
  requires std::is_arithmetic_v<Number>
  constexpr Float16(Number value) : bits_(round(static_cast<double>(value))) {}

  template <int OtherBits>
  explicit constexpr Float16(Float16<OtherBits> other) : Float16(static_cast<float>(other)) {}

  static constexpr Float16 from_bits(std::uint16_t bits) { return std::bit_cast<Float16>(bits); }
  [[nodiscard]] constexpr std::uint16_t bits() const { return bits_; }

  constexpr operator float() const {
    const std::uint32_t sign = (bits_ & kSign) << 16U;
    const std::uint32_t size = bits_ & ~kSign;
    const std::uint32_t aligned = size << (23 - kFractionBits);
    if (ExponentBits == 8) return std::bit_cast<float>(sign | aligned);
    if (size >= kInfinity) return std::bit_cast<float>(sign | 0x7f800000U | aligned);
    if (size >> kFractionBits != 0) {
      return std::bit_cast<float>(sign | (aligned + (std::uint32_t{127 - kBias} << 23U)));
    }
    // A subnormal counts units of 2^(1 - bias - fraction bits).
    constexpr auto kUnit = static_cast<std::uint32_t>(128 - kBias - kFractionBits) << 23U;
    return static_cast<float>(size) * std::bit_cast<float>(sign | kUnit);
  }

  constexpr Float16 operator-() const {
    return from_bits(static_cast<std::uint16_t>(bits_ ^ kSign));
  }
  constexpr Float16& operator+=(float other) { return *this = static_cast<float>(*this) + other; }
  constexpr Float16& operator-=(float other) { return *this = static_cast<float>(*this) - other; }
  constexpr Float16& operator*=(float other) { return *this = static_cast<float>(*this) * other; }
  constexpr Float16& operator/=(float other) { return *this = static_cast<float>(*this) / other; }

 private:
  friend class std::numeric_limits<Float16>;

  static constexpr int kFractionBits = 15 - ExponentBits;
  static constexpr int kBias = (1 << (ExponentBits - 1)) - 1;
  static constexpr unsigned kInfinity = ((1U << ExponentBits) - 1) << kFractionBits;
  static constexpr unsigned kQuietNan = kInfinity | 1U << (kFractionBits - 1);
  static constexpr unsigned kSign = 0x8000;

  static constexpr std::uint16_t round(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const auto sign = static_cast<unsigned>(bits >> 48U) & kSign;
    return static_cast<std::uint16_t>(sign | round_magnitude(bits << 1U >> 1U));
  }

  static constexpr unsigned round_magnitude(std::uint64_t bits) {
    constexpr std::uint64_t kLeadingOne = std::uint64_t{1} << 52U;
    if (bits > 0x7ff * kLeadingOne) return kQuietNan;
    const int exponent = static_cast<int>(bits / kLeadingOne) - 1023 + kBias;
    if (exponent > 2 * kBias) return kInfinity;
    if (exponent < -kFractionBits) return 0;

    // Subnormals keep fewer bits. The leading one of a normal number adds 1 to its exponent field,
    // and a carry from rounding moves on to the next exponent, or to infinity.
    const int dropped = 52 - kFractionBits + (exponent < 1 ? 1 - exponent : 0);
    const std::uint64_t significand = kLeadingOne + bits % kLeadingOne;
    const std::uint64_t below_half = (std::uint64_t{1} << (dropped - 1)) - 1;
    const std::uint64_t rounded =
        (significand + below_half + (significand >> dropped & 1U)) >> dropped;
    const unsigned field = exponent < 1 ? 0 : static_cast<unsigned>(exponent - 1);
    return (field << kFractionBits) + static_cast<unsigned>(rounded);
  }

  std::uint16_t bits_;  // Like a float, not initialised by default.
};

}  // namespace detail::facade
}  // namespace v1
}  // namespace clblast
