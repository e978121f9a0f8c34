#pragma once

// CLBlast's half-precision type, for C and C++.

#include <clblast/detail/compat/version.h>

#include <CL/cl_half.h>
#include <string.h>  // NOLINT(modernize-deprecated-headers): this is C too.

// NOLINTBEGIN(readability-identifier-naming,modernize-use-using): CLBlast's names, in C.

/// The bits of an IEEE 754 binary16 number: 1.0 is FloatToHalf(1), not 1.
typedef cl_half half;

/// Rounds to nearest, ties to even.
static inline half FloatToHalf(float value) { return cl_half_from_float(value, CL_HALF_RTE); }

static inline float HalfToFloat(half value) {
  if ((value & 0x7c00U) != 0x7c00U) return cl_half_to_float(value);
  // Under -ffinite-math-only, a compiler deletes any branch that it can see makes Inf or NaN.
  const cl_uint quiet = (value & 0x3ffU) != 0 ? 0x400000U : 0U;
  const volatile cl_uint unseen =
      (value & 0x8000U) << 16U | 0x7f800000U | quiet | (value & 0x3ffU) << 13U;
  const cl_uint bits = unseen;
  float result = 0;
  memcpy(&result, &bits, sizeof(result));
  return result;
}

// NOLINTEND(readability-identifier-naming,modernize-use-using)
