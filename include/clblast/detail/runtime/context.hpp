#pragma once

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>

#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/target.hpp>
#include <clblast/detail/core/withdrawn_kernels.hpp>
#include <clblast/detail/runtime/call_log.hpp>
#include <clblast/detail/runtime/handles.hpp>
#include <clblast/detail/runtime/memory/pinned_memory.hpp>
#include <clblast/detail/runtime/memory/scratch_pool.hpp>
#include <clblast/detail/runtime/memory/spares.hpp>
#include <clblast/detail/runtime/plan_cache.hpp>
#include <clblast/detail/runtime/profiles/tuning.hpp>
#include <clblast/detail/runtime/programs/program_cache.hpp>

namespace clblast::inline v1::detail {

/// The value of CLBLAST_VENDOR_KERNELS, which may be null.
inline VendorKernels parse_vendor_kernels(const char* given) {
  const std::string value = lower_case(given == nullptr ? "" : given);
  if (value.empty() || value == "all") return VendorKernels::kAll;
  if (value == "unpatched") return VendorKernels::kUnpatched;
  if (value == "none") return VendorKernels::kNone;
  fail(StatusCode::kInvalidValue,
       {"Queue: CLBLAST_VENDOR_KERNELS=", given, " is not one of all, unpatched and none"});
}

/// Whether kernels must get known answers right. `given` is CLBLAST_CHECK_KERNELS, and may be null.
inline bool parse_check_kernels(const char* given, bool is_tested_driver) {
  const std::string value = lower_case(given == nullptr ? "" : given);
  if (value.empty() || value == "auto") return !is_tested_driver;
  if (value == "always" || value == "never") return value == "always";
  fail(StatusCode::kInvalidValue,
       {"Queue: CLBLAST_CHECK_KERNELS=", given, " is not one of auto, always and never"});
}

/// One device in one OpenCL context, with all that the library keeps for it.
struct Context {
  cl::Context native;
  cl::Device device;
  DeviceFacts facts;
  bool is_ours = false;  ///< The library made it.
  ProgramCache programs;
  PlanCache plans;
  ScratchPool scratch;
  Spares<cl::Buffer> result_buffers;
  Spares<PinnedMemory> result_copies;
  Spares<PinnedMemory> staging_buffers;
  PinnedRanges pinned_ranges;
  VendorKernels default_vendor_kernels =
      parse_vendor_kernels(std::getenv("CLBLAST_VENDOR_KERNELS"));
  bool checks_kernels = false;  ///< Each must get a known answer right before its first use.
  KernelSet checked;
  WithdrawnKernels withdrawn;
  bool prints_calls = is_log_requested();
  std::atomic<const Tuning*> tuning = nullptr;  ///< The registry keeps it for good.
  std::string profile_mismatch;  ///< Why CLBLAST_PROFILE was not applied, if it was not.

  /// A queue on which nothing ever waits for the program's work. It is made on first use.
  cl_command_queue side_queue() {
    const std::lock_guard lock(side_queue_mutex_);
    if (side_queue_.get() == nullptr)
      side_queue_ = create_native_queue(native.get(), device.get(), 0);
    return side_queue_.get();
  }

  /// One of those spares, or else new memory.
  PinnedMemory take_pinned(const char* caller, Spares<PinnedMemory>& spares, Index bytes) {
    if (PinnedMemory spare = spares.take(bytes)) return spare;
    return allocate_pinned(caller, native.get(), side_queue(), bytes);
  }

  /// For a call that enqueues nothing. A user event would be simpler, but under NVIDIA's driver the
  /// first one slows every later launch of its context. A CPU's busy cores can hold a marker up, so
  /// one serves all calls.
  cl::Event completed_event(const char* caller) {
    const std::lock_guard lock(completed_mutex_);
    if (completed_.get() == nullptr) {
      const cl::Event marker = enqueue_marker(caller, side_queue());
      wait_for(caller, marker.get());
      completed_ = marker;
    }
    return completed_;
  }

 private:
  std::mutex side_queue_mutex_;
  cl::CommandQueue side_queue_;
  std::mutex completed_mutex_;
  cl::Event completed_;
};

inline Target target_of(const Stream& stream) {
  const Context& context = *stream.queue->context;
  Target target{.device = context.facts,
                .scratch_bytes = std::min(scratch_cap.load(), context.facts.max_allocation),
                .math = stream.math,
                .vendor_kernels = stream.vendor_kernels.value_or(context.default_vendor_kernels),
                .tuning = context.tuning,
                .withdrawn = &context.withdrawn};
  if (stream.policy) stream.policy->adjust(target);
  return target;
}

}  // namespace clblast::inline v1::detail
