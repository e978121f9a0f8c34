#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/device_identity.hpp>

namespace clblast::inline v1::detail {

inline std::string platform_text(cl_device_id device, cl_platform_info property) {
  auto* platform = query<cl_platform_id>("Device", clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  return query_text("Device", [=](std::size_t size, void* text, std::size_t* needed) {
    return clGetPlatformInfo(platform, property, size, text, needed);
  });
}

/// Names the driver in an error message, such as "Mesa/X.org rusticl 22.3.6 on llvmpipe".
inline std::string driver_name(cl_device_id device) {
  return concat(
      {platform_text(device, CL_PLATFORM_VENDOR), " ", platform_text(device, CL_PLATFORM_NAME), " ",
       device_text(device, CL_DRIVER_VERSION), " on ", device_text(device, CL_DEVICE_NAME)});
}

/// What the kernels need of OpenCL 1.2's full profile and the device lacks, or null if it has all.
inline const char* shortcoming_of(cl_device_id device) {
  const std::string language = device_text(device, CL_DEVICE_OPENCL_C_VERSION);
  if (language.starts_with("OpenCL C 1.0") || language.starts_with("OpenCL C 1.1"))
    return "its OpenCL C is older than 1.2";
  if (device_text(device, CL_DEVICE_PROFILE).starts_with("EMBEDDED") &&
      device_text(device, CL_DEVICE_EXTENSIONS).find("cles_khr_int64") == std::string::npos) {
    return "it has no 64-bit integers (cles_khr_int64)";
  }
  if (device_number<std::size_t>(device, CL_DEVICE_MAX_PARAMETER_SIZE) < 1024)
    return "it takes under 1024 bytes of kernel arguments";
  constexpr Index kIeeeArithmetic = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  if ((device_number<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG) & kIeeeArithmetic) !=
      kIeeeArithmetic) {
    return "its floats lack Inf and NaN, or do not round to nearest";
  }
  return nullptr;
}

inline void require_full_profile(const char* caller, cl_device_id device) {
  if (const char* shortcoming = shortcoming_of(device)) {
    fail(static_cast<StatusCode>(CL_INVALID_DEVICE),
         {caller, ": ", device_text(device, CL_DEVICE_NAME),
          " is below the full profile of OpenCL 1.2: ", shortcoming});
  }
}

/// What the vendors' extensions tell of a chip and its matrix units.
inline void query_vendor_facts(cl_device_id device, const std::string& extensions,
                               DeviceFacts& facts) {
  const auto has = [&](const char* name) { return extensions.find(name) != std::string::npos; };
  if (has("cl_nv_device_attribute_query")) {
    constexpr cl_device_info kMajor = 0x4000;
    constexpr cl_device_info kMinor = 0x4001;
    facts.compute_capability = static_cast<int>(10 * device_number<cl_uint>(device, kMajor) +
                                                device_number<cl_uint>(device, kMinor));
  }
  // A driver that does not answer these leaves 0, and gets the portable kernels.
  if (has("cl_amd_device_attribute_query")) {
    constexpr cl_device_info kWavefrontWidth = 0x4043;
    clGetDeviceInfo(device, kWavefrontWidth, sizeof(cl_uint), &facts.subgroup_size, nullptr);
    facts.gfx_version = gfx_version_of(device_text(device, CL_DEVICE_NAME));
  }
  if (facts.family == Family::kIntel && has("cl_intel_required_subgroup_size")) {
    constexpr cl_device_info kSubgroupSizes = 0x4108;
    std::array<std::size_t, 8> sizes{};
    std::size_t bytes = 0;
    clGetDeviceInfo(device, kSubgroupSizes, sizeof(sizes), sizes.data(), &bytes);
    const std::size_t count = std::min(bytes / sizeof(sizes[0]), sizes.size());
    facts.subgroup_size = static_cast<int>(*std::min_element(sizes.data(), sizes.data() + count));
    facts.has_dpas = has("cl_intel_subgroup_matrix_multiply_accumulate");
    // Intel's driver counts vector engines. Those that share a local memory have about 128 lanes.
    if (facts.driver != Driver::kMesa)
      facts.compute_units = ceil_div(facts.reported_units * std::max(facts.subgroup_size, 8), 128);
  }
}

inline DeviceFacts query_facts(cl_device_id device) {
  DeviceFacts facts;
  const Index type = device_number<cl_device_type>(device, CL_DEVICE_TYPE);
  if ((type & CL_DEVICE_TYPE_GPU) != 0) facts.type = DeviceType::kGpu;
  if ((type & CL_DEVICE_TYPE_CPU) != 0) facts.type = DeviceType::kCpu;
  constexpr cl_device_info kHostUnifiedMemory = 0x1035;  // Deprecated in 2.0, and still answered.
  cl_bool is_integrated = CL_FALSE;
  clGetDeviceInfo(device, kHostUnifiedMemory, sizeof(is_integrated), &is_integrated, nullptr);
  facts.is_discrete = facts.type == DeviceType::kGpu && is_integrated == CL_FALSE;

  if (facts.type == DeviceType::kGpu) {
    facts.family = family_of(lower_case(
        concat({device_text(device, CL_DEVICE_NAME), " ", device_text(device, CL_DEVICE_VENDOR)})));
  }
  const std::string platform_vendor = platform_text(device, CL_PLATFORM_VENDOR);
  if (platform_vendor.starts_with("NVIDIA")) facts.driver = Driver::kNvidia;
  if (platform_vendor.starts_with("Mesa")) facts.driver = Driver::kMesa;
  facts.driver_release = release_of(device_text(device, CL_DRIVER_VERSION));
  facts.is_driver_tested = is_tested_driver(lower_case(platform_text(device, CL_PLATFORM_NAME)),
                                            facts.driver_release, facts.type);

  const std::string extensions = device_text(device, CL_DEVICE_EXTENSIONS);
  facts.has_fp64 = extensions.find("cl_khr_fp64") != std::string::npos;
  facts.rounds_division = (device_number<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG) &
                           CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;

  using ItemSizes = std::array<std::size_t, 16>;  // Devices have three dimensions or a few more.
  const auto item_sizes =
      query<ItemSizes>("Device", clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  facts.max_group_size = std::min(device_number<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                                  static_cast<Index>(item_sizes[0]));
  facts.compute_units = facts.reported_units =
      device_number<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
  facts.local_bytes = device_number<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  if (facts.type == DeviceType::kCpu) facts.private_bytes = 384 << 10;  // It has a thread's stack.
  facts.max_allocation = device_number<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  const Index floats = device_number<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
  facts.vector_bytes = 4 * std::clamp<Index>(floats, 4, 16);
  query_vendor_facts(device, extensions, facts);
  return facts;
}

/// Orders devices by likely speed: GPUs with their own memory, other GPUs, CPUs, the rest, and each
/// of those by compute units times clock. One that cannot run the kernels comes last.
inline Index query_rank(cl_device_id device) {
  if (shortcoming_of(device) != nullptr) return -1;
  const DeviceFacts facts = query_facts(device);
  Index kind = facts.type == DeviceType::kCpu ? 1 : 0;
  if (facts.type == DeviceType::kGpu) kind = facts.is_discrete ? 3 : 2;
  const Index megahertz = device_number<cl_uint>(device, CL_DEVICE_MAX_CLOCK_FREQUENCY);
  return (kind << 48) + facts.reported_units * std::max<Index>(megahertz, 1);
}

}  // namespace clblast::inline v1::detail
