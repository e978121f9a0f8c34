#pragma once

#include <array>
#include <cstddef>

#include <clblast/detail/core/device_facts.hpp>

namespace clblast::inline v1::detail {

/// The shape of a product kernel that computes C in tiles. Sizes are powers of two.
struct TileShape {
  int tile_m = 0;  ///< The tile of C that a work-group computes is tile_m x tile_n.
  int tile_n = 0;
  int tile_k = 0;  ///< The depth of one step.
  int item_m = 0;  ///< A work-item's share of the tile is item_m x item_n.
  int item_n = 0;
};

constexpr Index group_size(const TileShape& shape) {
  return Index{shape.tile_m / shape.item_m} * (shape.tile_n / shape.item_n);
}

/// Where the factors of a product wait between global memory and the multiply-adds.
enum class Staging { kLocalMemory, kRegisters };

/// What a family of GPUs runs where no profile says otherwise.
struct FamilyDefaults {
  const char* name;
  Staging staging;
  TileShape large_tile;  ///< In float. Wider types take a half or a quarter of it.
  int group_size;        ///< Of the matrix-vector products and the reductions.
  int groups_per_unit;   ///< How many of those a compute unit holds at once.
  int matvec_cols;       ///< The most columns whose loads a work-item has in flight.
};

/// Only NVIDIA's row was fitted to timings. The others follow from the chips' register files and
/// memories, and scripts/check-gpus checks AMD's and Intel's with their compilers. Both of those
/// spill with 8 columns of a symmetric matrix in Half.
inline constexpr auto kFamilies = std::to_array<FamilyDefaults>({
    // Little enough for any GPU.
    {"other", Staging::kLocalMemory, {64, 64, 16, 8, 4}, 256, 5, 8},
    // A work-item may have 255 registers, and local memory is on the chip.
    {"NVIDIA", Staging::kLocalMemory, {128, 128, 16, 8, 16}, 256, 5, 8},
    // A SIMD has 256 registers for each lane, so two wavefronts need at most 128 each. A work-group
    // of 256 puts a wavefront on each of the four SIMDs, and several such share 64 KiB.
    {"AMD GCN", Staging::kLocalMemory, {128, 64, 8, 8, 4}, 256, 4, 4},
    // The same compute unit, with twice the registers from CDNA2 on.
    {"AMD CDNA", Staging::kLocalMemory, {128, 128, 8, 8, 8}, 256, 4, 4},
    // A SIMD has at least 1,024 registers for each lane, and a pair of compute units has 128 KiB.
    {"AMD RDNA", Staging::kLocalMemory, {128, 128, 8, 8, 8}, 256, 6, 4},
    // At SIMD16 a work-item has 64 registers. With more in use the compiler falls back to SIMD8.
    {"Intel", Staging::kLocalMemory, {64, 64, 8, 4, 4}, 128, 6, 4},
    // Barriers and local memory cost more than loads of 16 bytes from the cache. A wave has up to
    // 128 work-items.
    {"Qualcomm Adreno", Staging::kRegisters, {64, 64, 4, 8, 4}, 128, 8, 4},
    // Local memory is only main memory. A work-item has 64 registers, and more than 32 halve the
    // work-items that a core holds.
    {"Arm Mali", Staging::kRegisters, {32, 32, 4, 4, 4}, 64, 8, 4},
    // Local memory shares a small store with the kernels' constants, and a task has 32 work-items.
    {"Imagination PowerVR", Staging::kRegisters, {32, 32, 4, 4, 4}, 64, 8, 4},
    // A work-item has 128 registers, and the cache is about as near as local memory. Apple's driver
    // allows 256 work-items.
    {"Apple", Staging::kRegisters, {64, 64, 4, 8, 4}, 256, 4, 4},
});

constexpr const FamilyDefaults& defaults_of(const DeviceFacts& device) {
  return kFamilies[static_cast<std::size_t>(device.family)];
}

}  // namespace clblast::inline v1::detail
