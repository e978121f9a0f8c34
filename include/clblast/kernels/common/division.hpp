#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/arithmetic.hpp>

namespace clblast::inline v1::detail::kernels {

/// a / b, with no overflow or underflow on the way to a quotient that is representable.
inline constexpr Piece kDivision{"division", {&kArithmetic}, R"cl(
// The power of two in the larger part; 0 for zero, Inf and NaN.
INLINE int exponent_of(scalar x) {
#if COMPLEX
  const real largest = fmax(fabs(x.x), fabs(x.y));
#else
  const real largest = fabs(x);
#endif
  return largest > 0 && isfinite(largest) ? ilogb(largest) : 0;
}

// x 2^exponent. Oclgrind gets the ldexp of a vector and one exponent wrong.
INLINE scalar shifted(scalar x, int exponent) {
#if COMPLEX
  return ldexp(x, (int2)exponent);
#else
  return ldexp(x, exponent);
#endif
}

#if COMPLEX
// Both are scaled to about 1 by powers of two, which is exact.
INLINE scalar divide(scalar a, scalar b) {
  if (b.y == 0) return a / b.x;
  if (isinf(b.x) || isinf(b.y)) return a * (real)0;
  const int a_exponent = exponent_of(a), b_exponent = exponent_of(b);
  a = shifted(a, -a_exponent);
  b = shifted(b, -b_exponent);
  const scalar quotient = multiply_add(a, conjugate_if(true, b), 0) / (b.x * b.x + b.y * b.y);
  return shifted(quotient, a_exponent - b_exponent);
}
#else
INLINE scalar divide(scalar a, scalar b) { return a / b; }
#endif
)cl"};

/// Division by way of a reciprocal that was found ahead of time, for a chain of substitutions.
inline constexpr Piece kQuickDivision{"quick_division", {&kDivision}, R"cl(
#if COMPLEX
INLINE bool is_finite(scalar x) { return isfinite(x.x) && isfinite(x.y); }
INLINE real size_of_parts(scalar x) { return fabs(x.x) + fabs(x.y); }
#else
INLINE bool is_finite(scalar x) { return isfinite(x); }
INLINE real size_of_parts(scalar x) { return fabs(x); }
#endif

#if REAL_BYTES == 8
#define SAFE_SIZE 0x1p960
#else
#define SAFE_SIZE 0x1p96f
#endif

// NaN where the reciprocal could be subnormal, or b is 0 or not finite.
INLINE scalar reciprocal_or_nan(scalar b) {
  const bool is_safe = size_of_parts(b) >= 1 / SAFE_SIZE && size_of_parts(b) <= SAFE_SIZE;
  return is_safe ? divide(from_real(1), b) : (scalar)NAN;
}

// a / b, or else not finite. The second step corrects the rounding of the first.
INLINE scalar divide_quickly(scalar a, scalar b, scalar reciprocal) {
  const scalar estimate = multiply_add(a, reciprocal, 0);
  return multiply_add(multiply_add(-b, estimate, a), reciprocal, estimate);
}
)cl"};

}  // namespace clblast::inline v1::detail::kernels
