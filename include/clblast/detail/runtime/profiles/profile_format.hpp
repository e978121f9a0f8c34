#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/families.hpp>
#include <clblast/detail/runtime/profiles/tuning.hpp>
#include <clblast/kernels/common/formats.hpp>
#include <clblast/kernels/product/shapes.hpp>

namespace clblast::inline v1::detail {

// The words of a profile. Stored profiles depend on them, so they may be added to but not changed.

inline constexpr int kProfileVersion = 1;

struct ParameterFormat {
  const char* name = nullptr;  ///< Null past a kernel's last parameter.
  int least = 0;
  int most = 0;
  bool is_power_of_two = true;

  [[nodiscard]] constexpr bool allows(Index value) const {
    return value >= least && value <= most && (!is_power_of_two || (value & (value - 1)) == 0);
  }
};

/// The name of each TunedKernel.
inline constexpr std::array<const char*, 6> kTunedKernelNames{
    "gemm_tiled", "gemm_packed", "gemm_tensor", "matvec", "gemm_registers", "gemm_matrix_unit"};

/// The name and range of each TunedKernel's Parameters.
inline constexpr std::array<std::array<ParameterFormat, 5>, 6> kParameterFormats{{
    {{{"tile_m", 8, 256},
      {"tile_n", 8, 256},
      {"tile_k", 4, 64},
      {"item_m", 2, 16},
      {"item_n", 2, 16}}},
    {{{"vector_bytes", 16, 64},
      {"panel_cols", 2, 16, false},
      {"pack_rows", 8, 2048, false},
      {"step_depth", 16, 2048, false},
      {"largest_block", 64, 8192, false}}},
    {{{"tile_m", 16, 256}, {"tile_n", 16, 256}, {"wgmma", 0, 1}}},
    {{{"group_size", 1, 1024}, {"item_cols", 1, 16}, {"groups_per_unit", 1, 64, false}}},
    {{{"tile_m", 8, 256},
      {"tile_n", 8, 256},
      {"tile_k", 1, 8},
      {"item_m", 2, 16},
      {"item_n", 2, 16}}},
    {{{"tile_m", 16, 256}, {"tile_n", 16, 256}}},
}};

/// The name of each of kElementFormats.
inline constexpr auto kTypeNames = [] {
  std::array<const char*, kElementFormats.size()> names{};
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = name_of(kElementFormats[i]);
  return names;
}();

/// The name of each ShapeClass.
inline constexpr std::array<const char*, 9> kShapeClassNames{
    "large", "medium", "small", "tall", "wide", "deep", "plain", "transposed", "symmetric"};

/// Why the kernel cannot be built with these parameters on any device, or null if it can. Each of
/// them is within its range.
constexpr const char* flaw_of(TunedKernel kernel, Format format, const Parameters& parameters) {
  if (kernel == TunedKernel::kGemmPacked) {
    const auto shape = std::bit_cast<PanelShape>(parameters);
    return shape.pack_rows % panel_rows(shape, format) == 0
               ? nullptr
               : "pack_rows must be a multiple of the scalars in two vectors";
  }
  if (kernel == TunedKernel::kGemmTensor && real_format(format) == formats::kFloat)
    return "gemm_tensor has parameters only in the 16-bit and double types";
  if (kernel != TunedKernel::kGemmTiled && kernel != TunedKernel::kGemmRegisters) return nullptr;
  const auto shape = std::bit_cast<TileShape>(parameters);
  if (std::min(shape.item_m, shape.item_n) * accumulator_bytes(format) < 16)
    return "item_m and item_n must each be at least 16 bytes of scalars";
  if (accumulator_bytes(format) * shape.item_m * shape.item_n > 512)
    return "item_m x item_n must be at most 512 bytes of scalars";
  if (kernel == TunedKernel::kGemmRegisters) {
    return group_size(shape) < 16 ? "a tile must have at least 16 items" : nullptr;
  }
  if (group_size(shape) < 16 ||
      group_size(shape) > Index{shape.tile_k} * std::min(shape.tile_m, shape.tile_n))
    return "a tile must have at least 16 items, and at most tile_k times its shorter side";
  return nullptr;
}

}  // namespace clblast::inline v1::detail
