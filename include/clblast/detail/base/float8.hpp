#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <type_traits>

#include <clblast/detail/base/float_bits.hpp>

namespace clblast::inline v1::detail::facade {

/// What the two 8-bit floating-point types share. <clblast/storage/formats.hpp> documents them.
template <class Number, int ExponentBits>
class Float8 {
 public:
  Float8() = default;

  template <class Builtin>
    requires std::is_arithmetic_v<Builtin>
  constexpr Float8(Builtin value) {
    using Exact = std::conditional_t<std::is_same_v<Builtin, float>, float, double>;
    const std::uint64_t exact = bits_in(kBinary64, static_cast<Exact>(value));
    const std::uint64_t size = exact % kBinary64.sign();
    std::uint64_t rounded = kHasInfinity ? convert_magnitude(size, kBinary64, kFormat) : kAllOnes;
    if (size < kBinary64.infinity()) rounded = std::min(finite_bits(size), kLargest);
    bits_ = static_cast<std::uint8_t>(rounded | (exact >= kBinary64.sign() ? kFormat.sign() : 0));
  }

  static constexpr Number from_bits(std::uint8_t bits) { return std::bit_cast<Number>(bits); }
  [[nodiscard]] constexpr std::uint8_t bits() const { return bits_; }

  constexpr operator float() const {
    const std::uint64_t size = bits_ % kFormat.sign();
    std::uint64_t wide = convert_magnitude(size, kFormat, kBinary32);
    if (!kHasInfinity && size >= kFormat.infinity()) {
      wide = size == kAllOnes
                 ? kBinary32.quiet_nan()
                 : convert_magnitude(size - kFormat.leading_one(), kFormat, kBinary32) +
                       kBinary32.leading_one();
    }
    if (bits_ >= kFormat.sign()) wide |= kBinary32.sign();
    return std::bit_cast<float>(opaque(static_cast<std::uint32_t>(wide)));
  }

 private:
  // E4M3 has finite numbers where IEEE 754 would have its infinity and most of its NaNs. Those are
  // converted as twice the number with the next lower exponent.
  static constexpr BinaryFormat kFormat{ExponentBits, 7 - ExponentBits};
  static constexpr bool kHasInfinity = ExponentBits == 5;
  static constexpr std::uint64_t kAllOnes = kFormat.sign() - 1;
  static constexpr std::uint64_t kLargest = (kHasInfinity ? kFormat.infinity() : kAllOnes) - 1;

  static constexpr std::uint64_t finite_bits(std::uint64_t size) {
    const std::uint64_t bits = convert_magnitude(size, kBinary64, kFormat);
    if (bits < kFormat.infinity()) return bits;
    return convert_magnitude(size - kBinary64.leading_one(), kBinary64, kFormat) +
           kFormat.leading_one();
  }

  std::uint8_t bits_;  // Like a float, not initialised by default.
};

class Float8E4M3 : public Float8<Float8E4M3, 4> {
 public:
  using Float8::Float8;
};

class Float8E5M2 : public Float8<Float8E5M2, 5> {
 public:
  using Float8::Float8;
};

}  // namespace clblast::inline v1::detail::facade
