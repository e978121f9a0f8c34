#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/device_query.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

// From a kernel's variant to a built program.

inline std::string source_of(const KernelSpec& spec) {
  std::string source = concat({"#define KERNEL_NAME ", spec.text->name, "\n"});
  for (const Define& define : spec.defines) {
    source += concat({"#define ", define.name, " ", define.value, "\n"});
  }
  for (const kernels::Piece* piece : pieces_in_order(*spec.text))
    source += concat({"#line 1 \"", piece->name, "\"\n", piece->text});
  return source;
}

/// Without -w, some drivers print their warnings.
inline std::string build_options(const DeviceFacts& device) {
  // Mesa 25.0 miscompiles some functions if they are forced inline, and Mesa 22.3 if they are not.
  const bool avoids_forced_inlining = device.driver == Driver::kMesa && device.driver_release >= 25;
  return concat({"-cl-std=CL1.2 -w",
                 device.rounds_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
                 device.type == DeviceType::kCpu ? " -DDEVICE_IS_CPU" : "",
                 avoids_forced_inlining ? " -DNO_FORCED_INLINING" : ""});
}

/// No build option makes NVIDIA's driver compile for sm_90a. This retargets its PTX, and frees the
/// instructions that kernels/nvidia/tensor_copy.hpp passed through it as comments.
inline std::string patched_for_sm_90a(std::string_view ptx) {
  constexpr std::string_view kTarget = ".target sm_90";
  constexpr std::string_view kComment = "//sm_90a ";
  std::size_t at = ptx.find(kTarget);
  if (at == std::string_view::npos) {
    fail(StatusCode::kOpenCLBuildProgramFailure, {"the driver's binary is not PTX for sm_90"});
  }
  std::string patched = concat({ptx.substr(0, at), kTarget, "a"});
  ptx.remove_prefix(at + kTarget.size());
  if (ptx.starts_with('a')) ptx.remove_prefix(1);
  for (; (at = ptx.find(kComment)) != std::string_view::npos;
       ptx.remove_prefix(at + kComment.size()))
    patched.append(ptx.data(), at);
  return concat({patched, ptx});
}

/// Of a program that is built for just one of its context's devices.
inline std::string binary_of(const char* caller, const cl::Program& program) {
  constexpr std::size_t kMostDevices = 64;
  const auto sizes = query<std::array<std::size_t, kMostDevices>>(
      caller, clGetProgramInfo, program.get(), CL_PROGRAM_BINARY_SIZES);
  std::size_t built = 0;
  while (built + 1 < kMostDevices && sizes[built] == 0) ++built;
  std::string binary(sizes[built], '\0');
  std::array<char*, kMostDevices> places{};
  places[built] = binary.data();
  check(
      clGetProgramInfo(program.get(), CL_PROGRAM_BINARIES, sizeof(places), places.data(), nullptr),
      caller, "clGetProgramInfo");
  return binary;
}

inline void build(const char* caller, const char* name, const cl::Program& program,
                  cl_device_id device, const char* options) {
  const cl_int status = clBuildProgram(program.get(), 1, &device, options, nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BINARY) {
    const auto log = [&](std::size_t size, void* out, std::size_t* needed) {
      return clGetProgramBuildInfo(program.get(), device, CL_PROGRAM_BUILD_LOG, size, out, needed);
    };
    throw BuildError(concat({caller, ": the driver could not build kernel ", name}),
                     query_text(caller, log));
  }
  check(status, caller, "clBuildProgram");
}

inline cl::Program load_binary(const char* caller, const char* name, std::string_view binary,
                               cl_context context, cl_device_id device, const char* options) {
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  cl_int status = CL_SUCCESS;
  cl::Program program(
      clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, &status));
  check(status, caller, "clCreateProgramWithBinary");
  build(caller, name, program, device, options);
  return program;
}

/// All that a binary depends on.
inline std::string binary_key(std::string_view source, cl_device_id device, const char* options) {
  std::string key;
  for (const cl_device_info property : std::array<cl_device_info, 4>{
           CL_DEVICE_VENDOR, CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION})
    key += concat({device_text(device, property), "\n"});
  return concat({key, options, "\n", source});
}

inline cl::Program compile(const char* caller, const kernels::KernelText& kernel,
                           const std::string& source, cl_context context, cl_device_id device,
                           const char* options) {
  const char* text = source.c_str();
  cl_int status = CL_SUCCESS;
  cl::Program program(clCreateProgramWithSource(context, 1, &text, nullptr, &status));
  check(status, caller, "clCreateProgramWithSource");
  build(caller, kernel.name, program, device, options);
  if (kernel.needs != VendorKernels::kAll) return program;
  return load_binary(caller, kernel.name, patched_for_sm_90a(binary_of(caller, program)), context,
                     device, options);
}

}  // namespace clblast::inline v1::detail
