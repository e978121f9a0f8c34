#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include <clblast/detail/base/float_bits.hpp>

namespace clblast::inline v1::detail::facade {

/// What the two 16-bit floating-point types share. <clblast/half.hpp> documents them.
template <class Number, int ExponentBits>
class Float16 {
 public:
  Float16() = default;

  /// Any number that a double holds is rounded only once.
  template <class Builtin>
    requires std::is_arithmetic_v<Builtin>
  constexpr Float16(Builtin value) {
    using Exact = std::conditional_t<std::is_same_v<Builtin, float>, float, double>;
    bits_ = static_cast<std::uint16_t>(bits_in(kFormat, static_cast<Exact>(value)));
  }

  template <class Other, int OtherBits>
  explicit constexpr Float16(Float16<Other, OtherBits> other)
      : Float16(static_cast<float>(other)) {}

  static constexpr Number from_bits(std::uint16_t bits) { return std::bit_cast<Number>(bits); }
  [[nodiscard]] constexpr std::uint16_t bits() const { return bits_; }

  constexpr operator float() const {
    const auto wide = static_cast<std::uint32_t>(convert_bits(bits_, kFormat, kBinary32));
    return std::bit_cast<float>(opaque(wide));
  }

  constexpr Number operator-() const {
    return from_bits(static_cast<std::uint16_t>(bits_ ^ kFormat.sign()));
  }
  constexpr Number& operator+=(float other) { return self() = static_cast<float>(*this) + other; }
  constexpr Number& operator-=(float other) { return self() = static_cast<float>(*this) - other; }
  constexpr Number& operator*=(float other) { return self() = static_cast<float>(*this) * other; }
  constexpr Number& operator/=(float other) { return self() = static_cast<float>(*this) / other; }

 private:
  static constexpr BinaryFormat kFormat{ExponentBits, 15 - ExponentBits};

  constexpr Number& self() { return static_cast<Number&>(*this); }

  std::uint16_t bits_;  // Like a float, not initialised by default.
};

// These are classes, not aliases, so that a compiler's messages call them by their names.
// <clblast/half.hpp> exports them.

class Half : public Float16<Half, 5> {
 public:
  using Float16::Float16;
};

class BFloat16 : public Float16<BFloat16, 8> {
 public:
  using Float16::Float16;
};

}  // namespace clblast::inline v1::detail::facade
