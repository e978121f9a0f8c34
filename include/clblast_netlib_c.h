#pragma once

// CLBlast's CBLAS, on host pointers, in C99. Link with libclblast_netlib, or with the stand-in
// libclblast. It takes the place of <cblas.h>, so a file includes only one of the two.

#include <clblast/detail/compat/c_options.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(readability-identifier-naming,modernize-*): CBLAS's names, in C.

typedef CLBlastLayout CBLAS_ORDER;
typedef CLBlastTranspose CBLAS_TRANSPOSE;
typedef CLBlastTriangle CBLAS_UPLO;
typedef CLBlastDiagonal CBLAS_DIAG;
typedef CLBlastSide CBLAS_SIDE;

#define CblasRowMajor CLBlastLayoutRowMajor
#define CblasColMajor CLBlastLayoutColMajor
#define CblasNoTrans CLBlastTransposeNo
#define CblasTrans CLBlastTransposeYes
#define CblasConjTrans CLBlastTransposeConjugate
#define CblasUpper CLBlastTriangleUpper
#define CblasLower CLBlastTriangleLower
#define CblasNonUnit CLBlastDiagonalNonUnit
#define CblasUnit CLBlastDiagonalUnit
#define CblasLeft CLBlastSideLeft
#define CblasRight CLBlastSideRight

// The routines are listed in <clblast/detail/compat/cblas_routines.h>.

#define CBLAS_NAME(routine) cblas_s##routine
#define CBLAS_NORM_NAME(routine) cblas_s##routine
#define CBLAS_SEARCH_NAME(routine) cblas_is##routine
#define CBLAS_REAL float
#include <clblast/detail/compat/cblas_routines.h>

#define CBLAS_NAME(routine) cblas_d##routine
#define CBLAS_NORM_NAME(routine) cblas_d##routine
#define CBLAS_SEARCH_NAME(routine) cblas_id##routine
#define CBLAS_REAL double
#include <clblast/detail/compat/cblas_routines.h>

#define CBLAS_NAME(routine) cblas_c##routine
#define CBLAS_NORM_NAME(routine) cblas_sc##routine
#define CBLAS_SEARCH_NAME(routine) cblas_ic##routine
#define CBLAS_REAL float
#define CBLAS_IS_COMPLEX
#include <clblast/detail/compat/cblas_routines.h>

#define CBLAS_NAME(routine) cblas_z##routine
#define CBLAS_NORM_NAME(routine) cblas_dz##routine
#define CBLAS_SEARCH_NAME(routine) cblas_iz##routine
#define CBLAS_REAL double
#define CBLAS_IS_COMPLEX
#include <clblast/detail/compat/cblas_routines.h>

// NOLINTEND(readability-identifier-naming,modernize-*)

#ifdef __cplusplus
}
#endif
