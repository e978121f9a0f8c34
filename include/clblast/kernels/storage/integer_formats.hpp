#pragma once

#include <clblast/kernels/common/formats.hpp>
#include <clblast/kernels/nvidia/intrinsics.hpp>

// Exact products of int8. Four bytes that are neighbours along k make one element, and the product
// of two such elements is their dot product. Every product kernel can then take them, with sums in
// int32, and each multiply-add is one dot-product instruction where the chip has that.

namespace clblast::inline v1::detail::kernels {

/// A kernel allows the instructions with its constant USES_BYTE_DOTS.
inline constexpr Piece kByteDots{"byte_dots", {&kOperandNames, &kNvidiaIntrinsics}, R"cl(
#ifndef USES_BYTE_DOTS
#define USES_BYTE_DOTS 0
#endif

#if INTEGER
// A compiler that claims AMD's extensions as well as Arm's, as Oclgrind's does, has neither.
#if defined(cl_arm_integer_dot_product_accumulate_int8) && !defined(cl_amd_media_ops)
#define HAS_ARM_DOT
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_accumulate_int8 : enable
#endif
#if defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__)
#define HAS_AMD_DOT
#elif defined(__gfx1030__) || defined(__gfx1031__) || defined(__gfx1032__)
#define HAS_AMD_DOT
#endif

INLINE uint multiply_add(uint a, uint b, uint sum) {
#if USES_BYTE_DOTS && HAS_NVIDIA_INTRINSICS
  return nvidia_byte_dot(a, b, sum);
#elif USES_BYTE_DOTS && (defined(__GFX11__) || defined(__GFX12__))
  return __builtin_amdgcn_sudot4(true, a, true, b, sum, false);
#elif USES_BYTE_DOTS && defined(HAS_AMD_DOT)
  return __builtin_amdgcn_sdot4(a, b, sum, false);
#elif USES_BYTE_DOTS && defined(HAS_ARM_DOT)
  return arm_dot_acc(as_char4(a), as_char4(b), as_int(sum));
#elif USES_BYTE_DOTS && defined(__opencl_c_integer_dot_product_input_4x8bit_packed)
  return dot_4x8packed_ss_int(a, b) + sum;
#else
  const char4 x = as_char4(a), y = as_char4(b);
  return x.s0 * y.s0 + x.s1 * y.s1 + x.s2 * y.s2 + x.s3 * y.s3 + sum;
#endif
}

// The same for each lane of a CPU's vector register.
#ifdef LANES
INLINE lanes add_products(lanes a, lanes b, lanes sum) {
#if USES_BYTE_DOTS && (LANES == 8 ? defined(__AVX2__) : LANES == 16 && defined(__AVX512BW__))
  // pmaddwd adds two products of 16 bits, so it takes the odd bytes and the even ones in turn.
  typedef short pairs __attribute__((ext_vector_type(2 * LANES)));
#define PAIRS(x, shift) (__builtin_astype(x << shift, pairs) >> 8)
#define PMADDWD(shift) JOIN(as_uint, LANES)(PMADDWD_FOR(LANES)(PAIRS(a, shift), PAIRS(b, shift)))
#define PMADDWD_FOR(lanes) JOIN(PMADDWD_, lanes)
#define PMADDWD_8 __builtin_ia32_pmaddwd256
#define PMADDWD_16 __builtin_ia32_pmaddwd512
  return sum + PMADDWD(0) + PMADDWD(8);
#elif USES_BYTE_DOTS && defined(__ARM_FEATURE_DOTPROD) && LANES == 4
  uint4 sdot(uint4, char16, char16) __asm__("llvm.aarch64.neon.sdot.v4i32.v16i8");
  return sdot(sum, as_char16(a), as_char16(b));
#else
#define BYTES(x, shift) (JOIN(as_int, LANES)(x << shift) >> 24)
  UNROLL for (int shift = 0; shift < 32; shift += 8) {
    sum += JOIN(as_uint, LANES)(BYTES(a, shift) * BYTES(b, shift));
  }
  return sum;
#endif
}
#endif
#endif
)cl"};

inline constexpr Piece kByteQuadCode{"int8x4_format", {&kByteDots}, kNativeCode.text};

}  // namespace clblast::inline v1::detail::kernels

namespace clblast::inline v1::detail::formats {

inline constexpr FormatRow kInt32{.name = "int32",
                                  .bits = 32,
                                  .loaded_type = "uint",
                                  .code = &kernels::kNativeCode,
                                  .is_integer = true};
inline constexpr FormatRow kInt8x4{.name = "int8x4",
                                   .bits = 32,
                                   .accumulator = &kInt32,
                                   .loaded_type = "uint",
                                   .code = &kernels::kByteQuadCode};

}  // namespace clblast::inline v1::detail::formats
