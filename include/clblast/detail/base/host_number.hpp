#pragma once

#include <array>
#include <bit>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <clblast/detail/base/float16.hpp>
#include <clblast/detail/base/float_bits.hpp>

namespace clblast::inline v1::detail {

/// A real or complex number from the host, such as alpha. It is held as the bits of two doubles,
/// for the reason that float_bits.hpp gives.
class HostNumber {
 public:
  /// For the library's own constants.
  constexpr HostNumber(double constant = 0) : parts_{std::bit_cast<std::uint64_t>(constant), 0} {}

  /// A user's number, rounded to `Real`, which is float or double. One of the user's own class is
  /// converted to `Scalar` first.
  template <class Real, class Scalar = Real, class Number>
  static HostNumber rounded_to(const Number& number) {
    if constexpr (std::is_same_v<Number, float> || std::is_same_v<Number, double>) {
      return {part_rounded_to<Real>(number), 0};
    } else if constexpr (std::is_same_v<Number, std::complex<float>> ||
                         std::is_same_v<Number, std::complex<double>>) {
      const auto* parts = reinterpret_cast<const typename Number::value_type*>(&number);
      return {part_rounded_to<Real>(parts[0]), part_rounded_to<Real>(parts[1])};
    } else if constexpr (std::is_same_v<Number, facade::Half> ||
                         std::is_same_v<Number, facade::BFloat16>) {
      return rounded_to<Real>(static_cast<float>(number));
    } else if constexpr (std::is_arithmetic_v<Number>) {
      return rounded_to<Real>(static_cast<Real>(number));
    } else {
      return rounded_to<Real>(static_cast<Scalar>(number));
    }
  }

  /// As for floats, the two zeros are equal. Unlike them, so are two NaNs with the same bits.
  friend constexpr bool operator==(const HostNumber& a, const HostNumber& b) {
    const auto equal = [](std::uint64_t x, std::uint64_t y) {
      return x == y || (x | y) == kBinary64.sign();
    };
    return equal(a.parts_[0], b.parts_[0]) && equal(a.parts_[1], b.parts_[1]);
  }

  [[nodiscard]] constexpr HostNumber conjugate() const {
    return {parts_[0], parts_[1] ^ kBinary64.sign()};
  }

  /// The bits of the real (0) or the imaginary (1) part, as a double and as a float.
  [[nodiscard]] std::uint64_t double_bits(std::size_t part) const { return parts_[part]; }
  [[nodiscard]] std::uint64_t float_bits(std::size_t part) const {
    return convert_bits(parts_[part], kBinary64, kBinary32);
  }

 private:
  constexpr HostNumber(std::uint64_t real, std::uint64_t imaginary) : parts_{real, imaginary} {}

  template <class Real, class Part>
  static std::uint64_t part_rounded_to(const Part& part) {
    constexpr BinaryFormat kFormat = std::is_same_v<Real, float> ? kBinary32 : kBinary64;
    return convert_bits(bits_in(kFormat, part), kFormat, kBinary64);
  }

  std::array<std::uint64_t, 2> parts_;
};

/// The exact value of a number of any element type.
template <class Number>
HostNumber exactly(const Number& number) {
  return HostNumber::rounded_to<double>(number);
}

}  // namespace clblast::inline v1::detail
