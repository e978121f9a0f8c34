#pragma once

// CLBlast's C API, in C99. Link with libclblast_c, or with the stand-in libclblast. Each function
// is the template of <clblast.h> with that name, for one precision: S float, D double, C complex
// float, Z complex double, H half.

#include <clblast/detail/compat/version.h>

#include <clblast/detail/compat/opencl.h>

#include <clblast/detail/compat/c_options.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(readability-identifier-naming,modernize-*): CLBlast's names, in C.

typedef enum CLBlastStatusCode_ {
  CLBlastSuccess = 0,

  // OpenCL's errors.
  CLBlastOpenCLCompilerNotAvailable = -3,
  CLBlastTempBufferAllocFailure = -4,
  CLBlastOpenCLOutOfResources = -5,
  CLBlastOpenCLOutOfHostMemory = -6,
  CLBlastOpenCLBuildProgramFailure = -11,
  CLBlastInvalidValue = -30,
  CLBlastInvalidCommandQueue = -36,
  CLBlastInvalidMemObject = -38,
  CLBlastInvalidBinary = -42,
  CLBlastInvalidBuildOptions = -43,
  CLBlastInvalidProgram = -44,
  CLBlastInvalidProgramExecutable = -45,
  CLBlastInvalidKernelName = -46,
  CLBlastInvalidKernelDefinition = -47,
  CLBlastInvalidKernel = -48,
  CLBlastInvalidArgIndex = -49,
  CLBlastInvalidArgValue = -50,
  CLBlastInvalidArgSize = -51,
  CLBlastInvalidKernelArgs = -52,
  CLBlastInvalidLocalNumDimensions = -53,
  CLBlastInvalidLocalThreadsTotal = -54,
  CLBlastInvalidLocalThreadsDim = -55,
  CLBlastInvalidGlobalOffset = -56,
  CLBlastInvalidEventWaitList = -57,
  CLBlastInvalidEvent = -58,
  CLBlastInvalidOperation = -59,
  CLBlastInvalidBufferSize = -61,
  CLBlastInvalidGlobalWorkSize = -63,

  // Bad operands.
  CLBlastNotImplemented = -1024,
  CLBlastInvalidMatrixA = -1022,
  CLBlastInvalidMatrixB = -1021,
  CLBlastInvalidMatrixC = -1020,
  CLBlastInvalidVectorX = -1019,
  CLBlastInvalidVectorY = -1018,
  CLBlastInvalidDimension = -1017,
  CLBlastInvalidLeadDimA = -1016,
  CLBlastInvalidLeadDimB = -1015,
  CLBlastInvalidLeadDimC = -1014,
  CLBlastInvalidIncrementX = -1013,
  CLBlastInvalidIncrementY = -1012,
  CLBlastInsufficientMemoryA = -1011,
  CLBlastInsufficientMemoryB = -1010,
  CLBlastInsufficientMemoryC = -1009,
  CLBlastInsufficientMemoryX = -1008,
  CLBlastInsufficientMemoryY = -1007,

  // The rest.
  CLBlastInsufficientMemoryTemp = -2050,
  CLBlastInvalidBatchCount = -2049,
  CLBlastInvalidOverrideKernel = -2048,
  CLBlastMissingOverrideParameter = -2047,
  CLBlastInvalidLocalMemUsage = -2046,
  CLBlastNoHalfPrecision = -2045,
  CLBlastNoDoublePrecision = -2044,
  CLBlastInvalidVectorScalar = -2043,
  CLBlastInsufficientMemoryScalar = -2042,
  CLBlastDatabaseError = -2041,
  CLBlastUnknownError = -2040,
  CLBlastUnexpectedError = -2039,
  CLBlastInvalidVectorZ = -2038,
  CLBlastInvalidIncrementZ = -2037,
  CLBlastInsufficientMemoryZ = -2036
} CLBlastStatusCode;

typedef enum CLBlastPrecision_ {
  CLBlastPrecisionHalf = 16,
  CLBlastPrecisionSingle = 32,
  CLBlastPrecisionDouble = 64,
  CLBlastPrecisionComplexSingle = 3232,
  CLBlastPrecisionComplexDouble = 6464
} CLBlastPrecision;

CLBlastStatusCode CLBlastClearCache(void);
CLBlastStatusCode CLBlastFillCache(cl_device_id device);

/// Has no effect, since this library does not have CLBlast's kernels. libclblast_c returns
/// CLBlastNotImplemented, and the stand-in libclblast returns CLBlastSuccess.
CLBlastStatusCode CLBlastOverrideParameters(cl_device_id device, const char* kernel_name,
                                            CLBlastPrecision precision, size_t num_parameters,
                                            const char** parameters_names,
                                            const size_t* parameters_values);

// The routines are listed in <clblast/detail/compat/c_routines.h>.
#define CLBLAST_ROUTINE(name, function, ...) CLBlastStatusCode name(__VA_ARGS__);
#include <clblast/detail/compat/c_precisions.h>
#undef CLBLAST_ROUTINE

// NOLINTEND(readability-identifier-naming,modernize-*)

#ifdef __cplusplus
}
#endif
