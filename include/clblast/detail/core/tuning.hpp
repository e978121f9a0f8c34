#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/format.hpp>

namespace clblast::inline v1::detail {

// A tuning profile gives parameters that replace the planners' own for some classes of problem.

enum class TunedKernel { kGemmTiled, kGemmPacked, kGemmTensor, kMatvec };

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

/// What a profile holds for one device.
class Tuning {
 public:
  /// Adds zeros if there are none yet.
  Parameters& at(TunedKernel kernel, Format format, ShapeClass shape) {
    for (Line& line : lines_) {
      if (line.is_for(kernel, format, shape)) return line.parameters;
    }
    lines_.push_back({kernel, format, shape, {}});
    return lines_.back().parameters;
  }

  /// Null if there are none.
  [[nodiscard]] const Parameters* find(TunedKernel kernel, Format format, ShapeClass shape) const {
    for (const Line& line : lines_) {
      if (line.is_for(kernel, format, shape) && line.parameters[0] != 0) return &line.parameters;
    }
    return nullptr;
  }

 private:
  struct Line {
    TunedKernel kernel;
    Format format;
    ShapeClass shape;
    Parameters parameters;

    [[nodiscard]] bool is_for(TunedKernel a_kernel, Format a_format, ShapeClass a_shape) const {
      return kernel == a_kernel && shape == a_shape && format == a_format;
    }
  };

  std::vector<Line> lines_;
};

inline constexpr const char* kTunedReason = "the profile chooses it";

}  // namespace clblast::inline v1::detail
