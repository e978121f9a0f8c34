#pragma once

#include <clblast/kernels/common/basics.hpp>

namespace clblast::inline v1::detail::kernels {

/// Single instructions that OpenCL C has no name for, and that portable kernels use where
/// HAS_NVIDIA_INTRINSICS is 1. Each caller has another way for other compilers.
inline constexpr Piece kNvidiaIntrinsics{"nvidia_intrinsics", {&kBasics}, R"cl(
#ifdef __NV_CL_C_VERSION
#define HAS_NVIDIA_INTRINSICS 1

// sum + the dot product of four signed bytes with four others.
INLINE uint nvidia_byte_dot(uint a, uint b, uint sum) {
  __asm__("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
  return sum;
}

// Loads 16 bytes that the kernel does not write, and marks their line as the first to be evicted.
INLINE uint4 nvidia_streaming_load(global const void* from) {
  uint4 bits;
  __asm__("ld.global.cs.nc.v4.u32 {%0, %1, %2, %3}, [%4];"
          : "=r"(bits.x), "=r"(bits.y), "=r"(bits.z), "=r"(bits.w) : "l"(from));
  return bits;
}

// An atomic increment that wraps from `last` to 0, and gives the earlier value. It has acquire and
// release semantics for the whole device.
INLINE uint nvidia_ordered_increment(global uint* counter, uint last) {
  uint earlier;
  __asm__ volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;"
                   : "=r"(earlier) : "l"(counter), "r"(last) : "memory");
  return earlier;
}
#else
#define HAS_NVIDIA_INTRINSICS 0
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
