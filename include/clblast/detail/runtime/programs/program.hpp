#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/kernel_text.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/device_query.hpp>

namespace clblast::inline v1::detail {

inline std::string build_options(const DeviceFacts& device) {
  // Mesa 25.0 miscompiles some functions if they are forced inline, and Mesa 22.3 if they are not.
  const bool avoids_forced_inlining = device.driver == Driver::kMesa && device.driver_release >= 25;
  // Where it has no SIMD8, Intel's compiler picks SIMD32 even if the kernel then spills.
  const bool requires_simd16 = device.family == Family::kIntel && device.subgroup_size == 16;
  return concat({"-cl-std=CL1.2",
                 device.rounds_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
                 is_cpu(device) ? " -DDEVICE_IS_CPU" : "",
                 avoids_forced_inlining ? " -DNO_FORCED_INLINING" : "",
                 requires_simd16 ? " -DREQUIRES_SIMD16" : ""});
}

/// NVIDIA's compiler ignores #line, and counts the lines of the whole source as those of a file
/// called <kernel>. This gives such places in a log the names and numbers that #line gave them.
inline std::string with_named_lines(std::string_view log, std::string_view source) {
  constexpr std::string_view kWhole = "<kernel>:";
  constexpr std::string_view kHeading = "#line 1 \"";
  std::string named;
  for (std::size_t at = 0; (at = log.find(kWhole)) != std::string_view::npos;) {
    named += log.substr(0, at);
    log.remove_prefix(at + kWhole.size());
    Index line = parse_count(take_until(':', log));
    std::string_view name = "<kernel>";
    std::string_view rest = source;
    for (Index after = line - 1; after > 0 && !rest.empty(); --after) {
      const std::string_view text = take_until('\n', rest);
      if (!text.starts_with(kHeading)) continue;
      name = text.substr(kHeading.size(), text.size() - kHeading.size() - 1);
      line = after;
    }
    append(named, {name, ":", line, ":"});
  }
  return named += log;
}

/// Builds one kernel's programs for one device. Errors name the public function `caller`.
class ProgramBuilder {
 public:
  ProgramBuilder(const char* caller, const kernels::KernelText& kernel, cl_context context,
                 cl_device_id device, const DeviceFacts& facts)
      : caller_(caller),
        kernel_(kernel),
        context_(context),
        device_(device),
        options_(build_options(facts)) {}

  [[nodiscard]] const kernels::KernelText& kernel() const { return kernel_; }

  [[nodiscard]] cl::Program compile(const std::string& source) const {
    const char* text = source.c_str();
    cl_int status = CL_SUCCESS;
    cl::Program program(clCreateProgramWithSource(context_, 1, &text, nullptr, &status));
    check(status, caller_, "clCreateProgramWithSource");
    build(program, source);
    return program;
  }

  [[nodiscard]] cl::Program load(std::string_view binary) const {
    const std::size_t size = binary.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    cl_int status = CL_SUCCESS;
    cl::Program program(
        clCreateProgramWithBinary(context_, 1, &device_, &size, &bytes, nullptr, &status));
    check(status, caller_, "clCreateProgramWithBinary");
    build(program);
    return program;
  }

  /// The program was built for just one of its context's devices.
  [[nodiscard]] std::string binary_of(const cl::Program& program) const {
    constexpr std::size_t kMostDevices = 64;
    const auto sizes = query<std::array<std::size_t, kMostDevices>>(
        caller_, clGetProgramInfo, program.get(), CL_PROGRAM_BINARY_SIZES);
    std::size_t built = 0;
    while (built + 1 < kMostDevices && sizes[built] == 0) ++built;
    std::string binary(sizes[built], '\0');
    std::array<char*, kMostDevices> places{};
    places[built] = binary.data();
    check(clGetProgramInfo(program.get(), CL_PROGRAM_BINARIES, sizeof(places), places.data(),
                           nullptr),
          caller_, "clGetProgramInfo");
    return binary;
  }

  /// All that a binary depends on.
  [[nodiscard]] std::string cache_key(std::string_view source) const {
    std::string key;
    for (const cl_device_info property : std::array<cl_device_info, 4>{
             CL_DEVICE_VENDOR, CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION})
      append(key, {device_text(device_, property), "\n"});
    return concat({key, options_, "\n", source});
  }

  /// Also finds the largest work-group that the kernel allows.
  [[nodiscard]] cl::Kernel create_kernel(const cl::Program& program, Index& max_group_size) const {
    cl_int status = CL_SUCCESS;
    cl::Kernel created(clCreateKernel(program.get(), kernel_.name, &status));
    check(status, caller_, "clCreateKernel");
    std::size_t group_size = 0;
    check(clGetKernelWorkGroupInfo(created.get(), device_, CL_KERNEL_WORK_GROUP_SIZE,
                                   sizeof(group_size), &group_size, nullptr),
          caller_, "clGetKernelWorkGroupInfo");
    max_group_size = static_cast<Index>(group_size);
    return created;
  }

 private:
  void build(const cl::Program& program, std::string_view source = {}) const {
    cl_program handle = program.get();
    const cl_int status = clBuildProgram(handle, 1, &device_, options_.c_str(), nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BINARY) {
      const auto log = [&](std::size_t size, void* out, std::size_t* needed) {
        return clGetProgramBuildInfo(handle, device_, CL_PROGRAM_BUILD_LOG, size, out, needed);
      };
      throw BuildError(concat({caller_, ": the driver could not build kernel ", kernel_.name}),
                       with_named_lines(query_text(caller_, log), source));
    }
    check(status, caller_, "clBuildProgram");
  }

  const char* caller_;
  const kernels::KernelText& kernel_;
  cl_context context_;
  cl_device_id device_;
  std::string options_;
};

}  // namespace clblast::inline v1::detail
