#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/families.hpp>

namespace clblast::inline v1::detail {

// Tile shapes by the size of an accumulator, in the order in which they are tried: first the
// one for most small problems. Each one is a program to compile, so a shape is here only if some
// kind of problem runs clearly faster on it.

inline constexpr std::array<TileShape, 8> kTilesOf4Bytes{{
    {32, 32, 16, 4, 4},
    {64, 64, 16, 8, 4},
    {128, 64, 16, 8, 8},
    {64, 32, 16, 4, 4},
    {128, 128, 16, 8, 16},
    {16, 16, 16, 4, 4},
    {128, 16, 32, 4, 4},
    {16, 64, 32, 4, 4},
}};

inline constexpr std::array<TileShape, 6> kTilesOf8Bytes{{
    {64, 128, 8, 8, 8},
    {64, 64, 8, 4, 8},
    {32, 32, 16, 4, 4},
    {16, 16, 16, 2, 2},
    {64, 16, 16, 4, 2},
    {16, 64, 16, 2, 4},
}};

inline constexpr std::array<TileShape, 3> kTilesOf16Bytes{{
    {64, 32, 8, 4, 4},
    {16, 16, 16, 2, 2},
    {64, 8, 16, 2, 2},
}};

constexpr std::span<const TileShape> tile_shapes(Format format) {
  if (accumulator_bytes(format) == 4) return kTilesOf4Bytes;
  if (accumulator_bytes(format) == 8) return kTilesOf8Bytes;
  return kTilesOf16Bytes;
}

/// The family's largest tile in that format. Its accumulators take as many registers as in float.
constexpr TileShape large_tile(const DeviceFacts& device, Format format) {
  TileShape shape = defaults_of(device).large_tile;
  for (Index bytes = accumulator_bytes(format); bytes > 4; bytes /= 2) {
    const bool halves_rows = shape.item_m >= shape.item_n;
    (halves_rows ? shape.tile_m : shape.tile_n) /= 2;
    (halves_rows ? shape.item_m : shape.item_n) /= 2;
  }
  if (accumulator_bytes(format) == 16) shape.tile_k /= 2;  // Its stages would be twice float's.
  return shape;
}

/// The shapes among which the cost model chooses for a device. The lists above were fitted to
/// NVIDIA's GPUs. Other families take those with few registers and small tiles, and their own
/// largest, whose depth the others keep within. In registers a step is always one packet deep.
inline std::vector<TileShape> default_tile_shapes(const DeviceFacts& device, Format format,
                                                  Staging staging) {
  constexpr Index kFewBytes = 64;
  const auto area = [](const TileShape& shape) { return shape.tile_m * shape.tile_n; };
  const TileShape large = large_tile(device, format);
  const bool takes_all = device.family == Family::kNvidia;
  std::vector<TileShape> shapes;
  for (const TileShape& shape : tile_shapes(format)) {
    if (takes_all || (accumulator_bytes(format) * shape.item_m * shape.item_n <= kFewBytes &&
                      area(shape) < area(large))) {
      shapes.push_back(shape);
    }
  }
  if (!takes_all) shapes.push_back(large);
  for (TileShape& shape : shapes) {
    const auto load_for_each_item =
        static_cast<int>(group_size(shape)) / std::min(shape.tile_m, shape.tile_n);
    if (staging == Staging::kRegisters) {
      shape.tile_k = static_cast<int>(kPacketBytes / accumulator_bytes(format));
    } else if (!takes_all) {
      shape.tile_k = std::max({std::min(shape.tile_k, large.tile_k), load_for_each_item, 4});
    }
  }
  return shapes;
}

constexpr bool can_run(const TileShape& shape, const DeviceFacts& device, Format format,
                       Staging staging = Staging::kLocalMemory) {
  constexpr Index kStages = 2;
  constexpr Index kPaddingBytes = 2 * kPacketBytes;
  const Index bytes_per_k =
      (shape.tile_m + shape.tile_n) * accumulator_bytes(format) + kPaddingBytes;
  return group_size(shape) <= device.max_group_size &&
         (staging == Staging::kRegisters ||
          kStages * shape.tile_k * bytes_per_k <= device.local_bytes);
}

}  // namespace clblast::inline v1::detail
