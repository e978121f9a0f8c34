// A program for CLBlast in C++11 and OpenCL 1.1, which has X11's macros.

#define CL_TARGET_OPENCL_VERSION 110

#include <X11/Xlib.h>

#include <clblast.h>
#include <clblast_half.h>

#include <array>

int main() {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);

  std::array<float, 6> host_a{{HalfToFloat(FloatToHalf(1)), 2, 3, 4, 5, 6}};
  std::array<float, 4> host_c{};
  cl_mem a = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host_a, host_a.data(), nullptr);
  cl_mem c = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host_c, host_c.data(), nullptr);

  using clblast::StatusCode;
  const StatusCode overridden = clblast::OverrideParameters(
      device, "Xdot", clblast::Precision::kSingle, {{"WGS1", 64}, {"WGS2", 32}});
  const StatusCode multiplied =
      clblast::Gemm(clblast::Layout::kRowMajor, clblast::Transpose::kNo, clblast::Transpose::kYes,
                    2, 2, 3, 1.0F, a, 0, 3, a, 0, 3, 0.0F, c, 0, 2, &queue);
  clEnqueueReadBuffer(queue, c, CL_TRUE, 0, sizeof host_c, host_c.data(), 0, nullptr, nullptr);
  const bool is_right = overridden == StatusCode::kSuccess && multiplied == StatusCode::kSuccess &&
                        host_c == std::array<float, 4>{{14, 32, 32, 77}};
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
