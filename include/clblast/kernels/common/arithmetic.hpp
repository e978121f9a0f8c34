#pragma once

#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/basics.hpp>

namespace clblast::inline v1::detail::kernels {

CLBLAST_DETAIL_STRUCT(Arithmetic,
    Constant real_bytes;  // 4 or 8.
    Constant complex;     // Whether a scalar is a (real, imaginary) pair.
    Constant integer;     // Whether `real` is in fact an integer, as in products of int8.
    Constant wide_index;  // Whether sizes and positions within an operand need 64 bits.
);

constexpr Arithmetic arithmetic_in(Format accumulator, bool wide_index) {
  return {.real_bytes = real_bytes(accumulator),
          .complex = is_complex(accumulator),
          .integer = is_integer(accumulator),
          .wide_index = wide_index};
}

/// The types `real` and `scalar` that a kernel computes in, and their arithmetic.
inline constexpr Piece kArithmetic{"arithmetic", {&kBasics}, R"cl(
#if REAL_BYTES == 8
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#elif INTEGER
#define REAL uint  // It has the bits of an int, and may wrap around.
#else
#define REAL float
#endif
typedef REAL real;

// Products are written a * b + c, which contracts where the device has a fused instruction. fma()
// would be emulated where it has none, and mad() may be inexact.
#if COMPLEX
typedef JOIN(REAL, 2) scalar;

INLINE scalar from_real(real x) { return (scalar)(x, 0); }
INLINE bool is_zero(scalar x) { return x.x == 0 && x.y == 0; }
INLINE scalar conjugate_if(bool wanted, scalar x) { return wanted ? (scalar)(x.x, -x.y) : x; }

INLINE scalar multiply_add(scalar a, scalar b, scalar sum) {
  sum.x += a.x * b.x;
  sum.y += a.y * b.x;
  sum.x -= a.y * b.y;
  sum.y += a.x * b.y;
  return sum;
}

// A real factor scales each part alone, so that 1 * (Inf + 0i) does not become NaN.
INLINE scalar scale(scalar factor, scalar x) {
  return factor.y == 0 ? factor.x * x : factor.x * x + factor.y * (scalar)(-x.y, x.x);
}
#else
typedef real scalar;

INLINE scalar from_real(real x) { return x; }
INLINE bool is_zero(scalar x) { return x == 0; }
INLINE scalar conjugate_if(bool wanted, scalar x) { return x; }
INLINE scalar scale(scalar factor, scalar x) { return factor * x; }
#if !INTEGER  // The code of the factors' format defines it there.
INLINE scalar multiply_add(scalar a, scalar b, scalar sum) { return a * b + sum; }
#endif
#endif
)cl"};

}  // namespace clblast::inline v1::detail::kernels
