#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/matrix_unit/gemm_matrix_unit.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_ENUM(Intel, kHalf, kBfloat, kBytes);

/// The functions of cl_intel_subgroup_matrix_multiply_accumulate, each of which is one DPAS
/// instruction. The subgroup must be the device's smallest: with another, some drivers build the
/// kernel and leave the instruction out.
inline constexpr Piece kIntelInstructions{"intel_instructions", {&kIntelEnum, &kArithmetic}, R"cl(
#if INSTRUCTION == INTEL_HALF
#define MATRIX_MAD intel_sub_group_f16_f16_matrix_mad_k16
#elif INSTRUCTION == INTEL_BFLOAT
#define MATRIX_MAD intel_sub_group_bf16_bf16_matrix_mad_k16
#else
#define MATRIX_MAD intel_sub_group_i8_i8_matrix_mad_k32
#endif

#if SUBGROUP_SIZE == 8
typedef int8 b_operand;
#else
typedef short8 b_operand;
#endif
#if INTEGER
typedef int8 c_operand;
#else
typedef float8 c_operand;
#endif
typedef JOIN(REAL, 8) c_registers;

// Some drivers have the function, but do not declare it.
#ifndef cl_intel_subgroup_matrix_multiply_accumulate
c_operand __attribute__((overloadable)) MATRIX_MAD(b_operand, int8, c_operand);
#endif

#if !INTEGER
typedef int8 a_registers;
typedef b_operand b_registers;
#define MULTIPLY_BLOCKS(a, b, c) MATRIX_MAD(b, a, c)
#elif SUBGROUP_SIZE == 8
typedef int8 a_registers, b_registers;
#define MULTIPLY_BLOCKS(a, b, c) as_uint8(MATRIX_MAD(b, a, as_int8(c)))
#else
// A lane gives only two bytes of each column of B, which is half of an element. So one instruction
// takes the first halves of 16 elements, and another their second halves.
typedef int16 a_registers;
typedef int8 b_registers;
#define HALVES(a, part) as_int8((short16)(as_short16(a.lo).part, as_short16(a.hi).part))
#define MULTIPLY_HALVES(a, b, c, part) MATRIX_MAD(as_short16(b).part, HALVES(a, part), c)
#define MULTIPLY_BLOCKS(a, b, c) \
  as_uint8(MULTIPLY_HALVES(a, b, MULTIPLY_HALVES(a, b, as_int8(c), even), odd))
#endif
#define SUBGROUP_ATTRIBUTE __attribute__((intel_reqd_sub_group_size(SUBGROUP_SIZE)))
)cl"};

inline constexpr KernelOf<MatrixUnitArguments> kGemmDpas{
    {"gemm_dpas", {&kIntelInstructions, &kGemmMatrixUnitBody}, /*is_vendor_specific=*/true}};

}  // namespace clblast::inline v1::detail::kernels
