#pragma once

#include <algorithm>

#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/programs/kernel.hpp>
#include <clblast/kernels/common/count_iterations.hpp>

namespace clblast::inline v1::detail {

/// After how many iterations the driver ends a loop that should go on, or 0 if it does not.
inline Index measure_loop_limit(const Context& context) {
  constexpr const char* kCaller = "Queue";
  constexpr Index kWanted = Index{1} << 21;
  cl_int count = 0;
  const cl::Buffer counter =
      create_buffer(kCaller, context.native.get(), CL_MEM_READ_WRITE, sizeof(count), &count);
  const MemoryFacts memory{counter.get()};
  const Launch launch(kernels::kCountIterations, {},
                      {.wide_index = false, .wanted = kWanted, .count = Matrix{&memory}});
  Kernel kernel;
  kernel.build(kCaller, launch, context);

  const cl::CommandQueue queue = create_native_queue(context.native.get(), context.device.get(), 0);
  kernel.run_and_wait(kCaller, launch, {{0, 1}}, queue.get());
  read_buffer(kCaller, queue.get(), counter.get(), sizeof(count), &count);
  return count == kWanted ? 0 : std::max(count, 1);
}

/// Older releases of llvmpipe, Mesa's CPU device, guard against endless loops by ending a
/// work-item's loops after 65,535 iterations in all. No query tells of that, so it is measured.
inline void find_loop_limit(Context& context) {
  DeviceFacts& facts = context.facts;
  if (facts.driver != Driver::kMesa || !is_cpu(facts)) return;
  facts.loop_limit = measure_loop_limit(context);
  // The kernels for a CPU give each work-item a core's share of the work, which is far too much.
  if (facts.loop_limit > 0) facts.type = DeviceType::kOther;
}

}  // namespace clblast::inline v1::detail
