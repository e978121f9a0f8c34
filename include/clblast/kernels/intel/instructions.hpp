#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/matrix_unit/gemm_matrix_unit.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_ENUM(Intel, kHalf, kBfloat);

/// The functions of cl_intel_subgroup_matrix_multiply_accumulate, each of which is one DPAS
/// instruction. The subgroup must be the device's smallest: with another, some drivers build the
/// kernel and leave the instruction out.
inline constexpr Piece kIntelInstructions{"intel_instructions", {&kIntelEnum}, R"cl(
#if INSTRUCTION == INTEL_HALF
#define MATRIX_MAD intel_sub_group_f16_f16_matrix_mad_k16
#else
#define MATRIX_MAD intel_sub_group_bf16_bf16_matrix_mad_k16
#endif

typedef int8 a_registers;
#if SUBGROUP_SIZE == 8
typedef int8 b_registers;
#else
typedef short8 b_registers;
#endif
typedef float8 c_registers;

// Some drivers have the function, but do not declare it.
#ifndef cl_intel_subgroup_matrix_multiply_accumulate
c_registers __attribute__((overloadable)) MATRIX_MAD(b_registers, a_registers, c_registers);
#endif

#define MULTIPLY_BLOCKS(a, b, c) MATRIX_MAD(b, a, c)
#define SUBGROUP_ATTRIBUTE __attribute__((intel_reqd_sub_group_size(SUBGROUP_SIZE)))
)cl"};

inline constexpr KernelOf<MatrixUnitArguments> kGemmDpas{
    {"gemm_dpas", {&kIntelInstructions, &kGemmMatrixUnitBody}, /*is_vendor_specific=*/true}};

}  // namespace clblast::inline v1::detail::kernels
