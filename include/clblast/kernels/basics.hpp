#pragma once

namespace clblast {
inline namespace v1 {
namespace detail::kernels {

/// What every kernel starts with.
///
/// WIDE_INDEX   whether sizes and positions within an operand need 64 bits
inline constexpr const char* kBasics = R"cl(
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")

// For what only a GPU gains from: on a CPU, unrolling it would cost seconds of compiling.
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

// Empty if end <= first.
typedef struct { index_t first, end; } span;

INLINE span span_of(index_t first, index_t count) { return (span){first, first + count}; }
INLINE span intersect(span a, span b) { return (span){max(a.first, b.first), min(a.end, b.end)}; }
)cl";

}  // namespace detail::kernels
}  // namespace v1
}  // namespace clblast
