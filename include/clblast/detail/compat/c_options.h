#pragma once

// The options that <clblast_c.h> and <clblast_netlib_c.h> share.

// NOLINTBEGIN(readability-identifier-naming,modernize-*): CLBlast's names, in C.

typedef enum CLBlastLayout_ {
  CLBlastLayoutRowMajor = 101,
  CLBlastLayoutColMajor = 102
} CLBlastLayout;
typedef enum CLBlastTranspose_ {
  CLBlastTransposeNo = 111,
  CLBlastTransposeYes = 112,
  CLBlastTransposeConjugate = 113
} CLBlastTranspose;
typedef enum CLBlastTriangle_ {
  CLBlastTriangleUpper = 121,
  CLBlastTriangleLower = 122
} CLBlastTriangle;
typedef enum CLBlastDiagonal_ {
  CLBlastDiagonalNonUnit = 131,
  CLBlastDiagonalUnit = 132
} CLBlastDiagonal;
typedef enum CLBlastSide_ { CLBlastSideLeft = 141, CLBlastSideRight = 142 } CLBlastSide;
typedef enum CLBlastKernelMode_ {
  CLBlastKernelModeCrossCorrelation = 151,
  CLBlastKernelModeConvolution = 152
} CLBlastKernelMode;

// NOLINTEND(readability-identifier-naming,modernize-*)
