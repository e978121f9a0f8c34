#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include <clblast/clblast.hpp>

namespace test::property {

using clblast::detail::Index;

/// Random choices, from SplitMix64: it costs nothing to seed, and most cases are only planned.
class Draws {
 public:
  Draws(std::string_view name, Index seed, Index stream) {
    for (const char letter : name) absorb(letter);
    absorb(seed);
    absorb(stream);
  }

  Index between(Index least, Index most) {
    return least + static_cast<Index>(next() % static_cast<std::uint64_t>(most - least + 1));
  }

  bool one_in(Index count) { return between(1, count) == 1; }

  template <class Range>
  auto among(const Range& range) {
    return std::begin(range)[between(0, std::ssize(range) - 1)];
  }

  template <class T>
  T among(std::initializer_list<T> values) {
    return among<std::initializer_list<T>>(values);
  }

  /// Sizes whose product is up to about 2^bits, and mostly near it: square, skinny or empty, and
  /// often beside the edge of a tile.
  template <std::size_t N>
  std::array<Index, N> sizes(Index bits) {
    std::array<Index, N> shares{};
    Index total = 0;
    for (Index& share : shares) total += share = between(4, 16);
    const double exponent = static_cast<double>(bits) * (1 - std::pow(fraction(), 3));
    std::array<Index, N> sizes{};
    for (std::size_t i = 0; i < N; ++i) {
      const double part = static_cast<double>(shares[i]) / static_cast<double>(total);
      Index size = std::llround(std::exp2(exponent * part));
      const Index tile = among({4, 16, 64, 128});
      if (size >= tile && one_in(2)) size = size / tile * tile + between(-1, 1);
      sizes[i] = one_in(10) ? between(0, 3) : size;
    }
    return sizes;
  }

 private:
  void absorb(Index value) { state_ = next() ^ static_cast<std::uint64_t>(value); }

  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_ = 0;
};

}  // namespace test::property
