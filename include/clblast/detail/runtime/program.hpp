#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/plan/device_facts.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/status.hpp>
#include <clblast/vendor_kernels.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

// From a kernel's variant to a built program.

inline std::string source_of(const KernelSpec& spec) {
  std::string source;
  for (const Define& define : spec.defines) {
    source += concat({"#define ", define.name, " ", define.value, "\n"});
  }
  for (const char* piece : spec.text->pieces) source += piece;
  return source;
}

/// Without -w, some drivers print their warnings.
constexpr const char* build_options(const DeviceFacts& device) {
  return device.rounds_division ? "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt"
                                : "-cl-std=CL1.2 -w";
}

/// No build option makes NVIDIA's driver compile for sm_90a. This retargets its PTX, and frees the
/// instructions that kernels/tensor_copy.hpp passed through it as comments.
inline std::string patched_for_sm_90a(std::string ptx) {
  constexpr std::string_view kTarget = ".target sm_90";
  constexpr std::string_view kComment = "//sm_90a ";
  const std::size_t target = ptx.find(kTarget);
  if (target == std::string::npos) {
    fail(StatusCode::kOpenCLBuildProgramFailure, {"the driver's binary is not PTX for sm_90"});
  }
  if (ptx[target + kTarget.size()] != 'a') ptx.insert(target + kTarget.size(), 1, 'a');
  for (std::size_t at = 0; (at = ptx.find(kComment, at)) != std::string::npos;)
    ptx.replace(at, kComment.size(), kComment.size(), ' ');
  return ptx;
}

/// Of a program that is built for just one of its context's devices.
inline std::string binary_of(const char* caller, const cl::Program& program) {
  const auto get = [&](cl_program_info property, std::size_t bytes, void* values) {
    check(clGetProgramInfo(program.get(), property, bytes, values, nullptr), caller,
          "clGetProgramInfo");
  };
  const auto count =
      query<cl_uint>(caller, clGetProgramInfo, program.get(), CL_PROGRAM_NUM_DEVICES);
  std::vector<std::size_t> sizes(count);
  get(CL_PROGRAM_BINARY_SIZES, count * sizeof(std::size_t), sizes.data());
  std::string binary;
  std::vector<char*> places(count);
  for (std::size_t i = 0; i < count && binary.empty(); ++i) {
    binary.resize(sizes[i]);
    if (!binary.empty()) places[i] = binary.data();
  }
  get(CL_PROGRAM_BINARIES, count * sizeof(char*), places.data());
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

inline cl::Program compile(const char* caller, const KernelSpec& spec, cl_context context,
                           cl_device_id device, const char* options) {
  const std::string source = source_of(spec);
  const char* text = source.c_str();
  cl_int status = CL_SUCCESS;
  cl::Program program(clCreateProgramWithSource(context, 1, &text, nullptr, &status));
  check(status, caller, "clCreateProgramWithSource");
  build(caller, spec.text->name, program, device, options);
  if (spec.text->needs != VendorKernels::kAll) return program;

  const std::string ptx = patched_for_sm_90a(binary_of(caller, program));
  const std::size_t size = ptx.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(ptx.data());
  cl::Program patched(
      clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, &status));
  check(status, caller, "clCreateProgramWithBinary");
  build(caller, spec.text->name, patched, device, options);
  return patched;
}

}  // namespace detail
}  // namespace v1
}  // namespace clblast
