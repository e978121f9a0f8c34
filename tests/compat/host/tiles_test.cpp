// Level 3 on devices that claim so little memory that every operand takes several tiles, and C
// alone is larger than the device. The numbers are small integers, so results must equal the
// reference's.
//
//     host_tiles_test REFERENCE_BLAS DEVICE_COUNT [BYTES]
//
// With BYTES, it makes one call, in which the device fails once that many have been sent to it.

#define CL_TARGET_OPENCL_VERSION 120

#include <CL/cl.h>
#include <cblas.h>
#include <dlfcn.h>

#include <atomic>
#include <complex>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <mutex>
#include <random>
#include <set>
#include <thread>
#include <vector>

#include "expect.hpp"

namespace {

using Complex = std::complex<double>;
using Array = std::vector<Complex>;

constexpr int kM = 150;
constexpr int kN = 131;
constexpr int kK = 77;
constexpr int kPitch = 153;
constexpr Complex kAlpha{2, -1};
constexpr Complex kBeta{-1, 3};
constexpr Complex kZero{};

std::atomic<cl_ulong> claimed_memory = 256 << 10;
std::atomic<std::size_t> bytes_uploaded = 0;
std::size_t bytes_until_failure = std::numeric_limits<std::size_t>::max();
std::atomic<bool> was_tile_too_large = false;
std::mutex mutex;
std::set<cl_device_id> devices_used;
void* reference = nullptr;

template <class Function>
Function* next(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names of OpenCL.
extern "C" {

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void* param_value, size_t* param_value_size_ret) {
  const cl_int status = next(clGetDeviceInfo, __func__)(device, param_name, param_value_size,
                                                        param_value, param_value_size_ret);
  if (param_name == CL_DEVICE_GLOBAL_MEM_SIZE)
    *static_cast<cl_ulong*>(param_value) = claimed_memory;
  return status;
}

cl_int clEnqueueWriteBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                            size_t offset, size_t size, const void* ptr,
                            cl_uint num_events_in_wait_list, const cl_event* event_wait_list,
                            cl_event* event) {
  cl_device_id device = nullptr;
  clGetCommandQueueInfo(command_queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
  if ((bytes_uploaded += size) > bytes_until_failure) return CL_OUT_OF_RESOURCES;
  if (size > claimed_memory / 8) was_tile_too_large = true;
  {
    const std::lock_guard lock(mutex);
    devices_used.insert(device);
  }
  return next(clEnqueueWriteBuffer, __func__)(command_queue, buffer, blocking_write, offset, size,
                                              ptr, num_events_in_wait_list, event_wait_list, event);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

namespace {

Array drawn(unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_int_distribution part(-3, 3);
  Array a(std::size_t{kPitch} * kPitch);
  for (Complex& element : a) element = Complex(part(random), part(random));
  return a;
}

/// Compares whole arrays, so what lies between columns and in the other triangle must be unchanged.
template <class Function, class Call>
bool agrees(Function* ours, const char* name, Array output, Call call) {
  Array expected = output;
  call(reinterpret_cast<Function*>(dlsym(reference, name)), expected.data());
  const std::size_t uploaded_before = bytes_uploaded;
  call(ours, output.data());
  return output == expected && bytes_uploaded > uploaded_before;
}

/// `c` names the output in the arguments.
#define EXPECT_SAME(routine, output, ...)  \
  EXPECT(agrees(routine, #routine, output, \
                [&](auto* function, Complex* c) { function(__VA_ARGS__); }))

void products_agree(CBLAS_ORDER layout) {
  const Array a = drawn(1);
  const Array b = drawn(2);
  EXPECT_SAME(cblas_zgemm, drawn(3), layout, CblasNoTrans, CblasConjTrans, kM, kN, kK, &kAlpha,
              a.data(), kPitch, b.data(), kPitch, &kBeta, c, kPitch);
  EXPECT_SAME(cblas_zgemm, drawn(3), layout, CblasNoTrans, CblasTrans, kM, kN, kK, &kAlpha,
              a.data(), kPitch, a.data(), kPitch, &kZero, c, kPitch);
  EXPECT_SAME(cblas_zgemm, drawn(3), layout, CblasNoTrans, CblasNoTrans, kM, kN, kK, &kZero,
              nullptr, kPitch, nullptr, kPitch, &kBeta, c, kPitch);
  for (const CBLAS_SIDE side : {CblasLeft, CblasRight}) {
    EXPECT_SAME(cblas_zhemm, drawn(3), layout, side, CblasLower, kM, kN, &kAlpha, a.data(), kPitch,
                b.data(), kPitch, &kBeta, c, kPitch);
  }
  EXPECT_SAME(cblas_zsymm, drawn(3), layout, CblasLeft, CblasUpper, kM, kN, &kAlpha, a.data(),
              kPitch, b.data(), kPitch, &kBeta, c, kPitch);
  EXPECT_SAME(cblas_zherk, drawn(3), layout, CblasLower, CblasNoTrans, kM, kK, 2, a.data(), kPitch,
              3, c, kPitch);
  EXPECT_SAME(cblas_zher2k, drawn(3), layout, CblasUpper, CblasConjTrans, kM, kK, &kAlpha, a.data(),
              kPitch, b.data(), kPitch, 3, c, kPitch);
  EXPECT_SAME(cblas_zsyr2k, drawn(3), layout, CblasLower, CblasNoTrans, kM, kK, &kAlpha, a.data(),
              kPitch, b.data(), kPitch, &kBeta, c, kPitch);
}

/// The right-hand side is a product of the triangle, so the solution is made of integers too.
void triangles_agree(CBLAS_SIDE side, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans) {
  const Array a = drawn(4);
  EXPECT_SAME(cblas_ztrmm, drawn(5), CblasColMajor, side, uplo, trans, CblasNonUnit, kM, kN,
              &kAlpha, a.data(), kPitch, c, kPitch);
  Array b = drawn(5);
  const Complex one = 1;
  cblas_ztrmm(CblasColMajor, side, uplo, trans, CblasUnit, kM, kN, &one, a.data(), kPitch, b.data(),
              kPitch);
  EXPECT_SAME(cblas_ztrsm, b, CblasColMajor, side, uplo, trans, CblasUnit, kM, kN, &kAlpha,
              a.data(), kPitch, c, kPitch);
}

/// With room for all tiles of a factor, each device is sent each at most once.
void tiles_are_reused(std::size_t device_count) {
  constexpr int kOrder = 1100;
  constexpr int kDepth = 8;
  claimed_memory = 1 << 30;
  const Array a(std::size_t{kOrder} * kDepth, 1);
  Array c(std::size_t{kOrder} * kOrder, std::numeric_limits<double>::quiet_NaN());
  bytes_uploaded = 0;
  cblas_zgemm(CblasColMajor, CblasNoTrans, CblasTrans, kOrder, kOrder, kDepth, &kAlpha, a.data(),
              kOrder, a.data(), kOrder, &kZero, c.data(), kOrder);
  EXPECT(c == Array(c.size(), kAlpha * double{kDepth}));
  EXPECT(bytes_uploaded <= device_count * a.size() * sizeof(Complex));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return EXIT_FAILURE;
  // Its CBLAS must call its own Fortran, and not ours.
  reference = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
  if (reference == nullptr) return EXIT_FAILURE;
  const auto device_count = static_cast<std::size_t>(std::atoi(argv[2]));

  if (argc > 3) {
    bytes_until_failure = std::strtoul(argv[3], nullptr, 10);
    const Array a = drawn(1);
    EXPECT_SAME(cblas_zgemm, drawn(3), CblasColMajor, CblasNoTrans, CblasConjTrans, kM, kN, kK,
                &kAlpha, a.data(), kPitch, a.data(), kPitch, &kBeta, c, kPitch);
    return exit_status();
  }

  std::thread other_caller(products_agree, CblasRowMajor);
  products_agree(CblasColMajor);
  other_caller.join();
  triangles_agree(CblasLeft, CblasLower, CblasNoTrans);
  triangles_agree(CblasLeft, CblasLower, CblasConjTrans);
  triangles_agree(CblasRight, CblasUpper, CblasNoTrans);
  triangles_agree(CblasRight, CblasLower, CblasNoTrans);
  tiles_are_reused(device_count);
  EXPECT(!was_tile_too_large);
  EXPECT(devices_used.size() == device_count);
  return exit_status();
}
