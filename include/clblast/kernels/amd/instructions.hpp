#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/matrix_unit/gemm_matrix_unit.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_ENUM(Amd, kRdna3Half, kRdna3Bfloat, kRdna4Half, kRdna4Bfloat, kCdnaHalf, kCdnaBfloat,
                    kCdnaFloat, kCdnaDouble, kRdna3Bytes, kRdna4Bytes, kCdna2Bytes, kCdna3Bytes);

/// The builtins of AMD's compiler: WMMA on RDNA, and MFMA on CDNA. They take bfloat16 as shorts.
inline constexpr Piece kAmdInstructions{"amd_instructions", {&kAmdEnum, &kArithmetic}, R"cl(
#define WMMA(name, a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_##name(b, a, c)
#define MFMA(name, a, b, c) __builtin_amdgcn_mfma_##name(b, a, c, 0, 0, 0)
#define BYTE_WMMA(name, a, b, c) \
  as_uint8(__builtin_amdgcn_wmma_i32_16x16x16_##name(true, b, true, a, as_int8(c), false))

#if INSTRUCTION == AMD_RDNA3_HALF
typedef half16 a_registers;
#define MULTIPLY_BLOCKS(a, b, c) WMMA(f16_w32, a, b, c)
#elif INSTRUCTION == AMD_RDNA3_BFLOAT
typedef short16 a_registers;
#define MULTIPLY_BLOCKS(a, b, c) WMMA(bf16_w32, a, b, c)
#elif INSTRUCTION == AMD_RDNA4_HALF
typedef half8 a_registers;
#define MULTIPLY_BLOCKS(a, b, c) WMMA(f16_w32_gfx12, a, b, c)
#elif INSTRUCTION == AMD_RDNA4_BFLOAT
typedef short8 a_registers;
#define MULTIPLY_BLOCKS(a, b, c) WMMA(bf16_w32_gfx12, a, b, c)
#elif INSTRUCTION == AMD_CDNA_HALF
typedef half4 a_registers;
#define MULTIPLY_BLOCKS(a, b, c) MFMA(f32_16x16x16f16, a, b, c)
#elif INSTRUCTION == AMD_CDNA_BFLOAT
typedef short4 a_registers;
#define MULTIPLY_BLOCKS(a, b, c) MFMA(f32_16x16x16bf16_1k, a, b, c)
#elif INSTRUCTION == AMD_CDNA_FLOAT
typedef float a_registers;
#define MULTIPLY_BLOCKS(a, b, c) MFMA(f32_16x16x4f32, a, b, c)
#elif INSTRUCTION == AMD_CDNA_DOUBLE
typedef double a_registers;
#define MULTIPLY_BLOCKS(a, b, c) MFMA(f64_16x16x4f64, a, b, c)
#elif INSTRUCTION == AMD_RDNA3_BYTES
typedef int4 a_registers;
#define MULTIPLY_BLOCKS(a, b, c) BYTE_WMMA(iu8_w32, a, b, c)
#elif INSTRUCTION == AMD_RDNA4_BYTES
typedef int2 a_registers;
#define MULTIPLY_BLOCKS(a, b, c) BYTE_WMMA(iu8_w32_gfx12, a, b, c)
#elif INSTRUCTION == AMD_CDNA2_BYTES
typedef int a_registers;
#define MULTIPLY_BLOCKS(a, b, c) as_uint4(MFMA(i32_16x16x16i8, a, b, as_int4(c)))
#elif INSTRUCTION == AMD_CDNA3_BYTES
typedef long a_registers;
#define MULTIPLY_BLOCKS(a, b, c) as_uint4(MFMA(i32_16x16x32_i8, a, b, as_int4(c)))
#endif

typedef a_registers b_registers;
#if SUBGROUP_SIZE == 32
typedef JOIN(REAL, 8) c_registers;
#else
typedef JOIN(REAL, 4) c_registers;
#endif
#define SUBGROUP_ATTRIBUTE
)cl"};

inline constexpr KernelOf<MatrixUnitArguments> kGemmWmma{
    {"gemm_wmma", {&kAmdInstructions, &kGemmMatrixUnitBody}, /*is_vendor_specific=*/true}};
inline constexpr KernelOf<MatrixUnitArguments> kGemmMfma{
    {"gemm_mfma", {&kAmdInstructions, &kGemmMatrixUnitBody}, /*is_vendor_specific=*/true}};

}  // namespace clblast::inline v1::detail::kernels
