#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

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

/// For people.
inline std::string variant_of(const KernelSpec& spec) {
  std::string text;
  for (const Define& define : spec.defines)
    text += concat({text.empty() ? "" : " ", define.name, "=", define.value});
  return text;
}

/// Without -w, some drivers print their warnings.
constexpr const char* build_options(const DeviceFacts& device) {
  return device.rounds_division ? "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt"
                                : "-cl-std=CL1.2 -w";
}

/// No build option makes NVIDIA's driver compile for sm_90a. This retargets its PTX, and frees the
/// instructions that kernels/tensor_copy.hpp passed through it as comments.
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
