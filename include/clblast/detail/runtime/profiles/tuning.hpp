#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/format.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/kernels/common/formats.hpp>

namespace clblast::inline v1::detail {

// A tuning profile gives parameters that replace the planners' own for some classes of problem.

enum class TunedKernel {
  kGemmTiled,
  kGemmPacked,
  kGemmTensor,
  kMatvec,
  kGemmRegisters,
  kGemmMatrixUnit
};

/// Classes of product, and then of matrix-vector product. Problems of class kNone are not tuned.
enum class ShapeClass {
  kLarge,
  kMedium,
  kSmall,
  kTall,
  kWide,
  kDeep,
  kPlain,
  kTransposed,
  kSymmetric,
  kNone
};

/// The class of a product with a column-major C, in a batch of `count`.
constexpr ShapeClass product_class(Index m, Index n, Index k, Index count) {
  const Index shorter = std::min(m, n);
  const Index longer = std::max(m, n);
  if (k < 128) return ShapeClass::kNone;
  if (shorter >= 512)
    return m * n * count >= 1536 * Index{1536} ? ShapeClass::kLarge : ShapeClass::kMedium;
  if (count > 1) return ShapeClass::kNone;
  if (shorter <= 32 && longer >= 1024) return m > n ? ShapeClass::kTall : ShapeClass::kWide;
  if (shorter >= 64 && longer <= 256 && k >= 8192) return ShapeClass::kDeep;
  return shorter >= 128 && longer < 512 ? ShapeClass::kSmall : ShapeClass::kNone;
}

/// A kernel's shape, in the order of runtime/profiles/profile_format.hpp. Zeros stand for none.
using Parameters = std::array<int, 5>;

/// What a profile holds for one device. Its formats are those of kElementFormats.
class Tuning {
 public:
  Parameters& at(TunedKernel kernel, Format format, ShapeClass shape) {
    return entries_.at(index_of(kernel, format, shape));
  }

  /// Null if there are none.
  [[nodiscard]] const Parameters* find(TunedKernel kernel, Format format, ShapeClass shape) const {
    const std::size_t index = index_of(kernel, format, shape);
    return index < entries_.size() && entries_[index][0] != 0 ? &entries_[index] : nullptr;
  }

 private:
  static constexpr std::size_t kKernels = 6;
  static constexpr std::size_t kClasses = 10;

  static constexpr std::size_t index_of(TunedKernel kernel, Format format, ShapeClass shape) {
    std::size_t row = 0;
    while (row < kElementFormats.size() && kElementFormats[row] != format) ++row;
    return (row * kKernels + static_cast<std::size_t>(kernel)) * kClasses +
           static_cast<std::size_t>(shape);
  }

  std::array<Parameters, kElementFormats.size() * kKernels * kClasses> entries_{};
};

/// Null unless a profile has parameters for such problems.
inline const Parameters* tuned(const Target& target, TunedKernel kernel, Format format,
                               ShapeClass shape) {
  return target.tuning != nullptr ? target.tuning->find(kernel, format, shape) : nullptr;
}

inline constexpr const char* kTunedReason = "the profile chooses it";

}  // namespace clblast::inline v1::detail
