#pragma once

#include <array>
#include <span>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/target.hpp>

namespace clblast::inline v1::detail {

// Shapes for tensor cores, from large to small. Each one is a program to compile, so a shape is
// here only if some kind of problem runs clearly faster on it.

// wgmma_shape(lines, cols, stages, outboxes, terms), and for mma.sync
// {lines, cols, depth_bytes, warp_lines, warp_cols, stages, terms, warps_deep}.

inline constexpr TensorShape kSmallestWgmmaShape = wgmma_shape(64, 64, 6, 1);

inline constexpr std::array<TensorShape, 9> kShapesOf16Bits{{
    wgmma_shape(256, 128, 4, 2),
    wgmma_shape(128, 128, 6, 2),
    wgmma_shape(64, 128, 8, 1),
    kSmallestWgmmaShape,
    {256, 128, 128, 64, 64, 3},
    {128, 64, 128, 64, 32, 3},
    {32, 16, 512, 16, 16, 4, 1, 4},
    {16, 32, 512, 16, 16, 4, 1, 4},
    {16, 16, 64, 16, 16, 2},
}};

inline constexpr std::array<TensorShape, 4> kShapesOfTf32{{
    wgmma_shape(256, 128, 4, 0),
    wgmma_shape(128, 128, 6, 0),
    {128, 128, 128, 64, 64, 3},
    {64, 64, 128, 32, 32, 4},
}};

inline constexpr std::array<TensorShape, 2> kShapesOfSplitFloats{{
    wgmma_shape(128, 128, 2, 0, 3),
    {128, 64, 64, 32, 32, 3, 3},
}};

inline constexpr std::array<TensorShape, 6> kShapesOfDoubles{{
    {128, 128, 256, 64, 32, 3},
    {128, 64, 128, 64, 32, 3},
    {64, 64, 128, 32, 32, 3},
    {64, 32, 128, 32, 16, 4},
    {64, 16, 256, 16, 16, 4},
    {16, 64, 256, 16, 16, 4},
}};

/// The other chips' tensor cores are several times slower, and in double no faster than the few
/// plain units.
constexpr bool has_full_tensor_cores(const DeviceFacts& device) {
  return device.compute_capability == 80 || device.compute_capability == 90 ||
         device.compute_capability == 100;
}

/// What a kernel may declare, which is more than the driver reports.
constexpr Index tensor_local_bytes(const DeviceFacts& device) {
  const int capability = device.compute_capability;
  if (capability == 90 || capability == 100) return 227 << 10;
  return capability == 80 || capability == 87 ? 163 << 10 : 99 << 10;
}

/// None if the type stays off tensor cores.
constexpr std::span<const TensorShape> tensor_shapes(ElementType input, Math math) {
  if (is_16_bit(input)) return kShapesOf16Bits;
  if (needs_fp64(input)) return kShapesOfDoubles;
  if (math == Math::kTf32) return kShapesOfTf32;
  if (math == Math::kSplit && !is_complex(input)) return kShapesOfSplitFloats;
  return {};
}

/// Why no product of this type runs on tensor cores; null if some may.
constexpr const char* reason_against_tensor_cores(ElementType input, const Target& target) {
  if (target.device.compute_capability < 80)
    return "tensor cores need an NVIDIA GPU of compute capability 8.0 or later";
  if (target.vendor_kernels == VendorKernels::kNone) return "vendor kernels are off";
  if (needs_fp64(input) && !has_full_tensor_cores(target.device))
    return "this chip has no fast tensor cores for double";
  if (tensor_shapes(input, target.math).empty())
    return "the queue's Math does not allow tensor cores for this type";
  return nullptr;
}

}  // namespace clblast::inline v1::detail
