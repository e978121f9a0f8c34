#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

// Calls that can fail use OpenCL's C API. The bindings' methods throw or return a code as
// CL_HPP_ENABLE_EXCEPTIONS says, and the linker keeps one version for the whole program.

constexpr const char* explain(cl_int status) {
  switch (status) {
    case CL_DEVICE_NOT_AVAILABLE:
      return "the device is not available";
    case CL_COMPILER_NOT_AVAILABLE:
      return "the driver has no compiler";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
      return "the device is out of memory";
    case CL_OUT_OF_RESOURCES:
      return "the device is out of resources, or a kernel faulted";
    case CL_OUT_OF_HOST_MEMORY:
      return "the host is out of memory";
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
      return "the work, or earlier work, failed";
    case CL_INVALID_DEVICE:
      return "the device is not valid";
    case CL_INVALID_CONTEXT:
      return "an object belongs to another context";
    case CL_INVALID_COMMAND_QUEUE:
      return "the queue is not valid";
    case CL_INVALID_MEM_OBJECT:
      return "a buffer is not valid";
    case CL_INVALID_EVENT:
    case CL_INVALID_EVENT_WAIT_LIST:
      return "an event is not valid";
    case CL_INVALID_OPERATION:
      return "the operation is not allowed";
    default:
      return "the driver reported an error";
  }
}

/// `caller` is the public function, and `call` the OpenCL function that returned `status`.
inline void check(cl_int status, const char* caller, const char* call) {
  if (status == CL_SUCCESS) return;
  fail(static_cast<StatusCode>(status),
       {caller, ": ", explain(status), " (", call, " returned ", status, ")"});
}

/// One fixed-size property, from a function with the signature of clGetDeviceInfo.
template <class Value, class Getter, class Handle>
Value query(const char* caller, Getter getter, Handle handle, cl_uint property) {
  Value value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some properties are handles, which are pointers.
  check(getter(handle, property, sizeof(Value), &value, nullptr), caller, "a query");
  return value;
}

/// A property that is text, from `getter(size, destination, size_needed)`.
template <class Getter>
std::string query_text(const char* caller, Getter getter) {
  std::size_t size = 0;
  check(getter(0, nullptr, &size), caller, "a query");
  std::string text(size, '\0');
  check(getter(size, text.data(), nullptr), caller, "a query");
  text.erase(text.find_last_not_of(std::string_view("\0 \n", 3)) + 1);
  return text;
}

inline std::string device_text(cl_device_id device, cl_device_info property) {
  return query_text("Device", [=](std::size_t size, void* text, std::size_t* needed) {
    return clGetDeviceInfo(device, property, size, text, needed);
  });
}

template <class Value>
Index device_number(cl_device_id device, cl_device_info property) {
  return static_cast<Index>(query<Value>("Device", clGetDeviceInfo, device, property));
}

/// `contents` may be null.
inline cl::Buffer create_buffer(const char* caller, cl_context context, cl_mem_flags flags,
                                Index bytes, const void* contents = nullptr) {
  if (contents != nullptr) flags |= CL_MEM_COPY_HOST_PTR;
  cl_int status = CL_SUCCESS;
  cl::Buffer buffer(clCreateBuffer(context, flags, static_cast<std::size_t>(bytes),
                                   const_cast<void*>(contents), &status));
  check(status, caller, "clCreateBuffer");
  return buffer;
}

/// Blocks until the buffer's first `bytes` are in `host`.
inline void read_buffer(const char* caller, cl_command_queue queue, cl_mem buffer,
                        std::size_t bytes, void* host) {
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, host, 0, nullptr, nullptr), caller,
        "clEnqueueReadBuffer");
}

inline cl::CommandQueue create_native_queue(cl_context context, cl_device_id device,
                                            cl_command_queue_properties properties) {
  cl_int status = CL_SUCCESS;
  // OpenCL 2.0 deprecates this call, but its successor is missing from 1.2 drivers.
#ifdef _MSC_VER
#pragma warning(suppress : 4996)
#else
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
  cl::CommandQueue native(clCreateCommandQueue(context, device, properties, &status));
#ifndef _MSC_VER
#pragma GCC diagnostic pop
#endif
  check(status, "Queue", "clCreateCommandQueue");
  return native;
}

}  // namespace clblast::inline v1::detail
