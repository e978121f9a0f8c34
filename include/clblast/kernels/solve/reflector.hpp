#pragma once

#include <clblast/kernels/solve/solver_operands.hpp>

namespace clblast::inline v1::detail::kernels {

/// The Householder reflection H = I - tau v v^H, with v = (1, x / (alpha - beta)), for which
/// H^H (alpha, x) = (beta, 0) and beta is real. It is that of LAPACK's larfg.
///
/// Sums over x are taken of x 2^-exponent, where that is about the exponent of its largest element.
/// So they neither overflow nor underflow, and the scaling rounds nothing.
inline constexpr Piece kReflector{"reflector", {&kSolverOperands}, R"cl(
#define EXPONENT_BIAS (REAL_BYTES == 8 ? 1023 : 127)
#define NO_EXPONENT (-10000)  // That of zero.

// It is clamped, so that 2^exponent and its reciprocal are normal numbers.
INLINE int scaling_exponent(scalar x) {
  const real size = size_of_parts(x);
#if REAL_BYTES == 8
  const int stored = as_ulong(size) >> 52 & 2047;
#else
  const int stored = as_uint(size) >> 23 & 255;
#endif
  if (size == 0) return NO_EXPONENT;
  return clamp(stored - EXPONENT_BIAS, 1 - EXPONENT_BIAS, EXPONENT_BIAS - 1);
}

// 0 if it would be subnormal.
INLINE real power_of_two(int exponent) {
  const int stored = clamp(exponent + EXPONENT_BIAS, 0, 2 * EXPONENT_BIAS);
#if REAL_BYTES == 8
  return as_double((long)stored << 52);
#else
  return as_float(stored << 23);
#endif
}

// An element of v is that of x, times `to_scaled`, and then times `to_v`.
typedef struct { scalar beta, tau, to_v; real to_scaled; } reflector;

// `squares` is the squared norm of x 2^-exponent.
INLINE reflector reflector_of(scalar alpha, real squares, int exponent) {
  if (exponent == NO_EXPONENT && is_zero(alpha - from_real(real_part(alpha))))
    return (reflector){alpha, (scalar)0, (scalar)0, 0};
  const int common = max(exponent, scaling_exponent(alpha));
  const real shrink = power_of_two(exponent - common);
  const scalar scaled = alpha * power_of_two(-common);
  const real beta =
      -copysign(sqrt(squared_size(scaled) + squares * shrink * shrink), real_part(alpha));
  const scalar gap = scaled - from_real(beta);
  return (reflector){from_real(beta * power_of_two(common)), -gap / beta,
                     conjugate(gap) * (shrink / squared_size(gap)), power_of_two(-exponent)};
}

INLINE scalar element_of_v(reflector h, scalar x) { return times(x * h.to_scaled, h.to_v); }
)cl"};

}  // namespace clblast::inline v1::detail::kernels
