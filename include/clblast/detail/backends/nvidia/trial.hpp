#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include <clblast/detail/backends/nvidia/gemm_tensor.hpp>
#include <clblast/detail/backends/nvidia/tensor_shapes.hpp>
#include <clblast/detail/base/exceptions.hpp>
#include <clblast/detail/base/float16.hpp>
#include <clblast/detail/base/integers.hpp>
#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/base/options.hpp>
#include <clblast/detail/core/descriptors.hpp>
#include <clblast/detail/core/element_type.hpp>
#include <clblast/detail/core/gemm_variant.hpp>
#include <clblast/detail/core/plan.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/programs/kernel.hpp>
#include <clblast/detail/runtime/stream.hpp>
#include <clblast/status.hpp>

namespace clblast::inline v1::detail {

// What a vendor kernel must pass before a call may use it. It all runs on a queue of its own, so it
// neither waits for the user's work nor touches the user's data.

inline void launch_and_wait(const char* caller, Kernel& kernel, const Launch& launch,
                            cl_mem scratch, cl_command_queue queue) {
  check(kernel.enqueue(launch, scratch, queue, 0, nullptr, nullptr), caller,
        "clEnqueueNDRangeKernel");
  check(clFinish(queue), caller, "clFinish");
}

/// Multiplies small integers with gemm_wgmma, as a batch of tiles with edges. It relies on the
/// driver's PTX and on the format of the copy engine's maps, and either may change.
inline void check_known_answer(const char* caller, Context& context, cl_command_queue queue) {
  using facade::Half;
  constexpr Index kSize = 72;
  constexpr Index kPitch = 80;
  constexpr Index kMatrix = kPitch * kSize;
  constexpr Index kMapOffset = 3 * kMatrix;  // The buffer has A, B, C, and then room for the maps.
  std::array<Half, kMapOffset + 1024> host{};
  Half* const data = host.data();
  const auto given = [](Index at) { return at * at % 7 - 2; };
  for (Index at = 0; at < kMapOffset; ++at) data[at] = given(at);

  const std::size_t bytes = host.size() * sizeof(Half);
  cl_int status = CL_SUCCESS;
  const cl::Buffer buffer(
      clCreateBuffer(context.native.get(), CL_MEM_COPY_HOST_PTR, bytes, data, &status));
  check(status, caller, "clCreateBuffer");
  GemmProblem problem{ElementType::kHalf, ElementType::kHalf, {1.0}};
  problem.a = problem.b = problem.c = {&kNoMemory, 0, kSize, kSize, 1, kPitch, false, true};
  problem.b.offset = kMatrix;
  problem.c.offset = 2 * kMatrix;
  problem.b.cols = problem.c.cols = kSize / 2;
  problem.b.batch = problem.c.batch = {.inner_count = 2, .inner_stride = kMatrix / 2};
  const Launch whole = tensor_launch(problem, kSmallestWgmmaShape, kSize,
                                     kMapOffset * Index{sizeof(Half)}, context.facts);
  const Launch launch = over_tiles(whole, {0, whole.groups[0]}, whole.groups[0]);
  launch_and_wait(caller, *built_kernel(caller, context, launch.kernel), launch, buffer.get(),
                  queue);
  check(clEnqueueReadBuffer(queue, buffer.get(), CL_TRUE, 0, bytes, data, 0, nullptr, nullptr),
        caller, "clEnqueueReadBuffer");

  for (Index at = 0; at < kMatrix; ++at) {
    const Index row = at % kPitch;
    Index wanted = row < kSize ? 0 : given(2 * kMatrix + at);
    for (Index k = 0; row < kSize && k < kSize; ++k)
      wanted += given(row + k * kPitch) * given(kMatrix + at - row + k);
    if (exactly(data[2 * kMatrix + at]) != exactly(wanted)) {
      fail(StatusCode::kUnknownError, {caller, ": gemm_wgmma got a known product wrong"});
    }
  }
}

/// Launches the kernel with no work, and throws if it, or the patching that it needs, fails.
inline void put_on_trial(const char* caller, const std::shared_ptr<Context>& context,
                         Kernel& kernel, const Launch& launch) {
  const std::shared_ptr<const CommandQueue> queue = create_queue(context);
  Launch idle = as_idle(launch);
  idle.groups = {1, 1};
  launch_and_wait(caller, kernel, idle, nullptr, queue->native.get());

  VendorTrust& trust = context->vendor_trust;
  if (launch.kernel.text->needs == VendorKernels::kAll && !trust.patching_is_checked) {
    check_known_answer(caller, *context, queue->native.get());
    trust.patching_is_checked = true;
  }
  kernel.passed_trial = true;
}

}  // namespace clblast::inline v1::detail
