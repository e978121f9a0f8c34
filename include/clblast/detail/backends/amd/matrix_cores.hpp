#pragma once

#include <array>
#include <span>

#include <clblast/detail/backends/matrix_unit.hpp>
#include <clblast/kernels/amd/instructions.hpp>
#include <clblast/kernels/storage/integer_formats.hpp>

namespace clblast::inline v1::detail::amd {

// Every block is 16 x 16. With h = lane / 16, element e of a lane's fragments is here:
//
//                     k of A and B        column of C
//   RDNA3             e                   2 e + h       Both halves of a wave have all of A and B.
//   RDNA4             8 h + e             e + 8 h       The documents order k otherwise, but any
//   CDNA, 16 bits     4 h + e             e + 4 h       order serves that A and B share.
//   CDNA, float       h                   e + 4 h
//   CDNA, double      h                   4 e + h
inline constexpr LaneLayout kRdna3Lanes{32, 16, 16, 16, 16, 16, 16, 16, 2, 1};
inline constexpr LaneLayout kRdna4Lanes{32, 16, 16, 16, 16, 8, 16, 8, 1, 8};
inline constexpr LaneLayout kCdna16BitLanes{64, 16, 16, 16, 16, 4, 16, 4, 1, 4};
inline constexpr LaneLayout kCdnaFloatLanes{64, 16, 16, 4, 16, 1, 16, 1, 1, 4};
inline constexpr LaneLayout kCdnaDoubleLanes{64, 16, 16, 4, 16, 1, 16, 1, 4, 1};

// For int8, an element is four bytes. CDNA2 then has the layout of float.
inline constexpr LaneLayout kRdna3ByteLanes{32, 16, 16, 4, 16, 4, 16, 4, 2, 1};
inline constexpr LaneLayout kRdna4ByteLanes{32, 16, 16, 4, 16, 2, 16, 2, 1, 8};
inline constexpr LaneLayout kCdna3ByteLanes{64, 16, 16, 8, 16, 2, 16, 2, 1, 4};

// The largest shapes have 64 registers of sums in each lane, and 256 work-items.
inline constexpr auto kRdnaShapes = std::to_array<MatrixUnitShape>(
    {{32, 32, 32, 16, 16}, {64, 64, 32, 32, 32}, {128, 128, 32, 64, 32}});
inline constexpr auto kRdnaByteShapes = std::to_array<MatrixUnitShape>(
    {{32, 32, 16, 16, 16}, {64, 64, 16, 32, 32}, {128, 128, 16, 64, 32}});
inline constexpr auto kCdna16BitShapes = std::to_array<MatrixUnitShape>(
    {{32, 32, 32, 16, 16}, {64, 64, 32, 32, 32}, {128, 128, 32, 64, 64}});
inline constexpr auto kCdnaFloatShapes = std::to_array<MatrixUnitShape>(
    {{32, 32, 16, 16, 16}, {64, 64, 16, 32, 32}, {128, 128, 16, 64, 64}});
inline constexpr auto kCdnaDoubleShapes = std::to_array<MatrixUnitShape>(
    {{32, 32, 16, 16, 16}, {64, 64, 16, 32, 32}, {128, 64, 8, 64, 32}});

using kernels::Amd;

inline constexpr auto kRdna3 = std::to_array<MatrixInstruction>({
    {&kernels::kGemmWmma, Amd::kRdna3Half, formats::kHalf, kRdna3Lanes, 4, kRdnaShapes},
    {&kernels::kGemmWmma, Amd::kRdna3Bfloat, formats::kBFloat16, kRdna3Lanes, 4, kRdnaShapes},
    {&kernels::kGemmWmma, Amd::kRdna3Bytes, formats::kInt8x4, kRdna3ByteLanes, 2, kRdnaByteShapes},
});

inline constexpr auto kRdna4 = std::to_array<MatrixInstruction>({
    {&kernels::kGemmWmma, Amd::kRdna4Half, formats::kHalf, kRdna4Lanes, 8, kRdnaShapes},
    {&kernels::kGemmWmma, Amd::kRdna4Bfloat, formats::kBFloat16, kRdna4Lanes, 8, kRdnaShapes},
    {&kernels::kGemmWmma, Amd::kRdna4Bytes, formats::kInt8x4, kRdna4ByteLanes, 4, kRdnaByteShapes},
});

/// The first row is only CDNA2's, and the last only CDNA3's.
inline constexpr auto kCdna = std::to_array<MatrixInstruction>({
    {&kernels::kGemmMfma, Amd::kCdna2Bytes, formats::kInt8x4, kCdnaFloatLanes, 2, kCdnaFloatShapes},
    {&kernels::kGemmMfma, Amd::kCdnaHalf, formats::kHalf, kCdna16BitLanes, 8, kCdna16BitShapes},
    {&kernels::kGemmMfma, Amd::kCdnaBfloat, formats::kBFloat16, kCdna16BitLanes, 8,
     kCdna16BitShapes},
    {&kernels::kGemmMfma, Amd::kCdnaFloat, formats::kFloat, kCdnaFloatLanes, 2, kCdnaFloatShapes},
    {&kernels::kGemmMfma, Amd::kCdnaDouble, formats::kDouble, kCdnaDoubleLanes, 2,
     kCdnaDoubleShapes},
    {&kernels::kGemmMfma, Amd::kCdna3Bytes, formats::kInt8x4, kCdna3ByteLanes, 4, kCdnaFloatShapes},
});

/// Later chips have other instructions, or other layouts, so the ranges are closed.
constexpr std::span<const MatrixInstruction> instructions_of(const DeviceFacts& device) {
  const int gfx = device.gfx_version;
  if (gfx >= 0x1100 && gfx < 0x1160) return kRdna3;
  if (gfx >= 0x1200 && gfx < 0x1210) return kRdna4;
  if (gfx == 0x90a) return std::span(kCdna).first(kCdna.size() - 1);
  if (gfx >= 0x940 && gfx < 0x950) return std::span(kCdna).subspan(1);
  return {};
}

/// WMMA on RDNA3 and RDNA4, and MFMA on CDNA2 and CDNA3, under AMD's own driver.
inline constexpr MatrixUnitBackend kMatrixCores{instructions_of};

}  // namespace clblast::inline v1::detail::amd
