#pragma once

#include <array>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/core/tuning.hpp>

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

/// By TunedKernel.
inline constexpr std::array<const char*, 4> kTunedKernelNames{"gemm_tiled", "gemm_packed",
                                                              "gemm_tensor", "matvec"};

/// By TunedKernel, and then as in its Parameters.
inline constexpr std::array<std::array<ParameterFormat, 5>, 4> kParameterFormats{{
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
}};

/// By ShapeClass.
inline constexpr std::array<const char*, 9> kShapeClassNames{
    "large", "medium", "small", "tall", "wide", "deep", "plain", "transposed", "symmetric"};

}  // namespace clblast::inline v1::detail
