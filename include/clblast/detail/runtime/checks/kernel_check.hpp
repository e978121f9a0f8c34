#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include <clblast/detail/runtime/checks/known_problem.hpp>
#include <clblast/detail/runtime/programs/kernel.hpp>

namespace clblast::inline v1::detail {

// Before a kernel first runs on the user's data, it may have to show that it works. That happens on
// a queue of its own, so it neither waits for the user's work nor touches the user's buffers.

/// Runs the plan, whose kernels are built, and gives its scratch.
inline std::string scratch_after(const char* caller, Context& context, const KnownProblem& known) {
  const Plan& plan = known.planned();
  std::string bytes = known.given();
  bytes.resize(static_cast<std::size_t>(plan.scratch_bytes));
  const auto buffer_with = [&](const std::string& contents) {
    return create_buffer(caller, context.native.get(), CL_MEM_READ_WRITE, std::ssize(contents),
                         contents.data());
  };
  const cl::Buffer scratch = buffer_with(bytes);
  const cl::Buffer counters = buffer_with(std::string(plan.uses_counters ? kCounterBytes : 1, 0));
  const cl::CommandQueue queue = create_native_queue(context.native.get(), context.device.get(), 0);
  for (const Launch& launch : plan.launches) {
    built_kernel(caller, context, launch)
        ->run_and_wait(caller, launch, {{0, launch.groups}, scratch.get(), counters.get()},
                       queue.get());
  }
  read_buffer(caller, queue.get(), scratch.get(), bytes.size(), bytes.data());
  return bytes;
}

/// Throws an Error unless the launch's kernel gets a known answer right, now or in an earlier
/// process that shared the cache on disk.
inline void check_kernel(const char* caller, Context& context, Target target,
                         const Launch& launch) {
  const DiskCache disk = DiskCache::chosen();
  const ProgramBuilder builder(caller, *launch.text, context.native.get(), context.device.get(),
                               context.facts);
  for (;;) {
    KnownProblem known(*launch.text, launch.check.format, target);
    launch.check.pose(known);
    if (known.own_launch() == nullptr) return;
    const std::string key = builder.cache_key(concat({"passed\n", source_of(*known.own_launch())}));
    if (!disk.load(key).empty()) break;

    // A kernel may allow smaller work-groups than the device claims.
    const Index claimed = target.device.max_group_size;
    for (const Launch& own : known.planned().launches) {
      if (!own.text->is_vendor_specific) portable_kernel(caller, context, own, target);
    }
    if (target.device.max_group_size != claimed) continue;

    if (!known.is_answer(scratch_after(caller, context, known))) {
      fail(StatusCode::kUnknownError, {caller, ": ", launch.text->name,
                                       " got a known answer wrong in ", name_of(known.format())});
    }
    if (disk.is_on()) disk.store(key, "passed");
    break;
  }
  context.checked.add(*launch.text, launch.check.format);
}

/// The trial of a vendor-specific variant: an idle launch, and any check of its back end's own. It
/// also stands in for the kernel's reported limit, since NVIDIA's driver reports one low limit for
/// all kernels.
inline void try_variant(const char* caller, Context& context, const Launch& launch,
                        Kernel& kernel) {
  const cl::CommandQueue queue = create_native_queue(context.native.get(), context.device.get(), 0);
  kernel.run_and_wait(caller, launch, {.groups = {0, 1}, .is_idle = true}, queue.get());
  if (launch.backend != nullptr)
    launch.backend->check_known_answer(caller, launch, context, queue.get());
  kernel.passed_trial = true;
}

/// The kernel of a launch, built and checked as far as it needs. It gives null if the call must be
/// planned again: `target` then has a lower limit on work-groups, or the kernel is withdrawn. The
/// time that all this takes is added to `seconds`.
inline std::shared_ptr<Kernel> usable_kernel(const char* caller, Context& context,
                                             const Launch& launch, Target& target,
                                             double& seconds) {
  const kernels::KernelText& text = *launch.text;
  const Format format = launch.check.format;
  if (!text.is_vendor_specific && context.withdrawn.contains(text, format)) {
    fail(StatusCode::kUnknownError,
         {caller, ": the driver, ", driver_name(context.device.get()), ", cannot be trusted with ",
          text.name, ", and no simpler kernel does its work (", context.withdrawn.last_cause(),
          ")"});
  }
  std::shared_ptr<Kernel> kernel;
  if (!text.is_vendor_specific) {
    kernel = portable_kernel(caller, context, launch, target, &seconds);
    if (!kernel) return nullptr;
  }
  const bool is_unproven = launch.backend != nullptr && launch.backend->is_unproven();
  const bool needs_check = (context.checks_kernels || (text.is_vendor_specific && is_unproven)) &&
                           launch.check.pose != nullptr && !context.checked.contains(text, format);
  try {
    if (!kernel) kernel = built_kernel(caller, context, launch, &seconds);
    const bool needs_trial = text.is_vendor_specific && !kernel->passed_trial;
    if (!needs_trial && !needs_check) return kernel;
    const double start = seconds_now();
    if (needs_trial) try_variant(caller, context, launch, *kernel);
    if (needs_check) check_kernel(caller, context, target, launch);
    seconds += seconds_now() - start;
    return kernel;
  } catch (const Error& error) {
    const auto status = static_cast<cl_int>(error.code());
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY) throw;
    context.withdrawn.add(text, format, error.what());
    context.plans.clear();
    return nullptr;
  }
}

}  // namespace clblast::inline v1::detail
