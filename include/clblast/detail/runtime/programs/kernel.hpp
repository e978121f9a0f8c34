#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include <clblast/detail/base/clock.hpp>
#include <clblast/detail/core/launch.hpp>
#include <clblast/detail/runtime/backend.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/programs/disk_cache.hpp>
#include <clblast/detail/runtime/programs/program.hpp>
#include <clblast/detail/runtime/programs/source.hpp>

namespace clblast::inline v1::detail {

/// What one enqueueing of a launch runs.
struct LaunchPart {
  Span groups;  ///< In the first dimension of the grid.
  cl_mem scratch = nullptr;
  cl_mem counters = nullptr;
  /// An idle launch has no buffers, and its work-groups return at once. It makes the driver load
  /// the kernel.
  bool is_idle = false;
};

/// One variant of a kernel, built on first use. Any number of threads may build and launch it.
class Kernel {
 public:
  /// Gives the seconds that it took. It does nothing after the first success.
  double build(const char* caller, const Launch& launch, const Context& context) {
    if (is_built_) return 0;
    const std::lock_guard lock(mutex_);
    if (is_built_) return 0;
    const double start = seconds_now();
    load_or_compile(
        launch, {caller, *launch.text, context.native.get(), context.device.get(), context.facts});
    is_built_ = true;
    return seconds_now() - start;
  }

  /// It may be far below the device's limit, and is known after `build`.
  [[nodiscard]] Index max_group_size() const { return max_group_size_; }

  cl_int enqueue(const Launch& launch, const LaunchPart& part, cl_command_queue queue,
                 cl_uint wait_count, const cl_event* wait_list, cl_event* done) {
    const std::lock_guard lock(mutex_);  // Arguments are state of the kernel until it is enqueued.
    if (const cl_int status = set_arguments(launch, part); status != CL_SUCCESS) return status;
    if (launch.is_custom()) {
      const UserRange& range = *launch.user_code->range;
      return clEnqueueNDRangeKernel(
          queue, kernel_.get(), range.dimensions, nullptr, range.global.data(),
          range.local[0] == 0 ? nullptr : range.local.data(), wait_count, wait_list, done);
    }
    const auto size = [](Index count) { return static_cast<std::size_t>(count); };
    const std::array local{size(launch.group_size), size(1)};
    const std::array global{size(part.groups.count * launch.group_size), size(launch.slices)};
    return clEnqueueNDRangeKernel(queue, kernel_.get(), 2, nullptr, global.data(), local.data(),
                                  wait_count, wait_list, done);
  }

  void run_and_wait(const char* caller, const Launch& launch, const LaunchPart& part,
                    cl_command_queue queue) {
    check(enqueue(launch, part, queue, 0, nullptr, nullptr), caller, "clEnqueueNDRangeKernel");
    check(clFinish(queue), caller, "clFinish");
  }

  std::atomic<bool> passed_trial = false;  ///< Only a vendor-specific kernel has one.

 private:
  static cl_mem buffer_in(const Field& field, const LaunchPart& part) {
    if (part.is_idle) return nullptr;
    if (field.kind == Field::Kind::kScratch) return part.scratch;
    return field.kind == Field::Kind::kCounters ? part.counters : field.buffer;
  }

  cl_int set_arguments(const Launch& launch, const LaunchPart& part) {
    cl_uint index = 0;
    cl_int status = launch.is_custom() ? CL_SUCCESS : set_own_arguments(launch, part, index);
    if (!launch.user_code) return status;
    for (const auto& [field, bytes] : launch.user_code->arguments) {
      if (status != CL_SUCCESS) break;
      cl_mem buffer = bytes.empty() ? buffer_in(field, part) : nullptr;
      status = bytes.empty() ? clSetKernelArg(kernel_.get(), index++, sizeof(cl_mem), &buffer)
                             : clSetKernelArg(kernel_.get(), index++, bytes.size(), bytes.data());
    }
    return status;
  }

  /// Sets them in the order in which core/signature.hpp declares them, and counts them in `index`.
  cl_int set_own_arguments(const Launch& launch, const LaunchPart& part, cl_uint& index) {
    std::array<Index, 2 + kMostFields> words;
    Index* word = words.data();
    *word++ = part.groups.first;
    *word++ = part.is_idle ? 0 : launch.groups;
    const Field* fields = launch.fields.data();
    for (const std::uint8_t at : launch.layout->numbers) *word++ = fields[at].number;
    for (const std::uint8_t at : launch.layout->buffers) {
      const Field& field = fields[at];
      if (field.kind == Field::Kind::kNoBuffer) continue;
      cl_mem buffer = buffer_in(field, part);
      // Only a null can be left as it is, since a new buffer may get the handle of a released one.
      if (buffer != nullptr || !is_null_[index]) {
        is_null_[index] = false;
        const cl_int status = clSetKernelArg(kernel_.get(), index, sizeof(cl_mem), &buffer);
        if (status != CL_SUCCESS) return status;
        is_null_[index] = buffer == nullptr;
      }
      ++index;
    }
    const auto word_count = static_cast<std::size_t>(word - words.data());
    return clSetKernelArg(kernel_.get(), index++, word_count * sizeof(Index), words.data());
  }

  void load_or_compile(const Launch& launch, const ProgramBuilder& builder) {
    const std::string source = source_of(launch);
    const DiskCache disk = DiskCache::chosen();
    const std::string key = builder.cache_key(source);
    try {
      if (const std::string binary = disk.load(key); !binary.empty()) {
        kernel_ = builder.create_kernel(builder.load(binary), max_group_size_);
        return;
      }
    } catch (const Error&) {  // The driver no longer takes the binary.
    }

    cl::Program program = builder.compile(source);
    if (launch.backend != nullptr) program = launch.backend->finish_build(builder, program);
    kernel_ = builder.create_kernel(program, max_group_size_);
    try {
      // Only now is the binary complete: some drivers compile when a kernel is created.
      if (disk.is_on()) disk.store(key, builder.binary_of(program));
    } catch (const Error&) {  // The driver gives no binary.
    }
  }

  std::mutex mutex_;
  std::atomic<bool> is_built_ = false;
  cl::Kernel kernel_;  // It retains its program.
  Index max_group_size_ = 0;
  std::array<bool, kMostFields> is_null_{};  // Which buffer arguments have been set to null.
};

/// The context's one Kernel for the launch's variant. The time of any build is added to `seconds`,
/// which may be null.
inline std::shared_ptr<Kernel> built_kernel(const char* caller, Context& context,
                                            const Launch& launch, double* seconds = nullptr) {
  std::shared_ptr<Kernel> kernel =
      context.programs.find(launch, [] { return std::make_shared<Kernel>(); });
  const double taken = kernel->build(caller, launch, context);
  if (seconds != nullptr) *seconds += taken;
  return kernel;
}

/// The same for a portable launch. If the kernel allows only smaller work-groups than the device
/// claimed, this lowers `target` to its limit and gives null.
inline std::shared_ptr<Kernel> portable_kernel(const char* caller, Context& context,
                                               const Launch& launch, Target& target,
                                               double* seconds = nullptr) {
  std::shared_ptr<Kernel> kernel = built_kernel(caller, context, launch, seconds);
  if (kernel->max_group_size() >= launch.group_size) return kernel;
  if (kernel->max_group_size() < 1) {
    fail(StatusCode::kInvalidLocalThreadsTotal,
         {caller, ": the device cannot run kernel ", launch.text->name});
  }
  target.device.max_group_size = std::min(target.device.max_group_size, kernel->max_group_size());
  return nullptr;
}

}  // namespace clblast::inline v1::detail
