#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <clblast/detail/base/opencl.hpp>
#include <clblast/detail/plan/plan.hpp>
#include <clblast/detail/runtime/calls.hpp>
#include <clblast/detail/runtime/context.hpp>
#include <clblast/detail/runtime/events.hpp>
#include <clblast/detail/runtime/kernel.hpp>
#include <clblast/detail/runtime/run.hpp>
#include <clblast/detail/runtime/stream.hpp>

namespace clblast {
inline namespace v1 {
namespace detail {

/// Runs plans on a queue of its own, with zeros in place of their buffers. Zero is a valid offset,
/// pivot and number, so every kernel stays in bounds.
class DryRun : public Rehearsal {
 public:
  explicit DryRun(const std::shared_ptr<Context>& context) {
    stream_.queue = create_queue(context);
  }

  void take(const char* caller, const Plan& given,
            const std::vector<std::shared_ptr<Kernel>>& kernels) override {
    struct StandIn {
      cl_mem original;
      cl::Buffer zeros;
    };
    std::vector<StandIn> stand_ins;
    Plan plan = given;
    for (Launch& launch : plan.launches) {
      for (BufferArgument& buffer : launch.buffers) {
        if (buffer.handle == nullptr) continue;
        std::size_t i = 0;
        while (i < stand_ins.size() && stand_ins[i].original != buffer.handle) ++i;
        if (i == stand_ins.size())
          stand_ins.push_back({buffer.handle, zeros_like(caller, buffer.handle)});
        buffer.handle = stand_ins[i].zeros.get();
      }
    }
    wait_for(caller, launch_all(caller, stream_, plan, kernels).get());
  }

 private:
  cl::Buffer zeros_like(const char* caller, cl_mem original) const {
    const auto bytes = query<std::size_t>(caller, clGetMemObjectInfo, original, CL_MEM_SIZE);
    cl_int status = CL_SUCCESS;
    cl::Buffer zeros(clCreateBuffer(stream_.queue->context->native.get(), CL_MEM_READ_WRITE, bytes,
                                    nullptr, &status));
    check(status, caller, "clCreateBuffer");
    const cl_uint zero = 0;
    check(clEnqueueFillBuffer(stream_.queue->native.get(), zeros.get(), &zero,
                              bytes % sizeof(zero) == 0 ? sizeof(zero) : 1, 0, bytes, 0, nullptr,
                              nullptr),
          caller, "clEnqueueFillBuffer");
    return zeros;
  }

  Stream stream_;
};

}  // namespace detail
}  // namespace v1
}  // namespace clblast
