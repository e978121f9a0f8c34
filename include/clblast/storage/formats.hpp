#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <clblast/detail/base/float8.hpp>
#include <clblast/element.hpp>
#include <clblast/kernels/storage/block_formats.hpp>
#include <clblast/kernels/storage/byte_formats.hpp>

namespace clblast::inline v1 {

// Each of these two converts implicitly to float, which holds every value exactly. Any number
// converts to them as `copy` rounds it: to nearest with ties to even, and a finite number to at
// most the largest finite one. `bits()` and `from_bits()` give the stored form.

/// OCP's E4M3: 4 significant bits, up to 448. It has no infinity, which becomes NaN.
using Float8E4M3 = detail::facade::Float8E4M3;

/// OCP's E5M2, the upper byte of a Half: 3 significant bits, up to 57344.
using Float8E5M2 = detail::facade::Float8E5M2;

// GGUF's blocks, byte for byte as a file has them. `kWeights` is how many each holds.

// NOLINTBEGIN(readability-identifier-naming): GGUF's names.
struct BlockQ8_0 {
  static constexpr std::int64_t kWeights = 32;
  std::array<std::byte, 34> bytes;
};

struct BlockQ4_0 {
  static constexpr std::int64_t kWeights = 32;
  std::array<std::byte, 18> bytes;
};

struct BlockMXFP4 {
  static constexpr std::int64_t kWeights = 32;
  std::array<std::byte, 17> bytes;
};

struct BlockQ4_K {
  static constexpr std::int64_t kWeights = 256;
  std::array<std::byte, 144> bytes;
};

struct BlockQ6_K {
  static constexpr std::int64_t kWeights = 256;
  std::array<std::byte, 210> bytes;
};
// NOLINTEND(readability-identifier-naming)

namespace detail {

/// `Encodes` says whether `copy` can write the format.
template <const FormatRow& Row, bool Encodes = true>
struct StorageDescription {
  static constexpr Format kFormat = Row;
  static constexpr bool kEncodes = Encodes;
};

template <class T>
struct StorageTraits {};
template <>
struct StorageTraits<std::int8_t> : StorageDescription<formats::kInt8> {};
template <>
struct StorageTraits<Float8E4M3> : StorageDescription<formats::kE4M3> {};
template <>
struct StorageTraits<Float8E5M2> : StorageDescription<formats::kE5M2> {};
template <>
struct StorageTraits<BlockQ8_0> : StorageDescription<formats::kQ8> {};
template <>
struct StorageTraits<BlockQ4_0> : StorageDescription<formats::kQ4> {};
template <>
struct StorageTraits<BlockMXFP4> : StorageDescription<formats::kMxfp4, false> {};
template <>
struct StorageTraits<BlockQ4_K> : StorageDescription<formats::kQ4K, false> {};
template <>
struct StorageTraits<BlockQ6_K> : StorageDescription<formats::kQ6K, false> {};

template <class T>
struct StorageTraits<const T> : StorageTraits<T> {};

}  // namespace detail

/// A type that only gemv, gemm, copy and gather compute on: std::int8_t, an 8-bit float or a block.
template <class T>
concept StorageFormat = requires { detail::StorageTraits<T>::kFormat; };

namespace detail {

template <class T>
concept BlockFormat = StorageFormat<T> && (StorageTraits<T>::kFormat->block > 1);

template <class T>
concept ByteFormat = StorageFormat<T> && !BlockFormat<T>;

}  // namespace detail
}  // namespace clblast::inline v1
