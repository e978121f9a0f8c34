#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/division.hpp>
#include <clblast/kernels/common/operands.hpp>

namespace clblast::inline v1::detail::kernels {

// Each of these kernels is a single work-item.

CLBLAST_DETAIL_STRUCT(RotgArguments,
    Arithmetic arithmetic;
    Constant a_conjugated, b_conjugated, s_conjugated;
    Global<"scalar*", Long> a, b, s;
    Global<"real*", Long> c;
);

CLBLAST_DETAIL_STRUCT(RotmgArguments,
    Arithmetic arithmetic;
    Global<"real*", Long> d1, d2, x1;
    Global<"const real*", Long> y1;
    Global<"real*", VectorPlace> h;
);

/// The rotation that takes (a, b) to (r, 0), with the signs of reference BLAS. a becomes r, and a
/// real b becomes the number z from which c and s can be rebuilt.
inline constexpr Piece kRotgBody{"rotg", {&kDivision}, R"cl(
INLINE real square(scalar x) { return dot(x, x); }

kernel void rotg(PARAMETERS) {
  if (IS_IDLE) return;
  const scalar a = conjugate_if(A_CONJUGATED, a_buffer[given.a]);
  const scalar b = conjugate_if(B_CONJUGATED, b_buffer[given.b]);

  // Scaled by a power of two so that the larger is about 1, and no square overflows.
  const int exponent = is_zero(a) ? exponent_of(b) : max(exponent_of(a), exponent_of(b));
  const scalar scaled_a = shifted(a, -exponent), scaled_b = shifted(b, -exponent);
  const real norm = sqrt(square(scaled_a) + square(scaled_b));

#if COMPLEX
  // r has the phase of a.
  const scalar unit_a = shifted(a, -exponent_of(a));
  const scalar phase = is_zero(a) ? from_real(1) : unit_a / sqrt(square(unit_a));
  const real cosine = ldexp(sqrt(square(unit_a)) / norm, exponent_of(a) - exponent);
#else
  // r has the sign of the larger.
  const bool a_is_larger = fabs(a) > fabs(b);
  const real phase = copysign((real)1, a_is_larger ? a : b);
  const real cosine = phase * scaled_a / norm;
#endif
  const bool is_identity = is_zero(b);
  const real c = is_identity ? 1 : cosine;
  const scalar s = is_identity ? from_real(0) : scale(phase, conjugate_if(true, scaled_b)) / norm;
  const scalar r = is_identity ? a : shifted(phase * norm, exponent);

  a_buffer[given.a] = conjugate_if(A_CONJUGATED, r);
  c_buffer[given.c] = c;
  s_buffer[given.s] = conjugate_if(S_CONJUGATED, s);
#if !COMPLEX
  b_buffer[given.b] = is_identity || a_is_larger ? s : c != 0 ? 1 / c : 1;
#endif
}
)cl"};

/// The modified rotation H that zeroes the second element of (sqrt(d1) x1, sqrt(d2) y1).
inline constexpr Piece kRotmgBody{"rotmg", {&kArithmetic}, R"cl(
#define RESCALE 4096  // d1 and d2 are kept within a factor of its square from 1.

// Moves a factor from the weight d into a row of H, and into x. Returns whether it did.
INLINE bool rescale(real* d, real* x, real* first, real* second) {
  const real limit = RESCALE * RESCALE;
  bool changed = false;
  while (*d != 0 && isfinite(*d) && (fabs(*d) <= 1 / limit || fabs(*d) >= limit)) {
    const real factor = fabs(*d) < 1 ? (real)1 / RESCALE : RESCALE;
    *d /= factor * factor;
    *x *= factor;
    *first *= factor;
    *second *= factor;
    changed = true;
  }
  return changed;
}

kernel void rotmg(PARAMETERS) {
  if (IS_IDLE) return;
  global real* h = h_buffer + given.h.offset;
  real d1 = d1_buffer[given.d1], d2 = d2_buffer[given.d2], x1 = x1_buffer[given.x1];
  const real y1 = y1_buffer[given.y1];
  const real p1 = d1 * x1, p2 = d2 * y1, q1 = p1 * x1, q2 = p2 * y1;
  if (!(d1 < 0) && p2 == 0) {
    h[0] = -2;
    return;
  }

  // H is [1 h12; h21 1] where the first element dominates, else [h11 1; -1 h22].
  const bool first_dominates = fabs(q1) > fabs(q2);
  real flag = first_dominates ? 0 : 1;
  real h11 = first_dominates ? 1 : p1 / p2, h12 = first_dominates ? p2 / p1 : 1;
  real h21 = first_dominates ? -y1 / x1 : -1, h22 = first_dominates ? 1 : x1 / y1;
  const real determinant = h11 * h22 - h12 * h21;
  if (d1 < 0 || (first_dominates ? !(determinant > 0) : q2 < 0)) {
    flag = -1;  // There is no such rotation.
    d1 = d2 = x1 = h11 = h12 = h21 = h22 = 0;
  } else {
    const real other = first_dominates ? d2 : d1;
    d1 = (first_dominates ? d1 : d2) / determinant;
    d2 = other / determinant;
    x1 = (first_dominates ? x1 : y1) * determinant;
    real zeroed = 0;
    if (rescale(&d1, &x1, &h11, &h12)) flag = -1;
    if (rescale(&d2, &zeroed, &h21, &h22)) flag = -1;
  }

  d1_buffer[given.d1] = d1;
  d2_buffer[given.d2] = d2;
  x1_buffer[given.x1] = x1;
  h[0] = flag;
  if (flag != 0) h[given.h.stride] = h11;
  if (flag != 1) h[2 * given.h.stride] = h21;
  if (flag != 1) h[3 * given.h.stride] = h12;
  if (flag != 0) h[4 * given.h.stride] = h22;
}
)cl"};

inline constexpr KernelOf<RotgArguments> kRotg{{"rotg", {&kRotgBody}}};
inline constexpr KernelOf<RotmgArguments> kRotmg{{"rotmg", {&kRotmgBody}}};

}  // namespace clblast::inline v1::detail::kernels
