#pragma once

#include <algorithm>

#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/core/arguments.hpp>
#include <clblast/detail/core/device_facts.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/programs/kernel.hpp>
#include <clblast/kernels/common/count_iterations.hpp>

namespace clblast::inline v1::detail {

/// After how many iterations the driver ends a loop that should go on; 0 if it does not.
inline Index measure_loop_limit(cl_context context, cl_device_id device, const DeviceFacts& facts) {
  constexpr const char* kCaller = "Queue";
  constexpr Index kWanted = Index{1} << 21;
  cl_int count = 0;
  cl_int status = CL_SUCCESS;
  const cl::Buffer counter(
      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(count), &count, &status));
  check(status, kCaller, "clCreateBuffer");

  Launch launch;
  launch.kernel.text = &kernels::kCountIterations;
  pass(launch, BufferArgument{counter.get()});
  pass(launch, {kWanted});
  Kernel kernel;
  kernel.build(kCaller, launch.kernel, context, device, facts);

  const cl::CommandQueue queue = create_native_queue(context, device, 0);
  check(kernel.enqueue(launch, nullptr, queue.get(), 0, nullptr, nullptr), kCaller,
        "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(queue.get(), counter.get(), CL_TRUE, 0, sizeof(count), &count, 0,
                            nullptr, nullptr),
        kCaller, "clEnqueueReadBuffer");
  return count == kWanted ? 0 : std::max(count, 1);
}

/// Older releases of llvmpipe, Mesa's CPU device, guard against endless loops by ending a
/// work-item's loops after 65,535 iterations in all. No query tells of that, so it is measured.
inline DeviceFacts with_loop_limit(DeviceFacts facts, cl_context context, cl_device_id device) {
  if (facts.driver != Driver::kMesa || facts.type != DeviceType::kCpu) return facts;
  facts.loop_limit = measure_loop_limit(context, device, facts);
  // The kernels for a CPU give each work-item a core's share of the work, which is far too much.
  if (facts.loop_limit > 0) facts.type = DeviceType::kOther;
  return facts;
}

}  // namespace clblast::inline v1::detail
