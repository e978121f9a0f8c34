#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <random>
#include <type_traits>
#include <vector>

#include <clblast/clblast.hpp>

// Matrices in each storage format, with their values as the formats' definitions give them.

namespace test::storage {

using namespace clblast;
using Index = std::int64_t;

/// Reads a block's fields by their offsets in bytes.
struct Fields {
  const std::byte* bytes;

  [[nodiscard]] int byte(Index at) const { return std::to_integer<int>(bytes[at]); }
  [[nodiscard]] int nibble(Index at, Index is_high) const { return byte(at) >> 4 * is_high & 15; }
  [[nodiscard]] float signed_byte(Index at) const { return static_cast<std::int8_t>(byte(at)); }
  [[nodiscard]] float half(Index at) const {
    return Half::from_bits(static_cast<std::uint16_t>(byte(at) | byte(at + 1) << 8));
  }
};

inline float weight_of(const BlockQ8_0& block, Index i) {
  const Fields in{block.bytes.data()};
  return in.half(0) * in.signed_byte(2 + i);
}

inline float weight_of(const BlockQ4_0& block, Index i) {
  const Fields in{block.bytes.data()};
  return in.half(0) * static_cast<float>(in.nibble(2 + i % 16, i / 16) - 8);
}

inline float weight_of(const BlockMXFP4& block, Index i) {
  constexpr std::array kSizes{0.0F, 0.5F, 1.0F, 1.5F, 2.0F, 3.0F, 4.0F, 6.0F};
  const Fields in{block.bytes.data()};
  const int code = in.nibble(1 + i % 16, i / 16);
  const float size = std::ldexp(kSizes.at(static_cast<std::size_t>(code % 8)), in.byte(0) - 127);
  return code > 8 ? -size : size;
}

inline float weight_of(const BlockQ4_K& block, Index i) {
  const Fields in{block.bytes.data()};
  const Index g = i / 32;
  const int scale = g < 4 ? in.byte(4 + g) % 64 : in.nibble(8 + g, 0) + in.byte(g) / 64 * 16;
  const int minimum = g < 4 ? in.byte(8 + g) % 64 : in.nibble(8 + g, 1) + in.byte(4 + g) / 64 * 16;
  const int nibble = in.nibble(16 + g / 2 * 32 + i % 32, g % 2);
  return in.half(0) * static_cast<float>(scale * nibble) - in.half(2) * static_cast<float>(minimum);
}

inline float weight_of(const BlockQ6_K& block, Index i) {
  const Fields in{block.bytes.data()};
  const Index h = i / 128;
  const Index t = i / 32 % 4;
  const int low = in.nibble(64 * h + 32 * (t % 2) + i % 32, t / 2);
  const int high = in.byte(128 + 32 * h + i % 32) >> 2 * t & 3;
  return in.half(208) * in.signed_byte(192 + i / 16) * static_cast<float>(low + 16 * high - 32);
}

/// Random bytes, but for scales that keep the weights below about 30.
template <class Block>
Block random_block(std::mt19937& random) {
  Block block{};
  for (std::byte& byte : block.bytes) byte = static_cast<std::byte>(random());
  const auto set_scale = [&](std::size_t at, float most) {
    const Half scale = std::uniform_real_distribution<float>(-most, most)(random);
    std::memcpy(&block.bytes.at(at), &scale, sizeof(scale));
  };
  if constexpr (std::is_same_v<Block, BlockMXFP4>) {
    block.bytes[0] = static_cast<std::byte>(124 + random() % 6);
  } else if constexpr (std::is_same_v<Block, BlockQ6_K>) {
    set_scale(208, 0.007F);
  } else if constexpr (std::is_same_v<Block, BlockQ4_K>) {
    set_scale(0, 0.03F);
    set_scale(2, 0.2F);
  } else {
    set_scale(0, 0.2F);
  }
  return block;
}

Index launch_count(const Queue& queue, const auto& call) {
  Index count = 0;
  for (const KernelChoice& choice : explain(queue, call)) count += choice.launches;
  return count;
}

/// A matrix on the host, by rows.
struct Values {
  Index rows = 0;
  Index cols = 0;
  std::vector<float> all{};

  [[nodiscard]] float at(Index row, Index col) const {
    return all.at(static_cast<std::size_t>(row * cols + col));
  }

  /// Each element is `element(row, col)`.
  static Values of(Index rows, Index cols, auto element) {
    Values values{rows, cols};
    for (Index i = 0; i < rows * cols; ++i) values.all.push_back(element(i / cols, i % cols));
    return values;
  }

  [[nodiscard]] Values block(Index row, Index col, Index height, Index width) const {
    return of(height, width, [&](Index i, Index j) { return at(row + i, col + j); });
  }
};

template <class View>
struct Operand {
  View view;
  Values values;
};

template <class View>
Operand<View> transposed(const Operand<View>& operand) {
  const Values& values = operand.values;
  return {transposed(operand.view),
          Values::of(values.cols, values.rows, [&](Index i, Index j) { return values.at(j, i); })};
}

/// A random row-major matrix of any type. An int8 may have any value.
template <class T>
auto random_operand(const Queue& queue, Index rows, Index cols, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<T> stored;
  if constexpr (detail::BlockFormat<T>) {
    for (Index i = 0; i < rows * cols / T::kWeights; ++i) stored.push_back(random_block<T>(random));
    Buffer<T> blocks(queue, stored);
    return Operand<QuantizedView<T>>{
        quantized(blocks, rows, cols), Values::of(rows, cols, [&](Index i, Index j) {
          const Index at = i * cols + j;
          return weight_of(stored.at(static_cast<std::size_t>(at / T::kWeights)), at % T::kWeights);
        })};
  } else {
    const float most = std::is_integral_v<T> ? 127.9F : 2;
    std::uniform_real_distribution<float> uniform(-most - 1, most);
    for (Index i = 0; i < rows * cols; ++i) stored.push_back(static_cast<T>(uniform(random)));
    return Operand<MatrixView<T>>{Buffer<T>(queue, stored).matrix(rows, cols, Layout::kRowMajor),
                                  {rows, cols, std::vector<float>(stored.begin(), stored.end())}};
  }
}

/// The operand with a random scale for each block of that many rows and columns.
template <class View>
auto with_scales(const Queue& queue, const Operand<View>& operand, Index height, Index width) {
  const Values& values = operand.values;
  const auto scales = random_operand<float>(queue, detail::ceil_div(values.rows, height),
                                            detail::ceil_div(values.cols, width), 7);
  return Operand<Scaled<View>>{block_scaled(operand.view, scales.view),
                               Values::of(values.rows, values.cols, [&](Index i, Index j) {
                                 return values.at(i, j) * scales.values.at(i / height, j / width);
                               })};
}

}  // namespace test::storage
