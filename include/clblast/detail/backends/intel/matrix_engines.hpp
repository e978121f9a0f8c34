#pragma once

#include <array>
#include <span>

#include <clblast/detail/backends/matrix_unit.hpp>
#include <clblast/kernels/intel/instructions.hpp>
#include <clblast/kernels/storage/integer_formats.hpp>

namespace clblast::inline v1::detail::intel {

// For a subgroup of S lanes, a block of C is S x 8, and k is 16 long. Lane l has row l of A and of
// C. Of each column of B it has k = l if S is 16, and k = 2 l and 2 l + 1 if S is 8.
inline constexpr LaneLayout kEightLanes{8, 8, 8, 16, 8, 16, 1, 2, 1, 0};
inline constexpr LaneLayout kSixteenLanes{16, 16, 8, 16, 16, 16, 1, 1, 1, 0};

// For int8, an element is four bytes, and k is S of them.
inline constexpr LaneLayout kEightByteLanes{8, 8, 8, 8, 8, 8, 1, 1, 1, 0};

// A lane has 128 registers with either size of subgroup. The compiler spills if it has more than 32
// of sums, or the fragments of more than one block of k.
inline constexpr auto kShapesForEight = std::to_array<MatrixUnitShape>(
    {{32, 32, 16, 8, 8}, {64, 64, 16, 16, 16}, {128, 64, 16, 16, 16}});
inline constexpr auto kShapesForSixteen = std::to_array<MatrixUnitShape>(
    {{32, 32, 16, 16, 8}, {64, 64, 16, 32, 16}, {128, 64, 16, 32, 16}});

inline constexpr auto kByteShapesForEight =
    std::to_array<MatrixUnitShape>({{32, 32, 8, 8, 8}, {64, 64, 8, 16, 16}, {128, 64, 8, 16, 16}});
inline constexpr auto kByteShapesForSixteen =
    std::to_array<MatrixUnitShape>({{32, 32, 16, 16, 8}, {64, 64, 16, 16, 16}});

using kernels::Intel;

inline constexpr auto kInstructions = std::to_array<MatrixInstruction>({
    {&kernels::kGemmDpas, Intel::kHalf, formats::kHalf, kEightLanes, 8, kShapesForEight},
    {&kernels::kGemmDpas, Intel::kBfloat, formats::kBFloat16, kEightLanes, 8, kShapesForEight},
    {&kernels::kGemmDpas, Intel::kHalf, formats::kHalf, kSixteenLanes, 16, kShapesForSixteen},
    {&kernels::kGemmDpas, Intel::kBfloat, formats::kBFloat16, kSixteenLanes, 16, kShapesForSixteen},
    {&kernels::kGemmDpas, Intel::kBytes, formats::kInt8x4, kEightByteLanes, 4, kByteShapesForEight},
    {&kernels::kGemmDpas, Intel::kBytes, formats::kInt8x4, kSixteenLanes, 8, kByteShapesForSixteen},
});

constexpr std::span<const MatrixInstruction> instructions_of(const DeviceFacts& device) {
  if (!device.has_dpas) return {};
  return kInstructions;
}

/// The XMX engines of Intel's GPUs, where the driver has the extension for them.
inline constexpr MatrixUnitBackend kMatrixEngines{instructions_of};

}  // namespace clblast::inline v1::detail::intel
