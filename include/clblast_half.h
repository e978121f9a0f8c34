#pragma once

// CLBlast's half-precision type, for C and C++.

#include <clblast/detail/compat/version.h>

#include <CL/cl_half.h>

// NOLINTBEGIN(readability-identifier-naming,modernize-use-using): CLBlast's names, in C.

/// The bits of an IEEE 754 binary16 number: 1.0 is FloatToHalf(1), not 1.
typedef cl_half half;

/// Rounds to nearest, ties to even.
static inline half FloatToHalf(float value) { return cl_half_from_float(value, CL_HALF_RTE); }

static inline float HalfToFloat(half value) { return cl_half_to_float(value); }

// NOLINTEND(readability-identifier-naming,modernize-use-using)
