#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "support/internals.hpp"

// Queues whose calls are planned otherwise than the library would. Each function gives the same
// queue with one more change, so they can be nested.

namespace test {

/// `adjust` changes what each call is planned for.
clblast::Queue adjusting(clblast::Queue queue,
                         std::function<void(clblast::detail::Target&)> adjust);

/// `inspect` sees each plan before its kernels are built.
clblast::Queue inspecting(clblast::Queue queue,
                          std::function<void(clblast::detail::Plan&)> inspect);

/// Calls are planned for this device.
clblast::Queue simulating(const clblast::Queue& queue, const clblast::detail::DeviceFacts& device);

/// The slices of a product are added in its own launch, where that is safe: on a CPU, and on the
/// GPUs that do so anyway.
clblast::Queue combining(const clblast::Queue& queue);

/// A back end, and the candidate that it is to plan.
struct GemmVariant {
  const clblast::detail::Backend* backend;
  clblast::detail::Candidate candidate;
};

inline GemmVariant direct(std::int64_t slices = 1) {
  return {&clblast::detail::kDirectBackend, {0, {}, slices, "it is forced"}};
}

inline GemmVariant tiled(const clblast::detail::TileShape& shape, std::int64_t slices = 1) {
  return {&clblast::detail::kTiledBackend,
          {0, std::bit_cast<clblast::detail::Parameters>(shape), slices}};
}

inline GemmVariant in_registers(const clblast::detail::TileShape& shape, std::int64_t slices = 1) {
  return {&clblast::detail::kRegistersBackend,
          {0, std::bit_cast<clblast::detail::Parameters>(shape), slices}};
}

inline GemmVariant on_matrix_unit(const clblast::detail::MatrixUnitBackend& unit,
                                  const clblast::detail::MatrixUnitShape& shape,
                                  std::int64_t slices = 1) {
  return {&unit, {0, std::bit_cast<clblast::detail::Parameters>(shape), slices}};
}

inline GemmVariant streaming(const clblast::detail::StreamShape& shape, std::int64_t slices = 1) {
  return {&clblast::detail::kStreamingBackend,
          {0, std::bit_cast<clblast::detail::Parameters>(shape), slices}};
}

/// The same variant, but that many tiles are left whole, if the device adds slices in one launch.
inline GemmVariant leaving_whole(std::int64_t tiles, GemmVariant variant) {
  variant.candidate.whole_tiles = tiles;
  return variant;
}

inline GemmVariant packed(const clblast::detail::PanelShape& shape, std::int64_t slices = 1) {
  return {&clblast::detail::kPackedBackend,
          {0, std::bit_cast<clblast::detail::Parameters>(shape), slices}};
}

inline GemmVariant on_tensor_cores(const clblast::detail::nvidia::TensorShape& shape,
                                   std::int64_t slices = 1) {
  return {&clblast::detail::nvidia::kTensorCores, {0, parameters_of(shape), slices}};
}

/// Products take this variant, or fail.
clblast::Queue forcing(const clblast::Queue& queue, const GemmVariant& variant);

/// Products that can run on tensor cores take the shape with this index, modulo their number of
/// shapes, whatever it costs. They still choose their split of k.
clblast::Queue forcing_tensor_shape(const clblast::Queue& queue, std::size_t index);

/// The index that the queue forces, if it forces one.
std::optional<std::size_t> forced_tensor_shape(const clblast::Queue& queue);

}  // namespace test
