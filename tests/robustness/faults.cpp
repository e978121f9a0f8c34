#include "robustness/faults.hpp"

#include <cstddef>

namespace test {
namespace {

const Faults* active = nullptr;

std::string name_of(cl_kernel kernel) {
  return clblast::detail::query_text("test", [=](std::size_t size, void* out, std::size_t* needed) {
    return clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, out, needed);
  });
}

}  // namespace

Faults::Faults() { active = this; }
Faults::~Faults() { active = nullptr; }

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" {

decltype(clEnqueueNDRangeKernel) __real_clEnqueueNDRangeKernel;
decltype(clCreateProgramWithBinary) __real_clCreateProgramWithBinary;

cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const std::size_t* offset, const std::size_t* global,
                                     const std::size_t* local, cl_uint wait_count,
                                     const cl_event* wait_list, cl_event* done) {
  if (active != nullptr && active->launch) {
    if (const cl_int status = active->launch(name_of(kernel)); status != CL_SUCCESS) return status;
  }
  return __real_clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count,
                                       wait_list, done);
}

/// For one device.
cl_program __wrap_clCreateProgramWithBinary(cl_context context, cl_uint count,
                                            const cl_device_id* device, const std::size_t* size,
                                            const unsigned char** bytes, cl_int* binary_status,
                                            cl_int* status) {
  std::string binary(reinterpret_cast<const char*>(*bytes), *size);
  if (active != nullptr && active->load) active->load(binary);
  const std::size_t new_size = binary.size();
  const auto* new_bytes = reinterpret_cast<const unsigned char*>(binary.data());
  return __real_clCreateProgramWithBinary(context, count, device, &new_size, &new_bytes,
                                          binary_status, status);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace test
