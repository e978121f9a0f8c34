// This program calls every function of <clblast.h> and <clblast_half.h>. It runs them in float, or
// in complex float where only that has them, and links them in the other types.
//
// Every call starts from the same operands. Vectors have two elements, matrices are 2x2 and
// column-major, and a complex element takes two of the listed numbers.

#define CL_TARGET_OPENCL_VERSION 120

#include <clblast.h>
#include <clblast_half.h>

#include <array>
#include <complex>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include <clblast/half.hpp>

#include "check.hpp"

namespace {

using namespace clblast;
using namespace released;

using Numbers = std::array<float, 8>;
using Parameters = std::unordered_map<std::string, std::size_t>;

cl_device_id device = nullptr;
cl_context context = nullptr;
cl_command_queue queue = nullptr;
cl_mem a = nullptr;
cl_mem b = nullptr;
cl_mem c = nullptr;
cl_mem x = nullptr;
cl_mem y = nullptr;
cl_mem p = nullptr;

void open_first_device() {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (const cl::Platform& platform : platforms) {
    if (clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == CL_SUCCESS) break;
  }
  if (device == nullptr) throw std::runtime_error("there is no OpenCL device");
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueue(context, device, 0, nullptr);
}

void set(cl_mem& buffer, Numbers numbers) {
  if (buffer != nullptr) clReleaseMemObject(buffer);
  buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(numbers), numbers.data(), nullptr);
}

void reset() {
  set(a, {1, 2, 3, 4, 5, 6, 7, 8});
  set(b, {2, 0, 1, 3, 1, 1, 0, 2});
  set(c, {1, 1, 1, 1, 1, 1, 1, 1});
  set(x, {3, -4, 1, 2, 0, 0, 0, 0});
  set(y, {1, 2, 0, 1, 0, 0, 0, 0});
  set(p, {-1, 1, 2, 3, 4, 0, 0, 0});
}

/// Checks the status and how `output` starts, and restores the operands.
void expect(StatusCode status, cl_mem output, const std::vector<double>& expected,
            int line = __builtin_LINE()) {
  check(status == StatusCode::kSuccess, line);
  std::vector<float> values(8);
  clEnqueueReadBuffer(queue, output, CL_TRUE, 0, sizeof(Numbers), values.data(), 0, nullptr,
                      nullptr);
  check_start(values, expected, line);
  reset();
}

/// Checks the status and the position in c, and restores the operands.
void expect_position(StatusCode status, cl_uint expected, int line = __builtin_LINE()) {
  cl_uint position = 9;
  clEnqueueReadBuffer(queue, c, CL_TRUE, 0, sizeof(position), &position, 0, nullptr, nullptr);
  check(status == StatusCode::kSuccess && position == expected, line);
  reset();
}

template <class T>
void routines_of_all_types() {
  const T alpha = 2;
  const T beta = 3;
  const std::array<T, 2> alphas{alpha, beta};
  const std::array<T, 2> betas{beta, alpha};
  const std::array<std::size_t, 2> offsets{0, 4};
  expect(Swap<T>(2, x, 0, 1, y, 0, 1, &queue), x, {1, 2});
  expect(Scal<T>(2, alpha, x, 0, 1, &queue), x, {6, -8});
  expect(Copy<T>(2, x, 0, 1, y, 0, 1, &queue), y, {3, -4});
  expect(Axpy<T>(2, alpha, x, 0, 1, y, 0, 1, &queue), y, {7, -6});
  expect(Nrm2<T>(2, c, 0, x, 0, 1, &queue), c, {5});
  expect(Asum<T>(2, c, 0, x, 0, 1, &queue), c, {7});
  expect(Sum<T>(2, c, 0, x, 0, 1, &queue), c, {-1});
  expect_position(Amax<T>(2, c, 0, x, 0, 1, &queue), 1);
  expect_position(Amin<T>(2, c, 0, x, 0, 1, &queue), 0);
  expect_position(Max<T>(2, c, 0, x, 0, 1, &queue), 0);
  expect_position(Min<T>(2, c, 0, x, 0, 1, &queue), 1);
  expect(Gemv<T>(Layout::kColMajor, Transpose::kNo, 2, 2, alpha, a, 0, 2, x, 0, 1, beta, y, 0, 1,
                 &queue),
         y, {-15, -14});
  expect(Gbmv<T>(Layout::kColMajor, Transpose::kNo, 2, 2, 1, 0, alpha, a, 0, 2, x, 0, 1, beta, y, 0,
                 1, &queue),
         y, {9, -6});
  expect(Trmv<T>(Layout::kColMajor, Triangle::kUpper, Transpose::kNo, Diagonal::kNonUnit, 2, a, 0,
                 2, x, 0, 1, &queue),
         x, {-9, -16});
  expect(Tbmv<T>(Layout::kColMajor, Triangle::kLower, Transpose::kNo, Diagonal::kNonUnit, 2, 1, a,
                 0, 2, x, 0, 1, &queue),
         x, {3, -6});
  expect(Tpmv<T>(Layout::kColMajor, Triangle::kUpper, Transpose::kNo, Diagonal::kNonUnit, 2, a, 0,
                 x, 0, 1, &queue),
         x, {-5, -12});
  expect(Gemm<T>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 2, 2, 2, alpha, a, 0, 2, b, 0,
                 2, beta, c, 0, 2, &queue),
         c, {7, 11, 23, 31});
  expect(Symm<T>(Layout::kColMajor, Side::kLeft, Triangle::kUpper, 2, 2, alpha, a, 0, 2, b, 0, 2,
                 beta, c, 0, 2, &queue),
         c, {7, 15, 23, 33});
  expect(Syrk<T>(Layout::kColMajor, Triangle::kUpper, Transpose::kNo, 2, 2, alpha, a, 0, 2, beta, c,
                 0, 2, &queue),
         c, {23, 1, 31, 43});
  expect(Syr2k<T>(Layout::kColMajor, Triangle::kUpper, Transpose::kNo, 2, 2, alpha, a, 0, 2, b, 0,
                  2, beta, c, 0, 2, &queue),
         c, {23, 1, 37, 51});
  expect(Trmm<T>(Layout::kColMajor, Side::kRight, Triangle::kLower, Transpose::kNo,
                 Diagonal::kNonUnit, 2, 2, alpha, a, 0, 2, b, 0, 2, &queue),
         b, {8, 12, 8, 24});
  expect(Had<T>(2, alpha, x, 0, 1, y, 0, 1, beta, c, 0, 1, &queue), c, {9, -13});
  expect(Omatcopy<T>(Layout::kColMajor, Transpose::kYes, 2, 2, alpha, a, 0, 2, c, 0, 2, &queue), c,
         {2, 6, 4, 8});
  expect(
      Im2col<T>(KernelMode::kCrossCorrelation, 1, 2, 2, 1, 2, 0, 0, 1, 1, 1, 1, a, 0, c, 0, &queue),
      c, {1, 3, 2, 4});
  expect(
      Col2im<T>(KernelMode::kCrossCorrelation, 1, 2, 2, 1, 2, 0, 0, 1, 1, 1, 1, a, 0, c, 0, &queue),
      c, {2, 4, 3, 5});
  expect(AxpyBatched<T>(2, alphas.data(), a, offsets.data(), 1, c, offsets.data(), 1, 2, &queue), c,
         {3, 5, 1, 1, 16, 19});
  expect(GemmBatched<T>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 2, 2, 2, alphas.data(),
                        a, offsets.data(), 2, b, offsets.data(), 2, betas.data(), c, offsets.data(),
                        2, 2, &queue),
         c, {7, 11, 23, 31, 38, 44, 44, 50});
  expect(GemmStridedBatched<T>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 2, 2, 2, alpha, a,
                               0, 2, 4, b, 0, 2, 4, beta, c, 0, 2, 4, 2, &queue),
         c, {7, 11, 23, 31, 27, 31, 31, 35});
}

template <class T>
void real_routines() {
  const T alpha = 2;
  const T beta = 3;
  expect(Dot<T>(2, c, 0, x, 0, 1, y, 0, 1, &queue), c, {-5});
  expect(Rot<T>(2, x, 0, 1, y, 0, 1, alpha, beta, &queue), x, {9, -2});
  expect(Symv<T>(Layout::kColMajor, Triangle::kUpper, 2, alpha, a, 0, 2, x, 0, 1, beta, y, 0, 1,
                 &queue),
         y, {-15, -8});
  expect(Sbmv<T>(Layout::kColMajor, Triangle::kLower, 2, 1, alpha, a, 0, 2, x, 0, 1, beta, y, 0, 1,
                 &queue),
         y, {-7, -6});
  expect(
      Spmv<T>(Layout::kColMajor, Triangle::kUpper, 2, alpha, a, 0, x, 0, 1, beta, y, 0, 1, &queue),
      y, {-7, -6});
  expect(Ger<T>(Layout::kColMajor, 2, 2, alpha, x, 0, 1, y, 0, 1, a, 0, 2, &queue), a,
         {7, -6, 15, -12});
  expect(Syr<T>(Layout::kColMajor, Triangle::kUpper, 2, alpha, x, 0, 1, a, 0, 2, &queue), a,
         {19, 2, -21, 36});
  expect(Spr<T>(Layout::kColMajor, Triangle::kUpper, 2, alpha, x, 0, 1, a, 0, &queue), a,
         {19, -22, 35});
  expect(Syr2<T>(Layout::kColMajor, Triangle::kUpper, 2, alpha, x, 0, 1, y, 0, 1, a, 0, 2, &queue),
         a, {13, 2, 7, -28});
  expect(Spr2<T>(Layout::kColMajor, Triangle::kUpper, 2, alpha, x, 0, 1, y, 0, 1, a, 0, &queue), a,
         {13, 6, -29});
  expect(Convgemm<T>(KernelMode::kCrossCorrelation, 1, 2, 2, 1, 2, 0, 0, 1, 1, 1, 1, 1, 1, a, 0, x,
                     0, c, 0, &queue),
         c, {-5, -7});
}

template <class T>
void rotations() {
  expect(Rotg<T>(x, 0, a, 3, c, 0, b, 0, &queue), x, {5});
  expect(Rotmg<T>(c, 0, y, 0, b, 0, a, 0, p, 0, &queue), b, {2.5});
  expect(Rotm<T>(2, x, 0, 1, y, 0, 1, p, 0, &queue), x, {6, 2});
}

template <class T>
void solvers() {
  const T alpha = 2;
  expect(Trsv<T>(Layout::kColMajor, Triangle::kUpper, Transpose::kNo, Diagonal::kNonUnit, 2, a, 0,
                 2, x, 0, 1, &queue),
         x, {6, -1});
  expect(Tbsv<T>(Layout::kColMajor, Triangle::kLower, Transpose::kNo, Diagonal::kUnit, 2, 1, a, 0,
                 2, x, 0, 1, &queue),
         x, {3, -10});
  expect(Tpsv<T>(Layout::kColMajor, Triangle::kUpper, Transpose::kNo, Diagonal::kUnit, 2, a, 0, x,
                 0, 1, &queue),
         x, {11, -4});
  expect(Trsm<T>(Layout::kColMajor, Side::kLeft, Triangle::kUpper, Transpose::kNo,
                 Diagonal::kNonUnit, 2, 2, alpha, a, 0, 2, b, 0, 2, &queue),
         b, {4, 0, -2.5, 1.5});
}

template <class Part>
void complex_routines() {
  using T = std::complex<Part>;
  const T alpha = 2;
  const T beta = 3;
  expect(Dotu<T>(2, c, 0, x, 0, 1, y, 0, 1, &queue), c, {9, 3});
  expect(Dotc<T>(2, c, 0, x, 0, 1, y, 0, 1, &queue), c, {-3, 11});
  expect(Hemv<T>(Layout::kColMajor, Triangle::kUpper, 2, alpha, a, 0, 2, x, 0, 1, beta, y, 0, 1,
                 &queue),
         y, {-5, 30, -4, -45});
  expect(Hbmv<T>(Layout::kColMajor, Triangle::kLower, 2, 1, alpha, a, 0, 2, x, 0, 1, beta, y, 0, 1,
                 &queue),
         y, {31, 2, 60, 23});
  expect(
      Hpmv<T>(Layout::kColMajor, Triangle::kUpper, 2, alpha, a, 0, x, 0, 1, beta, y, 0, 1, &queue),
      y, {-1, 18, -4, -25});
  expect(Geru<T>(Layout::kColMajor, 2, 2, alpha, x, 0, 1, y, 0, 1, a, 0, 2, &queue), a,
         {23, 6, -3, 12, 13, 12, 3, 10});
  expect(Gerc<T>(Layout::kColMajor, 2, 2, alpha, x, 0, 1, y, 0, 1, a, 0, 2, &queue), a,
         {-9, -18, 13, 4, -3, 0, 11, 6});
  expect(Her<Part>(Layout::kColMajor, Triangle::kUpper, 2, Part{2}, x, 0, 1, a, 0, 2, &queue), a,
         {51, 0, 3, 4, -5, -14, 17, 0});
  expect(Hpr<Part>(Layout::kColMajor, Triangle::kUpper, 2, Part{2}, x, 0, 1, a, 0, &queue), a,
         {51, 0, -7, -16, 15, 0});
  expect(Her2<T>(Layout::kColMajor, Triangle::kUpper, 2, alpha, x, 0, 1, y, 0, 1, a, 0, 2, &queue),
         a, {-19, 0, 3, 4, 7, 0, 15, 0});
  expect(Hpr2<T>(Layout::kColMajor, Triangle::kUpper, 2, alpha, x, 0, 1, y, 0, 1, a, 0, &queue), a,
         {-19, 0, 5, -2, 13, 0});
  expect(Hemm<T>(Layout::kColMajor, Side::kLeft, Triangle::kUpper, 2, 2, alpha, a, 0, 2, b, 0, 2,
                 beta, c, 0, 2, &queue),
         c, {-19, 45, 37, 21, -19, 25, 25, 29});
  expect(Herk<Part>(Layout::kColMajor, Triangle::kUpper, Transpose::kNo, 2, 2, Part{2}, a, 0, 2,
                    Part{3}, c, 0, 2, &queue),
         c, {135, 0, 1, 1, 191, 11, 279, 0});
  expect(Her2k<T, Part>(Layout::kColMajor, Triangle::kUpper, Transpose::kNo, 2, 2, alpha, a, 0, 2,
                        b, 0, 2, Part{3}, c, 0, 2, &queue),
         c, {55, 0, 1, 1, 83, -37, 127, 0});
}

/// Passes the optional arguments, and has the type deduced.
template <class T>
void event_and_temporary_buffer() {
  const T alpha = 2;
  const T beta = 3;
  std::size_t bytes = 0;
  check(GemmTempBufferSize<T>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 2, 2, 2, 0, 2, 0,
                              2, 0, 2, &queue, bytes) == StatusCode::kSuccess);
  cl_mem temporary = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
  cl_event event = nullptr;
  expect(Gemm(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 2, 2, 2, alpha, a, 0, 2, b, 0, 2,
              beta, c, 0, 2, &queue, &event, temporary),
         c, {7, 11, 23, 31});
  check(clWaitForEvents(1, &event) == CL_SUCCESS && clReleaseEvent(event) == CL_SUCCESS);
  clReleaseMemObject(temporary);
}

/// The release answers kNotImplemented, and a later one may do more, so the statuses are free.
template <class T>
void tuners() {
  Parameters found;
  TuneXaxpy<T>(&queue, 2, 1.0, found);
  TuneXdot<T>(&queue, 2, 1.0, found);
  TuneXgemv<T>(&queue, 2, 2, 1.0, found);
  TuneXger<T>(&queue, 2, 2, 1.0, found);
  TuneCopy<T>(&queue, 2, 2, 1.0, found);
  TunePad<T>(&queue, 2, 2, 1.0, found);
  TuneTranspose<T>(&queue, 2, 2, 1.0, found);
  TunePadtranspose<T>(&queue, 2, 2, 1.0, found);
  TuneXgemm<T>(&queue, 2, 2, 2, 1.0, found);
  TuneXgemmDirect<T>(&queue, 2, 2, 2, 1.0, found);
  TuneInvert<T>(&queue, 2, 2, 2, 1.0, found);
  RetrieveParameters(device, "Xaxpy", Precision::kSingle, found);
  OverrideParameters(device, "Xaxpy", Precision::kSingle, found);
}

template <class... Types>
void link_common_routines() {
  link_only(routines_of_all_types<Types>..., event_and_temporary_buffer<Types>...,
            tuners<Types>...);
}

}  // namespace

int main() {
  return status_of([] {
    using Complex = std::complex<float>;
    using DoubleComplex = std::complex<double>;
    const half one = FloatToHalf(1);
    check(one == 0x3c00 && HalfToFloat(one) == 1);

    open_first_device();
    reset();
    routines_of_all_types<float>();
    real_routines<float>();
    rotations<float>();
    solvers<float>();
    complex_routines<float>();
    event_and_temporary_buffer<float>();
    tuners<float>();
    check(Scal(0, 2.0F, x, 0, 1, &queue) == StatusCode::kInvalidDimension);
    check(Scal(9, 2.0F, x, 0, 1, &queue) == StatusCode::kInsufficientMemoryX);
    check(FillCache(device) == StatusCode::kSuccess);
    check(ClearCache() == StatusCode::kSuccess);

    link_common_routines<double, Complex, DoubleComplex, half, Half>();
    link_only(real_routines<double>, real_routines<half>, real_routines<Half>);
    link_only(solvers<double>, solvers<Complex>, solvers<DoubleComplex>);
    link_only(rotations<double>, complex_routines<double>);
  });
}
