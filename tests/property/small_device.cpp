#include "property/small_device.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <clblast/detail/base/opencl.hpp>

namespace test::property {
namespace {

std::optional<SmallDevice::Limits> active;

template <class Number>
void lower(void* answer, std::size_t limit) {
  auto& number = *static_cast<Number*>(answer);
  number = std::min<Number>(number, limit);
}

void blank_out(std::span<char> text, std::string_view word) {
  const auto at = std::search(text.begin(), text.end(), word.begin(), word.end());
  if (at != text.end()) std::fill_n(at, word.size(), ' ');
}

void shrink(cl_device_info property, std::size_t size, void* answer) {
  const std::size_t claimed = active->only_kernels_tell ? 1024 : active->group_size;
  if (property == CL_DEVICE_MAX_WORK_GROUP_SIZE) lower<std::size_t>(answer, claimed);
  if (property == CL_DEVICE_LOCAL_MEM_SIZE) lower<cl_ulong>(answer, SmallDevice::kLocalBytes);
  if (property == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
    lower<cl_ulong>(answer, SmallDevice::kLargestBuffer);
  if (property == CL_DEVICE_MAX_WORK_ITEM_SIZES) {
    lower<std::size_t>(answer, claimed);
    std::fill_n(static_cast<std::size_t*>(answer) + 1, 2, 1);
  }
  if (property == CL_DEVICE_EXTENSIONS) {
    const std::span extensions(static_cast<char*>(answer), size);
    blank_out(extensions, "cl_nv_device_attribute_query");
    if (!active->has_fp64) blank_out(extensions, "cl_khr_fp64");
  }
}

cl_int launch_status(cl_command_queue queue, cl_kernel kernel, std::span<const std::size_t> group) {
  if (group[0] > active->group_size) return CL_INVALID_WORK_GROUP_SIZE;
  if (std::any_of(group.begin() + 1, group.end(), [](std::size_t side) { return side > 1; }))
    return CL_INVALID_WORK_ITEM_SIZE;
  const cl::Device device = cl::CommandQueue(queue, true).getInfo<CL_QUEUE_DEVICE>();
  cl_ulong local_bytes = 0;
  const cl_int status = clGetKernelWorkGroupInfo(kernel, device.get(), CL_KERNEL_LOCAL_MEM_SIZE,
                                                 sizeof(local_bytes), &local_bytes, nullptr);
  return local_bytes > SmallDevice::kLocalBytes ? CL_OUT_OF_RESOURCES : status;
}

}  // namespace

SmallDevice::SmallDevice(const Limits& limits) { active = limits; }
SmallDevice::~SmallDevice() { active.reset(); }

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" {

decltype(clCreateBuffer) __real_clCreateBuffer;
decltype(clEnqueueNDRangeKernel) __real_clEnqueueNDRangeKernel;
decltype(clGetDeviceInfo) __real_clGetDeviceInfo;
decltype(clGetKernelWorkGroupInfo) __real_clGetKernelWorkGroupInfo;

cl_int __wrap_clGetDeviceInfo(cl_device_id device, cl_device_info property, std::size_t size,
                              void* answer, std::size_t* needed) {
  const cl_int status = __real_clGetDeviceInfo(device, property, size, answer, needed);
  if (active && status == CL_SUCCESS && answer != nullptr) shrink(property, size, answer);
  return status;
}

cl_int __wrap_clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                       cl_kernel_work_group_info property, std::size_t size,
                                       void* answer, std::size_t* needed) {
  const cl_int status =
      __real_clGetKernelWorkGroupInfo(kernel, device, property, size, answer, needed);
  if (active && status == CL_SUCCESS && answer != nullptr && property == CL_KERNEL_WORK_GROUP_SIZE)
    lower<std::size_t>(answer, active->group_size);
  return status;
}

cl_mem __wrap_clCreateBuffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host,
                             cl_int* status) {
  // New memory is often zeros, which would hide scratch that is read but never written.
  if (host == nullptr && size <= std::size_t{16} << 20) {
    std::vector<unsigned char> nans(size, 0xff);
    return __real_clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, size, nans.data(), status);
  }
  if (!active || size <= SmallDevice::kLargestBuffer)
    return __real_clCreateBuffer(context, flags, size, host, status);
  if (status != nullptr) *status = CL_INVALID_BUFFER_SIZE;
  return nullptr;
}

cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const std::size_t* offset, const std::size_t* global,
                                     const std::size_t* local, cl_uint wait_count,
                                     const cl_event* wait_list, cl_event* done) {
  const cl_int status = active ? launch_status(queue, kernel, {local, dimensions}) : CL_SUCCESS;
  if (status != CL_SUCCESS) return status;
  return __real_clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count,
                                       wait_list, done);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace test::property
