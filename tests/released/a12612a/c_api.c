// This program runs every routine of <clblast_c.h> in float, or in complex float where only that
// has it. c_declarations.c links them in the other types.
//
// Every call starts from the same operands. Vectors have two elements, matrices are 2x2 and
// column-major, and a complex element takes two of the listed numbers.

#define CL_TARGET_OPENCL_VERSION 120

#include <clblast_c.h>
#include <clblast_half.h>

#include <stdio.h>
#include <stdlib.h>

static int failure_count = 0;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_mem a;
static cl_mem b;
static cl_mem c;
static cl_mem x;
static cl_mem y;
static cl_mem p;

static void check(int line, int holds) {
  if (holds) return;
  fprintf(stderr, "The check in line %d failed.\n", line);
  ++failure_count;
}

static void open_first_device(void) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  clGetPlatformIDs(16, platforms, &count);
  for (cl_uint i = 0; i < count && i < 16 && device == NULL; ++i) {
    clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  }
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
}

static void set(cl_mem* buffer, float* numbers) {
  if (*buffer != NULL) clReleaseMemObject(*buffer);
  *buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 8 * sizeof(float), numbers, NULL);
}

static void reset(void) {
  set(&a, (float[]){1, 2, 3, 4, 5, 6, 7, 8});
  set(&b, (float[]){2, 0, 1, 3, 1, 1, 0, 2});
  set(&c, (float[]){1, 1, 1, 1, 1, 1, 1, 1});
  set(&x, (float[]){3, -4, 1, 2, 0, 0, 0, 0});
  set(&y, (float[]){1, 2, 0, 1, 0, 0, 0, 0});
  set(&p, (float[]){-1, 1, 2, 3, 4, 0, 0, 0});
}

/// Checks the status and how `output` starts, and restores the operands.
static void expect(int line, CLBlastStatusCode status, cl_mem output, const double* expected,
                   size_t bytes) {
  float values[8] = {0};
  check(line, status == CLBlastSuccess);
  clEnqueueReadBuffer(queue, output, CL_TRUE, 0, sizeof(values), values, 0, NULL, NULL);
  for (size_t i = 0; i < bytes / sizeof(double); ++i) {
    check(line, values[i] > expected[i] - 1e-3 && values[i] < expected[i] + 1e-3);
  }
  reset();
}

#define EXPECT(call, output, ...) \
  expect(__LINE__, call, output, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))

/// Checks the status and the position in c, and restores the operands.
static void expect_position(int line, CLBlastStatusCode status, cl_uint expected) {
  cl_uint position = 9;
  clEnqueueReadBuffer(queue, c, CL_TRUE, 0, sizeof(position), &position, 0, NULL, NULL);
  check(line, status == CLBlastSuccess && position == expected);
  reset();
}

static void level1(void) {
  const float alpha = 2;
  const float beta = 3;
  EXPECT(CLBlastSswap(2, x, 0, 1, y, 0, 1, &queue, NULL), x, 1, 2);
  EXPECT(CLBlastSscal(2, alpha, x, 0, 1, &queue, NULL), x, 6, -8);
  EXPECT(CLBlastScopy(2, x, 0, 1, y, 0, 1, &queue, NULL), y, 3, -4);
  EXPECT(CLBlastSaxpy(2, alpha, x, 0, 1, y, 0, 1, &queue, NULL), y, 7, -6);
  EXPECT(CLBlastSdot(2, c, 0, x, 0, 1, y, 0, 1, &queue, NULL), c, -5);
  EXPECT(CLBlastSnrm2(2, c, 0, x, 0, 1, &queue, NULL), c, 5);
  EXPECT(CLBlastSasum(2, c, 0, x, 0, 1, &queue, NULL), c, 7);
  EXPECT(CLBlastSsum(2, c, 0, x, 0, 1, &queue, NULL), c, -1);
  expect_position(__LINE__, CLBlastiSamax(2, c, 0, x, 0, 1, &queue, NULL), 1);
  expect_position(__LINE__, CLBlastiSamin(2, c, 0, x, 0, 1, &queue, NULL), 0);
  expect_position(__LINE__, CLBlastiSmax(2, c, 0, x, 0, 1, &queue, NULL), 0);
  expect_position(__LINE__, CLBlastiSmin(2, c, 0, x, 0, 1, &queue, NULL), 1);
  EXPECT(CLBlastSrotg(x, 0, a, 3, c, 0, b, 0, &queue, NULL), x, 5);
  EXPECT(CLBlastSrotmg(c, 0, y, 0, b, 0, a, 0, p, 0, &queue, NULL), b, 2.5);
  EXPECT(CLBlastSrot(2, x, 0, 1, y, 0, 1, alpha, beta, &queue, NULL), x, 9, -2);
  EXPECT(CLBlastSrotm(2, x, 0, 1, y, 0, 1, p, 0, &queue, NULL), x, 6, 2);
}

static void level2(void) {
  const float alpha = 2;
  const float beta = 3;
  EXPECT(CLBlastSgemv(CLBlastLayoutColMajor, CLBlastTransposeNo, 2, 2, alpha, a, 0, 2, x, 0, 1,
                      beta, y, 0, 1, &queue, NULL),
         y, -15, -14);
  EXPECT(CLBlastSgbmv(CLBlastLayoutColMajor, CLBlastTransposeNo, 2, 2, 1, 0, alpha, a, 0, 2, x, 0,
                      1, beta, y, 0, 1, &queue, NULL),
         y, 9, -6);
  EXPECT(CLBlastSsymv(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, alpha, a, 0, 2, x, 0, 1, beta,
                      y, 0, 1, &queue, NULL),
         y, -15, -8);
  EXPECT(CLBlastSsbmv(CLBlastLayoutColMajor, CLBlastTriangleLower, 2, 1, alpha, a, 0, 2, x, 0, 1,
                      beta, y, 0, 1, &queue, NULL),
         y, -7, -6);
  EXPECT(CLBlastSspmv(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, alpha, a, 0, x, 0, 1, beta, y,
                      0, 1, &queue, NULL),
         y, -7, -6);
  EXPECT(CLBlastStrmv(CLBlastLayoutColMajor, CLBlastTriangleUpper, CLBlastTransposeNo,
                      CLBlastDiagonalNonUnit, 2, a, 0, 2, x, 0, 1, &queue, NULL),
         x, -9, -16);
  EXPECT(CLBlastStbmv(CLBlastLayoutColMajor, CLBlastTriangleLower, CLBlastTransposeNo,
                      CLBlastDiagonalNonUnit, 2, 1, a, 0, 2, x, 0, 1, &queue, NULL),
         x, 3, -6);
  EXPECT(CLBlastStpmv(CLBlastLayoutColMajor, CLBlastTriangleUpper, CLBlastTransposeNo,
                      CLBlastDiagonalNonUnit, 2, a, 0, x, 0, 1, &queue, NULL),
         x, -5, -12);
  EXPECT(CLBlastStrsv(CLBlastLayoutColMajor, CLBlastTriangleUpper, CLBlastTransposeNo,
                      CLBlastDiagonalNonUnit, 2, a, 0, 2, x, 0, 1, &queue, NULL),
         x, 6, -1);
  EXPECT(CLBlastStbsv(CLBlastLayoutColMajor, CLBlastTriangleLower, CLBlastTransposeNo,
                      CLBlastDiagonalUnit, 2, 1, a, 0, 2, x, 0, 1, &queue, NULL),
         x, 3, -10);
  EXPECT(CLBlastStpsv(CLBlastLayoutColMajor, CLBlastTriangleUpper, CLBlastTransposeNo,
                      CLBlastDiagonalUnit, 2, a, 0, x, 0, 1, &queue, NULL),
         x, 11, -4);
  EXPECT(CLBlastSger(CLBlastLayoutColMajor, 2, 2, alpha, x, 0, 1, y, 0, 1, a, 0, 2, &queue, NULL),
         a, 7, -6, 15, -12);
  EXPECT(CLBlastSsyr(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, alpha, x, 0, 1, a, 0, 2,
                     &queue, NULL),
         a, 19, 2, -21, 36);
  EXPECT(CLBlastSspr(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, alpha, x, 0, 1, a, 0, &queue,
                     NULL),
         a, 19, -22, 35);
  EXPECT(CLBlastSsyr2(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, alpha, x, 0, 1, y, 0, 1, a, 0,
                      2, &queue, NULL),
         a, 13, 2, 7, -28);
  EXPECT(CLBlastSspr2(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, alpha, x, 0, 1, y, 0, 1, a, 0,
                      &queue, NULL),
         a, 13, 6, -29);
}

static void level3(void) {
  const float alpha = 2;
  const float beta = 3;
  EXPECT(CLBlastSgemm(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, 2, 2, 2, alpha,
                      a, 0, 2, b, 0, 2, beta, c, 0, 2, &queue, NULL),
         c, 7, 11, 23, 31);
  EXPECT(CLBlastSsymm(CLBlastLayoutColMajor, CLBlastSideLeft, CLBlastTriangleUpper, 2, 2, alpha, a,
                      0, 2, b, 0, 2, beta, c, 0, 2, &queue, NULL),
         c, 7, 15, 23, 33);
  EXPECT(CLBlastSsyrk(CLBlastLayoutColMajor, CLBlastTriangleUpper, CLBlastTransposeNo, 2, 2, alpha,
                      a, 0, 2, beta, c, 0, 2, &queue, NULL),
         c, 23, 1, 31, 43);
  EXPECT(CLBlastSsyr2k(CLBlastLayoutColMajor, CLBlastTriangleUpper, CLBlastTransposeNo, 2, 2, alpha,
                       a, 0, 2, b, 0, 2, beta, c, 0, 2, &queue, NULL),
         c, 23, 1, 37, 51);
  EXPECT(CLBlastStrmm(CLBlastLayoutColMajor, CLBlastSideRight, CLBlastTriangleLower,
                      CLBlastTransposeNo, CLBlastDiagonalNonUnit, 2, 2, alpha, a, 0, 2, b, 0, 2,
                      &queue, NULL),
         b, 8, 12, 8, 24);
  EXPECT(
      CLBlastStrsm(CLBlastLayoutColMajor, CLBlastSideLeft, CLBlastTriangleUpper, CLBlastTransposeNo,
                   CLBlastDiagonalNonUnit, 2, 2, alpha, a, 0, 2, b, 0, 2, &queue, NULL),
      b, 4, 0, -2.5, 1.5);
}

static void extensions(void) {
  const float alpha = 2;
  const float beta = 3;
  const float alphas[] = {2, 3};
  const float betas[] = {3, 2};
  const size_t offsets[] = {0, 4};
  EXPECT(CLBlastShad(2, alpha, x, 0, 1, y, 0, 1, beta, c, 0, 1, &queue, NULL), c, 9, -13);
  EXPECT(CLBlastSomatcopy(CLBlastLayoutColMajor, CLBlastTransposeYes, 2, 2, alpha, a, 0, 2, c, 0, 2,
                          &queue, NULL),
         c, 2, 6, 4, 8);
  EXPECT(CLBlastSim2col(CLBlastKernelModeCrossCorrelation, 1, 2, 2, 1, 2, 0, 0, 1, 1, 1, 1, a, 0, c,
                        0, &queue, NULL),
         c, 1, 3, 2, 4);
  EXPECT(CLBlastScol2im(CLBlastKernelModeCrossCorrelation, 1, 2, 2, 1, 2, 0, 0, 1, 1, 1, 1, a, 0, c,
                        0, &queue, NULL),
         c, 2, 4, 3, 5);
  EXPECT(CLBlastSconvgemm(CLBlastKernelModeCrossCorrelation, 1, 2, 2, 1, 2, 0, 0, 1, 1, 1, 1, 1, 1,
                          a, 0, x, 0, c, 0, &queue, NULL),
         c, -5, -7);
  EXPECT(CLBlastSaxpyBatched(2, alphas, a, offsets, 1, c, offsets, 1, 2, &queue, NULL), c, 3, 5, 1,
         1, 16, 19);
  EXPECT(CLBlastSgemmBatched(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, 2, 2, 2,
                             alphas, a, offsets, 2, b, offsets, 2, betas, c, offsets, 2, 2, &queue,
                             NULL),
         c, 7, 11, 23, 31, 38, 44, 44, 50);
  EXPECT(CLBlastSgemmStridedBatched(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo,
                                    2, 2, 2, alpha, a, 0, 2, 4, b, 0, 2, 4, beta, c, 0, 2, 4, 2,
                                    &queue, NULL),
         c, 7, 11, 23, 31, 27, 31, 31, 35);
}

static void complex_routines(void) {
  const cl_float2 alpha = {{2, 0}};
  const cl_float2 beta = {{3, 0}};
  EXPECT(CLBlastCdotu(2, c, 0, x, 0, 1, y, 0, 1, &queue, NULL), c, 9, 3);
  EXPECT(CLBlastCdotc(2, c, 0, x, 0, 1, y, 0, 1, &queue, NULL), c, -3, 11);
  EXPECT(CLBlastChemv(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, alpha, a, 0, 2, x, 0, 1, beta,
                      y, 0, 1, &queue, NULL),
         y, -5, 30, -4, -45);
  EXPECT(CLBlastChbmv(CLBlastLayoutColMajor, CLBlastTriangleLower, 2, 1, alpha, a, 0, 2, x, 0, 1,
                      beta, y, 0, 1, &queue, NULL),
         y, 31, 2, 60, 23);
  EXPECT(CLBlastChpmv(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, alpha, a, 0, x, 0, 1, beta, y,
                      0, 1, &queue, NULL),
         y, -1, 18, -4, -25);
  EXPECT(CLBlastCgeru(CLBlastLayoutColMajor, 2, 2, alpha, x, 0, 1, y, 0, 1, a, 0, 2, &queue, NULL),
         a, 23, 6, -3, 12, 13, 12, 3, 10);
  EXPECT(CLBlastCgerc(CLBlastLayoutColMajor, 2, 2, alpha, x, 0, 1, y, 0, 1, a, 0, 2, &queue, NULL),
         a, -9, -18, 13, 4, -3, 0, 11, 6);
  EXPECT(CLBlastCher(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, 2, x, 0, 1, a, 0, 2, &queue,
                     NULL),
         a, 51, 0, 3, 4, -5, -14, 17, 0);
  EXPECT(
      CLBlastChpr(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, 2, x, 0, 1, a, 0, &queue, NULL),
      a, 51, 0, -7, -16, 15, 0);
  EXPECT(CLBlastCher2(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, alpha, x, 0, 1, y, 0, 1, a, 0,
                      2, &queue, NULL),
         a, -19, 0, 3, 4, 7, 0, 15, 0);
  EXPECT(CLBlastChpr2(CLBlastLayoutColMajor, CLBlastTriangleUpper, 2, alpha, x, 0, 1, y, 0, 1, a, 0,
                      &queue, NULL),
         a, -19, 0, 5, -2, 13, 0);
  EXPECT(CLBlastChemm(CLBlastLayoutColMajor, CLBlastSideLeft, CLBlastTriangleUpper, 2, 2, alpha, a,
                      0, 2, b, 0, 2, beta, c, 0, 2, &queue, NULL),
         c, -19, 45, 37, 21, -19, 25, 25, 29);
  EXPECT(CLBlastCherk(CLBlastLayoutColMajor, CLBlastTriangleUpper, CLBlastTransposeNo, 2, 2, 2, a,
                      0, 2, 3, c, 0, 2, &queue, NULL),
         c, 135, 0, 1, 1, 191, 11, 279, 0);
  EXPECT(CLBlastCher2k(CLBlastLayoutColMajor, CLBlastTriangleUpper, CLBlastTransposeNo, 2, 2, alpha,
                       a, 0, 2, b, 0, 2, 3, c, 0, 2, &queue, NULL),
         c, 55, 0, 1, 1, 83, -37, 127, 0);
}

static void event_and_temporary_buffer(void) {
  size_t bytes = 0;
  check(__LINE__,
        CLBlastSGemmTempBufferSize(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, 2,
                                   2, 2, 0, 2, 0, 2, 0, 2, &queue, &bytes) == CLBlastSuccess);
  cl_mem temporary = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
  cl_event event = NULL;
  EXPECT(
      CLBlastSgemmWithTempBuffer(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, 2,
                                 2, 2, 2, a, 0, 2, b, 0, 2, 3, c, 0, 2, &queue, &event, temporary),
      c, 7, 11, 23, 31);
  check(__LINE__, clWaitForEvents(1, &event) == CL_SUCCESS && clReleaseEvent(event) == CL_SUCCESS);
  clReleaseMemObject(temporary);
}

int main(void) {
  const half one = FloatToHalf(1);
  check(__LINE__, one == 0x3c00 && HalfToFloat(one) == 1);

  open_first_device();
  reset();
  level1();
  level2();
  level3();
  extensions();
  complex_routines();
  event_and_temporary_buffer();
  check(__LINE__, CLBlastSscal(0, 2, x, 0, 1, &queue, NULL) == CLBlastInvalidDimension);
  check(__LINE__, CLBlastFillCache(device) == CLBlastSuccess);
  check(__LINE__, CLBlastClearCache() == CLBlastSuccess);

  // The release answers CLBlastNotImplemented, and a later one may do more, so the status is free.
  const char* name = "WGS";
  const size_t value = 64;
  CLBlastOverrideParameters(device, "Xaxpy", CLBlastPrecisionSingle, 1, &name, &value);
  return failure_count == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
