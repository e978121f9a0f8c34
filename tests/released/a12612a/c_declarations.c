// This file names every type, value and function of <clblast_c.h>. It compiles only while they keep
// their values and parameters, and links only while the library defines the functions.

#include <clblast_c.h>

#pragma GCC diagnostic error "-Wincompatible-pointer-types"

#if CLBLAST_VERSION_MAJOR * 10000 + CLBLAST_VERSION_MINOR * 100 + CLBLAST_VERSION_PATCH < 10700
#error "The version is below 1.7.0."
#endif

// NOLINTBEGIN(readability-identifier-naming): these names are made from CLBlast's.

#define VALUE(name, value) typedef char has_value_##name[(name) == (value) ? 1 : -1];
#define FUNCTION(name, ...) CLBlastStatusCode (*address_of_##name)(__VA_ARGS__) = name;

// These are the runs of parameters that many functions share.
#define ARRAY cl_mem, size_t
#define STRIDED cl_mem, size_t, size_t
#define QUEUE cl_command_queue*, cl_event*
#define TRIANGULAR CLBlastTriangle, CLBlastTranspose, CLBlastDiagonal
#define PRODUCT CLBlastLayout, CLBlastTranspose, CLBlastTranspose, size_t, size_t, size_t
#define GEOMETRY                                                                             \
  CLBlastKernelMode, size_t, size_t, size_t, size_t, size_t, size_t, size_t, size_t, size_t, \
      size_t, size_t

enum CLBlastStatusCode_* same_CLBlastStatusCode = (CLBlastStatusCode*)0;
VALUE(CLBlastSuccess, 0)
VALUE(CLBlastOpenCLCompilerNotAvailable, -3)
VALUE(CLBlastTempBufferAllocFailure, -4)
VALUE(CLBlastOpenCLOutOfResources, -5)
VALUE(CLBlastOpenCLOutOfHostMemory, -6)
VALUE(CLBlastOpenCLBuildProgramFailure, -11)
VALUE(CLBlastInvalidValue, -30)
VALUE(CLBlastInvalidCommandQueue, -36)
VALUE(CLBlastInvalidMemObject, -38)
VALUE(CLBlastInvalidBinary, -42)
VALUE(CLBlastInvalidBuildOptions, -43)
VALUE(CLBlastInvalidProgram, -44)
VALUE(CLBlastInvalidProgramExecutable, -45)
VALUE(CLBlastInvalidKernelName, -46)
VALUE(CLBlastInvalidKernelDefinition, -47)
VALUE(CLBlastInvalidKernel, -48)
VALUE(CLBlastInvalidArgIndex, -49)
VALUE(CLBlastInvalidArgValue, -50)
VALUE(CLBlastInvalidArgSize, -51)
VALUE(CLBlastInvalidKernelArgs, -52)
VALUE(CLBlastInvalidLocalNumDimensions, -53)
VALUE(CLBlastInvalidLocalThreadsTotal, -54)
VALUE(CLBlastInvalidLocalThreadsDim, -55)
VALUE(CLBlastInvalidGlobalOffset, -56)
VALUE(CLBlastInvalidEventWaitList, -57)
VALUE(CLBlastInvalidEvent, -58)
VALUE(CLBlastInvalidOperation, -59)
VALUE(CLBlastInvalidBufferSize, -61)
VALUE(CLBlastInvalidGlobalWorkSize, -63)
VALUE(CLBlastNotImplemented, -1024)
VALUE(CLBlastInvalidMatrixA, -1022)
VALUE(CLBlastInvalidMatrixB, -1021)
VALUE(CLBlastInvalidMatrixC, -1020)
VALUE(CLBlastInvalidVectorX, -1019)
VALUE(CLBlastInvalidVectorY, -1018)
VALUE(CLBlastInvalidDimension, -1017)
VALUE(CLBlastInvalidLeadDimA, -1016)
VALUE(CLBlastInvalidLeadDimB, -1015)
VALUE(CLBlastInvalidLeadDimC, -1014)
VALUE(CLBlastInvalidIncrementX, -1013)
VALUE(CLBlastInvalidIncrementY, -1012)
VALUE(CLBlastInsufficientMemoryA, -1011)
VALUE(CLBlastInsufficientMemoryB, -1010)
VALUE(CLBlastInsufficientMemoryC, -1009)
VALUE(CLBlastInsufficientMemoryX, -1008)
VALUE(CLBlastInsufficientMemoryY, -1007)
VALUE(CLBlastInsufficientMemoryTemp, -2050)
VALUE(CLBlastInvalidBatchCount, -2049)
VALUE(CLBlastInvalidOverrideKernel, -2048)
VALUE(CLBlastMissingOverrideParameter, -2047)
VALUE(CLBlastInvalidLocalMemUsage, -2046)
VALUE(CLBlastNoHalfPrecision, -2045)
VALUE(CLBlastNoDoublePrecision, -2044)
VALUE(CLBlastInvalidVectorScalar, -2043)
VALUE(CLBlastInsufficientMemoryScalar, -2042)
VALUE(CLBlastDatabaseError, -2041)
VALUE(CLBlastUnknownError, -2040)
VALUE(CLBlastUnexpectedError, -2039)
VALUE(CLBlastInvalidVectorZ, -2038)
VALUE(CLBlastInvalidIncrementZ, -2037)
VALUE(CLBlastInsufficientMemoryZ, -2036)

enum CLBlastLayout_* same_CLBlastLayout = (CLBlastLayout*)0;
VALUE(CLBlastLayoutRowMajor, 101)
VALUE(CLBlastLayoutColMajor, 102)

enum CLBlastTranspose_* same_CLBlastTranspose = (CLBlastTranspose*)0;
VALUE(CLBlastTransposeNo, 111)
VALUE(CLBlastTransposeYes, 112)
VALUE(CLBlastTransposeConjugate, 113)

enum CLBlastTriangle_* same_CLBlastTriangle = (CLBlastTriangle*)0;
VALUE(CLBlastTriangleUpper, 121)
VALUE(CLBlastTriangleLower, 122)

enum CLBlastDiagonal_* same_CLBlastDiagonal = (CLBlastDiagonal*)0;
VALUE(CLBlastDiagonalNonUnit, 131)
VALUE(CLBlastDiagonalUnit, 132)

enum CLBlastSide_* same_CLBlastSide = (CLBlastSide*)0;
VALUE(CLBlastSideLeft, 141)
VALUE(CLBlastSideRight, 142)

enum CLBlastKernelMode_* same_CLBlastKernelMode = (CLBlastKernelMode*)0;
VALUE(CLBlastKernelModeCrossCorrelation, 151)
VALUE(CLBlastKernelModeConvolution, 152)

enum CLBlastPrecision_* same_CLBlastPrecision = (CLBlastPrecision*)0;
VALUE(CLBlastPrecisionHalf, 16)
VALUE(CLBlastPrecisionSingle, 32)
VALUE(CLBlastPrecisionDouble, 64)
VALUE(CLBlastPrecisionComplexSingle, 3232)
VALUE(CLBlastPrecisionComplexDouble, 6464)

FUNCTION(CLBlastClearCache, void)
FUNCTION(CLBlastFillCache, cl_device_id)
FUNCTION(CLBlastOverrideParameters, cl_device_id, const char*, CLBlastPrecision, size_t,
         const char**, const size_t*)
FUNCTION(CLBlastSswap, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastSscal, size_t, float, STRIDED, QUEUE)
FUNCTION(CLBlastScopy, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastSaxpy, size_t, float, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastSnrm2, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastSasum, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastSsum, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiSamax, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiSamin, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiSmax, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiSmin, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastSgemv, CLBlastLayout, CLBlastTranspose, size_t, size_t, float, STRIDED, STRIDED,
         float, STRIDED, QUEUE)
FUNCTION(CLBlastSgbmv, CLBlastLayout, CLBlastTranspose, size_t, size_t, size_t, size_t, float,
         STRIDED, STRIDED, float, STRIDED, QUEUE)
FUNCTION(CLBlastStrmv, CLBlastLayout, TRIANGULAR, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastStbmv, CLBlastLayout, TRIANGULAR, size_t, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastStpmv, CLBlastLayout, TRIANGULAR, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastSgemm, PRODUCT, float, STRIDED, STRIDED, float, STRIDED, QUEUE)
FUNCTION(CLBlastSgemmWithTempBuffer, PRODUCT, float, STRIDED, STRIDED, float, STRIDED, QUEUE,
         cl_mem)
FUNCTION(CLBlastSGemmTempBufferSize, PRODUCT, size_t, size_t, size_t, size_t, size_t, size_t,
         cl_command_queue*, size_t*)
FUNCTION(CLBlastSsymm, CLBlastLayout, CLBlastSide, CLBlastTriangle, size_t, size_t, float, STRIDED,
         STRIDED, float, STRIDED, QUEUE)
FUNCTION(CLBlastSsyrk, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, float,
         STRIDED, float, STRIDED, QUEUE)
FUNCTION(CLBlastSsyr2k, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, float,
         STRIDED, STRIDED, float, STRIDED, QUEUE)
FUNCTION(CLBlastStrmm, CLBlastLayout, CLBlastSide, TRIANGULAR, size_t, size_t, float, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastShad, size_t, float, STRIDED, STRIDED, float, STRIDED, QUEUE)
FUNCTION(CLBlastSomatcopy, CLBlastLayout, CLBlastTranspose, size_t, size_t, float, STRIDED, STRIDED,
         QUEUE)
FUNCTION(CLBlastSim2col, GEOMETRY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastScol2im, GEOMETRY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastSaxpyBatched, size_t, const float*, cl_mem, const size_t*, size_t, cl_mem,
         const size_t*, size_t, size_t, QUEUE)
FUNCTION(CLBlastSgemmBatched, PRODUCT, const float*, cl_mem, const size_t*, size_t, cl_mem,
         const size_t*, size_t, const float*, cl_mem, const size_t*, size_t, size_t, QUEUE)
FUNCTION(CLBlastSgemmStridedBatched, PRODUCT, float, STRIDED, size_t, STRIDED, size_t, float,
         STRIDED, size_t, size_t, QUEUE)
FUNCTION(CLBlastStrsv, CLBlastLayout, TRIANGULAR, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastStbsv, CLBlastLayout, TRIANGULAR, size_t, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastStpsv, CLBlastLayout, TRIANGULAR, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastStrsm, CLBlastLayout, CLBlastSide, TRIANGULAR, size_t, size_t, float, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastSrotg, ARRAY, ARRAY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastSrotmg, ARRAY, ARRAY, ARRAY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastSrot, size_t, STRIDED, STRIDED, float, float, QUEUE)
FUNCTION(CLBlastSrotm, size_t, STRIDED, STRIDED, ARRAY, QUEUE)
FUNCTION(CLBlastSdot, size_t, ARRAY, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastSsymv, CLBlastLayout, CLBlastTriangle, size_t, float, STRIDED, STRIDED, float,
         STRIDED, QUEUE)
FUNCTION(CLBlastSsbmv, CLBlastLayout, CLBlastTriangle, size_t, size_t, float, STRIDED, STRIDED,
         float, STRIDED, QUEUE)
FUNCTION(CLBlastSspmv, CLBlastLayout, CLBlastTriangle, size_t, float, ARRAY, STRIDED, float,
         STRIDED, QUEUE)
FUNCTION(CLBlastSger, CLBlastLayout, size_t, size_t, float, STRIDED, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastSsyr, CLBlastLayout, CLBlastTriangle, size_t, float, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastSspr, CLBlastLayout, CLBlastTriangle, size_t, float, STRIDED, ARRAY, QUEUE)
FUNCTION(CLBlastSsyr2, CLBlastLayout, CLBlastTriangle, size_t, float, STRIDED, STRIDED, STRIDED,
         QUEUE)
FUNCTION(CLBlastSspr2, CLBlastLayout, CLBlastTriangle, size_t, float, STRIDED, STRIDED, ARRAY,
         QUEUE)
FUNCTION(CLBlastSconvgemm, GEOMETRY, size_t, size_t, ARRAY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastDswap, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDscal, size_t, double, STRIDED, QUEUE)
FUNCTION(CLBlastDcopy, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDaxpy, size_t, double, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDnrm2, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastDasum, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastDsum, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiDamax, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiDamin, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiDmax, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiDmin, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastDgemv, CLBlastLayout, CLBlastTranspose, size_t, size_t, double, STRIDED, STRIDED,
         double, STRIDED, QUEUE)
FUNCTION(CLBlastDgbmv, CLBlastLayout, CLBlastTranspose, size_t, size_t, size_t, size_t, double,
         STRIDED, STRIDED, double, STRIDED, QUEUE)
FUNCTION(CLBlastDtrmv, CLBlastLayout, TRIANGULAR, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDtbmv, CLBlastLayout, TRIANGULAR, size_t, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDtpmv, CLBlastLayout, TRIANGULAR, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastDgemm, PRODUCT, double, STRIDED, STRIDED, double, STRIDED, QUEUE)
FUNCTION(CLBlastDgemmWithTempBuffer, PRODUCT, double, STRIDED, STRIDED, double, STRIDED, QUEUE,
         cl_mem)
FUNCTION(CLBlastDGemmTempBufferSize, PRODUCT, size_t, size_t, size_t, size_t, size_t, size_t,
         cl_command_queue*, size_t*)
FUNCTION(CLBlastDsymm, CLBlastLayout, CLBlastSide, CLBlastTriangle, size_t, size_t, double, STRIDED,
         STRIDED, double, STRIDED, QUEUE)
FUNCTION(CLBlastDsyrk, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, double,
         STRIDED, double, STRIDED, QUEUE)
FUNCTION(CLBlastDsyr2k, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, double,
         STRIDED, STRIDED, double, STRIDED, QUEUE)
FUNCTION(CLBlastDtrmm, CLBlastLayout, CLBlastSide, TRIANGULAR, size_t, size_t, double, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastDhad, size_t, double, STRIDED, STRIDED, double, STRIDED, QUEUE)
FUNCTION(CLBlastDomatcopy, CLBlastLayout, CLBlastTranspose, size_t, size_t, double, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastDim2col, GEOMETRY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastDcol2im, GEOMETRY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastDaxpyBatched, size_t, const double*, cl_mem, const size_t*, size_t, cl_mem,
         const size_t*, size_t, size_t, QUEUE)
FUNCTION(CLBlastDgemmBatched, PRODUCT, const double*, cl_mem, const size_t*, size_t, cl_mem,
         const size_t*, size_t, const double*, cl_mem, const size_t*, size_t, size_t, QUEUE)
FUNCTION(CLBlastDgemmStridedBatched, PRODUCT, double, STRIDED, size_t, STRIDED, size_t, double,
         STRIDED, size_t, size_t, QUEUE)
FUNCTION(CLBlastDtrsv, CLBlastLayout, TRIANGULAR, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDtbsv, CLBlastLayout, TRIANGULAR, size_t, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDtpsv, CLBlastLayout, TRIANGULAR, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastDtrsm, CLBlastLayout, CLBlastSide, TRIANGULAR, size_t, size_t, double, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastDrotg, ARRAY, ARRAY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastDrotmg, ARRAY, ARRAY, ARRAY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastDrot, size_t, STRIDED, STRIDED, double, double, QUEUE)
FUNCTION(CLBlastDrotm, size_t, STRIDED, STRIDED, ARRAY, QUEUE)
FUNCTION(CLBlastDdot, size_t, ARRAY, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDsymv, CLBlastLayout, CLBlastTriangle, size_t, double, STRIDED, STRIDED, double,
         STRIDED, QUEUE)
FUNCTION(CLBlastDsbmv, CLBlastLayout, CLBlastTriangle, size_t, size_t, double, STRIDED, STRIDED,
         double, STRIDED, QUEUE)
FUNCTION(CLBlastDspmv, CLBlastLayout, CLBlastTriangle, size_t, double, ARRAY, STRIDED, double,
         STRIDED, QUEUE)
FUNCTION(CLBlastDger, CLBlastLayout, size_t, size_t, double, STRIDED, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDsyr, CLBlastLayout, CLBlastTriangle, size_t, double, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDspr, CLBlastLayout, CLBlastTriangle, size_t, double, STRIDED, ARRAY, QUEUE)
FUNCTION(CLBlastDsyr2, CLBlastLayout, CLBlastTriangle, size_t, double, STRIDED, STRIDED, STRIDED,
         QUEUE)
FUNCTION(CLBlastDspr2, CLBlastLayout, CLBlastTriangle, size_t, double, STRIDED, STRIDED, ARRAY,
         QUEUE)
FUNCTION(CLBlastDconvgemm, GEOMETRY, size_t, size_t, ARRAY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastCswap, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastCscal, size_t, cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastCcopy, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastCaxpy, size_t, cl_float2, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastScnrm2, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastScasum, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastScsum, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiCamax, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiCamin, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiCmax, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiCmin, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastCgemv, CLBlastLayout, CLBlastTranspose, size_t, size_t, cl_float2, STRIDED, STRIDED,
         cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastCgbmv, CLBlastLayout, CLBlastTranspose, size_t, size_t, size_t, size_t, cl_float2,
         STRIDED, STRIDED, cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastCtrmv, CLBlastLayout, TRIANGULAR, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastCtbmv, CLBlastLayout, TRIANGULAR, size_t, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastCtpmv, CLBlastLayout, TRIANGULAR, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastCgemm, PRODUCT, cl_float2, STRIDED, STRIDED, cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastCgemmWithTempBuffer, PRODUCT, cl_float2, STRIDED, STRIDED, cl_float2, STRIDED,
         QUEUE, cl_mem)
FUNCTION(CLBlastCGemmTempBufferSize, PRODUCT, size_t, size_t, size_t, size_t, size_t, size_t,
         cl_command_queue*, size_t*)
FUNCTION(CLBlastCsymm, CLBlastLayout, CLBlastSide, CLBlastTriangle, size_t, size_t, cl_float2,
         STRIDED, STRIDED, cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastCsyrk, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, cl_float2,
         STRIDED, cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastCsyr2k, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, cl_float2,
         STRIDED, STRIDED, cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastCtrmm, CLBlastLayout, CLBlastSide, TRIANGULAR, size_t, size_t, cl_float2, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastChad, size_t, cl_float2, STRIDED, STRIDED, cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastComatcopy, CLBlastLayout, CLBlastTranspose, size_t, size_t, cl_float2, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastCim2col, GEOMETRY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastCcol2im, GEOMETRY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastCaxpyBatched, size_t, const cl_float2*, cl_mem, const size_t*, size_t, cl_mem,
         const size_t*, size_t, size_t, QUEUE)
FUNCTION(CLBlastCgemmBatched, PRODUCT, const cl_float2*, cl_mem, const size_t*, size_t, cl_mem,
         const size_t*, size_t, const cl_float2*, cl_mem, const size_t*, size_t, size_t, QUEUE)
FUNCTION(CLBlastCgemmStridedBatched, PRODUCT, cl_float2, STRIDED, size_t, STRIDED, size_t,
         cl_float2, STRIDED, size_t, size_t, QUEUE)
FUNCTION(CLBlastCtrsv, CLBlastLayout, TRIANGULAR, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastCtbsv, CLBlastLayout, TRIANGULAR, size_t, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastCtpsv, CLBlastLayout, TRIANGULAR, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastCtrsm, CLBlastLayout, CLBlastSide, TRIANGULAR, size_t, size_t, cl_float2, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastCdotu, size_t, ARRAY, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastCdotc, size_t, ARRAY, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastChemv, CLBlastLayout, CLBlastTriangle, size_t, cl_float2, STRIDED, STRIDED,
         cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastChbmv, CLBlastLayout, CLBlastTriangle, size_t, size_t, cl_float2, STRIDED, STRIDED,
         cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastChpmv, CLBlastLayout, CLBlastTriangle, size_t, cl_float2, ARRAY, STRIDED, cl_float2,
         STRIDED, QUEUE)
FUNCTION(CLBlastCgeru, CLBlastLayout, size_t, size_t, cl_float2, STRIDED, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastCgerc, CLBlastLayout, size_t, size_t, cl_float2, STRIDED, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastCher, CLBlastLayout, CLBlastTriangle, size_t, float, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastChpr, CLBlastLayout, CLBlastTriangle, size_t, float, STRIDED, ARRAY, QUEUE)
FUNCTION(CLBlastCher2, CLBlastLayout, CLBlastTriangle, size_t, cl_float2, STRIDED, STRIDED, STRIDED,
         QUEUE)
FUNCTION(CLBlastChpr2, CLBlastLayout, CLBlastTriangle, size_t, cl_float2, STRIDED, STRIDED, ARRAY,
         QUEUE)
FUNCTION(CLBlastChemm, CLBlastLayout, CLBlastSide, CLBlastTriangle, size_t, size_t, cl_float2,
         STRIDED, STRIDED, cl_float2, STRIDED, QUEUE)
FUNCTION(CLBlastCherk, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, float,
         STRIDED, float, STRIDED, QUEUE)
FUNCTION(CLBlastCher2k, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, cl_float2,
         STRIDED, STRIDED, float, STRIDED, QUEUE)
FUNCTION(CLBlastZswap, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZscal, size_t, cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZcopy, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZaxpy, size_t, cl_double2, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastDznrm2, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastDzasum, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastDzsum, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiZamax, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiZamin, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiZmax, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiZmin, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastZgemv, CLBlastLayout, CLBlastTranspose, size_t, size_t, cl_double2, STRIDED,
         STRIDED, cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZgbmv, CLBlastLayout, CLBlastTranspose, size_t, size_t, size_t, size_t, cl_double2,
         STRIDED, STRIDED, cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZtrmv, CLBlastLayout, TRIANGULAR, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZtbmv, CLBlastLayout, TRIANGULAR, size_t, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZtpmv, CLBlastLayout, TRIANGULAR, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastZgemm, PRODUCT, cl_double2, STRIDED, STRIDED, cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZgemmWithTempBuffer, PRODUCT, cl_double2, STRIDED, STRIDED, cl_double2, STRIDED,
         QUEUE, cl_mem)
FUNCTION(CLBlastZGemmTempBufferSize, PRODUCT, size_t, size_t, size_t, size_t, size_t, size_t,
         cl_command_queue*, size_t*)
FUNCTION(CLBlastZsymm, CLBlastLayout, CLBlastSide, CLBlastTriangle, size_t, size_t, cl_double2,
         STRIDED, STRIDED, cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZsyrk, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, cl_double2,
         STRIDED, cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZsyr2k, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t,
         cl_double2, STRIDED, STRIDED, cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZtrmm, CLBlastLayout, CLBlastSide, TRIANGULAR, size_t, size_t, cl_double2, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastZhad, size_t, cl_double2, STRIDED, STRIDED, cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZomatcopy, CLBlastLayout, CLBlastTranspose, size_t, size_t, cl_double2, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastZim2col, GEOMETRY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastZcol2im, GEOMETRY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastZaxpyBatched, size_t, const cl_double2*, cl_mem, const size_t*, size_t, cl_mem,
         const size_t*, size_t, size_t, QUEUE)
FUNCTION(CLBlastZgemmBatched, PRODUCT, const cl_double2*, cl_mem, const size_t*, size_t, cl_mem,
         const size_t*, size_t, const cl_double2*, cl_mem, const size_t*, size_t, size_t, QUEUE)
FUNCTION(CLBlastZgemmStridedBatched, PRODUCT, cl_double2, STRIDED, size_t, STRIDED, size_t,
         cl_double2, STRIDED, size_t, size_t, QUEUE)
FUNCTION(CLBlastZtrsv, CLBlastLayout, TRIANGULAR, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZtbsv, CLBlastLayout, TRIANGULAR, size_t, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZtpsv, CLBlastLayout, TRIANGULAR, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastZtrsm, CLBlastLayout, CLBlastSide, TRIANGULAR, size_t, size_t, cl_double2, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastZdotu, size_t, ARRAY, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZdotc, size_t, ARRAY, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZhemv, CLBlastLayout, CLBlastTriangle, size_t, cl_double2, STRIDED, STRIDED,
         cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZhbmv, CLBlastLayout, CLBlastTriangle, size_t, size_t, cl_double2, STRIDED, STRIDED,
         cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZhpmv, CLBlastLayout, CLBlastTriangle, size_t, cl_double2, ARRAY, STRIDED,
         cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZgeru, CLBlastLayout, size_t, size_t, cl_double2, STRIDED, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZgerc, CLBlastLayout, size_t, size_t, cl_double2, STRIDED, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZher, CLBlastLayout, CLBlastTriangle, size_t, double, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastZhpr, CLBlastLayout, CLBlastTriangle, size_t, double, STRIDED, ARRAY, QUEUE)
FUNCTION(CLBlastZher2, CLBlastLayout, CLBlastTriangle, size_t, cl_double2, STRIDED, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastZhpr2, CLBlastLayout, CLBlastTriangle, size_t, cl_double2, STRIDED, STRIDED, ARRAY,
         QUEUE)
FUNCTION(CLBlastZhemm, CLBlastLayout, CLBlastSide, CLBlastTriangle, size_t, size_t, cl_double2,
         STRIDED, STRIDED, cl_double2, STRIDED, QUEUE)
FUNCTION(CLBlastZherk, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, double,
         STRIDED, double, STRIDED, QUEUE)
FUNCTION(CLBlastZher2k, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t,
         cl_double2, STRIDED, STRIDED, double, STRIDED, QUEUE)
FUNCTION(CLBlastHswap, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastHscal, size_t, cl_half, STRIDED, QUEUE)
FUNCTION(CLBlastHcopy, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastHaxpy, size_t, cl_half, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastHnrm2, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastHasum, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastHsum, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiHamax, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiHamin, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiHmax, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastiHmin, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastHgemv, CLBlastLayout, CLBlastTranspose, size_t, size_t, cl_half, STRIDED, STRIDED,
         cl_half, STRIDED, QUEUE)
FUNCTION(CLBlastHgbmv, CLBlastLayout, CLBlastTranspose, size_t, size_t, size_t, size_t, cl_half,
         STRIDED, STRIDED, cl_half, STRIDED, QUEUE)
FUNCTION(CLBlastHtrmv, CLBlastLayout, TRIANGULAR, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastHtbmv, CLBlastLayout, TRIANGULAR, size_t, size_t, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastHtpmv, CLBlastLayout, TRIANGULAR, size_t, ARRAY, STRIDED, QUEUE)
FUNCTION(CLBlastHgemm, PRODUCT, cl_half, STRIDED, STRIDED, cl_half, STRIDED, QUEUE)
FUNCTION(CLBlastHgemmWithTempBuffer, PRODUCT, cl_half, STRIDED, STRIDED, cl_half, STRIDED, QUEUE,
         cl_mem)
FUNCTION(CLBlastHGemmTempBufferSize, PRODUCT, size_t, size_t, size_t, size_t, size_t, size_t,
         cl_command_queue*, size_t*)
FUNCTION(CLBlastHsymm, CLBlastLayout, CLBlastSide, CLBlastTriangle, size_t, size_t, cl_half,
         STRIDED, STRIDED, cl_half, STRIDED, QUEUE)
FUNCTION(CLBlastHsyrk, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, cl_half,
         STRIDED, cl_half, STRIDED, QUEUE)
FUNCTION(CLBlastHsyr2k, CLBlastLayout, CLBlastTriangle, CLBlastTranspose, size_t, size_t, cl_half,
         STRIDED, STRIDED, cl_half, STRIDED, QUEUE)
FUNCTION(CLBlastHtrmm, CLBlastLayout, CLBlastSide, TRIANGULAR, size_t, size_t, cl_half, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastHhad, size_t, cl_half, STRIDED, STRIDED, cl_half, STRIDED, QUEUE)
FUNCTION(CLBlastHomatcopy, CLBlastLayout, CLBlastTranspose, size_t, size_t, cl_half, STRIDED,
         STRIDED, QUEUE)
FUNCTION(CLBlastHim2col, GEOMETRY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastHcol2im, GEOMETRY, ARRAY, ARRAY, QUEUE)
FUNCTION(CLBlastHaxpyBatched, size_t, const cl_half*, cl_mem, const size_t*, size_t, cl_mem,
         const size_t*, size_t, size_t, QUEUE)
FUNCTION(CLBlastHgemmBatched, PRODUCT, const cl_half*, cl_mem, const size_t*, size_t, cl_mem,
         const size_t*, size_t, const cl_half*, cl_mem, const size_t*, size_t, size_t, QUEUE)
FUNCTION(CLBlastHgemmStridedBatched, PRODUCT, cl_half, STRIDED, size_t, STRIDED, size_t, cl_half,
         STRIDED, size_t, size_t, QUEUE)
FUNCTION(CLBlastHdot, size_t, ARRAY, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastHsymv, CLBlastLayout, CLBlastTriangle, size_t, cl_half, STRIDED, STRIDED, cl_half,
         STRIDED, QUEUE)
FUNCTION(CLBlastHsbmv, CLBlastLayout, CLBlastTriangle, size_t, size_t, cl_half, STRIDED, STRIDED,
         cl_half, STRIDED, QUEUE)
FUNCTION(CLBlastHspmv, CLBlastLayout, CLBlastTriangle, size_t, cl_half, ARRAY, STRIDED, cl_half,
         STRIDED, QUEUE)
FUNCTION(CLBlastHger, CLBlastLayout, size_t, size_t, cl_half, STRIDED, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastHsyr, CLBlastLayout, CLBlastTriangle, size_t, cl_half, STRIDED, STRIDED, QUEUE)
FUNCTION(CLBlastHspr, CLBlastLayout, CLBlastTriangle, size_t, cl_half, STRIDED, ARRAY, QUEUE)
FUNCTION(CLBlastHsyr2, CLBlastLayout, CLBlastTriangle, size_t, cl_half, STRIDED, STRIDED, STRIDED,
         QUEUE)
FUNCTION(CLBlastHspr2, CLBlastLayout, CLBlastTriangle, size_t, cl_half, STRIDED, STRIDED, ARRAY,
         QUEUE)
FUNCTION(CLBlastHconvgemm, GEOMETRY, size_t, size_t, ARRAY, ARRAY, ARRAY, QUEUE)

// NOLINTEND(readability-identifier-naming)
