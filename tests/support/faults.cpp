#include "support/faults.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <fstream>
#include <string_view>
#include <vector>

#include "support/stand_ins.hpp"

namespace test {
namespace {

using clblast::detail::query;
using std::size_t;

enum Kind { kContext, kQueue, kBuffer, kProgram, kKernel, kEvent, kKinds };

Faults* active = nullptr;
std::array<std::atomic<long>, kKinds> live_counts;

/// Relaxed, so that counting hides no race from ThreadSanitizer.
void count(Kind kind, long change) {
  live_counts.at(kind).fetch_add(change, std::memory_order_relaxed);
}

/// What a hook says, if there is one.
template <class Hook, class Argument>
cl_int ask(Hook Faults::* hook, const Argument& argument) {
  return active != nullptr && active->*hook ? (active->*hook)(argument) : CL_SUCCESS;
}

size_t group_limit() { return active != nullptr ? active->group_limit : 0; }

std::string name_of(cl_kernel kernel) {
  return clblast::detail::query_text("test", [=](size_t size, void* out, size_t* needed) {
    return clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, out, needed);
  });
}

/// Whether the context's first device is of AMD or Intel, under their own drivers.
bool has_matrix_instructions(cl_context context) {
  using Devices = std::array<cl_device_id, 16>;
  const auto devices = query<Devices>("test", clGetContextInfo, context, CL_CONTEXT_DEVICES);
  return clblast::detail::query_facts(devices[0]).subgroup_size != 0;
}

/// scripts/check-races looks at what has run, in the folder CLBLAST_TEST_SOURCES.
void keep_for_inspection(const std::string& source) {
  const char* folder = std::getenv("CLBLAST_TEST_SOURCES");
  constexpr std::string_view kMacro = "KERNEL_NAME ";
  if (folder == nullptr) return;
  std::string_view rest = std::string_view(source).substr(source.find(kMacro) + kMacro.size());
  std::ofstream(clblast::detail::concat({folder, "/", clblast::detail::take_until('\n', rest), "-",
                                         clblast::detail::id_of(source) >> 1, ".cl"}))
      << source;
}

template <class Real, class... Arguments>
cl_int forward(const char* function, Real real, Arguments... arguments) {
  const cl_int status = ask(&Faults::call, function);
  return status == CL_SUCCESS ? real(arguments...) : status;
}

/// Makes an object, unless `verdict` or the hook refuses.
template <class Real, class... Arguments>
auto create(const char* function, Kind kind, cl_int verdict, cl_int* status, Real real,
            Arguments... arguments) {
  if (verdict == CL_SUCCESS) verdict = ask(&Faults::call, function);
  auto* handle = verdict == CL_SUCCESS ? real(arguments..., &verdict) : nullptr;
  if (handle != nullptr) count(kind, 1);
  if (status != nullptr) *status = verdict;
  return handle;
}

}  // namespace

References references() {
  return {{"contexts", live_counts[kContext]}, {"queues", live_counts[kQueue]},
          {"buffers", live_counts[kBuffer]},   {"programs", live_counts[kProgram]},
          {"kernels", live_counts[kKernel]},   {"events", live_counts[kEvent]}};
}

Faults::Faults() { active = this; }
Faults::~Faults() { active = nullptr; }

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.

// The driver's function, and what the program calls in its place. CMakeLists.txt lists them too.
#define INTERPOSE(function) extern "C" decltype(function) __real_##function, __wrap_##function

INTERPOSE(clEnqueueMarkerWithWaitList);

/// The device's side of `Faults::run`. Drivers cannot be made to fail a kernel safely.
struct Layer {
  /// A command that ends with `outcome`, unless one that it waits for fails.
  template <class Real, class... Arguments>
  static cl_int enqueue(const char* function, cl_int outcome, cl_command_queue queue,
                        cl_uint wait_count, const cl_event* wait_list, cl_event* done, Real real,
                        Arguments... arguments) {
    const bool tracks = active != nullptr && active->run;
    if (tracks && (active->failing_queues_.contains(queue) ||
                   std::any_of(wait_list, wait_list + wait_count, outcome_of))) {
      outcome = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    }
    const cl_int status =
        outcome == CL_SUCCESS
            ? forward(function, real, queue, arguments..., wait_count, wait_list, done)
            : forward(function, __real_clEnqueueMarkerWithWaitList, queue, wait_count, wait_list,
                      done);
    if (status != CL_SUCCESS) return status;
    if (done != nullptr) count(kEvent, 1);
    if (done != nullptr && active != nullptr) ++active->events_made;
    if (tracks && done != nullptr) active->outcomes_[*done] = outcome;
    if (outcome != CL_SUCCESS && is_in_order(queue)) active->failing_queues_.insert(queue);
    return status;
  }

  static cl_int outcome_of(cl_event event) {
    return active != nullptr && active->outcomes_.contains(event) ? active->outcomes_[event]
                                                                  : CL_SUCCESS;
  }

  static void host_has_waited() {
    if (active != nullptr && active->run) active->failing_queues_.clear();
  }

  static bool is_in_order(cl_command_queue queue) {
    return (query<cl_command_queue_properties>("test", clGetCommandQueueInfo, queue,
                                               CL_QUEUE_PROPERTIES) &
            CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  }
};

#define COUNT_REFERENCES(Object, Handle, kind) \
  INTERPOSE(clRetain##Object);                 \
  INTERPOSE(clRelease##Object);                \
  cl_int __wrap_clRetain##Object(Handle it) {  \
    count(kind, 1);                            \
    return __real_clRetain##Object(it);        \
  }                                            \
  cl_int __wrap_clRelease##Object(Handle it) { \
    ask(&Faults::call, "clRelease" #Object);   \
    count(kind, -1);                           \
    return __real_clRelease##Object(it);       \
  }

COUNT_REFERENCES(Context, cl_context, kContext)
COUNT_REFERENCES(CommandQueue, cl_command_queue, kQueue)
COUNT_REFERENCES(MemObject, cl_mem, kBuffer)
COUNT_REFERENCES(Program, cl_program, kProgram)
COUNT_REFERENCES(Kernel, cl_kernel, kKernel)
COUNT_REFERENCES(Event, cl_event, kEvent)

INTERPOSE(clCreateContext);
cl_context __wrap_clCreateContext(const cl_context_properties* properties, cl_uint device_count,
                                  const cl_device_id* devices,
                                  void (*notify)(const char*, const void*, size_t, void*),
                                  void* data, cl_int* status) {
  return create("clCreateContext", kContext, CL_SUCCESS, status, __real_clCreateContext, properties,
                device_count, devices, notify, data);
}

INTERPOSE(clCreateCommandQueue);
cl_command_queue __wrap_clCreateCommandQueue(cl_context context, cl_device_id device,
                                             cl_command_queue_properties properties,
                                             cl_int* status) {
  return create("clCreateCommandQueue", kQueue, CL_SUCCESS, status, __real_clCreateCommandQueue,
                context, device, properties);
}

INTERPOSE(clCreateBuffer);
cl_mem __wrap_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host,
                             cl_int* status) {
  std::vector<unsigned char> nans(
      host == nullptr && (flags & CL_MEM_ALLOC_HOST_PTR) == 0 && bytes <= size_t{16} << 20 ? bytes
                                                                                           : 0,
      0xff);
  if (!nans.empty()) {
    flags |= CL_MEM_COPY_HOST_PTR;
    host = nans.data();
  }
  return create("clCreateBuffer", kBuffer, ask(&Faults::allocate, bytes), status,
                __real_clCreateBuffer, context, flags, bytes, host);
}

INTERPOSE(clCreateUserEvent);
cl_event __wrap_clCreateUserEvent(cl_context context, cl_int* status) {
  if (active != nullptr) ++active->events_made;
  return create("clCreateUserEvent", kEvent, CL_SUCCESS, status, __real_clCreateUserEvent, context);
}

/// For one string, which ends in a zero.
INTERPOSE(clCreateProgramWithSource);
cl_program __wrap_clCreateProgramWithSource(cl_context context, cl_uint string_count,
                                            const char** strings, const size_t* /*sizes*/,
                                            cl_int* status) {
  std::string source = *strings;
  if (source.find(kMatrixUnitHeading) != std::string::npos && !has_matrix_instructions(context))
    add_stand_ins(source);
  if (active != nullptr && active->compile) active->compile(source);
  keep_for_inspection(source);
  const char* text = source.c_str();
  return create("clCreateProgramWithSource", kProgram, CL_SUCCESS, status,
                __real_clCreateProgramWithSource, context, string_count, &text, nullptr);
}

/// For one device.
INTERPOSE(clCreateProgramWithBinary);
cl_program __wrap_clCreateProgramWithBinary(cl_context context, cl_uint device_count,
                                            const cl_device_id* device, const size_t* size,
                                            const unsigned char** bytes, cl_int* binary_status,
                                            cl_int* status) {
  std::string binary(reinterpret_cast<const char*>(*bytes), *size);
  if (active != nullptr && active->load) active->load(binary);
  const size_t new_size = binary.size();
  const auto* new_bytes = reinterpret_cast<const unsigned char*>(binary.data());
  return create("clCreateProgramWithBinary", kProgram, CL_SUCCESS, status,
                __real_clCreateProgramWithBinary, context, device_count, device, &new_size,
                &new_bytes, binary_status);
}

INTERPOSE(clGetProgramInfo);
cl_int __wrap_clGetProgramInfo(cl_program program, cl_program_info property, size_t size, void* out,
                               size_t* needed) {
  return forward("clGetProgramInfo", __real_clGetProgramInfo, program, property, size, out, needed);
}

INTERPOSE(clBuildProgram);
cl_int __wrap_clBuildProgram(cl_program program, cl_uint device_count, const cl_device_id* devices,
                             const char* options, void (*notify)(cl_program, void*), void* data) {
  const cl_int status = forward("clBuildProgram", __real_clBuildProgram, program, device_count,
                                devices, options, notify, data);
  if (status != CL_SUCCESS || group_limit() == 0) return status;
  return query<size_t>("test", __real_clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS) == 1
             ? CL_SUCCESS
             : CL_BUILD_PROGRAM_FAILURE;
}

INTERPOSE(clCreateKernel);
cl_kernel __wrap_clCreateKernel(cl_program program, const char* name, cl_int* status) {
  return create("clCreateKernel", kKernel, CL_SUCCESS, status, __real_clCreateKernel, program,
                name);
}

INTERPOSE(clGetKernelWorkGroupInfo);
cl_int __wrap_clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                       cl_kernel_work_group_info property, size_t size, void* out,
                                       size_t* needed) {
  const cl_int status = forward("clGetKernelWorkGroupInfo", __real_clGetKernelWorkGroupInfo, kernel,
                                device, property, size, out, needed);
  if (property == CL_KERNEL_WORK_GROUP_SIZE && group_limit() != 0)
    *static_cast<size_t*>(out) = std::min(*static_cast<size_t*>(out), group_limit());
  return status;
}

INTERPOSE(clGetDeviceInfo);
cl_int __wrap_clGetDeviceInfo(cl_device_id device, cl_device_info property, size_t size, void* out,
                              size_t* needed) {
  const cl_int status = __real_clGetDeviceInfo(device, property, size, out, needed);
  if (status == CL_SUCCESS && out != nullptr && active != nullptr && active->describe)
    active->describe(property, size, out);
  return status;
}

/// Whether the launch is within `Faults::group_limit` and `Faults::local_limit`.
static cl_int check_limits(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                           const size_t* local) {
  for (cl_uint i = 0; group_limit() != 0 && i < dimensions; ++i) {
    if (local[i] > (i == 0 ? group_limit() : 1)) return CL_INVALID_WORK_GROUP_SIZE;
  }
  if (active == nullptr || active->local_limit == 0) return CL_SUCCESS;
  auto* const device = query<cl_device_id>("test", clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
  cl_ulong bytes = 0;
  const cl_int status = __real_clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE,
                                                        sizeof(bytes), &bytes, nullptr);
  return bytes > active->local_limit ? CL_OUT_OF_RESOURCES : status;
}

INTERPOSE(clSetKernelArg);
cl_int __wrap_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  return forward("clSetKernelArg", __real_clSetKernelArg, kernel, index, size, value);
}

INTERPOSE(clEnqueueNDRangeKernel);
cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const size_t* offset, const size_t* global,
                                     const size_t* local, cl_uint wait_count,
                                     const cl_event* wait_list, cl_event* done) {
  const std::string name = active != nullptr ? name_of(kernel) : "";
  if (const cl_int status = ask(&Faults::launch, name); status != CL_SUCCESS) return status;
  if (const cl_int status = check_limits(queue, kernel, dimensions, local); status != CL_SUCCESS)
    return status;
  std::vector<cl_event> events(wait_list, wait_list + wait_count);
  if (active != nullptr && active->hold != nullptr) events.push_back(active->hold);
  return Layer::enqueue("clEnqueueNDRangeKernel", ask(&Faults::run, name), queue,
                        static_cast<cl_uint>(events.size()),
                        events.empty() ? nullptr : events.data(), done,
                        __real_clEnqueueNDRangeKernel, kernel, dimensions, offset, global, local);
}

INTERPOSE(clEnqueueReadBuffer);
cl_int __wrap_clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                  size_t offset, size_t bytes, void* host, cl_uint wait_count,
                                  const cl_event* wait_list, cl_event* done) {
  return Layer::enqueue("clEnqueueReadBuffer", CL_SUCCESS, queue, wait_count, wait_list, done,
                        __real_clEnqueueReadBuffer, buffer, blocks, offset, bytes, host);
}

INTERPOSE(clEnqueueWriteBuffer);
cl_int __wrap_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                   size_t offset, size_t bytes, const void* host,
                                   cl_uint wait_count, const cl_event* wait_list, cl_event* done) {
  return Layer::enqueue("clEnqueueWriteBuffer", CL_SUCCESS, queue, wait_count, wait_list, done,
                        __real_clEnqueueWriteBuffer, buffer, blocks, offset, bytes, host);
}

INTERPOSE(clEnqueueCopyBuffer);
cl_int __wrap_clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                  size_t from_offset, size_t to_offset, size_t bytes,
                                  cl_uint wait_count, const cl_event* wait_list, cl_event* done) {
  return Layer::enqueue("clEnqueueCopyBuffer", CL_SUCCESS, queue, wait_count, wait_list, done,
                        __real_clEnqueueCopyBuffer, from, to, from_offset, to_offset, bytes);
}

cl_int __wrap_clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint wait_count,
                                          const cl_event* wait_list, cl_event* done) {
  return Layer::enqueue("clEnqueueMarkerWithWaitList", CL_SUCCESS, queue, wait_count, wait_list,
                        done, __real_clEnqueueMarkerWithWaitList);
}

INTERPOSE(clFinish);
cl_int __wrap_clFinish(cl_command_queue queue) {
  Layer::host_has_waited();
  return forward("clFinish", __real_clFinish, queue);
}

INTERPOSE(clWaitForEvents);
cl_int __wrap_clWaitForEvents(cl_uint event_count, const cl_event* events) {
  Layer::host_has_waited();
  const cl_int status = forward("clWaitForEvents", __real_clWaitForEvents, event_count, events);
  return std::any_of(events, events + event_count, Layer::outcome_of)
             ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
             : status;
}

INTERPOSE(clGetEventInfo);
cl_int __wrap_clGetEventInfo(cl_event event, cl_event_info property, size_t size, void* out,
                             size_t* needed) {
  const cl_int status = __real_clGetEventInfo(event, property, size, out, needed);
  if (property == CL_EVENT_COMMAND_EXECUTION_STATUS && *static_cast<cl_int*>(out) == CL_COMPLETE)
    *static_cast<cl_int*>(out) = Layer::outcome_of(event);
  return status;
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace test
