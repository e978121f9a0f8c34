#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include <clblast/detail/base/clock.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/programs/disk_cache.hpp>
#include <clblast/detail/runtime/programs/program.hpp>

namespace clblast::inline v1::detail {

/// One variant, built on first use. Any number of threads may build and launch it.
class Kernel {
 public:
  /// Gives the seconds that it took. Does nothing after the first success.
  double build(const char* caller, const KernelSpec& spec, cl_context context, cl_device_id device,
               const DeviceFacts& facts) {
    const std::lock_guard lock(mutex_);
    if (kernel_.get() != nullptr) return 0;
    const double start = seconds_now();
    load_or_compile(caller, spec, context, device, build_options(facts));
    return seconds_now() - start;
  }

  /// May be far below the device's limit. Valid after `build`.
  [[nodiscard]] Index max_group_size() const { return max_group_size_; }

  cl_int enqueue(const Launch& launch, cl_mem scratch, cl_command_queue queue, cl_uint wait_count,
                 const cl_event* wait_list, cl_event* done) {
    const auto size = [](Index count) { return static_cast<std::size_t>(count); };
    const std::array local{size(launch.group_size), size(1)};
    const std::array global{size(launch.groups[0] * launch.group_size), size(launch.groups[1])};

    // Every kernel's arguments begin with the `grid_part` of kernels/common/basics.hpp.
    const Index all_groups = launch.earlier_groups + launch.groups[0] + launch.later_groups;
    std::array<Index, 2 + kMostWords> words{launch.earlier_groups, launch.is_idle ? 0 : all_groups};
    std::copy(launch.words.begin(), launch.words.end(), words.begin() + 2);

    const std::lock_guard lock(mutex_);  // Arguments are state of the kernel until it is enqueued.
    cl_uint index = 0;
    for (const BufferArgument& buffer : launch.buffers) {
      const cl_int status = clSetKernelArg(kernel_.get(), index++, sizeof(cl_mem),
                                           buffer.is_scratch ? &scratch : &buffer.handle);
      if (status != CL_SUCCESS) return status;
    }
    const cl_int status = clSetKernelArg(kernel_.get(), index,
                                         (2 + launch.words.size()) * sizeof(Index), words.data());
    if (status != CL_SUCCESS) return status;
    return clEnqueueNDRangeKernel(queue, kernel_.get(), 2, nullptr, global.data(), local.data(),
                                  wait_count, wait_list, done);
  }

  std::atomic<bool> passed_trial = false;  ///< Of a vendor kernel; see backends/nvidia/trial.hpp.

 private:
  void load_or_compile(const char* caller, const KernelSpec& spec, cl_context context,
                       cl_device_id device, const std::string& all_options) {
    const char* options = all_options.c_str();
    const char* name = spec.text->name;
    const std::string source = source_of(spec);
    const DiskCache disk = DiskCache::chosen();
    const std::string disk_key = binary_key(source, device, options);
    try {
      if (const std::string binary = disk.load(disk_key); !binary.empty())
        return create(caller, name, load_binary(caller, name, binary, context, device, options),
                      device);
    } catch (const Error&) {  // The driver no longer takes it.
    }

    const cl::Program program = compile(caller, *spec.text, source, context, device, options);
    create(caller, name, program, device);
    try {
      // Only now is the binary complete: some drivers compile when a kernel is created.
      if (disk.is_on()) disk.store(disk_key, binary_of(caller, program));
    } catch (const Error&) {  // The driver gives none.
    }
  }

  void create(const char* caller, const char* name, const cl::Program& program,
              cl_device_id device) {
    cl_int status = CL_SUCCESS;
    cl::Kernel kernel(clCreateKernel(program.get(), name, &status));
    check(status, caller, "clCreateKernel");
    std::size_t group_size = 0;
    check(clGetKernelWorkGroupInfo(kernel.get(), device, CL_KERNEL_WORK_GROUP_SIZE,
                                   sizeof(group_size), &group_size, nullptr),
          caller, "clGetKernelWorkGroupInfo");
    max_group_size_ = static_cast<Index>(group_size);
    kernel_ = std::move(kernel);
  }

  std::mutex mutex_;
  cl::Kernel kernel_;  // It retains its program.
  Index max_group_size_ = 0;
};

/// Adds the time of any build to `seconds`, which may be null.
inline std::shared_ptr<Kernel> built_kernel(const char* caller, Context& context,
                                            const KernelSpec& spec, double* seconds = nullptr) {
  std::shared_ptr<Kernel> kernel =
      context.programs.find(spec, [] { return std::make_shared<Kernel>(); });
  const double taken =
      kernel->build(caller, spec, context.native.get(), context.device.get(), context.facts);
  if (seconds != nullptr) *seconds += taken;
  return kernel;
}

}  // namespace clblast::inline v1::detail
