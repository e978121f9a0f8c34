#pragma once

#include <clblast/detail/core/kernel_text.hpp>

namespace clblast::inline v1::detail::kernels {

/// What every kernel starts with. It needs the macro WIDE_INDEX, which `Arithmetic` has.
inline constexpr Piece kBasics{"basics", {}, R"cl(
#ifdef NO_FORCED_INLINING
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif
#ifdef REQUIRES_SIMD16
#define kernel __kernel __attribute__((intel_reqd_sub_group_size(16)))
#endif
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")

// GPU_UNROLL marks loops that only a GPU gains from unrolling. On a CPU that would cost seconds of
// compiling.
#if defined(__x86_64__) || defined(__aarch64__)
#define IS_CPU_TARGET 1
#define GPU_UNROLL NO_UNROLL
#else
#define IS_CPU_TARGET 0
#define GPU_UNROLL UNROLL
#endif

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

#if WIDE_INDEX
typedef long index_t;
#else
typedef int index_t;
#endif

// `given` is every kernel's last parameter. A large grid is launched in several parts, so kernels
// find their place in its first dimension through these macros.
#define GROUP_COUNT given.all_groups
#define GROUP_INDEX (given.earlier_groups + (long)get_group_id(0))
#define ITEM_INDEX (given.earlier_groups * (long)get_local_size(0) + (long)get_global_id(0))

// An idle launch only makes the driver load the kernel, which must return before it reads a buffer.
#define IS_IDLE (given.all_groups == 0)

// The same, for a kernel with barriers. PoCL miscompiles those if a return can skip them, unless
// the work-group is one work-item. Only the tests give such a kernel larger work-groups on a CPU,
// and never idle.
#ifdef DEVICE_IS_CPU
#define GROUP_IS_IDLE (GROUP_SIZE == 1 && IS_IDLE)
#else
#define GROUP_IS_IDLE IS_IDLE
#endif

// Dividing in 64 bits is several times slower.
INLINE long quotient_of(ulong a, ulong b) { return (a | b) >> 32 ? a / b : (uint)a / (uint)b; }

// A core's own prefetcher stops at the end of each page. OpenCL's prefetch() does nothing on PoCL.
INLINE void prefetch_ahead(global const void* address, long bytes) {
#if defined(__clang__) && IS_CPU_TARGET
  __builtin_prefetch((global const char*)address + bytes);
#endif
}

// A half-open range, which is empty if end <= first.
typedef struct { index_t first, end; } span;

INLINE span span_of(index_t first, index_t count) { return (span){first, first + count}; }
INLINE span intersect(span a, span b) { return (span){max(a.first, b.first), min(a.end, b.end)}; }
)cl"};

}  // namespace clblast::inline v1::detail::kernels
