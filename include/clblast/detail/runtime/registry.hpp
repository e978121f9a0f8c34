#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/text.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/device_query.hpp>
#include <clblast/detail/runtime/profiles/applied_profiles.hpp>
#include <clblast/detail/runtime/profiles/profile.hpp>
#include <clblast/detail/runtime/programs/loop_limit.hpp>

namespace clblast::inline v1::detail {

/// Finds the one Context of a device and OpenCL context. Those that the library made live as long
/// as a wrapper holds them. The last few of the user's own are kept too, since a program that wraps
/// its queue anew for each call would otherwise compile for each call.
class ContextRegistry {
 public:
  static constexpr std::size_t kKeptUserContexts = 8;

  /// It is never destroyed, since releasing programs at exit crashes some drivers.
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

  /// The Context for an OpenCL context that the user handed over, which may be one of ours.
  std::shared_ptr<Context> adopt(cl_context native, cl_device_id device) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Context> context = find(native, device);
    if (!context) context = add(cl::Context(native, true), device, false);
    if (context->is_ours) return context;
    entries_.front().kept = context;
    std::size_t kept = 0;
    for (Entry& entry : entries_) {
      if (entry.kept && !entry.kept->is_ours && ++kept > kKeptUserContexts) entry.kept.reset();
    }
    return context;
  }

  /// Drops all programs and pooled scratch, and lets go of the user's contexts.
  void clear() {
    for_each([](Entry& entry, Context& context) {
      entry.kept.reset();
      context.plans.clear();
      context.programs.clear();
      context.checked.clear();
      context.withdrawn.clear();
      context.scratch.shrink_to(0);
      context.result_buffers.clear();
      context.result_copies.clear();
      context.staging_buffers.clear();
    });
  }

  void shrink_scratch_to(Index bytes) {
    for_each([=](Entry&, Context& context) { context.scratch.shrink_to(bytes); });
  }

  /// Keeps every context, with its programs and scratch, past its last wrapper.
  void keep_all() {
    const std::lock_guard lock(mutex_);
    for (Entry& entry : entries_) entry.kept = entry.context.lock();
  }

  /// Applies the profile to all contexts of its device, now and later, in place of any earlier one.
  void apply(Profile profile) {
    {
      const std::lock_guard lock(mutex_);
      profiles_.add(std::move(profile));
    }
    for_each([this](Entry&, Context& context) {
      context.tuning = profiles_.tuning_of(context.device.get());
    });
  }

 private:
  struct Entry {
    std::weak_ptr<Context> context;
    std::shared_ptr<Context> kept;
  };

  template <class Visit>
  void for_each(Visit visit) {
    const std::lock_guard lock(mutex_);
    for (Entry& entry : entries_) {
      if (const std::shared_ptr<Context> context = entry.context.lock()) visit(entry, *context);
    }
  }

  /// Moves it to the front. A null `native` asks for the library's own context.
  std::shared_ptr<Context> find(cl_context native, cl_device_id device) {
    for (auto entry = entries_.begin(); entry != entries_.end();) {
      std::shared_ptr<Context> context = entry->context.lock();
      if (context && context->device.get() == device &&
          (native == nullptr ? context->is_ours : context->native.get() == native)) {
        entries_.splice(entries_.begin(), entries_, entry);
        return context;
      }
      entry = context ? std::next(entry) : entries_.erase(entry);
    }
    return nullptr;
  }

  std::shared_ptr<Context> add(cl::Context native, cl_device_id device, bool is_ours) {
    require_full_profile("Queue", device);
    profiles_.read_environment();
    auto context = std::make_shared<Context>();
    context->native = std::move(native);
    context->device = cl::Device(device, true);
    context->facts = query_facts(device);
    context->checks_kernels =
        parse_check_kernels(std::getenv("CLBLAST_CHECK_KERNELS"), context->facts.is_driver_tested);
    find_loop_limit(*context);
    context->is_ours = is_ours;
    context->tuning = profiles_.tuning_of(device);
    context->profile_mismatch = profiles_.mismatch_with(device);
    if (context->prints_calls && !context->profile_mismatch.empty())
      std::fputs(concat({"clblast: ", context->profile_mismatch, "\n"}).c_str(), stderr);
    entries_.emplace_front().context = context;
    return context;
  }

  std::mutex mutex_;
  std::list<Entry> entries_;  // Most recently used first.
  AppliedProfiles profiles_;
};

/// A program may hold a Queue in a static object. The main thread's own objects are destroyed
/// before any of those, so this one can see to it that exit releases no program.
inline const bool kKeepsContextsAtExit = [] {
  struct Keeper {
    ~Keeper() { ContextRegistry::instance().keep_all(); }
  };
  thread_local const Keeper keeper;
  return true;
}();

}  // namespace clblast::inline v1::detail
