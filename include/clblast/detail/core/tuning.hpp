#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_variant.hpp>

namespace clblast::inline v1::detail {

// Parameters that replace the planners' own for some kinds of problem.

enum class TunedKernel { kGemmTiled, kGemmPacked, kGemmTensor, kMatvec };

/// Kinds of product, and then of matrix-vector product. Problems of no class are not tuned.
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

/// Of a product with a column-major C, in a batch of `count`.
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

/// In the order of TileShape's or PanelShape's members; a TensorShape's lines, cols and is_wgmma;
/// or MatvecShape's members.
using Parameters = std::array<int, 5>;

constexpr TileShape tile_shape_of(const Parameters& p) { return {p[0], p[1], p[2], p[3], p[4]}; }
constexpr PanelShape panel_shape_of(const Parameters& p) { return {p[0], p[1], p[2], p[3], p[4]}; }

constexpr Parameters parameters_of(const TensorShape& shape) {
  return {shape.lines, shape.cols, shape.is_wgmma ? 1 : 0};
}

/// What a profile holds for one device.
class Tuning {
 public:
  /// The first is 0 where there are none.
  Parameters& at(TunedKernel kernel, ElementType type, ShapeClass shape) {
    return entries_[index_of(kernel, type, shape)];
  }

  /// Null if there are none.
  [[nodiscard]] const Parameters* find(TunedKernel kernel, ElementType type,
                                       ShapeClass shape) const {
    const Parameters& entry = entries_[index_of(kernel, type, shape)];
    return entry[0] != 0 ? &entry : nullptr;
  }

 private:
  static constexpr std::size_t kKernels = 4;
  static constexpr std::size_t kClasses = 10;

  static constexpr std::size_t index_of(TunedKernel kernel, ElementType type, ShapeClass shape) {
    return (static_cast<std::size_t>(type) * kKernels + static_cast<std::size_t>(kernel)) *
               kClasses +
           static_cast<std::size_t>(shape);
  }

  std::array<Parameters, kTypeNames.size() * kKernels * kClasses> entries_{};
};

inline constexpr const char* kTunedReason = "the profile chooses it";

/// Why the kernel cannot be built with these parameters on any device; null if it can. Each is
/// within its range in runtime/profile_format.hpp.
constexpr const char* flaw_of(TunedKernel kernel, ElementType type, const Parameters& p) {
  if (kernel == TunedKernel::kGemmPacked) {
    const PanelShape shape = panel_shape_of(p);
    return shape.pack_rows % panel_rows(shape, type) == 0
               ? nullptr
               : "pack_rows must be a multiple of the scalars in two vectors";
  }
  if (kernel == TunedKernel::kGemmTensor && !is_16_bit(type) && !needs_fp64(type))
    return "gemm_tensor has parameters only in the 16-bit and double types";
  if (kernel != TunedKernel::kGemmTiled) return nullptr;
  const TileShape shape = tile_shape_of(p);
  if (std::min(shape.item_m, shape.item_n) * compute_bytes(type) < 16)
    return "item_m and item_n must each be at least 16 bytes of scalars";
  if (compute_bytes(type) * shape.item_m * shape.item_n > 512)
    return "item_m x item_n must be at most 512 bytes of scalars";
  if (group_size(shape) < 16 ||
      group_size(shape) > Index{shape.tile_k} * std::min(shape.tile_m, shape.tile_n))
    return "a tile must have at least 16 items, and at most tile_k times its shorter side";
  return nullptr;
}

}  // namespace clblast::inline v1::detail
