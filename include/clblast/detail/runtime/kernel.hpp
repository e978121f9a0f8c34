#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/plan/device_facts.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/program.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// One variant, built on first use. Any number of threads may build and launch it.
class Kernel {
 public:
  /// Does nothing after the first success.
  void build(const char* caller, const KernelSpec& spec, cl_context context, cl_device_id device,
             const DeviceFacts& facts) {
    const std::lock_guard lock(mutex_);
    if (kernel_.get() != nullptr) return;

    const cl::Program program = compile(caller, spec, context, device, build_options(facts));
    cl_int status = CL_SUCCESS;
    cl::Kernel kernel(clCreateKernel(program.get(), spec.text->name, &status));
    check(status, caller, "clCreateKernel");
    std::size_t group_size = 0;
    check(clGetKernelWorkGroupInfo(kernel.get(), device, CL_KERNEL_WORK_GROUP_SIZE,
                                   sizeof(group_size), &group_size, nullptr),
          caller, "clGetKernelWorkGroupInfo");
    max_group_size_ = static_cast<Index>(group_size);
    kernel_ = std::move(kernel);
  }

  /// May be far below the device's limit. Valid after `build`.
  [[nodiscard]] Index max_group_size() const { return max_group_size_; }

  cl_int enqueue(const Launch& launch, cl_mem scratch, cl_command_queue queue, cl_uint wait_count,
                 const cl_event* wait_list, cl_event* done) {
    const auto size = [](Index count) { return static_cast<std::size_t>(count); };
    const std::array local{size(launch.group_size), size(1)};
    const std::array global{size(launch.groups[0] * launch.group_size), size(launch.groups[1])};

    const std::lock_guard lock(mutex_);  // Arguments are state of the kernel until it is enqueued.
    cl_uint index = 0;
    for (const BufferArgument& buffer : launch.buffers) {
      const cl_int status = clSetKernelArg(kernel_.get(), index++, sizeof(cl_mem),
                                           buffer.is_scratch ? &scratch : &buffer.handle);
      if (status != CL_SUCCESS) return status;
    }
    const cl_int status = clSetKernelArg(kernel_.get(), index, launch.words.size() * sizeof(Index),
                                         launch.words.begin());
    if (status != CL_SUCCESS) return status;
    return clEnqueueNDRangeKernel(queue, kernel_.get(), 2, nullptr, global.data(), local.data(),
                                  wait_count, wait_list, done);
  }

  std::atomic<bool> passed_trial = false;  ///< Of a vendor kernel; see tensor_support.hpp.

 private:
  std::mutex mutex_;
  cl::Kernel kernel_;  // It retains its program.
  Index max_group_size_ = 0;
};

}  // namespace detail
}  // namespace v1
}  // namespace clblast
