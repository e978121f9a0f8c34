#pragma once

#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/kernels/common/half_precision.hpp>

namespace clblast::inline v1::detail::kernels {

inline constexpr Piece kPlainInline{"plain_inline", {}, "#define INLINE static inline\n"};

/// What stands before the source of a CustomKernel. docs/expressions.md promises these names.
inline constexpr Piece kCustomPrologue{
    "custom_prologue", {&kPlainInline, &kBFloat16Conversions}, R"cl(
#undef INLINE
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef struct { long offset, size, stride; } vector_layout;
typedef struct { long offset, rows, cols, row_stride, col_stride; } matrix_layout;

#define VECTOR(type, x) global type* x##_data, vector_layout x
#define MATRIX(type, a) global type* a##_data, matrix_layout a
#define VECTOR_AT(x, i) x##_data[x.offset + (i) * x.stride]
#define MATRIX_AT(a, i, j) a##_data[a.offset + (i) * a.row_stride + (j) * a.col_stride]
)cl"};

/// After the source comes a function that calls the kernel with arguments of the types that the
/// launch has. Nothing calls that function: it is only there for the compiler to check.
inline constexpr Piece kStrictConversions{"the arguments of the launch", {}, R"cl(
#pragma clang diagnostic push
#pragma clang diagnostic error "-Wconversion"
#pragma clang diagnostic error "-Wdouble-promotion"
#pragma clang diagnostic error "-Wimplicit-function-declaration"
#pragma clang diagnostic error "-Wincompatible-pointer-types"
#pragma clang diagnostic ignored "-Wsign-conversion"
)cl"};

/// Before version 10, clang has no warning for an integer that becomes a real number. So a second
/// call has a pointer for each integer, which converts to an integer and never to a real number.
inline constexpr Piece kPointersAsIntegers{"an integer argument of the launch", {}, R"cl(
#ifdef __clang__
#pragma clang diagnostic ignored "-Wint-conversion"
#pragma clang diagnostic ignored "-Wint-to-pointer-cast"
)cl"};

}  // namespace clblast::inline v1::detail::kernels
