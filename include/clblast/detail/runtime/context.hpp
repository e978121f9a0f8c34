#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/plan/device_facts.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/device_query.hpp>
#include <clblast/detail/runtime/kernel.hpp>
#include <clblast/detail/runtime/program_cache.hpp>
#include <clblast/detail/runtime/scratch_pool.hpp>
#include <clblast/detail/runtime/vendor_trust.hpp>
#include <clblast/vendor_kernels.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// One device in one OpenCL context, with all that the library keeps for it.
struct Context {
  cl::Context native;
  cl::Device device;
  DeviceFacts facts;
  bool is_ours = false;  ///< The library made it.
  ProgramCache programs;
  ScratchPool scratch;
  VendorKernels default_vendor_kernels =
      parse_vendor_kernels(std::getenv("CLBLAST_VENDOR_KERNELS"));
  VendorTrust vendor_trust;

  // For reading a Result, which must not wait behind later work. Made on first use.
  std::mutex readback_mutex;
  cl::CommandQueue readback;
};

inline std::shared_ptr<Kernel> built_kernel(const char* caller, Context& context,
                                            const KernelSpec& spec) {
  std::shared_ptr<Kernel> kernel = context.programs.find(spec);
  kernel->build(caller, spec, context.native.get(), context.device.get(), context.facts);
  return kernel;
}

/// Finds the one Context of a device and OpenCL context. Those that the library made live as long
/// as a wrapper holds them. The last few of the user's own are kept too, since a program that wraps
/// its queue anew for each call would otherwise compile for each call.
class ContextRegistry {
 public:
  static constexpr std::size_t kKeptUserContexts = 8;

  /// Never destroyed: releasing programs at exit crashes some drivers.
  static ContextRegistry& instance() {
    static ContextRegistry& registry = *new ContextRegistry;
    return registry;
  }

  /// The library's own context for a device.
  std::shared_ptr<Context> ours(cl_device_id device) {
    const std::lock_guard lock(mutex_);
    if (std::shared_ptr<Context> found = find(nullptr, device)) return found;

    auto* platform = query<cl_platform_id>("Queue", clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
    cl_int status = CL_SUCCESS;
    cl::Context native(clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &status));
    check(status, "Queue", "clCreateContext");
    return add(std::move(native), device, true);
  }

  /// For a context that the user handed over, which may be one of ours.
  std::shared_ptr<Context> adopt(cl_context native, cl_device_id device) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Context> context = find(native, device);
    if (!context) context = add(cl::Context(native, true), device, false);
    if (!context->is_ours) {
      kept_.remove(context);
      kept_.push_front(context);
      if (kept_.size() > kKeptUserContexts) kept_.pop_back();
    }
    return context;
  }

  /// Drops all programs and pooled scratch, and lets go of the user's contexts.
  void clear() {
    const std::lock_guard lock(mutex_);
    kept_.clear();
    for (const std::weak_ptr<Context>& entry : live_) {
      if (const std::shared_ptr<Context> context = entry.lock()) {
        context->programs.clear();
        context->vendor_trust.restore();
        context->scratch.shrink_to(0);
      }
    }
  }

  void shrink_scratch_to(Index bytes) {
    const std::lock_guard lock(mutex_);
    for (const std::weak_ptr<Context>& entry : live_) {
      if (const std::shared_ptr<Context> context = entry.lock()) context->scratch.shrink_to(bytes);
    }
  }

 private:
  /// A null `native` asks for the library's own context.
  std::shared_ptr<Context> find(cl_context native, cl_device_id device) {
    live_.remove_if([](const std::weak_ptr<Context>& entry) { return entry.expired(); });
    for (const std::weak_ptr<Context>& entry : live_) {
      std::shared_ptr<Context> context = entry.lock();
      if (!context || context->device.get() != device) continue;
      if (native == nullptr ? context->is_ours : context->native.get() == native) return context;
    }
    return nullptr;
  }

  std::shared_ptr<Context> add(cl::Context native, cl_device_id device, bool is_ours) {
    auto context = std::make_shared<Context>();
    context->native = std::move(native);
    context->device = cl::Device(device, true);
    context->facts = query_facts(device);
    context->is_ours = is_ours;
    live_.push_back(context);
    return context;
  }

  std::mutex mutex_;
  std::list<std::weak_ptr<Context>> live_;
  std::list<std::shared_ptr<Context>> kept_;  // Most recently used first.
};

}  // namespace detail
}  // namespace v1
}  // namespace clblast
