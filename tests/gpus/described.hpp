#pragma once

#include <array>
#include <stdexcept>
#include <string_view>

#include "support/internals.hpp"

namespace test {

/// A GPU that is not here, as its own driver would describe it.
struct DescribedGpu {
  const char* name;  ///< As its compiler calls it, if scripts/check-gpus has one.
  clblast::detail::Family family;
  int compute_units;
  int local_kibibytes;
  int gfx_version = 0;
  int subgroup_size = 0;
  bool has_fp64 = true;
  bool has_dpas = false;

  [[nodiscard]] clblast::detail::DeviceFacts facts() const {
    return {.type = clblast::DeviceType::kGpu,
            .family = family,
            .compute_units = compute_units,
            .max_group_size = 256,
            .local_bytes = local_kibibytes << 10,
            .max_allocation = 1 << 30,
            .gfx_version = gfx_version,
            .subgroup_size = subgroup_size,
            .has_dpas = has_dpas,
            .has_fp64 = has_fp64};
  }
};

inline constexpr auto kDescribedGpus = [] {
  using enum clblast::detail::Family;
  return std::to_array<DescribedGpu>({
      {"gfx906", kAmdGcn, 60, 64, 0x906, 64},
      {"gfx90a", kAmdCdna, 104, 64, 0x90a, 64},
      {"gfx942", kAmdCdna, 304, 64, 0x942, 64},
      {"gfx1030", kAmdRdna, 40, 64, 0x1030, 32},
      {"gfx1100", kAmdRdna, 48, 64, 0x1100, 32},
      {"gfx1201", kAmdRdna, 32, 64, 0x1201, 32},
      {"tgllp", kIntel, 6, 64, 0, 8, false},
      {"dg2", kIntel, 32, 64, 0, 8, false, true},
      {"pvc", kIntel, 56, 128, 0, 16, true, true},
      {"adreno", kAdreno, 6, 32, 0, 0, false},
      {"mali", kMali, 10, 32, 0, 0, false},
      {"powervr", kPowerVr, 1, 16, 0, 0, false},
      {"apple", kApple, 10, 32, 0, 0, false},
  });
}();

inline const DescribedGpu& gpu_named(std::string_view name) {
  for (const DescribedGpu& gpu : kDescribedGpus) {
    if (gpu.name == name) return gpu;
  }
  throw std::invalid_argument("no GPU has that name");
}

/// Those with a matrix unit, one for each layout of lanes.
inline constexpr std::array kGpusWithMatrixUnits{"gfx1100", "gfx1201", "gfx90a", "dg2", "pvc"};

inline const clblast::detail::MatrixUnitBackend& matrix_unit_of(const DescribedGpu& gpu) {
  return gpu.has_dpas ? clblast::detail::intel::kMatrixEngines : clblast::detail::amd::kMatrixCores;
}

}  // namespace test
